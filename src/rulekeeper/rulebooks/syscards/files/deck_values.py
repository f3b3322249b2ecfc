"""A card's values as people type them, in a file or a form, and as a deck file holds them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.terms import Kind, Number, Text
from rulekeeper.engine.words import NAME_LIMIT, TEXT_LIMIT, printable, quoted
from rulekeeper.rulebooks.syscards.rules.amounts import Amount, for_json
from rulekeeper.rulebooks.syscards.rules.beats import VELOCITY_LIMIT
from rulekeeper.rulebooks.syscards.rules.card import Attribute, Card, Zone
from rulekeeper.rulebooks.syscards.rules.entity import FOCUS_LIMIT
from rulekeeper.rulebooks.syscards.rules.switches import AN_EFFICIENCY

Values = Mapping[str, object]

VELOCITY = Number(1, VELOCITY_LIMIT)
FOCUS = Number(0, FOCUS_LIMIT)
_NAME = Text(NAME_LIMIT)
FACE: Mapping[str, Kind] = {
    "name": _NAME,
    "type": _NAME,
    "efficiency": AN_EFFICIENCY,
    "power": Amount(),
    "velocity": VELOCITY,
    "focus": FOCUS,
    "info": Text(TEXT_LIMIT),
}
ATTRIBUTE: Mapping[str, Kind] = {"name": _NAME, "value": _NAME}
ZONE: Mapping[str, Kind] = {"name": _NAME, "resistance": Amount(), "velocity": VELOCITY}

_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")
# A decimal that ends in any other digit is one that we may have written ourselves.
_MAYBE_THOUSANDS = re.compile(r"([1-9][0-9]{0,2})(?:,|\.(?=..0))([0-9]{3})")
_NO_FRACTION = re.compile(r"[.,]0{1,2}(?=\s*%?\Z)")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")


@dataclass(frozen=True)
class Written:
    """A card as a file has it, not yet read."""

    place: str
    face: Values
    owner: object
    attributes: Sequence[Values]
    zones: Sequence[Values]

    def card(self) -> Card:
        card = Card(**_given(FACE, self.face))
        for number, values in enumerate(self.attributes, 1):
            with within(_called("attribute", values, number)):
                card = _grown(card, card.with_attribute(read_attribute(values)), number)
        for number, values in enumerate(self.zones, 1):
            with within(_called("Zone", values, number)):
                card = _grown(card, card.with_zone(read_zone(values)), len(card.attributes) + number)
        return card


def edited(card: Card, values: Values) -> Card:
    """What is left out stays as it is, and what is blank goes back to its default."""
    new = Card(**_given(FACE, {"name": card.name, **values}))
    return replace(card, **{key: getattr(new, key) for key in values})


def read_attribute(values: Values) -> Attribute:
    return Attribute(**_given(ATTRIBUTE, values))


def read_zone(values: Values) -> Zone:
    return Zone(**_given(ZONE, values))


def read_owner(value: object) -> str:
    return "" if _blank(value) else _read(_NAME, value, "owner")


def as_written(part: Card | Zone | Attribute, keys: Mapping[str, Kind]) -> dict[str, object]:
    """Numbers are numbers, so that a spreadsheet can add them up. What is missing is blank."""
    values = {key: getattr(part, key) for key in keys}
    if isinstance(part, Attribute) and _WHOLE.fullmatch(part.value):
        values["value"] = int(part.value)
    return {
        key: for_json(value) if isinstance(value, Fraction) else "" if value is None else value
        for key, value in values.items()
    }


def _given(kinds: Mapping[str, Kind], values: Values) -> dict[str, Any]:
    given = {key: _read(kinds[key], value, key) for key, value in values.items() if not _blank(value)}
    if "name" not in given:
        raise BadInput("it needs a name")
    return given


def _blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _read(kind: Kind, value: object, key: str) -> Any:
    if isinstance(value, list | dict):
        raise BadInput(f"{key} must be one value, not a list or a table")
    text = str(value).lower() if isinstance(value, bool) else str(Decimal(value) if isinstance(value, int) else value)
    if isinstance(kind, Text):
        lines = text.replace("\r\n", "\n")
        return kind.read(printable(lines.strip() if kind.limit > NAME_LIMIT else " ".join(lines.split())), key)
    if isinstance(value, str) and (found := _MAYBE_THOUSANDS.fullmatch(value.strip())):
        small, large = Decimal(".".join(found.groups())).normalize(), "".join(found.groups())
        raise BadInput(f"{key.capitalize()} {quoted(value)} could be {small:f} or {large}: write one of those")
    if isinstance(kind, Amount) and _DECIMAL_COMMA.fullmatch(text.strip()):
        text = text.replace(",", ".")
    return kind.read(_NO_FRACTION.sub("", text.strip()), key.capitalize())


def _called(noun: str, values: Values, number: int) -> str:
    return f"{noun} {number if _blank(values.get('name')) else quoted(values['name'])}"


def _grown(before: Card, after: Card, parts: int) -> Card:
    if len(after.attributes) + len(after.zones) < parts:
        raise BadInput(f"{quoted(before.name)} has it twice")
    return after
