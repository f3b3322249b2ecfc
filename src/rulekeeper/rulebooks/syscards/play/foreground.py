"""The Entities that a seat follows one by one. In a crowd, a form and a lane for each would swamp its view."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulekeeper.rulebooks.syscards.play.board import Board
from rulekeeper.rulebooks.syscards.play.pieces import Figure, PickedOut
from rulekeeper.table.audience import seat_reader, with_gm
from rulekeeper.table.fields import Field, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MOST_IN_FOREGROUND = 16


def foreground(sight: VisibleState) -> Mapping[str, Figure]:
    """Those that the seat last picked out come first, then its own, the other players' and the NPCs."""
    figures = sight.once(Board).figures
    picked = sight.find(PickedOut, sight.seat.id)
    rest = sorted(figures.values(), key=lambda each: (not each.seat, each.seat != sight.seat.id))
    ids = dict.fromkeys([*(picked.entities if picked else ()), *(each.id for each in rest)])
    return {id: figures[id] for id in [id for id in ids if id in figures][:MOST_IN_FOREGROUND]}


def at_hand(sight: VisibleState) -> Mapping[str, Figure]:
    """Those in the foreground that the seat plays."""
    own = sight.once(Board).played_by(sight)
    return {id: figure for id, figure in sight.once(foreground).items() if id in own}


@moves.add("pick-out")
def _offer_pick(sight: VisibleState) -> Iterator[Offer]:
    near = sight.once(foreground)
    if crowd := [figure for id, figure in sight.once(Board).played_by(sight).items() if id not in near]:
        fields = [Field("entity", "choice", "Which", choices=named_choices(crowd))]
        yield Offer("Pick one out of the crowd", _pick, fields, menu="Entities", help="It gets moves of its own.")


def _pick(turn: Transaction, entity: str) -> None:
    picked = turn.find(PickedOut, turn.seat.id) or PickedOut(turn.seat.id, ())
    latest = tuple(dict.fromkeys([entity, *picked.entities]))[:MOST_IN_FOREGROUND]
    turn.put(replace(picked, entities=latest), with_gm(seat_reader(turn.seat.id)))
