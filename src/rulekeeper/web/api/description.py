"""What the OpenAPI description says beyond each route's own words."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic import ConfigDict, TypeAdapter

from rulekeeper.host.access import CodeTarget, Ticket
from rulekeeper.host.room import Codes
from rulekeeper.host.view import EntryPage, View
from rulekeeper.web.api.notifications import Channels, NewChannels
from rulekeeper.web.api.play import Accepted, Command
from rulekeeper.web.api.seats import Code, Connected, Newcomer
from rulekeeper.web.api.tables import Created, NewTable, Tables
from rulekeeper.web.errors import Problem

DESCRIPTION = """\
A seat reads its **view**, which lists its **offers**: the moves that it may make now, each with its fields. It takes
one by sending a **command**, and hears what happens on its **stream**. No client needs to know a rule.

Ids are opaque. Clients ignore keys that they do not know. A refusal is a `Problem`, and means that nothing was done.
"""
TAGS = [
    {"name": "play", "description": "What a seat does with its token."},
    {"name": "seats", "description": "Coming to a table, and coming back."},
    {"name": "host", "description": "Keeping tables, with the host key."},
]
_Bodies = tuple[
    Accepted, Channels, Code, Codes, CodeTarget, Command, Connected, Created, EntryPage, NewChannels, Newcomer,
    NewTable, Problem, Tables, Ticket, View,
]  # fmt: skip


def explain_fields(app: FastAPI) -> None:
    """Describe each field by its docstring. That reads the source, so it waits until the description is wanted."""
    bare = app.openapi

    @cache
    def explained() -> dict[str, Any]:
        description = bare()
        known = TypeAdapter(_Bodies, config=ConfigDict(use_attribute_docstrings=True)).json_schema()["$defs"]
        for name, schema in description["components"]["schemas"].items():
            for field, facts in known.get(name, {}).get("properties", {}).items():
                if "description" in facts:
                    schema["properties"][field]["description"] = facts["description"]
        return description

    app.openapi = explained  # type: ignore[method-assign]
