"""What a scenario holds."""

from dataclasses import dataclass, field

from rulekeeper.authoring import BadInput, HouseRules, Number
from rulekeeper.authoring.features import board
from rulekeeper.authoring.files import Bitmap
from rulekeeper.authoring.words import fold, match

from .. import RULEBOOK
from ..rules.style import Style

ACTOR_LIMIT = 50
TRACK_LIMIT = 20
CHITS = Number(0, 99)


@dataclass(frozen=True)
class ScenarioRow:
    name: str
    known_as: str = field(default="", compare=False, kw_only=True)
    """Its name at the table, if an edit may have given it another."""


@dataclass(frozen=True)
class ScenarioActor(ScenarioRow):
    about: str = ""
    brief: str = ""
    objectives: tuple[str, ...] = ()
    chits: int = 0


@dataclass(frozen=True)
class ScenarioTrack(ScenarioRow):
    start: int = 0
    least: int = 0
    most: int = 10
    secret: bool = False

    def __post_init__(self) -> None:
        if self.least >= self.most:
            raise BadInput(f"its lowest value (least = {self.least}) must be below its highest (most = {self.most})")
        if not self.least <= self.start <= self.most:
            raise BadInput(f"it starts at {self.start}, outside its range: least = {self.least}, most = {self.most}")


@dataclass(frozen=True)
class ScenarioMarker(ScenarioRow):
    side: str = ""
    x: int = board.SPAN // 2
    y: int = board.SPAN // 2
    number: int | None = None
    hidden: bool = False


@dataclass(frozen=True)
class ScenarioInject(ScenarioRow):
    text: str = ""
    picture: Bitmap | None = None
    to: tuple[str, ...] = ()
    round: int = 0
    deck: bool = False
    track: str = ""
    by: int = 0


@dataclass(frozen=True, kw_only=True)
class Scenario:
    title: str
    briefing: str = ""
    facts: tuple[str, ...] = ()
    round_names: tuple[str, ...] = ()
    gm_notes: str = ""
    map: Bitmap | None = None
    sides_move_markers: bool = False
    style: Style = field(default_factory=Style)
    rules: HouseRules = field(default_factory=dict)
    actors: tuple[ScenarioActor, ...] = ()
    tracks: tuple[ScenarioTrack, ...] = ()
    markers: tuple[ScenarioMarker, ...] = ()
    injects: tuple[ScenarioInject, ...] = ()
    any_die: bool = field(default=False, compare=False)
    """It names no die, so a table keeps the one that it has."""

    @property
    def settings(self) -> HouseRules:
        """Every house rule, stated or not."""
        return {switch.name: switch.setting(self.rules) for switch in RULEBOOK.switches}


def one_of(rows: tuple[ScenarioRow, ...], name: str, noun: str) -> str:
    """The name of the row that is meant, by its own or by the one that it had; nothing for no name."""
    names = {row.known_as: row.name for row in rows if row.known_as} | {row.name: row.name for row in rows}
    if name and not names:
        raise BadInput(f"it names the {noun} '{name}', but the scenario has no {noun}s")
    exact = next((names[each] for each in names if fold(each) == fold(name)), "")
    return exact or (names[match(name, names, noun)] if name else "")
