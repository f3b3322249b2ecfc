"""What a live scene is made of. These kinds and field names are stored for good.

Entities and Acts are named here by their ids. What may be hidden of each is a piece apart, with the same id.
"""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from rulekeeper.authoring.state import GM, GM_ONLY, PUBLIC, Audience, Merge, Party, Piece, seat_reader, with_gm

from ..rules.act import Result, Stop
from ..rules.entity import Ability
from ..rules.scene import ROUND_SECONDS, Lead

Ordering = Literal["end", "power", "cancel", "interrupt"]


class Mode(StrEnum):
    TALE = "tale"
    ACTION = "action"


class Drawn(StrEnum):
    """Whose throws in a Round the program draws unasked."""

    NPCS = "npcs"
    EVERYONE = "everyone"
    NOBODY = "nobody"


class Hide(StrEnum):
    """What of an Entity only the Master and its player know."""

    NOTHING = "nothing"
    NUMBERS = "numbers"
    ALL = "numbers-and-drafts"


class Clock(Piece, kind="syscards.clock", audience=PUBLIC):
    title: Annotated[str, Merge.LATEST] = ""
    mode: Mode = Mode.TALE
    round: int = 1
    """The one that is being drafted for, or is under way."""
    under_way: bool = False
    seconds: Fraction = Fraction(0)
    """The game time at its start."""
    round_seconds: Annotated[Fraction, Merge.LATEST] = ROUND_SECONDS
    drawn: Annotated[Drawn, Merge.LATEST] = Drawn.NPCS
    leads: tuple[Lead, ...] = ()


@dataclass(frozen=True)
class MadeThrow:
    face: int | None = None
    success: bool | None = None
    """In place of a face, for a throw against a Rate that was ruled on or only reported."""


class RoundInPlay(Piece, kind="syscards.playing", audience=GM_ONLY):
    """It is played afresh from its throws each time that one is added."""

    efficiency: str
    tale_ratio: int
    drawn: Drawn
    throws: tuple[MadeThrow, ...] = ()
    action: str = ""


class Stamp(Piece, kind="syscards.stamp", audience=GM_ONLY):
    """Stands where something was taken away, so that what goes ahead without it can be seen to depend on that."""

    mark: str = ""


class LiveEntity(Piece, kind="syscards.entity", audience=PUBLIC, limit=(2000, "Entities, with those that have left")):
    """What everyone knows of an Entity."""

    name: Annotated[str, Merge.LATEST]
    seat: Annotated[str, Merge.LATEST] = ""
    """Empty for an NPC."""
    hide: Annotated[Hide, Merge.LATEST] = Hide.ALL
    card: str = ""
    """The card that it was made from."""
    passed: Annotated[int, Merge.LATEST] = 0
    """The last Round for which its player said that it would do nothing."""
    retired: bool = False
    out: bool = False
    """Its health is at 0, so it cannot act."""
    drawn: Annotated[bool, Merge.LATEST] = False
    """Its player has left its throws to the program."""

    def as_party(self) -> Party:
        return Party(self.id, self.name, seat_reader(self.seat) if self.seat else GM)

    @property
    def keepers(self) -> Audience:
        return with_gm(self.as_party().reader)

    @property
    def know_numbers(self) -> Audience:
        return PUBLIC if self.hide is Hide.NOTHING else self.keepers

    @property
    def know_drafts(self) -> Audience:
        return self.keepers if self.hide is Hide.ALL else PUBLIC


class PickedOut(Piece, kind="syscards.picked-out", incidental=True):
    """The Entities that a seat has picked out of a crowd, the latest first. It has the seat's id."""

    entities: tuple[str, ...]


class Numbers(Piece, kind="syscards.entity-numbers"):
    power: Fraction
    velocity: int
    focus: int
    efficiency: int
    abilities: tuple[Ability, ...] = ()
    inactive: Annotated[tuple[int, ...], Merge.LATEST] = ()
    """The Rounds that it has forfeited."""
    health: Annotated[str, Merge.LATEST] = ""
    """The id of the counter that puts it out at 0."""


@dataclass(frozen=True)
class Echo:
    """What a repeated Act opposes or helps: whichever Act of this name that Entity has when the Round starts."""

    by: str
    name: str
    helps: bool


@dataclass(frozen=True)
class Outline:
    """What anyone who watches an Act can tell."""

    name: str
    does: str = ""
    at: str = ""
    against: str = ""
    helps: str = ""
    echo: Echo | None = None
    continuous: bool = False
    rounds_to_win: int | None = None


@dataclass(frozen=True)
class PlannedTerms:
    """The rest of an Act, which is as hidden as its Entity's numbers."""

    using: str = ""
    beat: int | None = None
    power: Fraction | None = None
    needs: tuple[str, ...] = ()
    disrupts: str = ""
    breaks: bool = True
    rate: int | None = None
    value: Fraction | None = None
    prepare: int = 0
    cool: int = 0
    decisive: bool = False
    rated: bool = False
    """Whether the Master has set its terms, and it has not changed since."""


@dataclass(frozen=True)
class ActPlan:
    outline: Outline
    terms: PlannedTerms


class ActStatus(Piece, kind="syscards.act", limit=(5000, "Acts at one time")):
    """An Act, from its draft until a few Rounds after it is over."""

    by: str
    round: int
    """That before which it is announced. It is a draft until that Round starts."""
    outline: Outline
    result: Result = Result.PENDING
    result_round: int | None = None
    stop: Stop | None = None
    stop_round: int | None = None
    over: bool = False
    """Whether it was neither standing nor still to come when the last Round ended."""
    impact: Annotated[str, Merge.LATEST] = ""
    impact_entry: Annotated[str, Merge.LATEST] = ""


@dataclass(frozen=True)
class Held:
    """What an Act took when it was announced."""

    beat: int = 1
    velocity: int = 1
    power: Fraction = Fraction(0)


class ActTerms(Piece, kind="syscards.act-terms"):
    terms: PlannedTerms
    held: Held | None = None
    cools_until: int = 0


class ActTiming(Piece, kind="syscards.act-timing"):
    """What other Entities' Velocities settled about an Act, and so might give away. Times are parts of a Round."""

    tale: bool = False
    result_time: Fraction | None = None
    stop_time: Fraction | None = None


class ActOrder(Piece, kind="syscards.order", limit=(5000, "changes to Acts under way")):
    """A draft of an announcement about an earlier Act."""

    order: Ordering
    act: str
    round: int
    power: Fraction | None = None


class LastActs(Piece, kind="syscards.last-acts"):
    """What an Entity announced when it last announced anything. It has the Entity's id."""

    plans: tuple[ActPlan, ...]


class SavedAct(Piece, kind="syscards.saved-act", limit=(2000, "kept Acts")):
    by: str
    plan: ActPlan
