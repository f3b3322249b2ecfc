"""Reading a die against the ladder: which faces succeed, and which are the best and the worst."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rulekeeper.engine.dice import D6, D100, PIECEPACK, Die, Face
from rulekeeper.engine.terms import Term, Word
from rulekeeper.engine.words import listed
from rulekeeper.rulebooks.consensus.rules.ladder import ALWAYS, EXTREME_PERCENT, NEVER, Ladder

_DICE: dict[str, Die[Any]] = {die.name: die for die in (PIECEPACK, D6, D100)}

DEFAULT_DIE = PIECEPACK.name
DIE = Term(Word(tuple(_DICE)), "The die to roll. High is good on piecepack and d6, and low on d100.")


class Extreme(StrEnum):
    BEST = "best"
    WORST = "worst"


@dataclass(frozen=True)
class Scale:
    die: Die[Any]
    ranks: dict[Face, int]
    """Each face's place, from 0 for the very best."""
    good_faces: dict[str, int]
    """How many faces succeed at each strength."""
    extreme_faces: int

    def succeeds(self, strength: str, face: Face) -> bool:
        return self.ranks[face] < self.good_faces[strength]

    def chance(self, strength: str) -> Fraction:
        return Fraction(self.good_faces[strength], len(self.ranks))

    def extreme(self, face: Face) -> Extreme | None:
        if self.ranks[face] < self.extreme_faces:
            return Extreme.BEST
        return Extreme.WORST if self.ranks[face] >= len(self.ranks) - self.extreme_faces else None

    def needs(self, strength: str) -> str:
        """The faces on which a rung of the ladder succeeds: `4, 5 or A`, `70 or less`."""
        good = [face for face in self.die.faces if self.succeeds(strength, face)]
        if self.die is D100:
            return f"{good[-1]} or less"
        return f"{good[0]} or more" if self.die is D6 and len(good) > 1 else listed(good, "or")


@lru_cache
def scale(die_name: str, ladder: Ladder) -> Scale:
    die = _DICE[die_name]
    best_first = die.faces if die is D100 else die.faces[::-1]

    def share(percent: int) -> int:
        # Ruling: on six sides 25% and 75% fall half-way, and go towards an even chance (2 and 4 faces).
        return round(Fraction(percent * len(die.faces), 100))

    return Scale(
        die,
        {face: rank for rank, face in enumerate(best_first)},
        {strength: share(percent) for strength, percent in ((ALWAYS, 100), *ladder, (NEVER, 0))},
        share(EXTREME_PERCENT),
    )
