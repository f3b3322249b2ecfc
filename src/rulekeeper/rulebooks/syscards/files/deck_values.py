"""A card's values as people type them, in a file or a form, and as a deck file holds them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rulekeeper.authoring.files import Name, Prose, Schema, one, tables

from ..rules.amounts import Amount, for_json
from ..rules.card import PART_LIMIT, Attribute, Card, Zone
from ..rules.entity import FOCUS, VELOCITY
from ..rules.switches import AN_EFFICIENCY

Values = Mapping[str, object]

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_Velocity = Annotated[int, one(VELOCITY, "Velocity")]


class _AttributeTable(Schema):
    name: Name
    value: Name = ""


class _ZoneTable(Schema):
    name: Name
    resistance: Annotated[Fraction, one(Amount(), "Resistance")] = Fraction(0)
    velocity: _Velocity | None = None


class _FaceTable(Schema):
    name: Name
    type: Name = ""
    efficiency: Annotated[int, one(AN_EFFICIENCY, "Efficiency")] = 0
    power: Annotated[Fraction, one(Amount(), "Power")] = Fraction(0)
    velocity: _Velocity | None = None
    focus: Annotated[int, one(FOCUS, "Focus")] = 1
    info: Prose = ""


FACE, ATTRIBUTE, ZONE = (tuple(each.model_fields) for each in (_FaceTable, _AttributeTable, _ZoneTable))


class CardTable(_FaceTable):
    owner: Name = ""
    attribute: Annotated[tuple[Schema, ...], tables(_AttributeTable, PART_LIMIT, "attributes", distinct=True)] = ()
    zone: Annotated[tuple[Schema, ...], tables(_ZoneTable, PART_LIMIT, "Zones", distinct=True)] = ()

    def card(self) -> Card:
        return Card(
            **{key: getattr(self, key) for key in FACE},
            attributes=tuple(Attribute(**vars(each)) for each in self.attribute),
            zones=tuple(Zone(**vars(each)) for each in self.zone),
        )


def edited(card: Card, values: Values) -> Card:
    """What is left out stays as it is, and what is blank goes back to its default."""
    new = _FaceTable.load({"name": card.name, **values})
    return replace(card, **{key: getattr(new, key) for key in values})


def read_attribute(values: Values) -> Attribute:
    return Attribute(**vars(_AttributeTable.load(values)))


def read_zone(values: Values) -> Zone:
    return Zone(**vars(_ZoneTable.load(values)))


def as_written(part: Card | Zone | Attribute, keys: Iterable[str]) -> dict[str, object]:
    """Numbers are numbers, so that a spreadsheet can add them up. What is missing is blank."""
    values = {key: getattr(part, key) for key in keys}
    if isinstance(part, Attribute) and _WHOLE.fullmatch(part.value):
        values["value"] = int(part.value)
    return {
        key: for_json(value) if isinstance(value, Fraction) else "" if value is None else value
        for key, value in values.items()
    }
