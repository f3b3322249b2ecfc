"""The Master's say on an Act: its Rate, and its other terms."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeeper.rulebooks.syscards.play.board import Board, LiveAct
from rulekeeper.rulebooks.syscards.play.drafting import MENU, put_down
from rulekeeper.rulebooks.syscards.play.foreground import at_hand
from rulekeeper.rulebooks.syscards.play.forms import master_fields, rate_field, read_terms
from rulekeeper.rulebooks.syscards.play.keeping import stamp
from rulekeeper.table.fields import Field
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()


def _unrated(board: Board) -> Mapping[str, LiveAct]:
    """The drafts that are waiting for a Rate, by the name of the field for each."""
    return {f"rate-{draft.id}": draft for draft in board.drafts if not draft.terms.rated}


def rate_fields(board: Board) -> list[Field]:
    return [
        replace(rate_field(draft.terms), name=name, label=f"Rate for {board.called(draft)}")
        for name, draft in _unrated(board).items()
    ]


def set_rates(turn: Transaction, /, **rates: int | None) -> None:
    """A draft that had no Rate, and is given none, goes on waiting."""
    for name, draft in _unrated(turn.seen.once(Board)).items():
        if rates[name] is not None or draft.terms.rate is not None:
            turn.put(replace(draft.detail, terms=replace(draft.terms, rate=rates[name], rated=True)))


@moves.for_gm("set-rates")
def _offer_rates(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    if board.drafting and (fields := rate_fields(board)):
        yield Offer("Set the Rates", set_rates, fields, menu=MENU)


@moves.for_gm("set-terms")
def _offer_terms(sight: VisibleState) -> Iterator[Offer]:
    board, actors = sight.once(Board), sight.once(at_hand)
    for act in (*board.drafts, *board.going_on) if board.drafting else ():
        if act.by in actors:
            fields = master_fields(act.plan, announced=act.seen.round < board.clock.round)
            fields = [replace(each, folded=each.name != "rounds_to_win") for each in fields] if act.stands else fields
            do = partial(_set_terms, act)
            yield Offer(f"Set terms for {board.called(act)}", do, fields, subject=act.id, menu=MENU)


def _set_terms(act: LiveAct, turn: Transaction, **values: Any) -> None:
    changed = act.following(read_terms(act.plan, values))
    if act.detail.held:
        turn.put(changed.seen)
        turn.put(changed.detail)
        stamp(turn)
    else:
        put_down(turn, [changed])
