"""Making xlsx files."""

import io

from openpyxl import Workbook


def workbook(change=lambda book: None, **worksheets):
    """Each keyword is a worksheet's rows."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        worksheet = book.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    change(book)
    book.save(out := io.BytesIO())
    return out.getvalue()
