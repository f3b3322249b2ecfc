"""Events to and from the JSON in which they are stored."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rulekeeper.engine.words import quoted
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Changed, Event, Marked, Said
from rulekeeper.table.pieces import KINDS, Placed

Json = dict[str, Any]


class UnknownKind(LookupError):
    """Something stored by a later version, of rulekeeper or of a rulebook."""


adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def plain(value: object) -> Any:
    """Any of the table's dataclasses as JSON data."""
    return adapter(type(value)).dump_python(value, mode="json")


def as_json(value: object) -> bytes:
    """Any of the table's dataclasses as JSON in UTF-8."""
    return adapter(type(value)).dump_json(value)


def compact(data: object) -> str:
    """One line of JSON in ASCII, which no editor or code page can spoil."""
    return json.dumps(data, separators=(",", ":"))


def encode(event: Event) -> Json:
    match event:
        case Changed(kind, id, None):
            return {"event": "drop", "kind": kind, "id": id}
        case Changed(kind, id, Placed(piece, audience)):
            return {"event": "put", "kind": kind, "id": id, "audience": sorted(audience), "piece": plain(piece)}
        case Said(entry, audience):
            return {"event": "entry", "audience": sorted(audience), "entry": plain(entry)}
        case _:
            return {"event": "mark", **plain(event)}


def decode(stored: Json) -> Event:
    match stored["event"]:
        case "drop":
            return Changed(stored["kind"], stored["id"], None)
        case "put" if stored["kind"] not in KINDS:
            raise UnknownKind(f"a piece of the kind {quoted(stored['kind'])}")
        case "put":
            piece = adapter(KINDS[stored["kind"]]).validate_python(stored["piece"])
            return Changed(stored["kind"], stored["id"], Placed(piece, frozenset(stored["audience"])))
        case "entry":
            return Said(adapter(Entry).validate_python(stored["entry"]), frozenset(stored["audience"]))
        case "mark":
            marked: Marked = adapter(Marked).validate_python(stored)
            return marked
        case other:
            raise UnknownKind(f"an event of the kind {quoted(other)}")
