import io
import random
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekeeper import BadInput
from rulekeeper.files.spreadsheets import Row, read_rows, split_at_header, write_csv
from tests.support.packages import SHEET, STRINGS, repacked, with_shared_strings
from tests.support.workbooks import workbook

SAVED = Path(__file__).parent / "saved"


def cells(content):
    return [row.cells for row in read_rows(content)]


def package(name, content=b""):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_separator_and_encoding_gives_the_same_numbered_rows(separator, encoding):
    text = 'Our cabal\r\n\r\nName~Says~~\r\nZoë~"a, b; c\r\nd"~~\r\n~~~\r\nIvo~no~~\r\n'.replace("~", separator)
    assert read_rows(text.encode(encoding)) == [
        Row(1, ("Our cabal",)),
        Row(3, ("Name", "Says")),
        Row(4, ("Zoë", "a, b; c\nd")),
        Row(7, ("Ivo", "no")),
    ]


def test_commas_in_a_sentence_do_not_make_them_the_separator():
    assert cells(b"Name;Says\nIvo;one, two, three, four\nAnn;1,5")[1] == ("Ivo", "one, two, three, four")


def test_a_sep_line_names_the_separator_and_keeps_the_numbering():
    assert read_rows(b"sep=;\na,b,c;d") == [Row(2, ("a,b,c", "d"))]
    assert read_rows(b'"sep=;"\na,b,c;d') == [Row(2, ("a,b,c", "d"))]


def test_a_quotation_mark_left_open_is_refused_with_its_line():
    with pytest.raises(BadInput, match="line 2: a quotation mark"):
        read_rows(b'a,b\nc,"d\ne,f\n')


def test_title_rows_are_parted_from_the_table():
    titles, table = split_at_header(read_rows(b"Cast\nName,Age\nIvo,3"), lambda row: row.cell(0) == "Name")
    assert ([row.number for row in titles], [row.number for row in table]) == ([1], [2, 3])


@pytest.mark.parametrize("text", ["=1+1", "+a", "-a", "@a", " =a", "\ta", "1/3", "007", "'=a"])
def test_text_that_a_spreadsheet_would_change_is_guarded(text):
    assert write_csv([[text, -1]]).decode("utf-8-sig") == f'"\'{text}",-1\r\n'


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.text("=+-@'\",;|\t\n ë01/sep").filter(str.strip), min_size=1, max_size=4), max_size=4))
def test_what_is_written_reads_back_unchanged(rows):
    assert cells(write_csv(rows)) == [tuple(row) for row in rows]


def test_a_workbooks_cells_read_as_they_are_shown():
    def as_percent(book):
        book.active["D1"].number_format = "0%"

    content = workbook(as_percent, Cast=[["Zoë", 3.0, 0.1 + 0.2, 0.6, None, True, datetime(2004, 8, 24), "=B1+1"]])
    assert cells(content) == [("Zoë", "3", "0.3", "60%", "", "true", "2004-08-24", "=B1+1")]


def test_every_visible_worksheet_is_read():
    def hide(book):
        book["Lists"].sheet_state = "hidden"

    rows = read_rows(workbook(hide, One=[["a"]], Lists=[["b"]], Two=[[], ["c"]]))
    assert [row.place for row in rows] == ["worksheet 'One', row 1", "worksheet 'Two', row 2"]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_every_kind_of_workbook_reads_alike_and_what_is_hidden_is_passed_over_unquoted(suffix):
    """The files are one workbook, saved three ways by LibreOffice."""
    remarks = []
    assert read_rows((SAVED / f"cast.{suffix}").read_bytes(), remarks) == [
        Row(2, ("", "Name", "", "", "Wits", "Luck", "Joined", "Paid", "Says")),
        Row(3, ("", "Michał", "", "", "3", "60%", "2004-08-24", "true", "one\ntwo")),
        Row(6, ("", "Иван", "", "", "3", "3", "0.5")),
    ]
    assert remarks == [
        "passed over 1 hidden worksheet",
        "passed over 2 hidden rows and 2 hidden columns in worksheet 'Cast'",
    ]


def test_a_column_that_is_dragged_shut_is_hidden_and_an_empty_one_needs_no_remark():
    shut = b'<cols><col min="2" max="2" width="0"/><col min="4" max="16384" hidden="1"/></cols><sheetData>'
    content, remarks = workbook(Cast=[["a", "secret", "b"]]), []
    rows = read_rows(repacked(content, {SHEET: lambda xml: xml.replace(b"<sheetData>", shut)}), remarks)
    assert (rows, remarks) == ([Row(1, ("a", "", "b"))], ["passed over 1 hidden column in worksheet 'Cast'"])


def repeated(what):
    """An ods file whose filled rows, or cells, each say that they stand for a thousand million."""
    tag = {
        b"rows": b'<table:table-row table:style-name="ro1">',
        b"columns": b'<table:table-cell office:value-type="string" calcext:value-type="string">',
    }[what]
    many = tag[:-1] + b' table:number-%s-repeated="1000000000">' % what
    return repacked((SAVED / "cast.ods").read_bytes(), {"content.xml": lambda xml: xml.replace(tag, many)})


def sharing_one_text(text, cells):
    content = with_shared_strings(workbook(Cast=[["a"] * cells]))
    return repacked(content, {STRINGS: lambda xml: xml.replace(b">a<", b">%s<" % text)})


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old Word document, or a workbook that is damaged or has a password"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: package("word/document.xml"), "Word"),
        (lambda: package("content.xml", b"<text/>"), "OpenDocument file that is no spreadsheet"),
        (lambda: repeated(b"rows"), "too many cells"),
        (lambda: repeated(b"columns"), "too many cells"),
        (lambda: package("cast.csv"), "zip archive"),
        (lambda: workbook(Cast=[["a"]])[:-40], "damaged"),
        (lambda: b"a" * (5 * 1024 * 1024 + 1), "5 MB"),
        (lambda: package("xl/a.xml", bytes(50 * 1024 * 1024 + 1)), "50 MB"),
        (lambda: workbook(Cast=[{16384: "a"}] * 200), "too many cells"),
        (lambda: package("xl/styles.xml", b"<a/>" * 1_200_001), "1,200,000 XML tags"),
        (lambda: sharing_one_text(b"a" * 2**20, cells=10), "too much text"),
        (lambda: b"a\n" * 100_001, "100,000 rows"),
        (lambda: b"a," * 16_384, "the limit is 16,384"),
        (lambda: (b"," * 9999 + b"a\n") * 101, "1,000,000 cells"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(make, says):
    with pytest.raises(BadInput, match=says):
        read_rows(make())


def test_a_damaged_workbook_is_read_rightly_or_refused():
    chance, whole = random.Random(6), workbook(Cast=[["Zoë", 3]])
    for _ in range(30):
        at = chance.randrange(4, len(whole))
        try:
            assert cells(whole[:at] + b"\xff" + whole[at + 1 :]) in ([("Zoë", "3")], [])
        except BadInput as error:
            assert "workbook" in str(error)
