"""Input made to be as slow or as large as the limits allow. Each is a start, a piece to repeat, and an end."""

from tests.fuzz.targets import TARGETS
from tests.support.packages import SHEET, STRINGS, repacked

_MARKS = "\u0301\u0316"  # Out of order, so that normalising has to sort them.
_HEADER = "Name,Strength,Dexterity,Stamina\n"
_CAST = '[[entity]]\nname = "A"\n'
_CARD = '[[card]]\nname = "A"\n'
_TOML = [
    *(("", "a.", "a = 1"), ("[", "a.", "a]"), ("", '"a" . ', "a = 1"), ("a = {", "a.", "a = 1}")),
    *(("a = ", "[", ""), ("a = [", "{},", "]"), ("", "[[a]]\n", ""), ("", "[a#]\n", ""), ("", "# \n", "!")),
    *(("", "a", " = 1"), ("", " ", "!"), ('a = "', '\\"', ""), ("a = ", "'", "")),
]


def _values(start):
    """`start` ends with a key that takes a number."""
    return [
        ('a = 1\n"', _MARKS, '" = 1'),
        *((f"{start} = {lead}", "1", "") for lead in ("", "0x", "1.", "1e")),
        *((f'{start} = "1', piece, '!"') for piece in ("1", " ", _MARKS)),
    ]


def _rows(header):
    return [
        *(("", piece, "") for piece in (",", "\n", '"', "a,", "a\n", "a,b\n", "a#,", "Name\n")),
        *((header, piece, "") for piece in ("a\n", "a#,1,1,1\n", ",\n", "'", "1,")),
        *(("Name", ",a#", "\nAnn,1"), (header.strip(), ",a#", "\nAnn,1\n" * 2000)),
        *((header, f"Ann,{piece * (100_000 // len(piece))}!\n", "") for piece in ("1", " ", "1 ", "(", _MARKS)),
        *(("Name,Strength", f",a{piece * (50_000 // len(piece))}#", "\nAnn,1") for piece in (" ", "(", _MARKS)),
    ]


_LINES = [" ", "*", "_", ".", "(", "[", "1", "a ", "a 1, ", "| ", "<a ", "●", "Name: ", "\\", _MARKS]
_LINES += ["x|", "o ", "[[", "<style>", "<br>", "(1 merit ", "wp 1 ", "Skills:", "a/", "Dex ", "-="]
_SHEETS = [
    *(("Strength: 2\nWits ", piece, "!") for piece in _LINES),
    *(("Strength: 2\n", f"Wits {piece * (3900 // len(piece))}!\n", "") for piece in _LINES),
    *(("Strength: 2\n", piece, "") for piece in ("Strength: 2\n", "Skills: Skill a# 1 (b#), c# 2\n", "Name: a#\n")),
    *_rows(_HEADER)[:8],
]
_TYPED = [(start, piece, "!") for start in ("", "1") for piece in ("1", " ", "1+", "a-", "-", "_", "..", ",", _MARKS)]
_SHAPES = {
    "dice": [*_TYPED, *(("d6", piece, "") for piece in ("+d6", "+0d1000rr<9", "!", "9", " #"))],
    "sheet": _SHEETS,
    "roster-csv": _rows(_HEADER),
    "deck-csv": _rows("Name,Power\n"),
    "house-rules": [*_TOML, *_values("[syscards]\ntale_ratio")],
    "scenario": _values('title = "A"\n[[track]]\nname = "A"\nstart'),
    "deck-toml": [*_values(f"{_CARD}power"), (f"{_CARD}[card.attributes]\n", "a# = 1\n", "")],
    "scene": [
        *_values(f"{_CAST}power"),
        (f"{_CAST}[entity.abilities]\n", "a# = 1\n", ""),
        (f"{_CAST}[[round]]\n", '[[round.act]]\nid = "a#"\nby = "A"\n', ""),
        (f'{_CAST}[[round]]\nact = [{{id = "a", by = "A", needs = [', '"a#",', "]}]"),
    ],
    "export": [("", piece, "") for piece in ("[", "\n", "1", '{"a":')],
}
_WORKSHEETS = ["<row/>", "<row><c><v>1</v></c></row>", '<row><c r="XFD1"><v>1</v></c></row>', "<a>", "<a/>", " "]


def worst_cases(name, size=None):
    """Each case's description and content, as large as the target takes unless a `size` is given."""
    target = TARGETS[name]
    if name == "roster-xlsx":
        yield from _workbooks(target.samples()[0], size or 50 * 2**20 - 2**16)
    for start, piece, end in _SHAPES.get(name, () if "xlsx" in name or name in ("table-file", "workbook") else _TYPED):
        yield f"{start!r:.50} + {piece!r:.40} * n + {end!r:.20}", _filled(start, piece, end, size or target.largest)


def _workbooks(sample, size):
    def with_(part, after, filling):
        return repacked(sample, {part: lambda xml: xml.replace(after, after + filling, 1)})

    for piece in _WORKSHEETS:
        yield f"a worksheet of {piece!r}", with_(SHEET, b"<sheetData>", _filled("", piece, "", size))
    yield "one endless row", with_(SHEET, b"<sheetData>", _filled("<row>", "<c/>", "</row>", size))
    yield "a row far down", with_(SHEET, b"<sheetData>", b'<row r="999999999999"><c><v>1</v></c></row>')
    yield "endless styles", with_("xl/styles.xml", b"</fill>", _filled("", "<fill/>", "", size))
    yield "endless texts", with_(STRINGS, b"</si>", _filled("", "<si><t>a</t></si>", "", size))
    yield "one endless text", with_(STRINGS, b"<t>", _filled("", "a ", "", size))
    yield "unpacks past the limit", with_(SHEET, b"<sheetData>", b" " * 2 * size)


def _filled(start, piece, end, size):
    """A `#` at the end of a word in the piece stands for a different number each time."""
    room = size - len(f"{start}{end}".encode())
    if "#" not in piece or piece.startswith("#"):
        return f"{start}{piece * (room // len(piece.encode()))}{end}".encode()
    count = room // len(piece.replace("#", "000000").encode())
    return "".join([start, *(piece.replace("#", f"{number:06}") for number in range(count)), end]).encode()
