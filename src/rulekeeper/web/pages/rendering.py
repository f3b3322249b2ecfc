"""The templates, and what every one of them can use."""

import json
from base64 import b64encode
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cache, lru_cache
from inspect import cleandoc
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import segno
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import BaseLoader, ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from rulekeeper import __version__
from rulekeeper.engine.words import NAME_LIMIT, counted, listed, percent
from rulekeeper.features import board, counters, deadlines, groups, handouts, pictures, reports, rounds
from rulekeeper.table.entries import Entry
from rulekeeper.table.moves.amending import MendRequest
from rulekeeper.table.seats import Deadline, Group, Seat
from rulekeeper.web.pages.assets import Assets, lasting_address
from rulekeeper.web.pages.markdown import markdown

_WEB = Path(__file__).parents[1]
_page: ContextVar[object] = ContextVar("page")
_rulebooks: dict[str, BaseLoader] = {}


class _CurrentPage:
    """Lets a macro use `page`, though macros are compiled once and shared by every request."""

    def __getattr__(self, name: str) -> Any:
        return getattr(_page.get(None), name)


def sentence(text: object) -> str:
    return str(text)[:1].upper() + str(text)[1:]


@lru_cache(64)
def _qr(text: str) -> Markup:
    code = segno.make(text, error="m", micro=False)
    return Markup(code.svg_inline(border=3, omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None))


def _drawn_entry(assets: Assets, entry: Entry) -> Markup:
    """The rulebook's own part of an entry."""
    assets = assets.of_test(entry.test.name) if entry.test else assets
    return draw(assets.pages.entry, assets, entry=entry, views=assets.pages.views) if assets.pages.entry else Markup()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=ChoiceLoader(
            [FileSystemLoader([_WEB / "templates", _WEB / "odds" / "templates"]), PrefixLoader(_rulebooks)]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    ui = SimpleNamespace()
    environment.globals |= {"ui": ui, "page": _CurrentPage(), "version": __version__, "NAME_LIMIT": NAME_LIMIT}
    features = (board, counters, deadlines, groups, handouts, pictures, reports, rounds)
    environment.globals["features"] = {module.__name__.rpartition(".")[2]: module for module in features}
    environment.globals["kinds"] = {cls.__name__: cls for cls in (counters.Counter, Deadline, Group, MendRequest, Seat)}
    environment.globals["ICONS"] = lasting_address("icons.svg")
    environment.tests["notin"] = lambda item, items: item not in items
    environment.filters |= {
        "base64": lambda content: b64encode(content).decode(),
        "counted": counted,
        "drawn_entry": _drawn_entry,
        "json": json.dumps,
        "listed": listed,
        "markdown": markdown,
        "paragraphs": lambda docstring: cleandoc(docstring or "").split("\n\n"),
        "percent": percent,
        "qr": _qr,
        "sentence": sentence,
    }
    for path in sorted((_WEB / "templates" / "ui").glob("*.html")):
        module = environment.get_template(f"ui/{path.name}").module
        vars(ui).update({name: macro for name, macro in vars(module).items() if isinstance(macro, Macro)})
    return environment


def draw(template: str, /, assets: Assets | None = None, **context: Any) -> Markup:
    """A template as HTML. With `page` in the context, macros can use it."""
    if assets and assets.rulebook.name not in _rulebooks and (folder := assets.folder("templates")):
        _rulebooks[assets.rulebook.name] = FileSystemLoader(folder)
    token = _page.set(context.get("page"))
    try:
        return Markup(_environment().get_template(template).render(context, assets=assets).strip())
    finally:
        _page.reset(token)


def draw_page(request: Request, template: str, /, assets: Assets | None = None, **context: Any) -> str:
    """A whole page: a template that extends `layout.html`."""
    theme = request.cookies.get("rulekeeper-theme", "")
    return str(draw(template, assets, theme=theme, now=datetime.now(UTC), **context))


def render(
    request: Request, template: str, status: int = 200, /, assets: Assets | None = None, **context: Any
) -> Response:
    return HTMLResponse(draw_page(request, template, assets, **context), status)
