"""Taking the bullets, emphasis, rules and boxes off a line, and keeping what they told."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulekeeper.rulebooks.fools.files.literal import HIDDEN, hide

_PLAIN = str.maketrans(
    {
        **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "-"),
        **dict.fromkeys("│┃║¦｜", "|"),
        **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " "),
        **dict.fromkeys("\u200b\ufeff\ufe0e\ufe0f\xad`", ""),
        "：": ":",
    }
)
_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|br|p|center|h[1-6]) ?/?>|\[/?(?:b|i|u|center|code|size|color)(?:=\S{1,20}?)?\]", re.I
)
_BACKSLASH = re.compile(r"\\([!-/:-@\[-`{-~])")
_EMPHASIS = re.compile(
    rf"(?<![\w*])(\*{{1,3}}|_{{1,2}})(?=[^\W_]|[{HIDDEN}●•○(])([^*|]{{1,200}}?)(?<![\s_])\1(?![*\w])"
)
_BULLET = re.compile(r"\s*(?:[-+*•◦▪‣–]|[0-9]{1,2}[.)]|[IVX]{1,4}\.)\s+(?![\s*•◦])")
_HASHES = re.compile(r"\s*(#{1,6})(?!#)\s*(.*)")
_UNDERLINE = re.compile(r"\s*([=~-])\1{2,}\s*")
_RULE = re.compile(r"[\s=~_+|:#.\-–—]*")
_ORNAMENTS = " =~-–—*#_+<>[]{}|:/\\.·•◆◇★☆✦❖«»【】"
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_FRAMED, _EMPHASISED = 3, 7


@dataclass(frozen=True, slots=True)
class Line:
    raw: str
    text: str
    """Without its decoration; empty for a rule across the page."""
    rank: int
    """From 1 for the grandest heading; 0 for a line that is not dressed as one."""
    bulleted: bool
    quoted: str | None
    """What follows a `>`, exactly."""

    @property
    def title(self) -> str:
        """The text without the ornaments at its ends."""
        return self.text.strip(_ORNAMENTS if self.rank else " :|")


def undecorate(written: str, below: str) -> Line:
    raw = hide(written).rstrip()
    quoted = raw[1:].removeprefix(" ") if raw.startswith(">") else None
    text = _BACKSLASH.sub(r"\1", _TAG.sub("", (raw if quoted is None else quoted).translate(_PLAIN)))
    text = text.replace("&nbsp;", " ")
    if _RULE.fullmatch(text) or text.strip() == "* * *":
        return Line(raw, "", 0, bulleted=False, quoted=quoted)
    rank = 0
    if hashes := _HASHES.match(text):
        rank, text = len(hashes[1]), hashes[2]
    elif underline := _UNDERLINE.fullmatch(below):
        rank = 0 if ":" in text else _FRAMED - (underline[1] == "=")
    elif _is_framed(text.strip(" |")):
        rank = _EMPHASISED if _EMPHASIS.fullmatch(text.strip()) else _FRAMED
    text = _EMPHASIS.sub(r"\2", text).rstrip()
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return Line(raw, text, rank, bool(bullet), quoted)


def cells(text: str) -> Sequence[tuple[int, str]]:
    """The filled cells of a line, each with its position: its column among bars or tabs, else its offset."""
    if "|" in text or "\t" in text:
        return [(column, cell.strip()) for column, cell in enumerate(re.split(r"[|\t]", text)) if cell.strip()]
    return [(found.start(), found[0]) for found in _SPACED_CELL.finditer(text)]


def _is_framed(text: str) -> bool:
    """`== Zoë ==`, `**Zoë**` or `[Zoë]`, but not `* Strength *`."""
    if len(text) < 3 or text[0] not in _ORNAMENTS or text[-1] not in _ORNAMENTS or ": " in text:
        return False
    return text[0] + text[-1] in ("[]", "<>", "«»", "【】") or (text[0] == text[-1] and text[:2] not in ("* ", "• "))
