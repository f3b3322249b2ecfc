"""Doing again in one move what was done or saved before, with its Rate and its target."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.engine.words import fold, listed
from rulekeeper.rulebooks.syscards.play.board import Board, LiveAct
from rulekeeper.rulebooks.syscards.play.drafting import MENU, new_draft, own_drafts, put_down
from rulekeeper.rulebooks.syscards.play.foreground import at_hand
from rulekeeper.rulebooks.syscards.play.pieces import LastActs, Plan, SavedAct
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
Plans = Mapping[str, Sequence[Plan]]


def _repeatable(sight: VisibleState) -> Plans:
    """By Entity, for those with no draft: its last Acts that are over, and would be allowed again."""
    board = sight.once(Board)
    if not board.drafting:
        return {}
    drafted = {draft.by for draft in board.drafts}
    going_on = {(act.by, act.outline.name) for act in board.going_on}
    lasts = (sight.find(LastActs, id) for id in board.played_by(sight) if id not in drafted)
    trials = [
        LiveAct.drafted(f"{last.id}.{place}", last.id, board.clock.round, plan)
        for last in filter(None, lasts)
        for place, plan in enumerate(last.plans)
        if (last.id, plan.outline.name) not in going_on
    ]
    refused = Board(sight, trials).refusals if trials else {}
    plans = defaultdict(list)
    for trial in trials:
        if trial.id not in refused:
            plans[trial.by].append(trial.plan)
    return plans


def _aimless(board: Board, plans: Sequence[Plan]) -> bool:
    return any(plan.outline.at and plan.outline.at not in board.figures for plan in plans)


def _target_field(board: Board, *, required: bool = False) -> Field:
    help = "Its last target has gone." if required else "In place of the last target."
    return Field("at", "choice", "At", required=required, choices=named_choices(board.figures.values()), help=help)


@moves.add("repeat")
def _offer_repeat(sight: VisibleState) -> Iterator[Offer]:
    """The Master's many offers list no targets: `repeat-npcs` does that once."""
    board = sight.once(Board)
    for id, plans in sight.once(_repeatable).items():
        aimless, aimed = _aimless(board, plans), any(plan.outline.at for plan in plans)
        if id in sight.once(at_hand) and not (sight.is_gm and aimless):
            label = f"Repeat {board.figures[id].name}'s {listed(dict.fromkeys(plan.outline.name for plan in plans))}"
            fields = [_target_field(board, required=aimless)] if aimed and not sight.is_gm else []
            do = partial(repeat, entities=[id])
            yield Offer(label, do, fields, subject=id, step=str(board.clock.round), menu=MENU)


def ready_npcs(sight: VisibleState) -> list[str]:
    """Those that can repeat with no new target."""
    board, last = sight.once(Board), sight.once(_repeatable)
    return [id for id, plans in last.items() if not (board.figures[id].seat or _aimless(board, plans))]


@moves.for_gm("repeat-npcs")
def _offer_repeat_npcs(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    plans = sight.once(_repeatable)
    if npcs := [board.figures[id] for id in plans if not board.figures[id].seat]:
        ready = ready_npcs(sight)
        which = Field("entities", "several", "Which", default=ready or [npc.id for npc in npcs])
        fields = [replace(which, choices=named_choices(npcs)), _target_field(board, required=not ready)]
        yield Offer("NPCs repeat", repeat, fields, step=str(board.clock.round), menu=MENU)


def repeat(turn: Transaction, entities: Sequence[str], at: str = "") -> None:
    def aimed(plan: Plan) -> Plan:
        if not at or plan.outline.at in ("", at):
            return plan
        return Plan(replace(plan.outline, at=at), replace(plan.terms, rated=plan.terms.rated and turn.seen.is_gm))

    plans = turn.seen.once(_repeatable)
    put_down(turn, [new_draft(turn, id, aimed(plan)) for id in entities for plan in plans[id]])


@moves.add("save-act")
def _offer_save(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    saved = {(each.by, each.plan) for each in sight.all(SavedAct)}
    help = "With its Rate and target, to draft again in one move. It replaces a saved Act of the same name."
    for draft in own_drafts(board, sight):
        if (draft.by, plan := board.plan_of(draft)) not in saved:
            do = partial(_save, draft.by, plan)
            yield Offer(f"Save {board.called(draft)}", do, subject=draft.id, menu=MENU, help=help)


def _save(by: str, plan: Plan, turn: Transaction) -> None:
    name = fold(plan.outline.name)
    same = (each.id for each in turn.all(SavedAct) if each.by == by and fold(each.plan.outline.name) == name)
    turn.put(SavedAct(next(same, turn.new_id()), by, plan), Board(turn).figures[by].keepers)


def _saved(board: Board, sight: VisibleState) -> Mapping[str, Field]:
    """By Entity, a choice of its saved Acts."""
    actors, choices = sight.once(at_hand), defaultdict(list)
    for each in sight.all(SavedAct):
        if each.by in actors:
            choices[each.by].append(Choice(each.id, each.plan.outline.name, _gist(board, each.plan)))
    return {id: Field("act", "choice", "Saved Act", choices=acts) for id, acts in choices.items()}


def _gist(board: Board, plan: Plan) -> str:
    target = board.figures.get(plan.outline.at)
    rate = plan.terms.rate
    return ", ".join([*([f"at {target.name}"] if target else []), *([] if rate is None else [f"Rate {rate}"])])


@moves.add("use-saved")
def _offer_use(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    for id, field in _saved(board, sight).items() if board.drafting else ():
        label = f"Draft a saved Act for {board.figures[id].name}"
        yield Offer(label, _use, [field], subject=id, step=str(board.clock.round), menu=MENU)


def _use(turn: Transaction, act: str) -> None:
    saved = turn.get(SavedAct, act)
    put_down(turn, [new_draft(turn, saved.by, saved.plan)])


@moves.add("forget-saved")
def _offer_forget(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    for id, field in _saved(board, sight).items():
        label = f"Forget a saved Act of {board.figures[id].name}'s"
        yield Offer(label, lambda turn, act: turn.drop(turn.get(SavedAct, act)), [field], subject=id, menu=MENU)
