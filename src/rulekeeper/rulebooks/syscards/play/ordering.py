"""What may be announced about an Act that is standing or being prepared, and noted of one that was attempted."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rulekeeper.rulebooks.syscards.play.board import Board, LiveAct
from rulekeeper.rulebooks.syscards.play.drafting import MENU
from rulekeeper.rulebooks.syscards.play.foreground import at_hand
from rulekeeper.rulebooks.syscards.play.keeping import put_order
from rulekeeper.rulebooks.syscards.play.pieces import Clock, Order, Ordering
from rulekeeper.rulebooks.syscards.rules.amounts import Amount, written
from rulekeeper.table.fields import Choice, Field, prose
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
_UNDOING = {
    "end": "Do not end",
    "power": "Keep the Power of",
    "cancel": "Do not withdraw",
    "interrupt": "Do not interrupt",
}


def order_for(act: str, order: Ordering, round: int, power: Fraction | None = None) -> Order:
    return Order(f"{act}.{order}.{round}", order, act, round, power)


def _own_acts(board: Board, sight: VisibleState, *, standing: bool) -> list[LiveAct]:
    actors = sight.once(at_hand) if board.drafting else {}
    return [act for act in board.going_on if act.by in actors and act.stands == standing] if actors else []


def _offers(sight: VisibleState, order: Ordering, verb: str, help: str) -> Iterator[Offer]:
    board = sight.once(Board)
    for act in _own_acts(board, sight, standing=order != "cancel"):
        if not sight.find(Order, (given := order_for(act.id, order, board.clock.round)).id):
            do, step = partial(put_order, order=given), str(given.round)
            yield Offer(f"{verb} {board.called(act)}", do, subject=act.id, step=step, menu=MENU, help=help)


@moves.add("end-act")
def _offer_end(sight: VisibleState) -> Iterator[Offer]:
    return _offers(sight, "end", "End", "This Round is its last. Its Power is free for new Acts.")


@moves.add("cancel-act")
def _offer_cancel(sight: VisibleState) -> Iterator[Offer]:
    return _offers(sight, "cancel", "Withdraw", "The Entity forfeits the Round in which it was due.")


@moves.for_gm("interrupt")
def _offer_interrupt(sight: VisibleState) -> Iterator[Offer]:
    return _offers(sight, "interrupt", "Interrupt", "It stops in this Round. Only you know until then.")


@moves.add("set-power")
def _offer_power(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    for act in _own_acts(board, sight, standing=True):
        fields = [Field("power", "text", "Power", default=written(act.held.power))]
        do, step = partial(_set_power, act.id), str(board.clock.round)
        yield Offer(f"Change the Power of {board.called(act)}", do, fields, subject=act.id, step=step, menu=MENU)


def _set_power(act: str, turn: Transaction, power: str) -> None:
    order = order_for(act, "power", turn.get(Clock).round, Amount().read(power, "Power"))
    if reason := Board(turn.seen, [order]).refusals.get(act):
        raise Refused(reason)
    put_order(turn, order)


@moves.add("drop-order")
def _offer_drop(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    actors = sight.once(at_hand) if board.drafting else {}
    for order in board.orders if actors else ():
        if (act := board.acts[order.act]).by in actors:
            label, step = f"{_UNDOING[order.order]} {board.called(act)}", f"{order.order}.{order.round}"
            yield Offer(label, partial(Transaction.drop, piece=order), subject=act.id, step=step, menu=MENU)


@moves.for_gm("impact")
def _offer_impact(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    attempted = [act for act in reversed(list(board.acts.values())) if act.seen.result.attempted]
    if attempted:
        choices = [Choice(act.id, board.called(act), group=f"Round {act.seen.result_round:,}") for act in attempted]
        fields = [Field("act", "choice", "Act", default=attempted[0].id, choices=choices), prose("text", "Its Impact")]
        yield Offer(
            "Note an Impact", partial(_impact, board), fields, menu=MENU, help="Everyone will see it.", undoable=True
        )


def _impact(board: Board, turn: Transaction, act: str, text: str) -> None:
    turn.put(replace(board.acts[act].seen, impact=text))
    turn.say("impact", f"The Impact of {board.called(board.acts[act])}: {text}", data={"act": act})
