"""From xlsx to the text that its cells show. Importing this loads openpyxl, which is slow."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from rulekeeper.engine.errors import BadInput

UNPACKED_LIMIT = 50 * 1024 * 1024
# A tiny file can put one cell in a far corner, and every blank on the way has to be stepped over.
_CELL_LIMIT = 3_000_000
# openpyxl makes an object of every tag, however few bytes it takes. The largest roster has about half as many.
_TAG_LIMIT = 1_200_000
# A text is stored once, however many cells show it. This has room for the largest deck, with every card's text full.
_TEXT_LIMIT = 10_000_000
_OTHER_PACKAGES = {
    "word/document.xml": "a Word document: save it as plain text",
    "content.xml": "an OpenDocument file (.ods or .odt): save it as .xlsx, CSV or text",
    "xl/workbook.bin": "a binary workbook (.xlsb): save it as .xlsx or CSV",
    "Index/Document.iwa": "a Numbers or Pages document: export it as .xlsx, CSV or text",
}
_FORMULA_WITHOUT_VALUE = re.compile(rb"</f>(<v\s*/>|<v></v>)?</c>")

Worksheet = tuple[str, list[list[str]]]


def read_worksheets(content: bytes) -> list[Worksheet]:
    """Each visible worksheet's title and rows. A formula that was never worked out is given as it is written."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles and extensions that we never use.
            unworked = _inspect(content)
            worksheets = list(_worksheets(content, values=True))
            if unworked:
                for (_, rows), (_, formulas) in zip(worksheets, _worksheets(content, values=False), strict=True):
                    for row, written in zip(rows, formulas, strict=True):
                        row[:] = [value or formula for value, formula in zip(row, written, strict=True)]
            return worksheets
    except BadInput:
        raise
    except Exception:  # Damage shows as any of a dozen errors, from zipfile, zlib, the XML parser and openpyxl.
        raise BadInput("this workbook is damaged: open it in a spreadsheet, and save it again as .xlsx") from None


def _inspect(content: bytes) -> bool:
    """Refuse what is too large or no workbook; else say whether some formula was saved without its value."""
    with ZipFile(io.BytesIO(content)) as package:
        if sum(part.file_size for part in package.infolist()) > UNPACKED_LIMIT:
            raise BadInput("the file is too large once unpacked: the limit is 50 MB")
        names = package.namelist()
        for name, what in _OTHER_PACKAGES.items():
            if name in names:
                raise BadInput(f"this is {what}")
        if not any(name.startswith("xl/") for name in names):
            raise BadInput("this is a zip archive, not a workbook: unpack it, and give the file inside")
        # A part may lie about its size, and only a read that names a size stops there.
        parts = {part.filename: package.open(part).read(part.file_size) for part in package.infolist()}
    if sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values()) > _TAG_LIMIT:
        raise BadInput(
            f"the workbook has too many cells and styles: the limit is {_TAG_LIMIT:,} XML tags. Save it as CSV"
        )
    # A formula whose value is empty text is marked t="str", and has been worked out.
    sheets = (xml for name, xml in parts.items() if name.startswith("xl/worksheets/"))
    return any(b't="str"' not in xml and _FORMULA_WITHOUT_VALUE.search(xml) for xml in sheets)


def _worksheets(content: bytes, *, values: bool) -> Iterator[Worksheet]:
    cells = letters = 0
    with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)) as workbook:
        worksheet: Any
        for worksheet in workbook.worksheets:
            if worksheet.sheet_state != "visible":
                continue
            worksheet.reset_dimensions()  # Some programs state the wrong size, and the rest would be lost.
            rows = []
            for row in worksheet.iter_rows():
                cells += len(row) + 2
                if cells > _CELL_LIMIT:
                    raise BadInput(f"the workbook has too many cells: the limit is {_CELL_LIMIT:,}")
                letters += sum(len(cell.value) for cell in row if isinstance(cell.value, str))
                if letters > _TEXT_LIMIT:
                    raise BadInput(f"the workbook has too much text: the limit is {_TEXT_LIMIT:,} characters")
                rows.append([_shown(cell) for cell in row])
            yield worksheet.title, rows


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            # Fifteen digits are all that a spreadsheet keeps: any beyond are noise from binary fractions.
            return f"{value * 100:.15g}%" if "%" in cell.number_format else f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return str(value).replace("_x000D_", "").replace("\r\n", "\n")
