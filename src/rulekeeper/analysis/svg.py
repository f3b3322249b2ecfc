"""The few pieces of SVG that charts are made of.

Nothing here needs a style sheet or a `style` attribute, which a strict Content-Security-Policy would refuse. Text and
rules take the colour of the page's text, and each ink has a contrast of 3:1 on both white and near-black.
"""

import re
from dataclasses import dataclass
from html import escape

from rulekeeper.engine.words import printable

WIDE = 720
NARROW = 360
"""For a phone, where a wide chart would shrink until its letters could not be read."""
MARGIN = 20
LETTER = 7.4
"""A generous width for one letter of ordinary text."""
INKS = ("#2f7fd8", "#d2601a", "#1a9467", "#b85bc4", "#a07c0c", "#dc4a6e", "#1791a3", "#80808c")

_NOT_XML = re.compile("[\ufffe\uffff]")


@dataclass(frozen=True)
class Drawing:
    parts: list[str]
    height: float
    caption: str
    """What the marks measure."""
    description: str
    """The same figures in words, for those who cannot see the marks."""


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """An element around markup. In an attribute's name `_` stands for `-`."""
    written = "".join(_attribute(key, value) for key, value in attributes.items())
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _attribute(key: str, value: object) -> str:
    name = key.rstrip("_").replace("_", "-")
    return f' {name}="{round(value, 1) if isinstance(value, float) else safe(str(value))}"'


def text(words: str, x: float, y: float, **attributes: object) -> str:
    return tag("text", safe(words), x=x, y=y, **attributes)


def rule(x1: float, y1: float, x2: float, y2: float, opacity: str = "0.15") -> str:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="currentColor", stroke_opacity=opacity)


def safe(words: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", printable(words)))


def clipped(words: str, width: float) -> str:
    most = int(width / LETTER + 0.5)
    return words if len(words) <= most else f"{words[: most - 1]}…"
