"""Reading a die against the ladder: which faces succeed, and which are the best and the worst."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rulekeeper.authoring import D6, D100, PIECEPACK, Die, Face, Term, Word
from rulekeeper.authoring.words import listed

from .ladder import ALWAYS, EXTREME_PERCENT, NEVER, Ladder

_DICE: dict[str, Die[Face] | Die[int]] = {die.name: die for die in (PIECEPACK, D6, D100)}

DEFAULT_DIE = PIECEPACK.name
DIE = Term(Word(tuple(_DICE)), "The die to roll. High is good on piecepack and d6, and low on d100.")


class Extreme(StrEnum):
    BEST = "best"
    WORST = "worst"


@dataclass(frozen=True)
class Scale:
    """One die, under one ladder."""

    die: Die[Face] | Die[int]
    best_first: tuple[Face, ...]
    ladder: Ladder

    @property
    def best(self) -> tuple[Face, ...]:
        return self.best_first[: self._share(EXTREME_PERCENT)]

    @property
    def worst(self) -> tuple[Face, ...]:
        return self.best_first[-self._share(EXTREME_PERCENT) :]

    def extreme(self, face: Face) -> Extreme | None:
        return Extreme.BEST if face in self.best else Extreme.WORST if face in self.worst else None

    def good_faces(self, strength: str) -> tuple[Face, ...]:
        """Those that succeed, the best first."""
        if strength in (ALWAYS, NEVER):
            return self.best_first if strength == ALWAYS else ()
        return self.best_first[: self._share(dict(self.ladder)[strength])]

    def succeeds(self, strength: str, face: Face) -> bool:
        return face in self.good_faces(strength)

    def chance(self, strength: str) -> Fraction:
        return Fraction(len(self.good_faces(strength)), len(self.best_first))

    def needs(self, strength: str) -> str:
        """The faces on which a rung of the ladder succeeds: `4, 5 or A`, `70 or less`."""
        good = self.good_faces(strength)
        if good[1:] and self.die is not PIECEPACK:
            return f"{good[-1]} or {'less' if self.die is D100 else 'more'}"
        return listed(good[::-1], "or")

    def _share(self, percent: int) -> int:
        """Ruling: the nearest number of faces, but never none or all. On six sides 25% has 2, and 75% has 4."""
        sides = len(self.best_first)
        return max(1, min(round(percent * sides / 100), sides - 1))


def scale(die_name: str, ladder: Ladder) -> Scale:
    die = _DICE[die_name]
    return Scale(die, die.faces if die is D100 else die.faces[::-1], ladder)
