"""A deck as a spreadsheet: a card to a row."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rulekeeper.authoring import BadInput, within
from rulekeeper.authoring.files import Row, place_of, read_rows, split_at_header, write_csv
from rulekeeper.authoring.words import fold, likely, listed, quoted

from ..rules.card import Attribute, Card, Stack, Zone
from .deck_values import ATTRIBUTE, FACE, ZONE, Values, as_written

_PLAIN = ("name", "type", "owner", "efficiency", "power", "velocity", "focus", "info")
_OTHER_SPELLINGS = {"card": "name", "card-name": "name", "kind": "type", "owned-by": "owner", "description": "info"}
_NUMBERED = re.compile(r"(attribute|zone)-?([0-9]{1,3})(?:-?(name|value|resistance|velocity))?")
_PARTS = {"attribute": ATTRIBUTE, "zone": ZONE}


class _Column(NamedTuple):
    """Where its cells go: to a key of the card itself, or of one attribute or Zone."""

    key: str
    part: str = "card"
    number: int = 0
    names: str = ""
    """The attribute that it is named for, if it is not one of ours."""


def cards_in_rows(content: bytes, remarks: list[str]) -> Iterator[tuple[str, Values]]:
    """Each card's place and table. `remarks` gains whatever was passed over, or may have been misunderstood."""
    for page, rows in groupby(read_rows(content, remarks), lambda row: row.page):
        titles, table = _at_header(list(rows))
        if not table:
            if not page:
                raise BadInput("no row has the heading 'Name': put one above the cards' names")
            remarks.append(f"worksheet {quoted(page)} was passed over: no row has the heading 'Name'")
            continue
        remarks += [f"{row.place} was taken for a title: {quoted(' '.join(row.cells))}" for row in titles]
        header, *cards = table
        with within(header.place):
            columns = _columns(header)
        remarks += _remarks(header, columns)
        yield from (_written(row, columns) for row in cards if row.cells != header.cells)


def write_rows(deck: Iterable[Stack]) -> bytes:
    """Attributes and Zones go in numbered columns, which keeps their order and takes any name."""
    cards = [(card, stack.card.name if at else "") for stack in deck for at, card in enumerate(stack.cards)]
    attributes = max((len(card.attributes) for card, _ in cards), default=0)
    zones = max((len(card.zones) for card, _ in cards), default=0)
    header = [*map(str.capitalize, _PLAIN), *_headings("attribute", attributes), *_headings("zone", zones)]

    def row(card: Card, owner: str) -> list[object]:
        face = {**as_written(card, FACE), "owner": owner}
        parts = [*_cells(card.attributes, ATTRIBUTE, attributes), *_cells(card.zones, ZONE, zones)]
        return [*(face[key] for key in _PLAIN), *parts]

    return write_csv([header, *(row(*each) for each in cards)])


def _at_header(rows: Sequence[Row]) -> tuple[Sequence[Row], Sequence[Row]]:
    """A title may well say just 'Name' or 'Card', so a row with more of our headings is looked for first."""

    def ours(row: Row) -> set[str]:
        return {column.key for column in map(_ours, row.cells) if column and column.part == "card"}

    titles, table = split_at_header(rows, lambda row: ours(row) > {"name"})
    return (titles, table) if table else split_at_header(rows, lambda row: "name" in ours(row))


def _ours(heading: str) -> _Column | None:
    word = fold(re.sub(r"\(%\)|[:*%.]", " ", heading))
    if (key := _OTHER_SPELLINGS.get(word, word)) in _PLAIN:
        return _Column(key)
    if (found := _NUMBERED.fullmatch(word)) and (key := found[3] or "name") in _PARTS[found[1]]:
        return _Column(key, found[1], int(found[2]))
    return None


def _columns(header: Row) -> dict[int, _Column]:
    places: dict[_Column, int] = {}
    for at in range(len(header.cells)):
        if heading := header.cell(at):
            column = _ours(heading) or _Column("value", "attribute", names=heading)
            if column in places:
                raise BadInput(f"the columns {quoted(header.cell(places[column]))} and {quoted(heading)} are the same")
            places[column] = at
    return {at: column for column, at in places.items()}


def _remarks(header: Row, columns: Mapping[int, _Column]) -> Iterator[str]:
    others = [column.names for column in columns.values() if column.names]
    for name in others:
        if fold(name) in ("zone", "zones", "resistance"):
            raise BadInput(
                f"{header.place}: {quoted(name)} needs a number: head the columns 'Zone 1', 'Zone 1 Resistance' "
                "and 'Zone 1 Velocity', then 'Zone 2' and so on"
            )
        if near := likely(name, _PLAIN):
            yield f"{header.place}: {quoted(name)} looks like '{near[0].capitalize()}': rename it if you meant that"
    if others:
        yield f"{header.place}: read as attributes: {listed(map(quoted, others))}"


def _written(row: Row, columns: Mapping[int, _Column]) -> tuple[str, Values]:
    parts: dict[tuple[str, int, str], dict[str, object]] = {}
    for at in range(len(row.cells)):
        if not (cell := row.cell(at)):
            continue
        if (column := columns.get(at)) is None:
            raise BadInput(f"{row.place}: {quoted(cell)} is in column {at + 1}, which has no heading")
        values = parts.setdefault((column.part, column.number, column.names), {})
        values |= {"name": column.names, "value": cell} if column.names else {column.key: cell}

    def every(part: str) -> list[Values]:
        return [parts[key] for key in sorted(parts, key=lambda key: key[1]) if key[0] == part]

    face = parts.get(("card", 0, ""), {})
    return place_of(face, row.place), face | {"attribute": every("attribute"), "zone": every("zone")}


def _headings(part: str, count: int) -> Iterator[str]:
    for number in range(1, count + 1):
        yield from (f"{part} {number} {key}".removesuffix(" name").title() for key in _PARTS[part])


def _cells(parts: Sequence[Attribute | Zone], keys: Sequence[str], room: int) -> list[object]:
    cells = [value for part in parts for value in as_written(part, keys).values()]
    return cells + [""] * (room * len(keys) - len(cells))
