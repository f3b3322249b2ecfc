"""Odds for a person: a table with bars for one test, and grids for several."""

from collections.abc import Sequence
from fractions import Fraction

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from rulekeeper.analysis.measures import at_least, chances, headline, mean, shown_results
from rulekeeper.analysis.survey import Survey
from rulekeeper.console.output import console, say
from rulekeeper.engine.words import printable

Column = tuple[str, Sequence[str]]
"""A heading, and the cells below it."""

_BAR = 30
_SHORTEST_BAR = 8
_EIGHTHS = " ▏▎▍▌▋▊▉"
_GAP = 2
_SIDE_BY_SIDE = 6


def show(survey: Survey) -> None:
    say(f"{survey.title}: {survey.fixed}" if survey.fixed else survey.title, bold=True)
    if not survey.axes:
        _one_case(survey)
    elif len(survey.axes) == 1 and not survey.axes[0].is_range and len(survey.cases) <= _SIDE_BY_SIDE:
        _side_by_side(survey)
    elif len(survey.axes) == 1 or survey.counts:
        _case_by_case(survey)
    else:
        _result_by_result(survey)
    if survey.axes and survey.counts:
        say(f"\nN+ is the chance of at least N {survey.counts}.")


def _one_case(survey: Survey) -> None:
    measures = chances(survey)
    figures: list[Column] = [("chance", [measure.written[0] for measure in measures])]
    if survey.counts:
        figures.append(("at least", [measure.written[0] for measure in at_least(survey, shown_results(survey))]))
    highest = max(measure.figures[0] for measure in measures) if survey.counts else 1
    bars = [measure.figures[0] / highest for measure in measures]
    _grid([("result", [measure.label for measure in measures])], figures, bars=("", bars))
    if survey.counts:
        hidden = len(survey.results) > len(measures)
        say(f"\nMean: {mean(survey).written[0]} {survey.counts}." + " Counts not shown are each under 0.1%." * hidden)


def _side_by_side(survey: Survey) -> None:
    (axis,), measures = survey.axes, headline(survey)
    written = [measure.written for measure in measures]
    figures: list[Column] = [(str(value), [row[at] for row in written]) for at, value in enumerate(axis.values)]
    if len(survey.cases) == 2:
        figures.append(("change", [measure.change for measure in measures]))
    _grid([(f"{axis.label}:", [measure.label for measure in measures])], figures)


def _case_by_case(survey: Survey) -> None:
    measures = headline(survey)
    first = measures[0]
    highest = 1 if first.is_chance else max(first.figures) or 1
    bars = (first.label, [figure / highest for figure in first.figures])
    _grid(_settings(survey), [(measure.label, measure.written) for measure in measures], bars=bars)


def _result_by_result(survey: Survey) -> None:
    """A grid for each result, with the last axis across it."""
    across = survey.axes[-1]
    width = len(across.values)
    down = [(heading, cells[::width]) for heading, cells in _settings(survey)[:-1]]
    for measure in chances(survey):
        written = measure.written
        figures = [(str(value), written[at::width]) for at, value in enumerate(across.values)]
        _grid(down, figures, title=f"Chance of {measure.label}, with {across.label} across")


def _settings(survey: Survey) -> list[Column]:
    return [(axis.label, [str(case.values[at]) for case in survey.cases]) for at, axis in enumerate(survey.axes)]


def _grid(
    labels: Sequence[Column],
    figures: Sequence[Column],
    *,
    title: str = "",
    bars: tuple[str, Sequence[Fraction]] | None = None,
) -> None:
    """Figures that do not fit go on in another table below, and bars take what room is left. No figure is cut."""
    screen = console()
    room = screen.width - min(sum(map(_width, labels)), screen.width // 2)
    pages: list[list[Column]] = [[]]
    for column in figures:
        if pages[-1] and sum(map(_width, [*pages[-1], column])) > room:
            pages.append([])
        pages[-1].append(column)
    for page in pages:
        table = Table(box=None, pad_edge=False)
        cells: list[Sequence[str | Text]] = [list(map(printable, column[1])) for column in (*labels, *page)]
        for heading, _ in labels:
            table.add_column(printable(heading), overflow="fold")
        for heading, _ in page:
            table.add_column(printable(heading), justify="right", no_wrap=True)
        length = min(_BAR, room - sum(map(_width, page)))
        if bars and len(pages) == 1 and length >= _SHORTEST_BAR:
            table.add_column(printable(bars[0]), no_wrap=True, max_width=length)
            cells.append([_bar(share * length, plain=screen.options.ascii_only) for share in bars[1]])
        for row in zip(*cells, strict=True):
            table.add_row(*row)
        say("")
        if title:
            say(title)
        for line in screen.render_lines(table, pad=False):
            trimmed = Text.assemble(*((segment.text, segment.style or "") for segment in line))
            trimmed.rstrip()
            screen.print(trimmed)


def _width(column: Column) -> int:
    return max(map(cell_len, [column[0], *column[1]])) + _GAP


def _bar(length: Fraction, *, plain: bool) -> Text:
    whole, eighths = divmod(round(length * 8), 8)
    return Text("#" * round(length) if plain else "█" * whole + _EIGHTHS[eighths].strip(), style="cyan")
