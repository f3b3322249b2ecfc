"""An Act: as it is announced, as it stands once accepted, and how it can come out."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from rulekeeper.authoring import Number
from rulekeeper.authoring.words import counted, quoted

from .beats import action_time
from .entity import SceneCast

ROUNDS_AHEAD = Number(0, 10**15)
"""For `prepare` and `cool`."""
ROUNDS_TO_WIN = Number(1, ROUNDS_AHEAD.most)


class Result(StrEnum):
    DONE = "done"
    FAILED = "failed"
    TOO_WEAK = "too-weak"
    TOO_LATE = "too-late"
    PREVENTED = "prevented"
    CANCELLED = "cancelled"
    REFUSED = "refused"
    PENDING = "pending"

    @property
    def attempted(self) -> bool:
        return self in (Result.DONE, Result.FAILED, Result.TOO_WEAK)


class Stop(StrEnum):
    """Why a standing Act stopped."""

    ENDED = "ended"
    BROKEN = "broken"
    INTERRUPTED = "interrupted"
    OVERCOME = "overcome"


class Act(NamedTuple):
    """What is announced. `by` and `at` name Entities; `against` and `helps` are the ids of Acts."""

    id: str
    by: str
    does: str = ""
    using: str | None = None
    beat: int | None = None
    at: str | None = None
    against: str | None = None
    helps: str | None = None
    rate: int | None = None
    value: Fraction | None = None
    power: Fraction | None = None
    prepare: int = 0
    cool: int = 0
    continuous: bool = False
    needs: tuple[str, ...] = ()
    disrupts: str | None = None
    breaks: bool = True
    decisive: bool = False
    rounds_to_win: int | None = None
    throw: int | None = None
    """A real throw against the Rate, to use if one is needed."""
    challenge: tuple[int, ...] = ()
    """Real Challenge throws: the first, then those for ties."""
    tale: bool | None = None
    """Whether it is in Tale Mode, if that has been settled."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def names(self) -> str | None:
        """The other Act that it opposes or helps."""
        return self.against or self.helps

    def fault(self, cast: SceneCast) -> str | None:
        """What makes no sense in it, whatever the dice have done."""
        for name in (self.by, self.at):
            if name is not None and name not in cast:
                return f"there is no Entity called {quoted(name)}"
        if (velocity := cast[self.by].velocity_using(self.using)) is None:
            return f"{self.by} has no ability called {quoted(self.using)}"
        if self.beat is not None and not 1 <= self.beat <= velocity:
            return f"there is no beat {self.beat}: Velocity {velocity} has {counted(velocity, 'Action Time')}"
        if self.against and self.helps:
            return "an Act cannot have both 'helps' and 'against'"
        if self.names == self.id:
            return "an Act cannot name itself in 'helps' or 'against'"
        return None


class Commitment(NamedTuple):
    """An Act that was accepted, with its place in time and the Power that it holds."""

    act: Act
    due: int
    """The Round of its Action Time."""
    beat: int
    velocity: int
    power: Fraction
    tale: bool

    def __hash__(self) -> int:
        return hash(self.act.id)

    @property
    def time(self) -> Fraction:
        return action_time(self.beat, self.velocity)

    @property
    def stop_time(self) -> Fraction:
        """Ruling: if ended or interrupted before a Round, it stops at its own first Action Time."""
        return action_time(1, self.velocity)

    def past(self, *, happened: bool = False) -> "PastAct":
        return PastAct(self.act.id, self.velocity, self.act.helps is not None, happened)


class PastAct(NamedTuple):
    """All that matters of a finished Act to another that names it."""

    id: str
    velocity: int
    helper: bool
    happened: bool = False
    """Whether it was an ordinary Act, and done."""
