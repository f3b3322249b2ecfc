"""Scenarios, to and from TOML."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

import tomli_w
from pydantic import Field, create_model

from rulekeeper.authoring.features import counters
from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.terms import Flag, Kind, Text
from rulekeeper.files.loader import Name, Prose, Schema, one, tables
from rulekeeper.files.toml import parse_toml
from rulekeeper.files.values import read_switches, read_value
from rulekeeper.rulebooks.consensus import RULEBOOK
from rulekeeper.rulebooks.consensus.rules.style import STYLE_KINDS, Style

ACTOR_LIMIT = 50
TRACK_LIMIT = 20


@dataclass(frozen=True)
class ScenarioActor:
    name: str
    about: str = ""
    brief: str = ""
    objectives: tuple[str, ...] = ()
    known_as: str = field(default="", compare=False)
    """Its name at the table, if an edit may have given it another."""


@dataclass(frozen=True)
class ScenarioTrack:
    name: str
    start: int = 0
    least: int = 0
    most: int = 10
    secret: bool = False
    known_as: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if self.least >= self.most:
            raise BadInput(f"its lowest value (least = {self.least}) must be below its highest (most = {self.most})")
        if not self.least <= self.start <= self.most:
            raise BadInput(f"it starts at {self.start}, outside its range: least = {self.least}, most = {self.most}")


@dataclass(frozen=True, kw_only=True)
class Scenario:
    title: str
    briefing: str = ""
    gm_notes: str = ""
    style: Style = field(default_factory=Style)
    rules: HouseRules = field(default_factory=dict)
    actors: tuple[ScenarioActor, ...] = ()
    tracks: tuple[ScenarioTrack, ...] = ()
    any_die: bool = field(default=False, compare=False)
    """It names no die, so a table keeps the one that it has."""

    @property
    def settings(self) -> HouseRules:
        """Every house rule, stated or not."""
        return {switch.name: switch.setting(self.rules) for switch in RULEBOOK.switches}


class _Objectives(Kind):
    spelling = "a list of texts, or one text with an item to a line"

    def read(self, value: object, name: str) -> tuple[str, ...]:
        items = (read_value(Text(), item, name) for item in (value if isinstance(value, list) else [value]))
        return tuple(filter(None, map(str.strip, Text().read("\n".join(items), name).splitlines())))


class _Rules(Kind):
    spelling = "a table of house rules"

    def read(self, value: object, name: str) -> HouseRules:
        with within(name):
            _InnerTable.refuse_misplaced(value)
            return read_switches(RULEBOOK.switches, value)


class _InnerTable(Schema):
    misplaced = dict.fromkeys(
        ("title", "briefing", "gm_notes", *STYLE_KINDS), "the whole scenario: put it at the top, above every [heading]"
    )


class _ActorTable(_InnerTable):
    name: Name
    about: Prose = ""
    brief: Prose = ""
    objectives: Annotated[tuple[str, ...], one(_Objectives())] = ()


_Value = Annotated[int, one(counters.VALUE)]


class _TrackTable(_InnerTable):
    name: Name
    start: _Value = ScenarioTrack.start
    least: _Value = ScenarioTrack.least
    most: _Value = ScenarioTrack.most
    secret: Annotated[bool, one(Flag())] = False

    def model_post_init(self, _: object) -> None:
        ScenarioTrack(**vars(self))  # Its range is checked here, where the complaint gets its place.


class _ScenarioTable(Schema):
    title: Name
    briefing: Prose = ""
    gm_notes: Prose = ""
    rules: Annotated[dict[str, object], one(_Rules())] = Field(default_factory=dict)
    actor: Annotated[tuple[Schema, ...], tables(_ActorTable, ACTOR_LIMIT, "actors", distinct=True)] = ()
    track: Annotated[tuple[Schema, ...], tables(_TrackTable, TRACK_LIMIT, "tracks", distinct=True)] = ()


_STYLE: dict[str, Any] = {key: (Annotated[object, one(kind)], getattr(Style, key)) for key, kind in STYLE_KINDS.items()}
_ScenarioFile = create_model("_ScenarioFile", __base__=_ScenarioTable, **_STYLE)


def read_scenario(content: bytes) -> Scenario:
    return scenario_from(parse_toml(content))


def scenario_from(table: Mapping[str, object]) -> Scenario:
    file = _ScenarioFile.load(table)
    return Scenario(
        title=file.title,
        briefing=file.briefing,
        gm_notes=file.gm_notes,
        style=Style(**{key: getattr(file, key) for key in STYLE_KINDS}),
        rules=file.rules,
        actors=tuple(ScenarioActor(**vars(each)) for each in file.actor),
        tracks=tuple(ScenarioTrack(**vars(each)) for each in file.track),
        any_die="die" not in file.model_fields_set,
    )


def top_of(scenario: Scenario) -> dict[str, object]:
    return {
        "title": scenario.title,
        "briefing": scenario.briefing,
        "gm_notes": scenario.gm_notes,
        **asdict(scenario.style),
    }


def rules_of(scenario: Scenario) -> dict[str, object]:
    switches = [switch for switch in RULEBOOK.switches if switch.setting(scenario.rules) != switch.default]
    return {switch.name: switch.kind.write(switch.setting(scenario.rules)) for switch in switches}


def row_of(row: ScenarioActor | ScenarioTrack) -> dict[str, object]:
    return {key: value for key, value in vars(row).items() if key != "known_as"}


def write_scenario(scenario: Scenario) -> str:
    rows = {"actor": [*map(row_of, scenario.actors)], "track": [*map(row_of, scenario.tracks)]}
    tables = {**top_of(scenario), "rules": rules_of(scenario), **rows} | ({"die": ""} if scenario.any_die else {})
    return tomli_w.dumps(
        {key: value for key, value in tables.items() if value not in ("", {}, [])}, multiline_strings=True
    )


@cache
def shipped() -> dict[str, Scenario]:
    """The scenarios that come with rulekeeper, by name."""
    found = sorted((files(__package__) / "scenarios").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): read_scenario(file.read_bytes()) for file in found}
