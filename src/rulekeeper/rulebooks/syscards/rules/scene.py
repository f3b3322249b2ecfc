"""A scene between two Rounds, and what is announced for the next."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .act import Act, Commitment, PastAct
from .entity import SceneCast
from .switches import Rulings

ROUND_SECONDS = Fraction(1, 2)


class Cooling(NamedTuple):
    act: str
    by: str
    last_round: int


class Forfeit(NamedTuple):
    """A Round in which an Entity is inactive."""

    by: str
    round: int


@dataclass(frozen=True, slots=True)
class Lead:
    """In a Confrontation, for how many Rounds in a row one Act has led the other."""

    leader: str
    over: str
    rounds: int


class Scene(NamedTuple):
    """Only what bears on the future, so that scenes with different histories can be equal.

    Between Rounds the cast, the rulings and the Round's length may be replaced; an Entity leaves by `retire`.
    """

    cast: SceneCast
    rulings: Rulings = Rulings()
    round_seconds: Fraction = ROUND_SECONDS
    round: int = 1
    """The Round to be played next."""
    seconds: Fraction = Fraction(0)
    """The game time that has passed."""
    acts: tuple[Commitment, ...] = ()
    """Those still to come and those standing, in the order announced."""
    cooling: tuple[Cooling, ...] = ()
    forfeits: tuple[Forfeit, ...] = ()
    leads: tuple[Lead, ...] = ()
    past: tuple[PastAct, ...] = ()
    """The finished Acts that may yet be named."""

    def stands(self, commitment: Commitment) -> bool:
        """For one of `acts`: nothing else outlasts the Round that it was due in."""
        return commitment.due < self.round

    @property
    def beat_seconds(self) -> Fraction:
        return self.round_seconds / self.cast.top_velocity


class NewPower(NamedTuple):
    act: str
    power: Fraction


class Announcements(NamedTuple):
    """Everything announced before one Round, in the order in which it is applied."""

    end: tuple[str, ...] = ()
    power: tuple[NewPower, ...] = ()
    acts: tuple[Act, ...] = ()
    cancel: tuple[str, ...] = ()
    interrupt: tuple[str, ...] = ()
