"""Writing a scenario in a form. The server keeps nothing: the form carries all of it, and the browser keeps the form.

It also carries the scenario as it `was`, and each row's `place` in that, so that only what is changed need change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rulekeeper.authoring import BadInput, within
from rulekeeper.authoring.moves import field_for
from rulekeeper.authoring.pages import Download, Shown, Visit

from ..files.scenario import (
    Scenario,
    ScenarioActor,
    ScenarioTrack,
    read_scenario,
    row_of,
    rules_of,
    scenario_from,
    shipped,
    top_of,
    write_scenario,
)
from ..moves.fields import style_fields
from ..moves.scenarios import staged
from ..rules.style import Style

Row = Mapping[str, object]
_BLANK = {"actor": row_of(ScenarioActor("")), "track": row_of(ScenarioTrack(""))}
_OWN_KEYS = {"place": "0", "removed": ""}


@dataclass(frozen=True)
class _Typed:
    was: str
    top: Row
    rules: Row
    rows: Mapping[str, Sequence[Row]]

    def kept(self, noun: str) -> list[Row]:
        return [row for row in self.rows[noun] if not row["removed"]]

    def scenario(self) -> Scenario:
        rows = {noun: [_filled(row) for row in self.kept(noun)] for noun in _BLANK}
        return scenario_from({**_filled(self.top), "rules": _filled(self.rules), **rows})


def edit(visit: Visit) -> Shown | Download:
    """`do` says which button was pressed."""
    action, _, detail = visit.form.get("do", "").partition(":")
    if action == "download":
        return Download(f"{read_scenario(source := visit.form.get('source', '').encode()).title}.toml", lambda: source)
    typed = _read(visit) if "title" in visit.form else _start_from(staged(visit.seen))
    try:
        return _form(
            visit, _changed(visit, typed, action, detail), checked=typed.scenario() if action == "review" else None
        )
    except BadInput as fault:
        return _form(visit, typed, fault=str(fault), opening=action == "open")


def _start_from(scenario: Scenario, was: str = "") -> _Typed:
    """With `was`, the scenario takes the place of that, and none of its rows comes from there."""
    every = {"actor": [*map(row_of, scenario.actors)], "track": [*map(row_of, scenario.tracks)]}
    rows = {
        noun: [{**row, "place": 0 if was else place, "removed": ""} for place, row in enumerate(every[noun], 1)]
        for noun in every
    }
    return _Typed(was or write_scenario(scenario), top_of(scenario), rules_of(scenario), rows)


def _changed(visit: Visit, typed: _Typed, action: str, detail: str) -> _Typed:
    noun, _, place = detail.partition(":")
    match action:
        case "add" if noun in _BLANK:
            return replace(typed, rows={**typed.rows, noun: [*typed.rows[noun], {**_BLANK[noun], **_OWN_KEYS}]})
        case "remove" | "keep" if noun in _BLANK:
            mark = {"removed": "yes" * (action == "remove")}
            rows = [{**row, **mark} if str(number) == place else row for number, row in enumerate(typed.rows[noun])]
            return replace(typed, rows={**typed.rows, noun: rows})
        case "copy" if detail in shipped():
            return _start_from(shipped()[detail], typed.was)
        case "open":
            if not (file := visit.uploads.get("file")):
                raise BadInput("choose a file first")
            with within(file.name):
                return _start_from(read_scenario(file.content), typed.was)
        case _:
            return typed


def _read(visit: Visit) -> _Typed:
    def rows(noun: str) -> list[Row]:
        keys = [*_BLANK[noun], *_OWN_KEYS]
        columns = [visit.lists.get(f"{noun}.{key}", ()) for key in keys]
        return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=False)]

    top = {key: visit.form.get(key, "") for key in top_of(Scenario(title=""))}
    rules = {switch.name: visit.form.get(f"rules.{switch.name}", "") for switch in visit.seen.rulebook.switches}
    return _Typed(visit.form.get("was", ""), top, rules, {noun: rows(noun) for noun in _BLANK})


def _filled(row: Row) -> Row:
    """A box that is left empty is a key that is left out."""
    return {key: value for key, value in row.items() if value != "" and key not in _OWN_KEYS}


def _form(
    visit: Visit, typed: _Typed, *, checked: Scenario | None = None, fault: str = "", opening: bool = False
) -> Shown:
    switches = visit.seen.rulebook.switches
    context = {
        "typed": typed,
        "checked": checked,
        "source": checked and write_scenario(checked),
        "places": " ".join(str(row["place"]) for noun in _BLANK for row in typed.kept(noun)),
        "fault": fault,
        "opening": opening,
        "restored": "restored" in visit.form,
        "style": style_fields(Style()),
        "rules": {each.name: field_for(f"rules.{each.name}", each.kind, each.default, each.help) for each in switches},
        "shipped": shipped(),
    }
    return Shown("consensus/editor.html", context)
