"""Users' text in Markdown."""

import re

from rulekeeper.engine.words import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|^[-+=:]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def escaped(text: str, line_break: str = " ") -> str:
    """Text that Markdown will show just as it is."""
    lines = filter(None, map(str.strip, printable(text).splitlines()))
    return line_break.join(_NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line)) for line in lines)
