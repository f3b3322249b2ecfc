"""Taking Markdown, HTML, BBCode, wiki markup and ornaments off a sheet's lines, and keeping what they told."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

HIDDEN = "[\ud800-\udfff]"
"""A character written as an entity, `&#42;`, is hidden as two of these, which no pattern for punctuation matches."""

_PLAIN: dict[int, int | str] = dict.fromkeys(range(0x2500, 0x2580), "-")
_PLAIN |= dict.fromkeys(map(ord, "\u200b\ufeff\ufe0e\ufe0f\xad`"), "")
_PLAIN |= str.maketrans("│┃║¦｜\xa0\u2007\u2009\u202f\u3000：０１２３４５６７８９", "|||||     :0123456789")
_TAGS = "b|i|u|s|a|p|em|strong|span|div|font|size|color|url|img|center|code|pre|quote|spoiler|small|big|sup|hr|h[1-6]"
_TAGS += "|list|ul|ol|li|dl|dt|dd|table|tbody|thead|tr|td|th|html|body|!doctype"
_UNSEEN = re.compile(r"<(head|style|script)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.DOTALL)
_BREAK = re.compile(r"<br ?/?>|[<\[]/(?:p|div|li|dd|tr|h[1-6])[>\]]|%r", re.I)
_CELL_END = re.compile(r"[<\[]/t[dh][>\]]", re.I)
_MARKUP = {
    r"<h1\b[^<>]*>": "# ",
    r"<h[2-6]\b[^<>]*>": "## ",
    r"<li\b[^<>]*>|\[li\]|\[\*\](?= ?[^\W\d])": "- ",
    rf"[<\[]/?(?:{_TAGS})(?:=[^<>\[\]]*| [a-z-]+=[^<>\[\]]*| html| ?/)?[>\]]": "",
    r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]+)\]\((?:http|[/#.])[^()\s]*\)": r"\1\2",
    r"\{\{\w*(?:dots?|rating)\|([0-9]+)(?:\|[0-9]+)?\}\}|\\([!-/:-@\[-`{-~])": r"\1\2",
    r"""'{2,5}|^\{\|.*|^\{\{[^{}|]*|\}\}$|^\|\}|\b(?:style|class|align|colspan|width)="[^"]*"(?: ?\|(?!\|))?""": "",
    r"(?<= )\|\|(?= )|!!|^!(?!\[)|%t": "|",
}
_EMPHASIS = re.compile(rf"(?<![\w*])(\*{{1,3}}|__?)(?=[^\W_]|{HIDDEN}|[●•○(])([^*|]{{1,200}}?)(?<![\s_])\1(?![*\w])")
_BULLET = re.compile(r"\s*+(?:[-+*•◦▪‣–;:]|[0-9]{1,2}[.)]|[IVX]{1,4}\.)\s++(?![*•◦])")
_ORNAMENTS = " =~-–—*#_+<>[]{}|:/\\.·•◆◇★☆✦❖«»【】"
_FRAME = re.compile(rf"\[.+\]|<.+>|«.+»|【.+】|(?![*•] )([{re.escape(_ORNAMENTS)}]).+\1")
_PAIR = re.compile(f"{HIDDEN}{{2}}")
_FRAMED, _EMPHASISED = 3, 7


class PlainLine(NamedTuple):
    raw: str
    text: str = ""
    """Without its markup; empty for a rule across the page."""
    title: str = ""
    """The text without the ornaments at its ends."""
    rank: int = 0
    """From 1 for the grandest heading; 0 for a line that is not dressed as one."""
    bulleted: bool = False


def shown_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that a browser would show, each with its number in the file."""
    text = _UNSEEN.sub(lambda found: "\n" * found[0].count("\n"), text)
    if tagged := _BREAK.search(text):
        text = re.sub(r"&#(?:[0-9]{3,6}|x[0-9a-fA-F]{2,5});", lambda found: html.unescape(found[0]), text)
    row = ""
    for number, line in enumerate(text.split("\n"), 1):
        if not (tagged and line.strip()):
            yield number, line
        elif _CELL_END.fullmatch(line.rstrip()[-5:]) and len(row) < 1000:
            row += line.strip()  # A table's row goes on, a cell to a line.
        else:
            parts, row = _BREAK.split(_CELL_END.sub("|", row + line)), ""
            yield from ((number, each) for each in (["; ".join(parts)] if line[0] == "|" else parts) if each.strip())


def undecorate(written: str, underline: str) -> PlainLine:
    """`underline` is the start of the line below."""
    raw = re.sub("&(#[0-9]{1,7}|[a-z]{2,8});", _entity, written).rstrip()
    text = raw.translate(_PLAIN).removeprefix(">")
    for pattern, plain in _MARKUP.items() if re.search(r"[<\[{'|!%\\}]", text) else ():
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    if re.fullmatch(r"[\s=~_+|:#.\-–—]*|\* \* \*", text):
        return PlainLine(raw)
    rank, bare = 0, text.strip(" |")
    if hashes := re.match(r"\s*+(#{1,6})(?!#)\s*(.*)", text):
        rank, text = len(hashes[1]), hashes[2]
    elif underline in ("===", "---", "~~~"):
        rank = 0 if ":" in text else _FRAMED - (underline == "===")
    elif _FRAME.fullmatch(bare) and ": " not in bare:
        rank = _EMPHASISED if _EMPHASIS.fullmatch(bare) else _FRAMED
    bullet = _BULLET.match(text := _EMPHASIS.sub(r"\2", text).rstrip())
    text = text[bullet.end() :] if bullet else text
    return PlainLine(raw, text, text.strip(_ORNAMENTS if rank else " :|"), rank, bool(bullet))


def reveal(text: str) -> str:
    return _PAIR.sub(lambda pair: chr(ord(pair[0][0]) % 0x800 * 0x800 + ord(pair[0][1]) % 0x800), text)


def _entity(found: re.Match[str]) -> str:
    if found[1][0] != "#" and found[1] not in ("amp", "lt", "gt", "quot"):
        return html.unescape(found[0])
    code = int(found[1][1:]) if found[1][0] == "#" else ord(html.unescape(found[0]))
    unreal = code > 0x10FFFF or 0xD800 <= code < 0xE000
    return found[0] if unreal else "".join(chr(0xD800 + half) for half in divmod(code, 0x800))
