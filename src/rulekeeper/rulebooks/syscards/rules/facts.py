"""What a scene establishes as it is played. Acts are named by id, and a `time` is a part of the Round.

Every accepted Act has one `Announced` and, in the end, one `Resolved`. Any other has one `ActRefused`.
"""

from fractions import Fraction
from typing import Literal, NamedTuple

from .act import Act, Commitment, Result, Stop

Cause = Literal["", "happened", "outranked", "faster", "unhelpable", "value", "standing"]
"""Why an Act was too late (the first four) or too weak (the last two)."""


class RoundOpened(NamedTuple):
    round: int
    clock: Fraction
    """The game time at its start, in seconds."""
    seconds: Fraction


class Announced(NamedTuple):
    commitment: Commitment


class ActRefused(NamedTuple):
    act: Act
    round: int
    """That before which it was announced."""
    reason: str


class PassedOver(NamedTuple):
    """An announcement about an earlier Act that could not apply."""

    act: str
    announcement: Literal["end", "power", "cancel", "interrupt"]
    round: int
    reason: str


class PowerChanged(NamedTuple):
    act: str
    power: Fraction


class ChallengeThrow(NamedTuple):
    act: str
    throw: int
    bonus: int
    again: bool
    """Whether it was to break a tie."""


class Priority(NamedTuple):
    """How a Challenge came out."""

    order: tuple[str, ...]


class Threw(NamedTuple):
    act: str
    throw: int
    bonus: int
    rate: int
    shortfall: int


class Resolved(NamedTuple):
    """An Act's result. One cancelled or pending has no `time`."""

    act: str
    result: Result
    round: int
    time: Fraction | None = None
    cause: Cause = ""
    other: str | None = None
    """The Act that prevented it, was withdrawn, or that it was too late or too weak for."""
    power: Fraction | None = None
    """With its helpers', if it came to be compared."""
    needed: Fraction | None = None


class GotThrough(NamedTuple):
    """An Act reached the Power of a standing one, and left it standing."""

    act: str
    other: str


class Confronted(NamedTuple):
    acts: tuple[str, str]
    rounds_to_win: int


class Weighed(NamedTuple):
    """A Round of a Confrontation. The first Act leads, unless `rounds_led` is 0."""

    acts: tuple[str, str]
    powers: tuple[Fraction, Fraction]
    rounds_led: int
    rounds_to_win: int


class Stopped(NamedTuple):
    act: str
    why: Stop
    round: int
    time: Fraction
    other: str | None = None
    """The Act that stopped it, or that it was helping. None if its holder or the Master said so."""


SceneFact = (
    RoundOpened
    | Announced
    | ActRefused
    | PassedOver
    | PowerChanged
    | ChallengeThrow
    | Priority
    | Threw
    | Resolved
    | GotThrough
    | Confronted
    | Weighed
    | Stopped
)
