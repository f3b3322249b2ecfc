"""What a live scene is made of. These kinds and field names are stored for good.

Entities and Acts are named here by their ids. What may be hidden of each is a piece apart, with the same id.
"""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Literal

from rulekeeper.rulebooks.syscards.rules.act import Result, Stop
from rulekeeper.rulebooks.syscards.rules.scene import ROUND_SECONDS
from rulekeeper.table.audience import GM, GM_ONLY, PUBLIC, Audience, seat_reader, with_gm
from rulekeeper.table.pieces import Piece
from rulekeeper.table.seats import Party


class Mode(StrEnum):
    TALE = "tale"
    ACTION = "action"


class Drawn(StrEnum):
    """Whose throws in a Round the program draws unasked."""

    NPCS = "npcs"
    EVERYONE = "everyone"
    NOBODY = "nobody"

    def covers(self, *, npc: bool) -> bool:
        return self is Drawn.EVERYONE or (npc and self is Drawn.NPCS)


class Hide(StrEnum):
    """What of an Entity only the Master and its player know."""

    NOTHING = "nothing"
    NUMBERS = "numbers"
    ALL = "numbers-and-drafts"


@dataclass(frozen=True)
class Leading:
    """In a Confrontation, for how many Rounds in a row one Act has led the other."""

    leader: str
    over: str
    rounds: int


class Clock(Piece, kind="syscards.clock"):
    title: str = ""
    mode: Mode = Mode.TALE
    round: int = 1
    """The one that is being drafted for, or is under way."""
    under_way: bool = False
    seconds: Fraction = Fraction(0)
    """The game time at its start."""
    round_seconds: Fraction = ROUND_SECONDS
    drawn: Drawn = Drawn.NPCS
    leads: tuple[Leading, ...] = ()


@dataclass(frozen=True)
class Throw:
    face: int | None = None
    success: bool | None = None
    """In place of a face, for a throw against a Rate that was ruled on or only reported."""


class Playing(Piece, kind="syscards.playing"):
    """The Round under way, known to the Master. It is played afresh from its throws each time that one is added."""

    efficiency: str
    tale_ratio: int
    drawn: Drawn
    throws: tuple[Throw, ...] = ()


class Stamp(Piece, kind="syscards.stamp"):
    """Changes with whatever a Round is played from, so that no void can reach back past a change to it."""

    mark: str = ""


class Figure(Piece, kind="syscards.entity"):
    """What everyone knows of an Entity."""

    name: str
    seat: str = ""
    """Empty for an NPC."""
    hide: Hide = Hide.ALL
    card: str = ""
    """The card that it was made from."""
    passed: int = 0
    """The last Round for which its player said that it would do nothing."""
    retired: bool = False
    """It has left, and is kept only while an Act names it."""

    @property
    def party(self) -> Party:
        return Party(self.id, self.name, seat_reader(self.seat) if self.seat else GM)

    @property
    def keepers(self) -> Audience:
        return with_gm(seat_reader(self.seat)) if self.seat else GM_ONLY

    @property
    def know_numbers(self) -> Audience:
        return PUBLIC if self.hide is Hide.NOTHING else self.keepers

    @property
    def know_drafts(self) -> Audience:
        return self.keepers if self.hide is Hide.ALL else PUBLIC


class PickedOut(Piece, kind="syscards.picked-out"):
    """The Entities that a seat has picked out of a crowd, the latest first. It has the seat's id."""

    entities: tuple[str, ...]


@dataclass(frozen=True)
class Skill:
    name: str
    velocity: int


class Numbers(Piece, kind="syscards.entity-numbers"):
    power: Fraction
    velocity: int
    focus: int
    efficiency: int
    abilities: tuple[Skill, ...] = ()
    inactive: tuple[int, ...] = ()
    """The Rounds that it has forfeited."""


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
class Terms:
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
class Plan:
    outline: Outline
    terms: Terms


class ActSeen(Piece, kind="syscards.act"):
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
    impact: str = ""


@dataclass(frozen=True)
class Held:
    """What an Act took when it was announced."""

    beat: int
    velocity: int
    power: Fraction


class ActTerms(Piece, kind="syscards.act-terms"):
    terms: Terms
    held: Held | None = None
    cools_until: int = 0


class ActTiming(Piece, kind="syscards.act-timing"):
    """What other Entities' Velocities settled about an Act, and so might give away. Times are parts of a Round."""

    tale: bool = False
    result_time: Fraction | None = None
    stop_time: Fraction | None = None


Ordering = Literal["end", "power", "cancel", "interrupt"]


class Order(Piece, kind="syscards.order"):
    """A draft of an announcement about an earlier Act."""

    order: Ordering
    act: str
    round: int
    power: Fraction | None = None


class LastActs(Piece, kind="syscards.last-acts"):
    """What an Entity announced when it last announced anything. It has the Entity's id."""

    plans: tuple[Plan, ...]


class SavedAct(Piece, kind="syscards.saved-act"):
    by: str
    plan: Plan
