"""A file's keys and values, read alike in every kind of file."""

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import Switch
from rulekeeper.engine.terms import Kind, Many, Text
from rulekeeper.engine.words import NAME_LIMIT, fold, match, printable, quoted

# A decimal that ends in any other digit is one that we may have written ourselves.
_MAYBE_THOUSANDS = re.compile(r"([1-9][0-9]{0,2})(?:,|\.(?=..0))([0-9]{3})")


def keyed(table: object, keys: Collection[str], what: str = "key") -> dict[str, object]:
    """A table's values under the known keys, however each was spelt: in any case, and singular or plural."""
    if not isinstance(table, Mapping):
        raise BadInput(f"expected a table of keys and values, not {quoted(table)}")

    def meant(key: str) -> str:
        spellings = (fold(key), fold(key).removesuffix("s"), f"{fold(key)}s", re.sub("ies$", "y", fold(key)))
        return next((each for each in spellings if each in keys), None) or match(key, keys, what)

    known: dict[str, object] = {}
    for typed, value in table.items():
        if (key := typed if typed in keys else meant(typed)) in known:
            raise BadInput(f"{key} is given twice, in two spellings")
        known[key] = value
    return known


def read_value(kind: Kind, value: object, name: str) -> Any:
    """A number serves where text is wanted, and text where a number is."""
    if isinstance(kind, Text):
        text = kind.read(_as_text(value), name).replace("\r\n", "\n")
        return printable(text if kind.limit > NAME_LIMIT else " ".join(text.split()))
    if isinstance(value, str) and not isinstance(kind, Many) and (found := _MAYBE_THOUSANDS.fullmatch(value.strip())):
        small, large = Decimal(".".join(found.groups())).normalize(), "".join(found.groups())
        raise BadInput(f"{name} {quoted(value)} could be {small:f} or {large}: write one of those")
    if isinstance(value, Decimal) and value.is_finite() and value.adjusted() < NAME_LIMIT and value == int(value):
        value = int(value)
    return kind.read(value, name)


def read_switches(switches: Iterable[Switch], table: object) -> dict[str, object]:
    """House rules need no schema but their switches, so a command that takes them does not wait for Pydantic."""
    kinds = {switch.name: switch.kind for switch in switches}
    return {name: read_value(kinds[name], value, name) for name, value in keyed(table, kinds, "house rule").items()}


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return str(Decimal(value)) if isinstance(value, int | Decimal) else value
