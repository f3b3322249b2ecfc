"""A test from the sheet: a player's own, or one that the GM asks for by the names of its traits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeeper.rulebooks.fools.play.characters import Character, by_id, character_choices, in_play, own_character
from rulekeeper.rulebooks.fools.play.terms import (
    DIFFICULTY,
    health_of,
    kind_field,
    pool_fields,
    read_terms,
    shared_pool_fields,
)
from rulekeeper.table.fields import Field
from rulekeeper.table.lifecycle import open_test
from rulekeeper.table.old_moves import PURPOSE, Moves, Offer, audience_named, seen_by_field
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
_DRAW = Field("draw", "flag", "Throw it at once", folded=True)


def own_test_fields(sight: VisibleState, character: Character) -> list[Field]:
    return [*pool_fields(character.sheet, sight.rules), *_rest(sight, [character])]


def _rest(sight: VisibleState, characters: Sequence[Character]) -> list[Field]:
    kind = kind_field(character.sheet for character in characters)
    return [kind, DIFFICULTY, PURPOSE, replace(seen_by_field(sight), folded=True)]


@moves.add("roll")
def _offer_roll(sight: VisibleState) -> Iterator[Offer]:
    if (own := own_character(sight)) and health_of(sight, own).can_act:
        fields = [*own_test_fields(sight, own), _DRAW]
        yield Offer("Make a test", partial(_roll, own), fields, subject=own.id, menu="Your character")


@moves.for_gm("ask-from-sheet")
def _offer_ask(sight: VisibleState) -> Iterator[Offer]:
    if written := [character for character in in_play(sight) if character.sheet]:
        fields = [
            Field("who", "several", "Who", choices=character_choices(sight, written)),
            *shared_pool_fields((character.sheet for character in written if character.sheet), sight.rules),
            *_rest(sight, written),
            _DRAW,
        ]
        help = "Each pool comes from that character's sheet, less their wounds."
        yield Offer("From their sheets", partial(_ask, by_id(written)), fields, menu="Ask for a test", help=help)


def _ask(characters: Mapping[str, Character], turn: Transaction, who: Sequence[str], **values: Any) -> None:
    for id in who:
        _roll(characters[id], turn, **values)


def _roll(character: Character, turn: Transaction, *, purpose: str, seen_by: str, draw: bool, **values: Any) -> None:
    terms = read_terms(turn, character, **values)
    test, audience = terms.build(turn.rules), audience_named(seen_by)
    asker = "" if turn.seen.is_gm else turn.seat.id
    open_test(turn, test, [character.party], terms.purpose(purpose), audience, draw=draw, asker=asker)
