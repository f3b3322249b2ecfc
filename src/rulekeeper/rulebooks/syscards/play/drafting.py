"""Drafting Acts. A draft says nothing in the record, and is free to change until the Round starts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeeper.rulebooks.syscards.play.board import Board, LiveAct
from rulekeeper.rulebooks.syscards.play.foreground import MOST_IN_FOREGROUND, at_hand
from rulekeeper.rulebooks.syscards.play.forms import (
    BLANK,
    ActForm,
    master_fields,
    read_act,
    read_terms,
)
from rulekeeper.rulebooks.syscards.play.keeping import drop_acts, put_draft
from rulekeeper.rulebooks.syscards.play.pieces import Clock, Figure, Plan
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.fields import Field, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MENU = "Acts"
_MOST_TO_EDIT = 2 * MOST_IN_FOREGROUND
"""Each form lists every Entity and Act, and one Entity can have any number of drafts."""


def new_draft(turn: Transaction, by: str, plan: Plan) -> LiveAct:
    return LiveAct.drafted(turn.new_id("act"), by, turn.get(Clock).round, plan)


def put_down(turn: Transaction, drafts: Sequence[LiveAct]) -> None:
    """Refuse at once what the Round would refuse. It is judged from the seat's sight, so the reason tells no secret."""
    before, board = turn.seen.once(Board).refusals, Board(turn.seen, drafts)
    ids, actors = {draft.id for draft in drafts}, {draft.by for draft in drafts}
    for id, reason in board.refusals.items():
        if id in ids:
            raise Refused(reason)
        if id not in before and board.acts[id].by in actors:
            raise Refused(f"{board.called(board.acts[id])} would then be refused: {reason}")
    for draft in drafts:
        put_draft(turn, draft)


def undecided(board: Board) -> set[str]:
    """The players' Entities that have said nothing for this Round, and are doing nothing."""
    busy = {act.by for act in (*board.drafts, *board.going_on)}
    resting = {each.by for each in board.scene.cooling} | {
        each.by for each in board.scene.forfeits if each.round == board.clock.round
    }
    idle = (each for each in board.figures.values() if each.id not in busy and each.name not in resting)
    return {each.id for each in idle if each.seat and each.passed != board.clock.round}


def own_drafts(board: Board, sight: VisibleState) -> list[LiveAct]:
    """Those of the Entities at hand, in their order."""
    places = {id: place for place, id in enumerate(sight.once(at_hand))} if board.drafting else {}
    return sorted((draft for draft in board.drafts if draft.by in places), key=lambda draft: places[draft.by])


@moves.add("draft")
def _offer_draft(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    if board.drafting and (actors := list(board.played_by(sight).values())):
        alone = not actors[1:]
        by = Field("by", "several", "Who", default=[actors[0].id] if alone else None, choices=named_choices(actors))
        name, at, *rest = ActForm(board).fields(BLANK, actors)
        fields = [replace(by, folded=alone), name, at, *(master_fields(BLANK) if sight.is_gm else []), *rest]
        yield Offer("Draft an Act", _draft, fields, step=str(board.clock.round), menu=MENU)


def _draft(turn: Transaction, by: Sequence[str], **values: Any) -> None:
    plan = read_act(BLANK, values)
    plan = read_terms(plan, values) if turn.seen.is_gm else plan
    put_down(turn, [new_draft(turn, each, plan) for each in by])


@moves.add("edit-draft")
def _offer_edit(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    if drafts := own_drafts(board, sight)[:_MOST_TO_EDIT]:
        form = ActForm(board)
        for draft in drafts:
            fields = form.fields(Plan(board.bound(draft), draft.terms), [board.figures[draft.by]], draft.id)
            do = partial(_edit, board, draft)
            yield Offer(f"Edit {board.called(draft)}", do, fields, subject=draft.id, menu=MENU)


def _edit(board: Board, draft: LiveAct, turn: Transaction, **values: Any) -> None:
    old = Plan(board.bound(draft), draft.terms)
    if (plan := read_act(old, values)) == old:
        return
    if (plan.outline.against, plan.outline.helps) == (old.outline.against, old.outline.helps):
        # The form cannot say all that a draft may name: a hidden draft, or an Act that is yet to be repeated.
        naming = {name: getattr(draft.outline, name) for name in ("against", "helps", "echo")}
        plan = replace(plan, outline=replace(plan.outline, **naming))
    terms = replace(plan.terms, rated=plan.terms.rated and turn.seen.is_gm)
    put_down(turn, [draft.following(Plan(plan.outline, terms))])


@moves.add("drop-draft")
def _offer_drop(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    for draft in own_drafts(board, sight):
        do = partial(drop_acts, ids=[draft.id])
        yield Offer(f"Drop {board.called(draft)}", do, subject=draft.id, menu=MENU)


@moves.for_gm("show-draft")
def _offer_show(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    help = "Everyone will see what it is, but not its numbers, and can draft against it."
    for draft in own_drafts(board, sight):
        if not board.is_open(draft):
            yield Offer(f"Show {board.called(draft)}", partial(_show, draft), subject=draft.id, menu=MENU, help=help)


def _show(draft: LiveAct, turn: Transaction) -> None:
    turn.put(draft.seen, PUBLIC)


@moves.add("pass")
def _offer_pass(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    if board.drafting and not sight.is_gm and (actors := sight.once(at_hand)):
        help = "Silence means no Act too. This tells the Master not to wait."
        for id in sorted(undecided(board).intersection(actors)):
            do = partial(_pass, actors[id], board.clock.round)
            step = str(board.clock.round)
            yield Offer(f"No Act for {actors[id].name}", do, subject=id, step=step, menu=MENU, help=help, wanted=True)


def _pass(figure: Figure, round: int, turn: Transaction) -> None:
    turn.put(replace(figure, passed=round))
