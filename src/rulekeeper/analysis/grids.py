"""A survey laid out as tables of figures, for a terminal or a page to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulekeeper.analysis.measures import at_least, chances, headline, mean, shown_counts
from rulekeeper.analysis.survey import Survey

Column = tuple[str, Sequence[str]]
"""A heading, and the cells below it."""

_SIDE_BY_SIDE = 6


@dataclass(frozen=True)
class Grid:
    labels: Sequence[Column]
    figures: Sequence[Column]
    title: str = ""
    bars: tuple[str, Sequence[float]] | None = None
    """What they measure, and each row's length from 0 to 1."""


def heading(survey: Survey) -> str:
    return f"{survey.title}: {survey.fixed}" if survey.fixed else survey.title


def grids(survey: Survey) -> list[Grid]:
    if not survey.axes:
        return [_one_case(survey)]
    if len(survey.axes) == 1 and not survey.axes[0].is_range and len(survey.cases) <= _SIDE_BY_SIDE:
        return [_side_by_side(survey)]
    if len(survey.axes) == 1 or survey.counts:
        return [_case_by_case(survey)]
    return _result_by_result(survey)


def footnote(survey: Survey) -> str:
    if not survey.counts:
        return ""
    if survey.axes:
        return f"N+ is the chance of at least N {survey.counts}."
    (case,), shown = survey.cases, shown_counts(survey)
    hidden: bool = min(case.odds) < shown[0][0] or max(case.odds) > shown[-1][-1]
    return f"Mean: {mean(survey).written[0]} {survey.counts}." + " Counts not shown are each under 0.1%." * hidden


def _one_case(survey: Survey) -> Grid:
    measures = chances(survey)
    figures: list[Column] = [("chance", [measure.written[0] for measure in measures])]
    if survey.counts:
        tails = at_least(survey, [band[0] for band in shown_counts(survey)])
        figures.append(("at least", [measure.written[0] for measure in tails]))
    highest = max(measure.figures[0] for measure in measures) if survey.counts else 1
    bars = [float(measure.figures[0] / highest) for measure in measures]
    return Grid([("result", [measure.label for measure in measures])], figures, bars=("", bars))


def _side_by_side(survey: Survey) -> Grid:
    (axis,), measures = survey.axes, headline(survey)
    written = [measure.written for measure in measures]
    figures: list[Column] = [(str(value), [row[at] for row in written]) for at, value in enumerate(axis.values)]
    if len(survey.cases) == 2:
        figures.append(("change", [measure.change for measure in measures]))
    return Grid([(f"{axis.label}:", [measure.label for measure in measures])], figures)


def _case_by_case(survey: Survey) -> Grid:
    measures = headline(survey)
    first = measures[0]
    ends = [Fraction(0), Fraction(first.is_chance), *first.figures]
    lowest, highest = min(ends), max(ends)
    bars = (first.label, [float((figure - lowest) / (highest - lowest or 1)) for figure in first.figures])
    return Grid(_settings(survey), [(measure.label, measure.written) for measure in measures], bars=bars)


def _result_by_result(survey: Survey) -> list[Grid]:
    """A grid for each result, with the last axis across it."""
    across = survey.axes[-1]
    width = len(across.values)
    down = [(label, cells[::width]) for label, cells in _settings(survey)[:-1]]
    found = []
    for measure in chances(survey):
        written = measure.written
        figures = [(str(value), written[at::width]) for at, value in enumerate(across.values)]
        found.append(Grid(down, figures, f"Chance of {measure.label}, with {across.label} across"))
    return found


def _settings(survey: Survey) -> list[Column]:
    return [(axis.label, [str(case.values[at]) for case in survey.cases]) for at, axis in enumerate(survey.axes)]
