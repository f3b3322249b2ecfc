"""Writing a scenario in a form. The server keeps nothing: the form carries all of it, and the browser keeps the form.

It also carries the scenario as it `was`, and each row's `place` in that, so that only what is changed need change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.features import pictures
from rulekeeper.authoring.files import Bitmap, parse_toml, read_picture
from rulekeeper.authoring.moves import Upload, field_for
from rulekeeper.authoring.pages import Download, Shown, Visit

from ..files.scenario import Scenario
from ..files.scenario_file import (
    ROWS,
    as_file,
    name_of,
    pictures_in,
    row_of,
    rows_of,
    rules_of,
    scenario_from,
    shipped,
    top_of,
    write_scenario,
)
from ..moves.fields import style_fields
from ..moves.scenarios import uploaded
from ..rules.style import Style
from ..state.staged import staged

Row = Mapping[str, object]
_BLANK = {noun: row_of(cls("")) for noun, cls in ROWS.items()}
_OWN_KEYS = {"place": "0", "removed": ""}
_NAMING = {"side": "actor", "to": "actor", "track": "track"}
"""The keys that name other rows."""


@dataclass(frozen=True)
class _Typed:
    was: str
    top: Row
    rules: Row
    rows: Mapping[str, Sequence[Row]]
    pictures: Mapping[str, Bitmap]

    def kept(self, noun: str) -> list[Row]:
        return [row for row in self.rows[noun] if not row["removed"]]

    def scenario(self) -> Scenario:
        rows = {noun: [_filled(self._renamed(row)) for row in self.kept(noun)] for noun in ROWS}
        return scenario_from({**_filled(self.top), "rules": _filled(self.rules), **rows}, self.pictures.get)

    def base(self) -> Scenario:
        return scenario_from(parse_toml(self.was.encode()), self.pictures.get)

    def _renamed(self, row: Row) -> Row:
        """A marker or an inject follows a side or a track to its new name."""
        followed = dict(row)
        for key in _NAMING.keys() & row.keys():
            rows = self.kept(_NAMING[key])
            names = {str(each["was_called"]): each["name"] for each in rows} | {
                str(each["name"]): each["name"] for each in rows
            }
            followed[key] = "\n".join(str(names.get(name.strip(), name)) for name in str(row[key]).splitlines())
        return followed


def edit(visit: Visit) -> Shown | Download:
    """`do` says which button was pressed."""
    action, _, detail = visit.form.get("do", "").partition(":")
    if action == "download" and "file" in visit.uploads:
        return Download(visit.uploads["file"].name, lambda: visit.uploads["file"].content)
    typed = _read(visit) if "title" in visit.form else _start_from(staged(visit.seen))
    try:
        typed = _changed(visit, _with_uploads(visit, typed), action, detail)
        return _form(visit, typed, checked=typed.scenario() if action == "review" else None)
    except BadInput as fault:
        return _form(visit, typed, fault=str(fault), opening=action == "open")


def _start_from(scenario: Scenario, replacing: _Typed | None = None) -> _Typed:
    rows = {
        noun: [
            {**row, "place": 0 if replacing else place, "removed": "", "was_called": row["name"]}
            for place, row in enumerate(every, 1)
        ]
        for noun, every in rows_of(scenario).items()
    }
    was, held = (replacing.was, replacing.pictures) if replacing else (write_scenario(scenario), {})
    return _Typed(was, top_of(scenario), rules_of(scenario), rows, {**held, **pictures_in(scenario)})


def _changed(visit: Visit, typed: _Typed, action: str, detail: str) -> _Typed:
    noun, _, place = detail.partition(":")
    match action:
        case "add" if noun in ROWS:
            row = {**_BLANK[noun], **_OWN_KEYS, "was_called": ""}
            return replace(typed, rows={**typed.rows, noun: [*typed.rows[noun], row]})
        case "remove" | "keep" if noun in ROWS:
            return _with(typed, noun, place, "removed", "yes" * (action == "remove"))
        case "no-picture":
            return _with_picture(typed, detail, "")
        case "copy" if detail in shipped():
            return _start_from(shipped()[detail], typed)
        case "open":
            if not (file := visit.uploads.get("file")):
                raise BadInput("choose a file first")
            return _start_from(visit.read(uploaded, file), typed)
        case _:
            return typed


def _with(typed: _Typed, noun: str, place: str, key: str, value: str) -> _Typed:
    rows = [{**row, key: value} if str(number) == place else row for number, row in enumerate(typed.rows[noun])]
    return replace(typed, rows={**typed.rows, noun: rows})


def _with_picture(typed: _Typed, place: str, name: str) -> _Typed:
    """`place` is an inject's, or `map`."""
    return (
        replace(typed, top={**typed.top, "map": name})
        if place == "map"
        else _with(typed, "inject", place, "picture", name)
    )


def _with_uploads(visit: Visit, typed: _Typed) -> _Typed:
    for field, upload in visit.uploads.items():
        if field.startswith("new-picture:"):
            name = name_of(picture := visit.read(pictures.uploaded, upload))
            typed = _with_picture(
                replace(typed, pictures={**typed.pictures, name: picture}), field.partition(":")[2], name
            )
    return typed


def _read(visit: Visit) -> _Typed:
    def rows(noun: str) -> list[Row]:
        keys = [*_BLANK[noun], *_OWN_KEYS, "was_called"]
        columns = [visit.lists.get(f"{noun}.{key}", ()) for key in keys]
        return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=False)]

    top = {key: visit.form.get(key, "") for key in top_of(Scenario(title=""))}
    rules = {switch.name: visit.form.get(f"rules.{switch.name}", "") for switch in visit.seen.rulebook.switches}
    carried = {
        each.name: read_picture(each.content) for field, each in visit.uploads.items() if field.startswith("picture:")
    }
    return _Typed(visit.form.get("was", ""), top, rules, {noun: rows(noun) for noun in ROWS}, _at_hand(visit) | carried)


def _at_hand(visit: Visit) -> dict[str, Bitmap]:
    """The pictures that the form need not carry."""
    held = (each.bitmap for each in visit.seen.all(pictures.StoredPicture))
    return {
        name_of(each): each
        for each in (*held, *(each for one in shipped().values() for each in pictures_in(one).values()))
    }


def _filled(row: Row) -> Row:
    """A box that is left empty is a key that is left out."""
    return {key: value for key, value in row.items() if value != "" and key not in (*_OWN_KEYS, "was_called")}


def _form(
    visit: Visit, typed: _Typed, *, checked: Scenario | None = None, fault: str = "", opening: bool = False
) -> Shown:
    switches, at_hand = visit.seen.rulebook.switches, _at_hand(visit)
    used = {typed.top["map"], *(row["picture"] for row in typed.rows["inject"])}
    context = {
        "typed": typed,
        "carried": [
            Upload(name, each.content) for name, each in typed.pictures.items() if name in used - at_hand.keys()
        ],
        "checked": checked,
        "files": checked and {"file": Upload(*as_file(checked)), "was": Upload(*as_file(typed.base()))},
        "places": " ".join(str(row["place"]) for noun in ROWS for row in typed.kept(noun)),
        "fault": fault,
        "opening": opening,
        "restored": "restored" in visit.form,
        "style": style_fields(Style()),
        "rules": {each.name: field_for(f"rules.{each.name}", each.kind, each.default, each.help) for each in switches},
        "shipped": shipped(),
    }
    return Shown("consensus/editor.html", context)
