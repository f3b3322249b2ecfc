"""Are the dice fair? What was seen against what was expected, in words that do not cry foul at ordinary luck."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import floor, log10
from typing import Any

from rulekeeper.analysis.grids import Grid
from rulekeeper.analysis.luck import Band, bands, oddest
from rulekeeper.engine.answers import Source
from rulekeeper.engine.dice import Die, Face
from rulekeeper.engine.words import counted, listed

UNUSUAL = 0.01
"""At most this share of tables with fair dice are told of anything unusual, however many dice and seats they have."""
_ENOUGH = 5
"""Throws expected in each band, before it is worth saying that they look fair."""
_RAREST = 1_000_000

_SOURCES = {
    Source.DRAWN: ("drawn by the program", "The program draws every seat's faces from the same source."),
    Source.TYPED: (
        "thrown for real and typed in",
        "A worn die, a slip in typing, or entering only the throws worth telling could each do that.",
    ),
    Source.HANDS: (
        "between two hands",
        "People choose their hands, so a habit or a good guess can do that: it is play, not dice.",
    ),
}

Counts = Mapping[tuple[Die[Any], Source], Mapping[str, Counter[Face]]]
"""How often each face came up, by die and source, and then by who threw it."""


class Conclusion(StrEnum):
    TOO_FEW = "too-few"
    ORDINARY = "ordinary"
    UNUSUAL = "unusual"


@dataclass(frozen=True)
class Count:
    faces: str
    seen: int
    expected: float

    @property
    def about(self) -> str:
        """What was expected, for a person."""
        return f"{self.expected:,.{0 if self.expected >= 100 else 1}f}".removesuffix(".0")


@dataclass(frozen=True)
class Tally:
    who: str
    throws: int
    counts: Sequence[Count]
    verdict: Conclusion
    chance: float
    """At most how often fair dice give something as uneven as this, anywhere in a report of this size."""
    words: str


@dataclass(frozen=True)
class DieReport:
    die: str
    source: Source
    title: str
    everyone: Tally
    seats: Sequence[Tally]

    @property
    def unusual(self) -> bool:
        return any(tally.verdict is Conclusion.UNUSUAL for tally in (self.everyone, *self.seats))

    @property
    def grid(self) -> Grid:
        """Two rows for each tally: what was seen, and what was expected."""
        rows = [["", "throws", *(count.faces for count in self.everyone.counts), "verdict"]]
        for tally in (self.everyone, *self.seats):
            seen = (f"{count.seen:,}" for count in tally.counts)
            rows.append([tally.who, f"{tally.throws:,}", *seen, tally.verdict.replace("-", " ")])
            rows.append(["  expected", "", *(count.about for count in tally.counts), ""])
        names, *figures = ((heading, cells) for heading, *cells in zip(*rows, strict=True))
        return Grid([names], figures)


@dataclass(frozen=True)
class Fairness:
    verdict: Conclusion
    words: str
    throws: int
    dice: Sequence[DieReport]


def judge(counts: Counts) -> Fairness:
    """With many seats, one is sure to be lucky. So the dice as wholes share half of `UNUSUAL`, and the seats half."""
    seats = sum(len(by_seat) for by_seat in counts.values() if len(by_seat) > 1)
    halves = 2 if seats else 1
    order = sorted(counts, key=lambda key: (key[0].name, list(Source).index(key[1])))
    dice = [_report(*key, counts[key], halves * len(counts), halves * seats) for key in order]
    throws = sum(report.everyone.throws for report in dice)
    if unusual := [report.title for report in dice if report.unusual]:
        words = f"Something is unusual: see {listed(f'“{title}”' for title in unusual)}. That is a hint, not proof."
        return Fairness(Conclusion.UNUSUAL, words, throws, dice)
    if any(report.everyone.verdict is Conclusion.ORDINARY for report in dice):
        words = f"The dice look fair. Nothing in {counted(throws, 'throw')} goes beyond ordinary luck."
        return Fairness(Conclusion.ORDINARY, words, throws, dice)
    words = f"It is too early to tell, after {counted(throws, 'throw')}." if throws else "There are no throws to count."
    return Fairness(Conclusion.TOO_FEW, words, throws, dice)


def _report(die: Die[Any], source: Source, by_seat: Mapping[str, Counter[Face]], wholes: int, parts: int) -> DieReport:
    together: Counter[Face] = sum(by_seat.values(), Counter())
    everyone = _tally("Everyone" if len(by_seat) > 1 else next(iter(by_seat)), die, source, together, wholes)
    names = sorted(by_seat, key=str.casefold) if len(by_seat) > 1 else []
    seats = [_tally(who, die, source, by_seat[who], parts) for who in names]
    return DieReport(die.name, source, f"{die.name}, {_SOURCES[source][0]}", everyone, seats)


def _tally(who: str, die: Die[Any], source: Source, faces: Counter[Face], looks: int) -> Tally:
    throws = faces.total()

    def count(band: Band) -> Count:
        return Count(band.label, band.seen_in(faces), throws * band.share)

    counts = [count(band) for band in bands(die)]
    odd, chance = oddest(die, faces)
    chance = min(chance * looks, 1)
    if chance < UNUSUAL:
        words = (
            f"Unusual: {odd.label} came up {counted(odd.seen_in(faces), 'time')} in {throws:,}, against "
            f"{count(odd).about} expected. Luck alone gives something so uneven at fewer than 1 table in "
            f"{10 ** floor(-log10(max(chance, 1 / _RAREST))):,}. {_SOURCES[source][1]}"
        )
        return Tally(who, throws, counts, Conclusion.UNUSUAL, chance, words)
    if throws < (enough := round(_ENOUGH / min(band.share for band in bands(die)))):
        return Tally(who, throws, counts, Conclusion.TOO_FEW, chance, f"Too few to tell: it takes at least {enough}.")
    return Tally(who, throws, counts, Conclusion.ORDINARY, chance, "Ordinary luck.")
