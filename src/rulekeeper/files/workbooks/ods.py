"""OpenDocument spreadsheets. The libraries that read their cells do not tell which rows and columns are hidden."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from rulekeeper.engine.errors import BadInput
from rulekeeper.files.workbooks.worksheet import COLUMN_LIMIT, Budget, Worksheet, shown

_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text", "style")
)


def read_ods(xml: bytes, budget: Budget) -> Iterator[Worksheet]:
    document = fromstring(xml)
    if (book := document.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")) is None:
        raise BadInput("this is an OpenDocument file that is no spreadsheet: save it as plain text")
    unshown = document.iterfind(f".//{_STYLE}table-properties[@{_TABLE}display='false']/..")
    hidden = {style.get(f"{_STYLE}name") for style in unshown}
    for table in book.iterfind(f"{_TABLE}table"):
        title = table.get(f"{_TABLE}name", "")
        yield (
            Worksheet(title, hidden=True) if table.get(f"{_TABLE}style-name") in hidden else _read(title, table, budget)
        )


def _read(title: str, table: Element, budget: Budget) -> Worksheet:
    hidden_columns: set[int] = set()
    for column, run in _runs(table.iter(f"{_TABLE}table-column"), "columns"):
        if _is_hidden(column):
            hidden_columns.update(range(run.start, min(run.stop, COLUMN_LIMIT)))
    budget.spend(len(hidden_columns))
    rows: list[list[str]] = []
    hidden_rows: set[int] = set()
    for row, run in _runs(table.iter(f"{_TABLE}table-row"), "rows"):
        # A worksheet ends in one blank row that is repeated a million times.
        if cells := _cells(row, budget):
            budget.spend(2 * (run.start - len(rows)))
            rows += [[]] * (run.start - len(rows)) + [budget.row(cells, len(run))] * len(run)
            hidden_rows.update(run if _is_hidden(row) else ())
    return Worksheet(title, False, rows, hidden_rows, hidden_columns)


def _cells(row: Element, budget: Budget) -> list[str]:
    cells: list[str] = []
    for cell, run in _runs(iter(row), "columns"):
        if cell.tag == f"{_TABLE}table-cell" and (text := _text(cell)):
            if run.stop > COLUMN_LIMIT:
                budget.spend(run.stop)
            cells += [""] * (run.start - len(cells)) + [text] * len(run)
    return cells


def _runs(elements: Iterator[Element], of: str) -> Iterator[tuple[Element, range]]:
    """Each element with the places that it stands for."""
    at = 0
    for element in elements:
        yield element, range(at, at := at + max(1, int(element.get(f"{_TABLE}number-{of}-repeated", 1))))


def _is_hidden(line: Element) -> bool:
    return line.get(f"{_TABLE}visibility", "visible") != "visible"


def _text(cell: Element) -> str:
    """What a number shows depends on its writer's language, so its value is taken."""
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "percentage", "currency"):
        return shown(float(cell.attrib[f"{_OFFICE}value"]), percent=kind == "percentage")
    if kind in ("boolean", "date"):
        return cell.attrib[f"{_OFFICE}{kind}-value"].removesuffix("T00:00:00").replace("T", " ")
    for tag, space in (("s", " "), ("tab", "\t"), ("line-break", "\n")):
        for element in cell.iter(f"{_TEXT}{tag}"):
            element.text = space
    return "\n".join("".join(line.itertext()) for line in cell.iterfind(f"{_TEXT}p")) or cell.get(
        f"{_TABLE}formula", ""
    )
