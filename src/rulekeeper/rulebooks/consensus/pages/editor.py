"""Writing a scenario in a form. The server keeps nothing: the form carries all of it, and editor.js keeps the form."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.rulebooks.consensus.files.scenario import (
    Role,
    Scenario,
    Track,
    read_scenario,
    scenario_from,
    shipped,
    tables_of,
    write_scenario,
)
from rulekeeper.rulebooks.consensus.play.fields import style_fields
from rulekeeper.rulebooks.consensus.play.setting_up import staged
from rulekeeper.rulebooks.consensus.rules.style import STYLE_KINDS, Style
from rulekeeper.rulebooks.pages import Download, Shown, Visit
from rulekeeper.table.term_fields import field_for

_BLANK: dict[str, dict[str, Any]] = {"actor": asdict(Role("")), "track": asdict(Track(""))}


def edit(visit: Visit) -> Shown | Download:
    """`do` says which button was pressed. A scenario that has been checked is carried as its `source`."""
    action, _, detail = visit.form.get("do", "").partition(":")
    if "source" in visit.form:
        checked = read_scenario(visit.form["source"].encode())
        return _form(visit, tables_of(checked)) if action == "resume" else _ready(checked, action)
    tables = _typed(visit) if "title" in visit.form else tables_of(staged(visit.sight))
    try:
        if action == "review":
            return _ready(scenario_from(_filled(tables)), action)
        return _form(visit, _changed(visit, tables, action, detail))
    except BadInput as fault:
        return _form(visit, tables, str(fault), opening=action == "open")


def _ready(scenario: Scenario, action: str) -> Shown | Download:
    source = write_scenario(scenario)
    if action == "download":
        return Download(f"{scenario.title}.toml", source.encode)
    return Shown("consensus/review.html", {"scenario": scenario, "source": source})


def _changed(visit: Visit, tables: dict[str, Any], action: str, detail: str) -> dict[str, Any]:
    noun, _, place = detail.partition(":")
    match action:
        case "add" if noun in _BLANK:
            return {**tables, noun: [*tables[noun], _BLANK[noun]]}
        case "remove" if noun in _BLANK:
            return {**tables, noun: [row for number, row in enumerate(tables[noun]) if str(number) != place]}
        case "copy" if detail in shipped():
            return tables_of(shipped()[detail])
        case "open":
            if not (file := visit.uploads.get("file")):
                raise BadInput("choose a file first")
            with within(file.name):
                return tables_of(read_scenario(file.content))
        case _:
            return tables


def _typed(visit: Visit) -> dict[str, Any]:
    top = {key: visit.form.get(key, "") for key in ("title", "briefing", "gm_notes", *STYLE_KINDS)}
    rules = {switch.name: visit.form.get(f"rules.{switch.name}", "") for switch in visit.sight.rulebook.switches}
    return {**top, "rules": rules, **{noun: _rows(visit.lists, noun) for noun in _BLANK}}


def _rows(lists: Mapping[str, Sequence[str]], noun: str) -> list[dict[str, str]]:
    columns = [lists.get(f"{noun}.{key}", ()) for key in _BLANK[noun]]
    return [dict(zip(_BLANK[noun], row, strict=True)) for row in zip(*columns, strict=False)]


def _filled(value: Any) -> Any:
    """A box that is left empty is a key that is left out."""
    if isinstance(value, dict):
        return {key: _filled(each) for key, each in value.items() if each != ""}
    return list(map(_filled, value)) if isinstance(value, list) else value


def _form(visit: Visit, tables: Mapping[str, Any], fault: str = "", *, opening: bool = False) -> Shown:
    switches = visit.sight.rulebook.switches
    context = {
        "tables": tables,
        "fault": fault,
        "opening": opening,
        "restored": "restored" in visit.form,
        "style": style_fields(Style()),
        "rules": {each.name: field_for(f"rules.{each.name}", each.kind, each.default, each.help) for each in switches},
        "shipped": shipped(),
    }
    return Shown("consensus/editor.html", context)
