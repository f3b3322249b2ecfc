"""From CSV, TSV or a workbook to numbered rows of text, and from rows to CSV that a spreadsheet opens rightly."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import counted, listed, quoted
from rulekeeper.files.text import decode, encoding_remarks
from rulekeeper.files.workbooks import is_workbook, read_worksheets
from rulekeeper.files.workbooks.worksheet import COLUMN_LIMIT, Worksheet

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE_ROWS = 60
# Far past the largest roster or deck. Without these, 5 MB of one-letter cells would take minutes to refuse.
_ROW_LIMIT, _CELL_LIMIT = 100_000, 1_000_000
# What a spreadsheet would run as a formula, turn into a date, or rob of its zeros. An apostrophe in front keeps it
# text, and text that already starts so gets one more, so that reading can always take one away.
_NEEDS_GUARD = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r]|[0-9]+[/-][0-9]+\Z|0[0-9]+\Z)")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """Its line in a text file, or its row in a worksheet, from 1."""
    cells: tuple[str, ...]
    """As written, less the empty ones at the end."""
    page: str = ""
    """Its worksheet's title, in a workbook that has several."""

    def cell(self, column: int) -> str:
        """The text in a column, from 0, without the space around it."""
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def place(self) -> str:
        return f"worksheet {quoted(self.page)}, row {self.number}" if self.page else f"line {self.number}"


def read_rows(content: bytes, remarks: list[str] | None = None) -> list[Row]:
    """Every row that is neither blank nor hidden. The content tells the format, whatever the name.

    `remarks` gains what the person who gave the file should know. They quote nothing that is hidden.
    """
    remarks = [] if remarks is None else remarks
    if not is_workbook(content):
        remarks += encoding_remarks(content)
        return split_rows(decode(content))
    worksheets = read_worksheets(content)
    if hidden := sum(each.hidden for each in worksheets):
        remarks.append(f"passed over {counted(hidden, 'hidden worksheet')}")
    pages = [(each.title, _in_sight(each, remarks)) for each in worksheets if not each.hidden]
    several = sum(bool(rows) for _, rows in pages) > 1
    return [Row(row.number, row.cells, title if several else "") for title, rows in pages for row in rows]


def _in_sight(worksheet: Worksheet, remarks: list[str]) -> list[Row]:
    """A hidden column is left blank, so that the others keep their places."""
    filled, columns = [each for each in enumerate(worksheet.rows, 1) if any(each[1])], worksheet.hidden_columns
    rows = [(number, cells) for number, cells in filled if number - 1 not in worksheet.hidden_rows]
    unseen = {at for _, cells in rows for at, cell in enumerate(cells) if cell and at in columns} if columns else ()
    counts = {"hidden row": len(filled) - len(rows), "hidden column": len(unseen)}
    if passed := [counted(count, what) for what, count in counts.items() if count]:
        remarks.append(f"passed over {listed(passed)} in worksheet {quoted(worksheet.title)}")
    if unseen:
        rows = [(number, ["" if at in unseen else cell for at, cell in enumerate(cells)]) for number, cells in rows]
    return _filled(rows)


def split_rows(text: str) -> list[Row]:
    """The rows of CSV or TSV, parted by what its `sep=` line names or else by what gives it the best columns."""
    if named := _SEPARATOR_LINE.match(text):
        separator, text = named[1], text[named.end() - 1 :]
        if separator not in _SEPARATORS + ": ":
            raise BadInput(f"line 1: cells cannot be parted by {quoted(separator)}")
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text, each))
    try:
        return _filled(_records(text, separator, strict=True))
    except _Misquoted:
        return _filled(_records(text, separator, strict=False))  # As in: "Doc" Holliday


def split_at_header(rows: Sequence[Row], is_header: Callable[[Row], bool]) -> tuple[Sequence[Row], Sequence[Row]]:
    """The title rows, and the table from its header down. With no header, the table is empty."""
    start = next((place for place, row in enumerate(rows) if is_header(row)), len(rows))
    return rows[:start], rows[start:]


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Strings stay text and numbers stay numbers. The byte-order mark is what tells Excel that this is UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")


class _Misquoted(BadInput):
    """A quotation mark where CSV allows none, which may be no more than a part of its cell."""


def _records(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "end of data" in str(error):
            raise BadInput(f"line {line}: a quotation mark is never closed") from None
        raise _Misquoted(f"line {line}: a cell is far too long, or a quotation mark is never closed") from None


def _fit(text: str, separator: str) -> float:
    """How many cells stand in rows of one width. Quotation marks in the wrong places count against a separator.

    `csv.Sniffer` gives up at a title above the header, or at rows of different lengths.
    """
    for strict, weight in ((True, 1.0), (False, 0.01)):
        with suppress(BadInput):
            filled = (cells for _, cells in islice(_records(text, separator, strict=strict), _ROW_LIMIT) if cells)
            widths = Counter(map(len, islice(filled, _SAMPLE_ROWS)))
            # A width that only one row of many has is more likely a sentence with commas in it.
            fits = ((width - 1) * (rows - 0.9) for width, rows in widths.items())
            return weight * (max(fits, default=0) + 0.01)
    return 0


def _filled(records: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    rows: list[Row] = []
    taken = 0
    for number, cells in records:
        if (end := len(cells)) > COLUMN_LIMIT:
            raise BadInput(f"line {number} has too many cells: the limit is {COLUMN_LIMIT:,}")
        while end and not cells[end - 1].strip():
            end -= 1
        if end:
            rows.append(Row(number, tuple(map(_unguarded, cells[:end]))))
            taken += end
            if len(rows) > _ROW_LIMIT or taken > _CELL_LIMIT:
                raise BadInput(f"the table is too large: the limit is {_ROW_LIMIT:,} rows and {_CELL_LIMIT:,} cells")
    return rows


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NEEDS_GUARD.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell
