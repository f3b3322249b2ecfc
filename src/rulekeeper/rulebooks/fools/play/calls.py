"""Calling a GM to a place. One GM claims the call, so that the others need not go."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rulekeeper.table.audience import with_gm
from rulekeeper.table.fields import Field
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.pieces import Piece
from rulekeeper.table.seats import Party, Role, Seat
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MENU = "Calls"


class Call(Piece, kind="fools.call"):
    caller: Party
    place: str
    reason: str
    claimed_by: str = ""
    """The name of the GM who is on the way."""


@moves.add("call-gm")
def _offer_call(sight: VisibleState) -> Iterator[Offer]:
    if sight.seat.role is Role.PLAYER and not sight.all(Call):
        fields = [Field("place", "text", "Where you are"), Field("reason", "text", "What for", required=False)]
        yield Offer("Call a GM", _call, fields, menu=MENU, help="Only the GMs will see it.")


def _call(turn: Transaction, place: str, reason: str) -> None:
    audience = with_gm(turn.seat.reader)
    turn.put(Call(turn.new_id(), turn.seat.party, place, reason), audience)
    turn.say("call", f"{turn.seat.name} calls a GM to {place}", audience, lines=[reason])


@moves.for_gm("claim-call")
def _offer_claim(sight: VisibleState) -> Iterator[Offer]:
    for call in sight.all(Call):
        if not call.claimed_by:
            label = f"Go to {call.caller.name}"
            yield Offer(label, partial(_claim, call), subject=call.id, wanted=True, menu=MENU, undoable=True)


def _claim(call: Call, turn: Transaction) -> None:
    turn.put(replace(call, claimed_by=turn.seat.name))
    turn.say("call", f"{turn.seat.name} is on the way to {call.caller.name}, at {call.place}", turn.audience_of(call))


@moves.add("close-call")
def _offer_close(sight: VisibleState) -> Iterator[Offer]:
    for call in sight.all(Call) if sight.plays else ():
        yield Offer(
            "Done" if call.claimed_by else "No longer needed", partial(_close, call), subject=call.id, menu=MENU
        )


def _close(call: Call, turn: Transaction) -> None:
    if not call.claimed_by:
        turn.say("call", f"{call.caller.name} no longer needs a GM", turn.audience_of(call))
    turn.drop(call)


def close_calls(turn: Transaction, seat: Seat) -> None:
    for call in turn.all(Call):
        if call.caller.id == seat.id:
            _close(call, turn)
