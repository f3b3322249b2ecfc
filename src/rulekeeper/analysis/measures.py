"""The figures of a survey that are worth a person's eye. Tables and charts both show these."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any

from rulekeeper.analysis.axes import Axis
from rulekeeper.analysis.survey import Survey
from rulekeeper.engine.words import percent

_NOTICEABLE = Fraction(1, 2000)
_MOST_THRESHOLDS = 10
_FEW_COUNTS = 12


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


def shown_results(survey: Survey) -> dict[Any, str]:
    """Every possible result with its label, less the long tails of a count that would all read as under 0.1%."""
    results = survey.results
    if not survey.counts or len(results) <= _FEW_COUNTS:
        return results
    seen = [count for count in results if any(case.odds[count] >= _NOTICEABLE for case in survey.cases)]
    return {count: label for count, label in results.items() if min(seen) <= count <= max(seen)}


def chances(survey: Survey) -> list[Measure]:
    shown = shown_results(survey).items()
    return [Measure(label, tuple(case.odds[result] for case in survey.cases)) for result, label in shown]


def mean(survey: Survey) -> Measure:
    return Measure("mean", tuple(case.mean for case in survey.cases), is_chance=False)


def at_least(survey: Survey, counts: Iterable[int]) -> list[Measure]:
    tails = [case.at_least for case in survey.cases]
    return [Measure(f"{count}+", tuple(tail[count] for tail in tails)) for count in counts]


def headline(survey: Survey) -> list[Measure]:
    """What to set side by side: each result's chance or, for a count, its mean and a few "at least" chances."""
    if not survey.counts:
        return chances(survey)
    tails = [case.at_least for case in survey.cases]
    counts = [count for count in shown_results(survey) if count and any(tail[count] >= _NOTICEABLE for tail in tails)]
    step = ceil(len(counts) / _MOST_THRESHOLDS) or 1
    return [mean(survey), *at_least(survey, counts[::step])]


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
