"""A bar for each result, and for each case where a few are compared. Every bar is named beside it."""

from rulekeeper.analysis.measures import Measure, chances, mean, named
from rulekeeper.analysis.survey import Survey
from rulekeeper.analysis.svg import INKS, LETTER, MARGIN, Drawing, clipped, rule, tag, text
from rulekeeper.engine.errors import BadInput

_MOST_CASES = 12
_ROW = 24
_GAP = 12
_WIDEST_LABEL = 0.27
"""As a share of the chart."""
_FIGURE = 56


def draw_bars(survey: Survey, width: int) -> Drawing:
    if len(survey.cases) > _MOST_CASES:
        raise BadInput(f"a chart can compare {_MOST_CASES} cases, not {len(survey.cases)}: compare fewer")
    measures = chances(survey)
    cases = [", ".join(map(str, case.values)) for case in survey.cases]
    results_width, cases_width = _room([measure.label for measure in measures], width) + _GAP, _room(cases, width)
    left = MARGIN + results_width + cases_width
    scale = (width - MARGIN - _FIGURE - left) / float(max(max(measure.figures) for measure in measures))
    gap = _GAP if survey.axes else 2
    parts: list[str] = []
    y = 0
    for measure in measures:
        if survey.axes and parts:
            parts.append(rule(MARGIN, y - gap / 2, width - MARGIN, y - gap / 2))
        parts.append(text(clipped(measure.label, results_width - _GAP), MARGIN, y + 16, font_weight=600))
        for number, (case, figure) in enumerate(zip(cases, measure.figures, strict=True)):
            length, ink = float(figure) * scale, INKS[number % len(INKS)]
            if case:
                parts.append(text(clipped(case, cases_width - _GAP), left - _GAP, y + 16, text_anchor="end"))
            parts.append(
                tag("rect", x=left, y=y + 3, width=length, height=_ROW - 6, rx=2, fill=ink, class_="chart-bar")
            )
            parts.append(text(measure.write(figure), left + length + 6, y + 16))
            y += _ROW
        y += gap
    parts.append(rule(left, 0, left, y - gap, "0.5"))
    description = " ".join(f"{measure.label}: {_figures(survey, measure)}." for measure in measures)
    return Drawing(parts, y - gap, _caption(survey), description)


def _room(labels: list[str], width: int) -> float:
    longest = max(map(len, labels))
    return min(longest * LETTER, _WIDEST_LABEL * width) + _GAP if longest else 0


def _caption(survey: Survey) -> str:
    by = f", by {' and '.join(axis.label for axis in survey.axes)}" if survey.axes else ""
    average = f". Mean {_figures(survey, mean(survey))}" if survey.counts else ""
    return f"Chance of each result{by}{average}"


def _figures(survey: Survey, measure: Measure) -> str:
    if not survey.axes:
        return measure.written[0]
    pairs = zip(measure.written, survey.cases, strict=True)
    return "; ".join(f"{figure} with {named(survey.axes, case.values)}" for figure, case in pairs)
