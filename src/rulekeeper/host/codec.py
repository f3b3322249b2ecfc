"""Events to and from the JSON in which they are stored."""

import json
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from rulekeeper.engine.words import quoted
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Changed, Event, Marked, Said
from rulekeeper.table.pieces import KINDS, Placed

T = TypeVar("T")
Json = dict[str, Any]


class Unknown(LookupError):
    """Something stored by a later version, of rulekeeper or of a rulebook."""


adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
_AUDIENCE = TypeAdapter(frozenset[Annotated[str, Field(pattern="^(everyone|gm|(seat|group):.+)$")]])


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
    """A field that is missing takes its default, so what an earlier version stored keeps opening."""
    match stored:
        case {"event": "drop", "kind": str(kind), "id": str(id)}:
            return Changed(kind, id, None)
        case {"event": "put", "kind": str(kind), "id": str(id), "audience": audience, "piece": piece}:
            if kind not in KINDS:
                raise Unknown(f"a piece of the kind {quoted(kind)}")
            return Changed(kind, id, Placed(_whole(KINDS[kind], piece), _AUDIENCE.validate_python(audience)))
        case {"event": "entry", "audience": audience, "entry": entry}:
            return Said(_whole(Entry, entry), _AUDIENCE.validate_python(audience))
        case {"event": "mark", **mark}:
            return _whole(Marked, mark)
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
