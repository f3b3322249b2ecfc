"""From xlsx, xls or ods to the text that its cells show. Each format's library is slow to load, so each is apart."""

import io
import warnings
from collections.abc import Iterable
from zipfile import ZipFile

from rulekeeper.engine.errors import BadInput
from rulekeeper.files.text import within_limit
from rulekeeper.files.workbooks.worksheet import Budget, Worksheet

UNPACKED_LIMIT = 50 * 1024 * 1024
# An XML parser makes an object of every tag, however few bytes it takes. The largest roster has about half as many.
_TAG_LIMIT = 1_200_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_PACKAGES = {
    "word/document.xml": "a Word document: save it as plain text",
    "xl/workbook.bin": "a binary workbook (.xlsb): save it as .xlsx or CSV",
    "Index/Document.iwa": "a Numbers or Pages document: export it as .xlsx, CSV or text",
}


def is_workbook(content: bytes) -> bool:
    """Whether this is packed as an office document is, and so not text."""
    return within_limit(content).startswith((_ZIP, _OLD_OFFICE))


def read_worksheets(content: bytes) -> list[Worksheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles and extensions that we never use.
            return list(_worksheets(content, Budget()))
    except BadInput:
        raise
    except Exception:  # Damage shows as any of a dozen errors, from zipfile, zlib, the XML parser and the libraries.
        if content.startswith(_OLD_OFFICE):
            raise BadInput(
                "this is an old Word document, or a workbook that is damaged or has a password: "
                "save it again as text, or as .xlsx with no password"
            ) from None
        raise BadInput("this workbook is damaged: open it in a spreadsheet, and save it again as .xlsx") from None


def _worksheets(content: bytes, budget: Budget) -> Iterable[Worksheet]:
    if content.startswith(_OLD_OFFICE):
        from rulekeeper.files.workbooks.xls import read_xls

        return read_xls(content, budget)
    parts = _unpacked(content)
    if "content.xml" in parts:
        from rulekeeper.files.workbooks.ods import read_ods

        return read_ods(parts["content.xml"], budget)
    if not any(name.startswith("xl/") for name in parts):
        raise BadInput("this is a zip archive, not a workbook: unpack it, and give the file inside")
    from rulekeeper.files.workbooks.xlsx import read_xlsx

    return read_xlsx(content, budget)


def _unpacked(content: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(content)) as package:
        if sum(part.file_size for part in package.infolist()) > UNPACKED_LIMIT:
            raise BadInput("the file is too large once unpacked: the limit is 50 MB")
        # A part may lie about its size, and only a read that names a size stops there.
        parts = {part.filename: package.open(part).read(part.file_size) for part in package.infolist()}
    if other := next((what for name, what in _OTHER_PACKAGES.items() if name in parts), None):
        raise BadInput(f"this is {other}")
    if sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values()) > _TAG_LIMIT:
        raise BadInput(
            f"the workbook has too many cells and styles: the limit is {_TAG_LIMIT:,} XML tags. Save it as CSV"
        )
    return parts
