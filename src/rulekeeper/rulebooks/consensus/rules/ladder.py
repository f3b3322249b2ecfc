"""The strengths that an argument may be given: the book's five, or a table's own."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rulekeeper.authoring import BadInput, Kind, Many, Number, Origin, Switch, Text, Word
from rulekeeper.authoring.words import NAME_LIMIT, fold, printable, quoted

ALWAYS = "always"
NEVER = "never"
EXTREME_PERCENT = 15
"""The share of a die that its best faces take, and its worst."""

_RUNG_LIMIT = 20
_PERCENT = Number(1, 99, "%")
_TYPED_RUNG = re.compile(r"(.*[^ :=])[ :=]+([^ :=]+)")
_FIVE_CHANCES = re.compile(r"[ ,/%]+".join(["([0-9]+)"] * 5) + "[ %]*")
_RUN_TOGETHER = re.compile(r"-[0-9]+[%;]*-")


class Rung(NamedTuple):
    strength: str
    percent: int


Ladder = tuple[Rung, ...]
"""The strongest first."""

BOOK_LADDER: Ladder = (
    Rung("very-strong", 85),
    Rung("strong", 70),
    Rung("average", 50),
    Rung("weak", 30),
    Rung("very-weak", 15),
)


def strengths(ladder: Ladder) -> tuple[str, ...]:
    return (ALWAYS, *(rung.strength for rung in ladder), NEVER)


def middle_strength(votes: Iterable[str], ladder: Ladder) -> str:
    """Ruling: a vote on strength takes the middle one, and of two in the middle the weaker."""
    ranked = sorted(votes, key=strengths(ladder).index)
    return ranked[len(ranked) // 2]


def in_words(strength: str) -> str:
    return strength.replace("-", " ")


@dataclass(frozen=True)
class _RungKind(Kind):
    @property
    def spelling(self) -> str:
        return f"a name and a chance from {_PERCENT.spelling}"

    def read(self, value: object, name: str) -> Rung:
        if isinstance(value, str):
            typed = _TYPED_RUNG.fullmatch(" ".join(Text().read(value, name).split()).replace(" %", "%"))
            value = typed.groups() if typed else value
        if not isinstance(value, list | tuple) or len(value) != len(Rung._fields):
            raise BadInput(f"a {name} is a name and a percent chance, as in 'likely 70', not {quoted(value)}")
        strength = self._strength(value[0])
        return Rung(strength, _PERCENT.read(value[1], f"the percent chance of {quoted(strength)}"))

    def write(self, value: Rung) -> str:
        return " ".join(map(str, value))

    def _strength(self, typed: object) -> str:
        name = Text(NAME_LIMIT).read(typed, "a rung's name")
        strength = Text(NAME_LIMIT).read(fold(name), "a rung's name")  # Folding can lengthen it.
        if strength in (ALWAYS, NEVER):
            raise BadInput(f"'{strength}' is on every ladder, and takes no chance")
        if _RUN_TOGETHER.search(strength):
            raise BadInput(f"{quoted(typed)} has a number in the middle: put a comma after each rung's chance")
        if not strength or set(strength) & set(",:=") or printable(strength) != strength:
            raise BadInput(f"{quoted(typed)} cannot name a rung: use words, with no comma, colon or equals sign")
        return strength


@dataclass(frozen=True)
class _LadderKind(Kind):
    rungs = Many(_RungKind(), "rung", 1, _RUNG_LIMIT)

    @property
    def spelling(self) -> str:
        return f"chances from {_PERCENT.spelling}: five, as in 90/70/50/30/10, or named, as in 'likely 70, even 50'"

    def read(self, value: object, name: str) -> Ladder:
        if value is BOOK_LADDER:  # Checking it again would take longer than most odds do.
            return BOOK_LADDER
        if isinstance(value, str) and (bare := _FIVE_CHANCES.fullmatch(value.strip())):
            chances = sorted(bare.groups(), key=float, reverse=True)
            value = {rung.strength: chance for rung, chance in zip(BOOK_LADDER, chances, strict=True)}
        rungs = self.rungs.read(list(value.items()) if isinstance(value, Mapping) else value, f"{name} rungs")
        names = [rung.strength for rung in rungs]
        if repeated := [strength for strength in names if names.count(strength) > 1]:
            raise BadInput(f"the {name} has {quoted(repeated[0])} twice")
        return tuple(sorted(rungs, key=lambda rung: -rung.percent))

    def write(self, value: Ladder) -> str:
        return self.rungs.write(value)


class _Strength(Word):
    def under(self, rules: Mapping[str, object]) -> Word:
        ladder = LADDER.setting(rules)
        return self if ladder is BOOK_LADDER else Word(strengths(ladder))


LADDER = Switch(
    "ladder",
    _LadderKind(),
    BOOK_LADDER,
    "The strengths that an argument may have, each with its percent chance. Six-sided dice take the nearest sixth.",
    Origin.BOOK,
)
STRENGTH = _Strength(strengths(BOOK_LADDER))
