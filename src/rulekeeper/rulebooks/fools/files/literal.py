"""Text that must not be taken for a sheet's punctuation. It is written as Markdown has it: `&#42;` for a star.

While a line is being read, each such character is hidden as two lone surrogates, which no decoded file can hold and no
pattern for a dot, a label or a separator matches.
"""

import html
import re

HIDDEN = "\ud800-\udfff"
"""For a character class."""

_ENTITY = re.compile(r"&(#[0-9]{1,7}|amp|lt|gt|quot);")
_HIDDEN_PAIR = re.compile(f"[{HIDDEN}]{{2}}")
_FIRST, _COUNT = 0xD800, 0x800


def entity(character: str) -> str:
    return f"&#{ord(character)};"


def escape(text: str, special: re.Pattern[str]) -> str:
    return special.sub(lambda found: "".join(map(entity, found[0])), text)


def hide(text: str) -> str:
    return _ENTITY.sub(_hidden, text) if "&" in text else text


def reveal(text: str) -> str:
    return _HIDDEN_PAIR.sub(_revealed, text)


def _hidden(found: re.Match[str]) -> str:
    code = int(found[1][1:]) if found[1].startswith("#") else ord(html.unescape(found[0]))
    if code > 0x10FFFF or _FIRST <= code < _FIRST + _COUNT:
        return found[0]
    return "".join(chr(_FIRST + half) for half in divmod(code, _COUNT))


def _revealed(pair: re.Match[str]) -> str:
    high, low = (ord(half) - _FIRST for half in pair[0])
    return chr(min(high * _COUNT + low, 0x10FFFF))
