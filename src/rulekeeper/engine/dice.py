"""The dice that games share. Every face of a die is equally likely."""

import re
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import listed, match, quoted

Face = int | str
F = TypeVar("F", bound=Face)

_CHOP_WORDS = {
    "win": ("win", "w", "won", "wins"),
    "tie": ("tie", "t", "tied", "ties", "draw", "d", "drew", "drawn"),
    "loss": ("loss", "l", "lose", "lost", "loses"),
}


@dataclass(frozen=True)
class Die(Generic[F]):
    name: str
    noun: str
    """What a person is asked for: "a chop", "a d6"."""
    faces: tuple[F, ...]

    hands: ClassVar[tuple[str, ...]] = ()
    """The signs that two people show to make a face, if that is how it is thrown."""

    @property
    def spelling(self) -> str:
        """How to type a face."""
        return listed(self.faces, "or")

    def read(self, typed: object) -> F:
        """The face that a person means."""
        face = self._find("".join(str(typed).split()).lower())
        if face is None:
            raise BadInput(f"{quoted(typed)} is not a result of {self.noun}: give {self.spelling}")
        return face

    def _find(self, typed: str) -> F | None:
        return next((face for face in self.faces if str(face).lower() == typed), None)


class _Piecepack(Die[Face]):
    def _find(self, typed: str) -> Face | None:
        return super()._find({"1": "n", "null": "n", "6": "a", "ace": "a"}.get(typed, typed))


class _Percentile(Die[int]):
    @property
    def spelling(self) -> str:
        return "1 to 100, or the two dice as in 30+7"

    def _find(self, typed: str) -> int | None:
        if dice := re.fullmatch(r"([0-9]?0)\+([0-9])", typed):
            return int(dice[1]) + int(dice[2]) or 100
        return 100 if typed == "00" else super()._find(typed.removeprefix("0").removesuffix("%"))


class _Chop(Die[str]):
    hands = ("rock", "paper", "scissors")

    @property
    def spelling(self) -> str:
        return "win, tie or loss (w, t, l), or both hands as in rock/paper"

    def _find(self, typed: str) -> str | None:
        if typed.count("/") != 1:
            return next((face for face, words in _CHOP_WORDS.items() if typed.rstrip(".!") in words), None)
        initials = {hand[0]: hand for hand in self.hands}
        own, other = (match(initials.get(hand, hand), self.hands, "hand") for hand in typed.split("/"))
        return ("tie", "win", "loss")[self.hands.index(own) - self.hands.index(other)]


D6: Die[int] = Die("d6", "a d6 die", (1, 2, 3, 4, 5, 6))
PIECEPACK: Die[Face] = _Piecepack("piecepack", "a piecepack die", ("N", 2, 3, 4, 5, "A"))
D100: Die[int] = _Percentile("d100", "a percentile die throw", tuple(range(1, 101)))
CHOP: Die[str] = _Chop("chop", "a chop", ("win", "tie", "loss"))
