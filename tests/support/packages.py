"""Changing what is inside an xlsx file."""

import io
import re
from zipfile import ZIP_DEFLATED, ZipFile

SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
_LISTING = (
    b'<Override PartName="/xl/sharedStrings.xml" '
    b'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>'
)


def repacked(content, changes):
    """`changes` gives, for some parts, a function from the old bytes to the new. They are made in its order."""
    with ZipFile(io.BytesIO(content)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    parts |= {name: change(parts.get(name, b"")) for name, change in changes.items()}
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as new:
        for name, xml in parts.items():
            new.writestr(name, xml)
    return out.getvalue()


def with_shared_strings(content):
    """As Excel and LibreOffice save a workbook: each text is kept once, in a part of its own."""
    texts = {}

    def pointer(cell):
        return b't="s"><v>%d</v>' % texts.setdefault(cell[1], len(texts))

    def table(old):
        items = b"".join(b"<si>%s</si>" % text for text in texts)
        return old or b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">%s</sst>' % items

    changes = {SHEET: lambda xml: re.sub(rb't="inlineStr"><is>(.*?)</is>', pointer, xml), STRINGS: table}
    return repacked(content, changes | {"[Content_Types].xml": lambda xml: xml.replace(b"</Types>", _LISTING)})
