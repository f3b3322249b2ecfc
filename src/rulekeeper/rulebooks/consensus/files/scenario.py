"""Scenarios, to and from TOML."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import tomli_w

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.terms import Kind, Number, Text
from rulekeeper.engine.words import NAME_LIMIT, TEXT_LIMIT, fold, printable, quoted
from rulekeeper.files.toml import keyed, parse_toml
from rulekeeper.rulebooks.consensus import RULEBOOK
from rulekeeper.rulebooks.consensus.rules.style import STYLE_KINDS, Style
from rulekeeper.table.counters import COUNTER_LIMIT

ACTOR_LIMIT = 50
TRACK_LIMIT = 20


@dataclass(frozen=True)
class Role:
    """An actor as a scenario gives it."""

    name: str
    about: str = ""
    brief: str = ""
    objectives: tuple[str, ...] = ()


@dataclass(frozen=True)
class Track:
    name: str
    start: int = 0
    least: int = 0
    most: int = 10
    secret: bool = False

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
    actors: tuple[Role, ...] = ()
    tracks: tuple[Track, ...] = ()


class _Prose(Text):
    def read(self, value: object, name: str) -> str:
        numbered = isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**NAME_LIMIT
        text = super().read(str(value) if numbered else value, name).replace("\r\n", "\n")
        return printable(text if self.limit > NAME_LIMIT else " ".join(text.split()))


class _Lines(Text):
    """A list of texts, or one text with an item to a line."""

    def read(self, value: object, name: str) -> Any:
        items = value if isinstance(value, list) else [value]
        text = super().read("\n".join(_PROSE.read(item, name) for item in items), name)
        return tuple(filter(None, map(str.strip, text.splitlines())))


class _Flag(Kind):
    spelling = "true or false"

    def read(self, value: object, name: str) -> bool:
        if (word := fold(str(value))) not in ("true", "false", "yes", "no"):
            raise BadInput(f"{name} must be {self.spelling}, not {quoted(value)}")
        return word in ("true", "yes")


_NAME, _PROSE, _VALUE = _Prose(NAME_LIMIT), _Prose(TEXT_LIMIT), Number(-COUNTER_LIMIT, COUNTER_LIMIT)
_TOP = {"title": _NAME, "briefing": _PROSE, "gm_notes": _PROSE, **STYLE_KINDS}
_ACTOR = {"name": _NAME, "about": _PROSE, "brief": _PROSE, "objectives": _Lines()}
_TRACK = {"name": _NAME, "start": _VALUE, "least": _VALUE, "most": _VALUE, "secret": _Flag()}
_Named = TypeVar("_Named", Role, Track)


def read_scenario(content: bytes) -> Scenario:
    return scenario_from(parse_toml(content))


def scenario_from(tables: Mapping[str, object]) -> Scenario:
    top = _keyed(tables, [*_TOP, "rules", "actor", "track"])
    actors = _each(top.pop("actor", []), "actor", Role, _ACTOR, ACTOR_LIMIT)
    tracks = _each(top.pop("track", []), "track", Track, _TRACK, TRACK_LIMIT)
    with within("rules"):
        rules = RULEBOOK.house_rules(_keyed(top.pop("rules", {}), [switch.name for switch in RULEBOOK.switches]))
    values = _read(top, _TOP, needs="title")
    style = Style(**{key: values.pop(key) for key in STYLE_KINDS if key in values})
    return Scenario(**values, style=style, rules=rules, actors=actors, tracks=tracks)


def _keyed(table: object, keys: list[str]) -> dict[str, object]:
    if not isinstance(table, Mapping):
        raise BadInput(f"expected a table of keys and values, not {quoted(table)}")
    # In TOML a key that follows a heading belongs to it, however the file is set out.
    if stray := [key for key in table if key in _TOP and key not in keys]:
        raise BadInput(f"'{stray[0]}' belongs to the whole scenario: put it at the top, above every [heading]")
    return keyed(table, keys)


def _read(table: object, kinds: Mapping[str, Kind], needs: str) -> dict[str, Any]:
    values = {key: kinds[key].read(_whole(value), key) for key, value in _keyed(table, list(kinds)).items()}
    if not values.get(needs):
        raise BadInput(f"it needs a {needs}")
    return values


def _whole(value: object) -> object:
    """`4.0` is 4."""
    if isinstance(value, Decimal) and value.is_finite() and value.adjusted() < NAME_LIMIT and value == int(value):
        return int(value)
    return value


def _each(
    given: object, noun: str, make: Callable[..., _Named], kinds: Mapping[str, Kind], limit: int
) -> tuple[_Named, ...]:
    tables = given if isinstance(given, list) else [given]
    if len(tables) > limit:
        raise BadInput(f"{len(tables):,} {noun}s are too many: the limit is {limit}")
    found: dict[str, _Named] = {}
    for number, table in enumerate(tables, 1):
        name = table.get("name") if isinstance(table, Mapping) else None
        with within(f"{noun} {number}" + (f" ({quoted(name)})" if isinstance(name, str) and name.strip() else "")):
            item = make(**_read(table, kinds, needs="name"))
            if found.setdefault(fold(item.name), item) is not item:
                raise BadInput(f"an earlier {noun} has the same name")
    return tuple(found.values())


def tables_of(scenario: Scenario) -> dict[str, Any]:
    """What `scenario_from` reads back."""
    switches = [switch for switch in RULEBOOK.switches if switch.setting(scenario.rules) != switch.default]
    return {
        "title": scenario.title,
        "briefing": scenario.briefing,
        "gm_notes": scenario.gm_notes,
        **asdict(scenario.style),
        "rules": {switch.name: switch.kind.write(switch.setting(scenario.rules)) for switch in switches},
        "actor": [{**asdict(role), "objectives": list(role.objectives)} for role in scenario.actors],
        "track": [asdict(track) for track in scenario.tracks],
    }


def write_scenario(scenario: Scenario) -> str:
    tables = {key: value for key, value in tables_of(scenario).items() if value not in ("", {}, [])}
    return tomli_w.dumps(tables, multiline_strings=True)


@cache
def shipped() -> dict[str, Scenario]:
    """The scenarios that come with rulekeeper, by name."""
    found = sorted((files(__package__) / "scenarios").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): read_scenario(file.read_bytes()) for file in found}
