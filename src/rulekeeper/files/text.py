"""From a file to its text."""

import codecs
import re
from pathlib import Path

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import quoted

FILE_LIMIT = 5 * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Nothing in a file names its code page. Another's letters, read as Windows-1252, make what no language writes: a
# capital or a symbol inside a word (Macintosh, MS-DOS, Central European), or a word of accents (Cyrillic, Greek).
_GARBLED = re.compile(r"[a-z][ŠŒŽŸ]|[A-Z][ŠŒŽŸ][a-z]|ƒ[a-z]|[A-Za-z][‚„†‡ˆ‰˜§³¹¿][a-z]|[à-öø-ÿ]{5}")


def read_bytes(path: str | Path) -> bytes:
    """The file's content. Complaints leave out its name: wrap the whole reading in `within(name)`."""
    try:
        with Path(path).open("rb") as file:
            return within_limit(file.read(FILE_LIMIT + 1))
    except OSError as error:
        raise BadInput(f"cannot be read: {(error.strerror or str(error)).lower()}") from None


def within_limit(content: bytes) -> bytes:
    if len(content) > FILE_LIMIT:
        raise BadInput("the file is too large: the limit is 5 MB")
    return content


def decode(content: bytes) -> str:
    """Text with plain line ends: by its byte-order mark, else as UTF-8, else as Windows-1252."""
    for encoding in _encodings(within_limit(content)):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
            return _ungarbled(text) if encoding == "cp1252" else text
    raise BadInput("this is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8")


def _ungarbled(text: str) -> str:
    if found := _GARBLED.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BadInput(
            f"line {line} reads as {quoted(found[0])}, so this is not text in UTF-8 or Windows-1252: "
            "save it as UTF-8 (in Excel, as CSV UTF-8)"
        )
    return text


def _encodings(content: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return (encoding,)
    # UTF-16 with no mark shows in mostly Latin text as a zero in every other byte.
    for encoding, high_bytes in (("utf-16-le", content[1::2]), ("utf-16-be", content[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return (encoding,)
    return ("utf-8", "cp1252")
