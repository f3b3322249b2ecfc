"""Finding and changing the parties that pieces hold."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from rulekeeper.table.pieces import Party

T = TypeVar("T")


def with_parties(value: T, change: Callable[[Party], Party]) -> T:
    """The value, with each party in it changed, however deep."""
    held: Any = value
    if isinstance(held, Party):
        held = change(held)
    elif isinstance(held, tuple):
        held = tuple(with_parties(each, change) for each in held)
    elif isinstance(held, Mapping):
        held = {key: with_parties(each, change) for key, each in held.items()}
    elif names := party_fields(type(held)):
        held = replace(held, **{name: with_parties(getattr(held, name), change) for name in names})
    changed: T = held
    return changed


def nameless(value: T) -> T:
    return with_parties(value, lambda party: replace(party, name=""))


def _party_fields(cls: type) -> tuple[str, ...]:
    if not is_dataclass(cls):
        return ()
    hints = get_type_hints(cls)
    return tuple(each.name for each in fields(cls) if _holds_party(hints[each.name]))


party_fields: Callable[[type], tuple[str, ...]] = cache(_party_fields)
"""The fields of a dataclass in which there may be a party."""


def _holds_party(hint: object) -> bool:
    if isinstance(hint, type):
        return hint is Party or bool(party_fields(hint))
    return any(map(_holds_party, get_args(hint)))
