"""Events to and from the JSON in which they are stored."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from rulekeeper.engine.words import quoted
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Changed, Event, Heading, Marked, Ordered, Said
from rulekeeper.table.pieces import Piece, Placed
from rulekeeper.table.values import adapter, plain

T = TypeVar("T")
Json = dict[str, Any]
Kinds = Mapping[str, type[Piece]]

RENAMED = {
    "consensus.channel": "channel",
    "consensus.clock": "timer",
    "consensus.history": "counter-history",
    "consensus.round": "round",
}
"""Kinds of piece as earlier releases stored them, and as they are called now."""


class Unknown(LookupError):
    """Something stored by a later version, of rulekeeper or of a rulebook."""


_PLAIN: dict[str, type[Marked | Heading | Ordered]] = {"mark": Marked, "heading": Heading, "order": Ordered}
_AUDIENCE = TypeAdapter(frozenset[Annotated[str, Field(pattern="^(everyone|gm|(seat|author|group):.+)$")]])


def as_json(value: object) -> bytes:
    """Any of the table's dataclasses as JSON in UTF-8."""
    return adapter(type(value)).dump_json(value)


def compact(data: object) -> str:
    """One line of JSON in ASCII, which no editor or code page can spoil."""
    return json.dumps(data, separators=(",", ":"))


def encode(event: Event) -> Json:
    match event:
        case Changed(kind, id, None, tidied):
            return {"event": "drop", "kind": kind, "id": id, **({"tidied": True} if tidied else {})}
        case Changed(kind, id, Placed(piece, audience)):
            return {"event": "put", "kind": kind, "id": id, "audience": sorted(audience), "piece": plain(piece)}
        case Said(entry, audience):
            return {"event": "entry", "audience": sorted(audience), "entry": plain(entry)}
        case _:
            name = next(name for name, cls in _PLAIN.items() if isinstance(event, cls))
            return {"event": name, **adapter(type(event)).dump_python(event, mode="json", exclude_defaults=True)}


def decode(stored: Json, kinds: Kinds) -> Event:
    """A field that is missing takes its default, so what an earlier version stored keeps opening."""
    match stored:
        case {"event": "drop", "kind": str(kind), "id": str(id)}:
            return Changed(RENAMED.get(kind, kind), id, None, bool(stored.get("tidied")))
        case {"event": "put", "kind": str(kind), "id": str(id), "audience": audience, "piece": piece}:
            if (kind := RENAMED.get(kind, kind)) not in kinds:
                raise Unknown(f"a piece of the kind {quoted(kind)}")
            return Changed(kind, id, Placed(_whole(kinds[kind], piece), _AUDIENCE.validate_python(audience)))
        case {"event": "entry", "audience": audience, "entry": entry}:
            return Said(_whole(Entry, entry), _AUDIENCE.validate_python(audience))
        case {"event": str(name), **fields} if name in _PLAIN:
            event: Event = _whole(_PLAIN[name], fields)
            return event
        case {"event": str(other)} if other not in ("drop", "put", "entry"):
            raise Unknown(f"an event of the kind {quoted(other)}")
    raise ValueError("an event is not whole")


def _whole(cls: type[T], stored: object) -> T:
    """A field from a later version is refused: passed over, it would be lost when the value was next written."""
    try:
        value: T = adapter(cls).validate_python(stored, extra="forbid")
    except ValidationError as error:
        if all(each["type"] == "unexpected_keyword_argument" for each in error.errors()):
            raise Unknown(f"the field {quoted(error.errors()[0]['loc'][-1])}") from None
        raise
    return value
