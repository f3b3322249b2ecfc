"""The figures of a survey that are worth a person's eye. Tables and charts both show these."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rulekeeper.analysis.axes import Axis
from rulekeeper.analysis.survey import Survey
from rulekeeper.engine.chances import Odds
from rulekeeper.engine.words import percent

_NOTICEABLE = Fraction(1, 2000)
_MOST_THRESHOLDS = 10
_FEW_COUNTS = 12
_MOST_COUNTS = 60
_MOST_BANDS = 30
_FAR_BEHIND = 100


@dataclass(frozen=True)
class Measure:
    label: str
    figures: tuple[Fraction, ...]
    """One for each case."""
    is_chance: bool = True

    def write(self, figure: Fraction) -> str:
        return percent(figure, 1) if self.is_chance else f"{float(figure):.2f}"

    @property
    def written(self) -> list[str]:
        return [self.write(figure) for figure in self.figures]

    @property
    def change(self) -> str:
        """From the first case to the last; between chances, in percentage points."""
        difference = self.figures[-1] - self.figures[0]
        if not difference:
            return "same"
        return f"{float(difference * 100):+.1f}" if self.is_chance else f"{float(difference):+.2f}"


def shown_counts(survey: Survey) -> list[range]:
    """For a count: each that is possible, or bands of them if there are many, less long tails that are under 0.1%."""
    possible = sorted({count for case in survey.cases for count in case.odds})
    if len(possible) > _FEW_COUNTS:
        seen = [count for case in survey.cases for count in _noticeable(case.odds)]
        least, most = min(seen), max(seen)
        possible = [count for count in possible if least <= count <= most]
    if len(possible) <= _MOST_COUNTS:
        return [range(count, count + 1) for count in possible]
    width = round_step((most - least) / _MOST_BANDS)
    starts = range(least - (least - 1) % width, most + 1, width)
    return [range(start, start + width) for start in starts]


def _noticeable(odds: Odds[int]) -> list[int]:
    """Where chance is spread so thin that no count has 0.1%, those that are not far behind the likeliest."""
    least = min(_NOTICEABLE * odds.out_of, Fraction(max(odds.ways.values()), _FAR_BEHIND))
    return [count for count, ways in odds.ways.items() if ways >= least]


def chances(survey: Survey) -> list[Measure]:
    rows: list[tuple[str, Sequence[object]]]
    labels = survey.results
    if survey.counts:
        rows = [(f"{band[0]} to {band[-1]}" if band[1:] else labels[band[0]], band) for band in shown_counts(survey)]
    else:
        rows = [(label, [result]) for result, label in labels.items()]
    return [Measure(label, tuple(case.odds.of_any(results) for case in survey.cases)) for label, results in rows]


def mean(survey: Survey) -> Measure:
    return Measure("mean", tuple(case.mean for case in survey.cases), is_chance=False)


def at_least(survey: Survey, counts: Sequence[int]) -> list[Measure]:
    tails = [case.tail(min(counts, default=0)) for case in survey.cases]
    return [Measure(f"{count}+", tuple(tail[count] for tail in tails)) for count in counts]


def headline(survey: Survey) -> list[Measure]:
    """What to set side by side: each result's chance or, for a count, its mean and a few "at least" chances."""
    if not survey.counts:
        return chances(survey)
    tails = at_least(survey, [band[0] for band in shown_counts(survey)])
    telling = [each for each in tails if min(each.figures) < 1 and max(each.figures) >= _NOTICEABLE]
    return [mean(survey), *telling[:: ceil(len(telling) / _MOST_THRESHOLDS) or 1]]


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 … that is large enough."""
    steps: Iterator[int] = (size * 10**power for power in itertools.count() for size in (1, 2, 5))
    return next(step for step in steps if step >= least)


def named(axes: Sequence[Axis], values: Sequence[int | str]) -> str:
    """A case in a few words: `pool 6, die: d100`."""
    pairs = zip(axes, values, strict=True)
    return ", ".join(f"{axis.label}{':' * isinstance(value, str)} {value}" for axis, value in pairs)


def rows(survey: Survey) -> list[list[str | int | float]]:
    """Every figure, for a spreadsheet: a row for each result of one case, or else for each case. Headings first."""
    results = survey.results
    counts = list(results) if survey.counts else []
    if not survey.axes:
        (case,) = survey.cases
        tail = case.at_least if counts else None
        return [
            ["result", "chance", *(["at least"] if tail else [])],
            *([each, float(case.odds[each]), *([float(tail[each])] if tail else [])] for each in results),
        ]
    measures = [Measure(str(result), tuple(case.odds[result] for case in survey.cases)) for result in results]
    if counts:
        tails = zip(counts, at_least(survey, counts), strict=True)
        measures = [mean(survey), *measures, *(Measure(f"at least {count}", each.figures) for count, each in tails)]
    return [
        [*(axis.label for axis in survey.axes), *(measure.label for measure in measures)],
        *([*case.values, *(float(each.figures[row]) for each in measures)] for row, case in enumerate(survey.cases)),
    ]
