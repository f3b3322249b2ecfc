"""Excel's workbooks since 2007."""

import io
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from openpyxl import load_workbook
from openpyxl.worksheet._reader import WorkSheetParser

from rulekeeper.files.workbooks.worksheet import COLUMN_LIMIT, Budget, Worksheet, shown


class _Parser(WorkSheetParser):
    """openpyxl's streaming mode drops what is hidden, and its other mode makes a cell of every merged blank."""

    def parse_cell(self, element: Any) -> Any:
        """A formula that was never worked out is given as it is written."""
        cell: Any = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str" and (formula := element.findtext("{*}f")):
            cell["value"] = f"={formula}"
        return cell


def read_xlsx(content: bytes, budget: Budget) -> Iterator[Worksheet]:
    with closing(load_workbook(io.BytesIO(content), read_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            yield _read(book, sheet, budget) if sheet.sheet_state == "visible" else Worksheet(sheet.title, hidden=True)


def _read(book: Any, sheet: Any, budget: Budget) -> Worksheet:
    percents = {at for at, style in enumerate(book._cell_styles) if _is_percent(book, style.numFmtId)}
    rows: list[list[str]] = []
    with sheet._get_source() as source:
        parser: Any = _Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        for number, cells in parser.parse():
            budget.spend(2 * max(number - 1 - len(rows), 0))
            rows += [[]] * (number - 1 - len(rows))
            row = [""] * max((cell["column"] for cell in cells if cell["value"] is not None), default=0)
            for cell in cells:
                if cell["value"] is not None:
                    row[cell["column"] - 1] = shown(cell["value"], percent=cell["style_id"] in percents)
            rows.append(budget.row(row))
    hidden_rows = {int(number) - 1 for number, row in parser.row_dimensions.items() if _is_hidden(row, "ht")}
    hidden_columns: set[int] = set()
    for run in parser.column_dimensions.values():
        if _is_hidden(run, "width"):
            columns = range(int(run["min"]) - 1, min(int(run["max"]), COLUMN_LIMIT))
            budget.spend(len(columns))
            hidden_columns.update(columns)
    return Worksheet(sheet.title, False, rows, hidden_rows, hidden_columns)


def _is_percent(book: Any, number_format: int) -> bool:
    """The formats 9 and 10 are built in, and a workbook's own count from 164."""
    return number_format in (9, 10) or (number_format >= 164 and "%" in book._number_formats[number_format - 164])


def _is_hidden(line: dict[str, str], size: str) -> bool:
    return line.get("hidden") in ("1", "true") or float(line.get(size, 1)) == 0
