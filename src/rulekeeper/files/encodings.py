"""Which encoding some bytes are in."""

import codecs
import re
from contextlib import suppress

UNICODE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac-roman": "Mac Roman",
}
# Our files are English but for a name or two. Shown the whole, chardet sees English, and makes Micha³ of Michał.
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")
# One name is little to go by, and most such files are Western, so another code page must fit this many times as well.
_WEIGHTS = {"cp1252": 3}


def encoding_of(content: bytes, *, whole: bool = True) -> str | None:
    """None if it is not text. The start of a stream is not `whole`, and may stop in the middle of a letter."""
    marked = b"\0" in content or content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with suppress(UnicodeDecodeError):
        if not marked:
            codecs.utf_8_decode(content, "strict", whole)
            return "utf-8-sig"
    from chardet import detect_all  # Loading it takes as long as most commands do.

    unicode = marked or content.startswith(codecs.BOM_UTF8)
    fits = detect_all(
        content if unicode else b" %s " % b" ".join(_FOREIGN_WORD.findall(content)),
        ignore_threshold=True,
        include_encodings=UNICODE if unicode else CODE_PAGES,
        no_match_encoding=None,
        compat_names=False,
    )
    return max(fits, key=lambda fit: fit["confidence"] * _WEIGHTS.get(str(fit["encoding"]), 1))["encoding"]
