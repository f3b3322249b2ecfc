"""A scenario as one file: TOML, or with pictures a ZIP archive of them and the TOML."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, replace
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Annotated, TypeVar

import tomli_w
from pydantic import Field

from rulekeeper.authoring import BadInput, Flag, HouseRules, Kind, Number, Text, within
from rulekeeper.authoring.features import board, counters, handouts
from rulekeeper.authoring.files import (
    Bitmap,
    Name,
    Prose,
    Schema,
    is_archive,
    one,
    pack,
    parse_toml,
    place_of,
    read_picture,
    read_switches,
    read_value,
    tables,
    unpack,
)
from rulekeeper.authoring.words import fold, quoted

from .. import RULEBOOK
from ..rules.style import ROUND_LIMIT, STYLE_KINDS, Style
from .scenario import (
    ACTOR_LIMIT,
    CHITS,
    TRACK_LIMIT,
    Scenario,
    ScenarioActor,
    ScenarioInject,
    ScenarioMarker,
    ScenarioRow,
    ScenarioTrack,
    one_of,
)

ROWS = {"actor": ScenarioActor, "track": ScenarioTrack, "marker": ScenarioMarker, "inject": ScenarioInject}
Pictures = Callable[[str], Bitmap | None]
"""Finds a picture by its file's name."""
Row = TypeVar("Row", bound=ScenarioRow)
_TOP = ("title", "briefing", "facts", "round_names", "gm_notes", "map", "sides_move_markers")


class _Lines(Kind):
    spelling = "a list of texts, or one text with an item to a line"

    def read(self, value: object, name: str) -> tuple[str, ...]:
        items = (read_value(Text(), item, name) for item in (value if isinstance(value, list | tuple) else [value]))
        return tuple(filter(None, map(str.strip, Text().read("\n".join(items), name).splitlines())))


class _Rules(Kind):
    spelling = "a table of house rules"

    def read(self, value: object, name: str) -> HouseRules:
        with within(name):
            _InnerTable.refuse_misplaced(value)
            return read_switches(RULEBOOK.switches, value)


_List = Annotated[tuple[str, ...], one(_Lines())]
_Flag = Annotated[bool, one(Flag())]
_Value = Annotated[int, one(counters.VALUE)]
_Place = Annotated[int, one(board.PLACE)]


class _InnerTable(Schema):
    misplaced = dict.fromkeys((*_TOP, *STYLE_KINDS), "the whole scenario: put it at the top, above every [heading]")
    name: Name


class _ActorTable(_InnerTable):
    about: Prose = ""
    brief: Prose = ""
    objectives: _List = ()
    chits: Annotated[int, one(CHITS)] = 0


class _TrackTable(_InnerTable):
    start: _Value = ScenarioTrack.start
    least: _Value = ScenarioTrack.least
    most: _Value = ScenarioTrack.most
    secret: _Flag = False


class _MarkerTable(_InnerTable):
    side: Name = ""
    x: _Place = ScenarioMarker.x
    y: _Place = ScenarioMarker.y
    number: Annotated[int | None, one(board.NUMBER)] = None
    hidden: _Flag = False


class _InjectTable(_InnerTable):
    text: Prose = ""
    picture: Prose = ""
    to: _List = ()
    round: Annotated[int, one(Number(0, ROUND_LIMIT))] = 0
    deck: _Flag = False
    track: Name = ""
    by: _Value = 0


class _ScenarioFile(Schema):
    title: Name
    briefing: Prose = ""
    facts: _List = ()
    round_names: _List = ()
    gm_notes: Prose = ""
    map: Prose = ""
    sides_move_markers: _Flag = False
    judging: Annotated[str, one(STYLE_KINDS["judging"])] = Style.judging
    die: Annotated[str, one(STYLE_KINDS["die"])] = Style.die
    order: Annotated[str, one(STYLE_KINDS["order"])] = Style.order
    polls_by: Annotated[str, one(STYLE_KINDS["polls_by"])] = Style.polls_by
    rounds: Annotated[int, one(STYLE_KINDS["rounds"])] = Style.rounds
    minutes: Annotated[int, one(STYLE_KINDS["minutes"])] = Style.minutes
    at_deadline: Annotated[str, one(STYLE_KINDS["at_deadline"])] = Style.at_deadline
    rules: Annotated[dict[str, object], one(_Rules())] = Field(default_factory=dict)
    actor: Annotated[tuple[_ActorTable, ...], tables(_ActorTable, ACTOR_LIMIT, "actors", distinct=True)] = ()
    track: Annotated[tuple[_TrackTable, ...], tables(_TrackTable, TRACK_LIMIT, "tracks", distinct=True)] = ()
    marker: Annotated[tuple[_MarkerTable, ...], tables(_MarkerTable, board.MARKER_LIMIT, "markers")] = ()
    inject: Annotated[tuple[_InjectTable, ...], tables(_InjectTable, handouts.INJECT_LIMIT, "injects")] = ()


