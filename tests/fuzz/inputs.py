"""Making odd input: real samples with a few things changed, and their words thrown together."""

import io
import re
import sqlite3
from contextlib import closing, suppress
from zipfile import ZipFile

from rulekeeper.host.storage import MAGIC
from tests.support.packages import SHEET, STRINGS, repacked

_TOKEN = re.compile(rb"[A-Za-z_\x80-\xff]+|[0-9]+|.", re.DOTALL)
_VALUE = re.compile(rb'"[^"\n]{0,200}"|\[[^][\n]{0,200}\]|\{[^{}\n]{0,200}\}|\b(?:[0-9]{1,9}|true|false|null)\b')
_SIGNS = [*"\"'`\\|,;:=+-*_#%/.()[]{}<>&~ \t\n\r\0\x1b\x85\u00a0\u2028\u202e\ufeff●○•–−×²٣İßﷺ🎲", "\u0301\u0316", ".."]
_VALUES = [
    *("0", "-1", "1", "2", "201", "1001", "0.5", "1,5", "-0.0", "1e9999", "1e-9999", "1e999999999", "nan", "inf"),
    *("9" * 19, "9" * 31, "9" * 5000, "0x" + "f" * 5000, "1." + "3" * 5000, "true", "null", "1979-05-27", "07:32:00"),
    *('""', '" "', '"x"', '"1/0"', '"10/3"', r'"\u0000"', r'"\ud800"', '"gm"', f'"{"é" * 81}"', f'"{"x" * 4001}"'),
    *(
        "[]",
        "[[]]",
        "[1]",
        '[""]',
        "[{}]",
        "{}",
        "{a = 1}",
        '{"a": 1}',
        "[" * 400 + "]" * 400,
        "[0x" + "f" * 5000 + "]",
    ),
]
_ODD = [*map(str.encode, _SIGNS + _VALUES), b"\xff", b"\xed\xa0\x80"]


def odd_input(samples, chance, longest):
    """A workbook or a table's file is mostly changed on the inside, since its wrapping would turn the rest away."""
    sample = chance.choice(samples)
    if chance.random() < 0.1:
        return _damaged(sample, chance)
    if sample.startswith(b"PK"):
        with ZipFile(io.BytesIO(sample)) as package:
            part = chance.choice([*package.namelist(), *[SHEET, STRINGS] * 8])
        return repacked(sample, {part: lambda xml: _changed(xml, chance, longest)})
    if sample.startswith(MAGIC):
        return _with_a_cell_changed(sample, chance, longest)
    if chance.random() < 0.1:
        words = _TOKEN.findall(sample) + _ODD
        return b"".join(chance.choices(words, k=chance.choice([1, 3, 10, 100])))[:longest]
    return _changed(sample, chance, longest)[:longest]


def _changed(text, chance, longest):
    for change in chance.choices([_values, _lines, _tokens], [3, 1, 3], k=chance.choice([1, 1, 1, 2, 3, 8])):
        text = change(text or b" ", chance)
    return _stretched(text or b" ", chance, longest) if chance.random() < 0.1 else text


def _values(text, chance):
    """Keeps to the file's grammar, so that what lies behind it is reached."""
    if not (values := list(_VALUE.finditer(text))):
        return _tokens(text, chance)
    old, new = chance.choice(values), chance.choice([chance.choice(values)[0], chance.choice(_VALUES).encode()])
    return text[: old.start()] + new + text[old.end() :]


def _lines(text, chance):
    return _spliced(text.splitlines(keepends=True), [], chance)


def _tokens(text, chance):
    return _spliced(_TOKEN.findall(text), _ODD if chance.random() < 0.7 else [], chance)


def _spliced(pieces, others, chance):
    at = chance.randrange(len(pieces))
    pieces[at : at + chance.choice([0, 1, 1, 3])] = chance.choices(others or pieces, k=chance.choice([0, 1, 1, 2]))
    return b"".join(pieces)


def _stretched(text, chance, longest):
    """One short piece over and over: what makes a regular expression, or a loop in a loop, take for ever."""
    pieces = chance.choice([_TOKEN.findall(text), _TOKEN.findall(text), text.splitlines(keepends=True)])
    at = chance.randrange(len(pieces))
    run = b"".join(
        chance.choice([pieces[at : at + chance.randint(1, 3)], chance.choices(_ODD, k=chance.randint(1, 2))])
    )
    length = min(longest - len(text), chance.choice([300, 3000, 3000, 30_000, 30_000, 100_000]))
    pieces.insert(at, run * (length // len(run)))
    return b"".join(pieces)


def _damaged(content, chance):
    at = chance.randrange(len(content))
    return content[:at] + chance.choice([b"", chance.randbytes(1) + content[at + 1 :], chance.randbytes(40)])


def _with_a_cell_changed(content, chance, longest):
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(content)
        (table,) = chance.choice(db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall())
        cursor = db.execute(f'SELECT * FROM "{table}"')
        if rows := cursor.fetchall():
            column, old = chance.choice(list(zip(cursor.description, chance.choice(rows), strict=True)))
            text = _changed(str(old).encode(), chance, longest).decode(errors="replace")
            new = chance.choice([text, text, text, text, None, -1, 1.5, b"\xff"])
            with db, suppress(sqlite3.IntegrityError):
                db.execute(f'UPDATE "{table}" SET "{column[0]}" = ? WHERE "{column[0]}" = ?', (new, old))
        return db.serialize()
