"""Calling a GM to a place. One GM claims the call, so that the others need not go."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.hooks import SeatChanged, Undone, on
from rulekeeper.authoring.moves import Ask, By, Move, MoveOn, Offer
from rulekeeper.authoring.state import Role, Seat, Transaction, VisibleState

from ..state.scenes import CallForGM

MENU = "Calls"


class CallGM(Move, name="call-gm", label="Call a GM", by=By.PLAYER, when=lambda seen: not seen.all(CallForGM)):
    """Only the GMs will see it."""

    place: Annotated[str, Ask("Where you are")]
    reason: Annotated[str, Ask("What for")] = ""

    def apply(self, table: Transaction) -> None:
        call = table.put(CallForGM(table.action, table.seat.party, self.place, self.reason))
        table.say("call", f"{table.seat.name} calls a GM to {self.place}", call.known_to(), lines=[self.reason])


class ClaimCall(MoveOn[CallForGM], name="claim-call", label="Go to a caller", by=By.GM, wanted=True):
    @classmethod
    def offers(cls, seen: VisibleState, call: CallForGM) -> Iterator[Offer]:
        if not call.claimed_by:
            yield Offer(f"Go to {call.caller.name}")

    def apply(self, table: Transaction, call: CallForGM) -> None:
        table.begin_action(call.id)
        table.put(replace(call, gm=table.seat.party))
        table.say("call", f"{table.seat.name} is on the way to {call.caller.name}, at {call.place}", call.known_to())


class CloseCall(MoveOn[CallForGM], name="close-call", label="Close a call"):
    @classmethod
    def offers(cls, seen: VisibleState, call: CallForGM) -> Iterator[Offer]:
        yield Offer("Done" if call.claimed_by else "No longer needed")

    def apply(self, table: Transaction, call: CallForGM) -> None:
        _close(table, call)


def _close(table: Transaction, call: CallForGM) -> None:
    if not call.claimed_by:
        table.say("call", f"{call.caller.name} no longer needs a GM", call.known_to())
    table.drop(call)


@on(SeatChanged, Undone)
def _leave_nobody_waiting(table: Transaction, _: object) -> None:
    for call in table.all(CallForGM):
        if table.get(Seat, call.caller.id).role is not Role.PLAYER:
            _close(table, call)
        elif call.gm and table.get(Seat, call.gm.id).role is not Role.GM:
            table.put(replace(call, claimed_by="", gm=None))
