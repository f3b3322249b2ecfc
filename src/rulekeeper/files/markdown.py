"""Users' text in Markdown."""

import re

from rulekeeper.engine.words import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|^[-+=:]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")
_BOLD = re.compile(r"\\\*\\\*(?!\s)([^*\n]*[^\s*])\\\*\\\*")
_BULLET = re.compile(r"^\\[-*+](?= )", re.MULTILINE)


def escaped(text: str, line_break: str = " ") -> str:
    """Text that Markdown will show just as it is."""
    lines = filter(None, map(str.strip, printable(text).splitlines()))
    return line_break.join(_NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line)) for line in lines)


def paragraphs(text: str) -> str:
    """A long text, which keeps its bold and its bullets. All else is escaped."""
    return _BOLD.sub(r"**\1**", _BULLET.sub("-", escaped(text, "\n\n")))