def read_scenario(content: bytes) -> Scenario:
    if not is_archive(content):
        return scenario_from(parse_toml(content))
    held = {fold(name): file for name, file in unpack(content).items()}
    if len(texts := [name for name in held if name.endswith(".toml")]) != 1:
        raise BadInput(f"this archive holds {len(texts)} .toml files: a scenario's holds one, and its pictures")
    pictures = cache(lambda name: read_picture(held[name]) if name in held else None)
    return scenario_from(
        parse_toml(held[texts[0]]), lambda name: pictures(fold(name.replace("\\", "/").split("/")[-1]))
    )


def scenario_from(table: Mapping[str, object], pictures: Pictures = lambda _: None) -> Scenario:
    def picture(name: str) -> Bitmap | None:
        with within(quoted(name)):
            if name and (found := pictures(name)) is None:
                raise BadInput("this picture is missing: put the scenario and its pictures together in a ZIP archive")
        return found if name else None

    def marker(row: Schema) -> ScenarioMarker:
        return replace(read := ScenarioMarker(**vars(row)), side=one_of(actors, read.side, "side"))

    def inject(row: Schema) -> ScenarioInject:
        read = ScenarioInject(**vars(row))
        to = tuple(one_of(actors, each, "side") for each in read.to)
        return replace(read, picture=picture(vars(row)["picture"]), to=to, track=one_of(tracks, read.track, "track"))

    file = _ScenarioFile.load(table)
    actors = _rows("actor", file.actor, lambda row: ScenarioActor(**vars(row)))
    tracks = _rows("track", file.track, lambda row: ScenarioTrack(**vars(row)))
    return Scenario(
        **{key: vars(file)[key] for key in _TOP if key != "map"},
        map=picture(file.map),
        style=Style(**{key: vars(file)[key] for key in STYLE_KINDS}),
        rules=file.rules,
        actors=actors,
        tracks=tracks,
        markers=_rows("marker", file.marker, marker),
        injects=_rows("inject", file.inject, inject),
        any_die="die" not in file.model_fields_set,
    )


def _rows(noun: str, tables: tuple[Schema, ...], read: Callable[[Schema], Row]) -> tuple[Row, ...]:
    def placed(number: int, table: Schema) -> Row:
        with within(place_of(vars(table), f"{noun} {number}")):
            return read(table)

    return tuple(placed(number, table) for number, table in enumerate(tables, 1))


def name_of(picture: Bitmap) -> str:
    return f"{sha256(picture.content).hexdigest()[:12]}.webp"


def pictures_in(scenario: Scenario) -> dict[str, Bitmap]:
    return {name_of(each): each for each in (scenario.map, *(inject.picture for inject in scenario.injects)) if each}


def _written(value: object) -> object:
    return name_of(value) if isinstance(value, Bitmap) else "" if value is None else value


def top_of(scenario: Scenario) -> dict[str, object]:
    return {key: _written(getattr(scenario, key)) for key in _TOP} | asdict(scenario.style)


def rules_of(scenario: Scenario) -> dict[str, object]:
    switches = [switch for switch in RULEBOOK.switches if switch.setting(scenario.rules) != switch.default]
    return {switch.name: switch.kind.write(switch.setting(scenario.rules)) for switch in switches}


def row_of(row: ScenarioRow) -> dict[str, object]:
    return {each.name: _written(getattr(row, each.name)) for each in fields(row) if each.compare}


def rows_of(scenario: Scenario) -> dict[str, list[dict[str, object]]]:
    return {noun: [*map(row_of, getattr(scenario, f"{noun}s"))] for noun in ROWS}


def write_scenario(scenario: Scenario) -> str:
    """Its TOML, which names its pictures."""

    def filled(table: Mapping[str, object]) -> dict[str, object]:
        return {key: value for key, value in table.items() if value not in ("", (), [], {})}

    rows = {noun: [*map(filled, rows)] for noun, rows in rows_of(scenario).items()}
    top = top_of(scenario) | ({"die": ""} if scenario.any_die else {})
    return tomli_w.dumps(filled({**top, "rules": rules_of(scenario), **rows}), multiline_strings=True)


def as_file(scenario: Scenario) -> tuple[str, bytes]:
    """A name for it, and its content."""
    text, pictures = write_scenario(scenario).encode(), pictures_in(scenario)
    if not pictures:
        return f"{scenario.title}.toml", text
    return f"{scenario.title}.zip", pack(
        {"scenario.toml": text} | {name: each.content for name, each in pictures.items()}
    )


@cache
def shipped() -> dict[str, Scenario]:
    """The scenarios that come with rulekeeper, by name."""
    folder = files(__package__) / "scenarios"
    texts = sorted(file.name for file in folder.iterdir() if file.name.endswith(".toml"))
    return {
        name.removesuffix(".toml"): scenario_from(
            parse_toml((folder / name).read_bytes()), lambda picture: read_picture((folder / picture).read_bytes())
        )
        for name in texts
    }
