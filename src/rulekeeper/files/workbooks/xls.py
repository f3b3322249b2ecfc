"""Excel's workbooks from before 2007."""

import io
from collections.abc import Iterator

import xlrd  # type: ignore[import-untyped]

from rulekeeper.files.workbooks.worksheet import Budget, Worksheet, shown


def read_xls(content: bytes, budget: Budget) -> Iterator[Worksheet]:
    settings = {"formatting_info": True, "ragged_rows": True, "on_demand": True, "logfile": io.StringIO()}
    with xlrd.open_workbook(file_contents=content, **settings) as book:
        for sheet in book:
            rows = [budget.row([_text(book, cell) for cell in row]) for row in sheet.get_rows()]
            hidden_rows = {at for at, row in sheet.rowinfo_map.items() if row.hidden}
            hidden_columns = {at for at, column in sheet.colinfo_map.items() if column.hidden or not column.width}
            yield Worksheet(sheet.name, bool(sheet.visibility), rows, hidden_rows, hidden_columns)


def _text(book: xlrd.Book, cell: xlrd.sheet.Cell) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
            return shown(cell.value, percent="%" in (number_format.format_str or ""))
        case xlrd.XL_CELL_DATE:
            return shown(xlrd.xldate_as_datetime(cell.value, book.datemode))
        case xlrd.XL_CELL_BOOLEAN:
            return shown(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return shown(xlrd.error_text_from_code[cell.value])
        case _:
            return shown(cell.value)
