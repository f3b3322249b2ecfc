"""A deck as TOML: a `[[card]]` for each card."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import tomli_w

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.words import fold, quoted
from rulekeeper.files.toml import keyed, parse_toml
from rulekeeper.rulebooks.syscards.files.deck_values import ATTRIBUTE, FACE, ZONE, Written, as_written
from rulekeeper.rulebooks.syscards.rules.card import Card, Stack

_OTHER_SPELLINGS = {"cards": "card", "zones": "zone", "attribute": "attributes"}


def cards_in_toml(content: bytes) -> Iterator[Written]:
    for number, table in enumerate(_tables(_keyed(parse_toml(content), ["card"]), "card"), 1):
        name = next((value for key, value in table.items() if fold(key) == "name"), None)
        place = f"card {number}" + (f" ({quoted(name)})" if name else "")
        with within(place):
            values = _keyed(table, [*FACE, "owner", "attributes", "zone"])
            if not isinstance(attributes := values.get("attributes", {}), dict):
                raise BadInput("attributes must be a table, such as { Strength = 12 }")
            zones = [_zone(each, number) for number, each in enumerate(_tables(values, "zone"), 1)]
        face = {key: values[key] for key in FACE if key in values}
        named = [{"name": name, "value": value} for name, value in attributes.items()]
        yield Written(place, face, values.get("owner"), named, zones)


def write_toml(deck: Iterable[Stack]) -> bytes:
    blocks: list[str] = []
    for stack in deck:
        blocks += _blocks(stack.card, "")
        for card in stack.owned:
            blocks += _blocks(card, stack.card.name)
    return "\n".join(blocks).encode()


def _keyed(table: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    return keyed(table, keys, _OTHER_SPELLINGS)


def _tables(parent: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    value = parent.get(key, [])
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in tables):
        raise BadInput(f"each {key} must be a table of keys and values, with a name")
    return tables


def _zone(table: Mapping[str, Any], number: int) -> dict[str, Any]:
    with within(f"Zone {number}"):
        return _keyed(table, ZONE)


def _blocks(card: Card, owner: str) -> Iterator[str]:
    defaults = as_written(Card(""), FACE)
    face = {key: value for key, value in as_written(card, FACE).items() if value != defaults[key]}
    yield _block("[[card]]", {"name": card.name, **({"owner": owner} if owner else {}), **face})
    if card.attributes:
        yield _block("[card.attributes]", {each.name: as_written(each, ATTRIBUTE)["value"] for each in card.attributes})
    for zone in card.zones:
        yield _block("[[card.zone]]", {key: value for key, value in as_written(zone, ZONE).items() if value != ""})


def _block(heading: str, values: Mapping[str, object]) -> str:
    return f"{heading}\n{tomli_w.dumps(values, multiline_strings=True)}"
