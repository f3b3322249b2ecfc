"""What a scene establishes as it is played. Acts are named by id, and a `time` is a part of the Round.

Every accepted Act has one `Announced` and, in the end, one `Resolved`. Any other has one `Refused`.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulekeeper.rulebooks.syscards.rules.act import Act, Commitment, Result, Stop


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int
    clock: Fraction
    """The game time at its start, in seconds."""
    seconds: Fraction
    kind: Literal["round"] = "round"


@dataclass(frozen=True, slots=True)
class Announced:
    commitment: Commitment
    kind: Literal["announced"] = "announced"


@dataclass(frozen=True, slots=True)
class Refused:
    act: Act
    round: int
    """That before which it was announced."""
    reason: str
    kind: Literal["refused"] = "refused"


@dataclass(frozen=True, slots=True)
class PassedOver:
    """An announcement about an earlier Act that could not apply."""

    act: str
    announcement: Literal["end", "power", "cancel", "interrupt"]
    round: int
    reason: str
    kind: Literal["passed-over"] = "passed-over"


@dataclass(frozen=True, slots=True)
class PowerChanged:
    act: str
    power: Fraction
    kind: Literal["power"] = "power"


@dataclass(frozen=True, slots=True)
class ChallengeThrow:
    act: str
    throw: int
    bonus: int
    again: bool
    """Whether it was to break a tie."""
    kind: Literal["challenge-throw"] = "challenge-throw"


@dataclass(frozen=True, slots=True)
class Priority:
    """How a Challenge came out."""

    order: tuple[str, ...]
    kind: Literal["priority"] = "priority"


@dataclass(frozen=True, slots=True)
class Threw:
    act: str
    throw: int
    bonus: int
    rate: int
    shortfall: int
    kind: Literal["throw"] = "throw"


@dataclass(frozen=True, slots=True)
class Resolved:
    """An Act's result. One cancelled or pending has no `time`."""

    act: str
    result: Result
    round: int
    time: Fraction | None = None
    cause: Literal["", "happened", "outranked", "faster", "unhelpable", "value", "standing"] = ""
    """Why it was too late (the first four) or too weak (the last two)."""
    other: str | None = None
    """The Act that prevented it, was withdrawn, or that it was too late or too weak for."""
    power: Fraction | None = None
    """With its helpers', if it came to be compared."""
    needed: Fraction | None = None
    kind: Literal["resolved"] = "resolved"


@dataclass(frozen=True, slots=True)
class GotThrough:
    """An Act reached the Power of a standing one, and left it standing."""

    act: str
    other: str
    kind: Literal["got-through"] = "got-through"


@dataclass(frozen=True, slots=True)
class Confronted:
    acts: tuple[str, str]
    rounds_to_win: int
    kind: Literal["confronted"] = "confronted"


@dataclass(frozen=True, slots=True)
class Weighed:
    """A Round of a Confrontation. The first Act leads, unless `rounds_led` is 0."""

    acts: tuple[str, str]
    powers: tuple[Fraction, Fraction]
    rounds_led: int
    rounds_to_win: int
    kind: Literal["weighed"] = "weighed"


@dataclass(frozen=True, slots=True)
class Stopped:
    act: str
    why: Stop
    round: int
    time: Fraction
    other: str | None = None
    """The Act that stopped it, or that it was helping. None if its holder or the Master said so."""
    kind: Literal["stopped"] = "stopped"


Fact = (
    RoundBegan
    | Announced
    | Refused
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
