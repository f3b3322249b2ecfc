"""Odds for a person: a table with bars for one test, and grids for several."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from rulekeeper.analysis.grids import Column, Grid, footnote, grids, heading
from rulekeeper.analysis.survey import Survey
from rulekeeper.console.output import console, say
from rulekeeper.engine.words import printable

_BAR = 30
_SHORTEST_BAR = 8
_EIGHTHS = " ▏▎▍▌▋▊▉"
_GAP = 2


def show(survey: Survey) -> None:
    say(heading(survey), bold=True)
    for grid in grids(survey):
        draw(grid)
    if note := footnote(survey):
        say(f"\n{note}")


def draw(grid: Grid) -> None:
    """Figures that do not fit go on in another table below, and bars take what room is left. No figure is cut."""
    screen, labels, bars = console(), grid.labels, grid.bars
    room = screen.width - min(sum(map(_width, labels)), screen.width // 2)
    pages: list[list[Column]] = [[]]
    for column in grid.figures:
        if pages[-1] and sum(map(_width, [*pages[-1], column])) > room:
            pages.append([])
        pages[-1].append(column)
    for page in pages:
        table = Table(box=None, pad_edge=False)
        cells: list[Sequence[str | Text]] = [list(map(printable, column[1])) for column in (*labels, *page)]
        for name, _ in labels:
            table.add_column(printable(name), overflow="fold")
        for name, _ in page:
            table.add_column(printable(name), justify="right", no_wrap=True)
        length = min(_BAR, room - sum(map(_width, page)))
        if bars and len(pages) == 1 and length >= _SHORTEST_BAR:
            table.add_column(printable(bars[0]), no_wrap=True, max_width=length)
            cells.append([_bar(share * length, plain=screen.options.ascii_only) for share in bars[1]])
        for row in zip(*cells, strict=True):
            table.add_row(*row)
        say("")
        if grid.title:
            say(grid.title)
        for line in screen.render_lines(table, pad=False):
            trimmed = Text.assemble(*((segment.text, segment.style or "") for segment in line))
            trimmed.rstrip()
            screen.print(trimmed)


def _width(column: Column) -> int:
    return max(map(cell_len, [column[0], *column[1]])) + _GAP


def _bar(length: float, *, plain: bool) -> Text:
    whole, eighths = divmod(round(length * 8), 8)
    return Text("#" * round(length) if plain else "█" * whole + _EIGHTHS[eighths].strip(), style="cyan")
