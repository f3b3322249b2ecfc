"""A deck as TOML: a `[[card]]` for each card."""

from collections.abc import Iterable, Iterator, Mapping

import tomli_w

from rulekeeper.authoring import BadInput, within
from rulekeeper.authoring.files import keyed, parse_toml, place_of

from ..rules.card import Card, Stack
from .deck_values import ATTRIBUTE, FACE, ZONE, CardTable, as_written


def cards_in_toml(content: bytes) -> Iterator[tuple[str, object]]:
    """Each card's place and table."""
    cards = keyed(parse_toml(content), ["card"]).get("card", [])
    for number, table in enumerate(cards if isinstance(cards, list) else [cards], 1):
        with within(place := place_of(table, f"card {number}")):
            values = keyed(table, CardTable.model_fields)
            if not isinstance(attributes := values.get("attribute", {}), dict):
                raise BadInput("attributes must be a table, such as { Strength = 12 }")
        yield place, values | {"attribute": [{"name": name, "value": value} for name, value in attributes.items()]}


def write_toml(deck: Iterable[Stack]) -> bytes:
    blocks: list[str] = []
    for stack in deck:
        blocks += _blocks(stack.card, "")
        for card in stack.owned:
            blocks += _blocks(card, stack.card.name)
    return "\n".join(blocks).encode()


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
