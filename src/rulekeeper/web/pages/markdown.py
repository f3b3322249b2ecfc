"""Users' text with its bold, lists and links. It can hold no HTML, and nothing that a browser would fetch."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_RULES = ("emphasis", "list", "blockquote", "newline", "backticks", "link", "autolink", "linkify")
_LINK = '<a target="_blank" rel="noopener noreferrer nofollow" href='


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero", {"linkify": True, "breaks": True}).enable(_RULES)
    assert parser.linkify
    parser.linkify.set({"fuzzy_link": False})
    return parser


@lru_cache(2048)
def markdown(text: str, *, inline: bool = False) -> Markup:
    """Put it in an element of the class `markdown`. With `inline` it has no paragraphs or lists."""
    html: str = (_parser().renderInline if inline else _parser().render)(text)
    return Markup(html.replace("<a href=", _LINK).strip())
