"""Reading and checking a roster of 2,000, beside one of 200."""

import io
from dataclasses import replace
from pathlib import Path

from benchmarks.rows import AtMost, Contender, Row, Sample, timed

_EXAMPLE = Path(__file__).parents[1] / "examples" / "sheets" / "ines.md"


def reading(suffix: str, size: int) -> Sample:
    """CPU time for each character, once a roster of one has loaded all that is needed."""
    from rulekeeper.rulebooks.fools.files.reading import read_sheets
    from rulekeeper.rulebooks.fools.files.review import review

    def share_legal(content: bytes, size: int) -> float:
        return sum(review(each).legal for each in read_sheets(f"roster{suffix}", content).characters) / size

    share_legal(_roster(suffix, 1), 1)
    content = _roster(suffix, size)
    sample = timed(lambda: share_legal(content, size))
    return replace(sample, cost=sample.cost / size)


def _roster(suffix: str, size: int) -> bytes:
    from openpyxl import Workbook

    from rulekeeper.files.spreadsheets import read_rows
    from rulekeeper.rulebooks.fools.files.export import write_markdown, write_roster
    from rulekeeper.rulebooks.fools.files.reading import read_sheets

    (example,) = read_sheets(_EXAMPLE.name, _EXAMPLE.read_bytes()).characters
    sheets = [replace(example.sheet, name=f"Mage {number}") for number in range(size)]
    if suffix != ".xlsx":
        return write_markdown(sheets) if suffix == ".md" else write_roster(sheets)
    book = Workbook()
    for row in read_rows(write_roster(sheets)):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row.cells])
    book.save(out := io.BytesIO())
    return out.getvalue()


ROWS = [
    Row(
        f"roster-{suffix}",
        f"Reading and checking each character of a roster in .{suffix}",
        Contender("2,000 sheets", "benchmarks.rosters:reading", (f".{suffix}", 2000)),
        [Contender("200 sheets", "benchmarks.rosters:reading", (f".{suffix}", 200))],
        AtMost(1.5),
        samples=3,
    )
    for suffix in ("csv", "xlsx", "md")
]
