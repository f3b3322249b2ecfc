"""Writing what the rules have settled back into the pieces, and clearing away what no longer matters."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from rulekeeper.rulebooks.syscards.play.board import Board, LiveAct
from rulekeeper.rulebooks.syscards.play.pieces import (
    ActSeen,
    ActTerms,
    ActTiming,
    Clock,
    Figure,
    Held,
    Hide,
    Leading,
    Numbers,
    Order,
    Stamp,
)
from rulekeeper.rulebooks.syscards.rules.act import Result
from rulekeeper.rulebooks.syscards.rules.facts import Announced, Fact, PowerChanged, Refused, Resolved, Stopped
from rulekeeper.rulebooks.syscards.rules.scene import Scene
from rulekeeper.table.audience import GM_ONLY, PUBLIC
from rulekeeper.table.events import Changed
from rulekeeper.table.pieces import ONLY
from rulekeeper.table.transaction import Transaction

ROUNDS_KEPT = 2
"""For how many Rounds an Act that is over stays on the timeline."""


def stamp(turn: Transaction) -> None:
    turn.put(Stamp(ONLY, turn.new_id("stamp")), GM_ONLY)


def put_draft(turn: Transaction, act: LiveAct) -> None:
    """A draft that is there already keeps its audience, since the Master may have shown it."""
    figure = turn.get(Figure, act.by)
    turn.put(act.seen, None if turn.find(ActSeen, act.id) else figure.know_drafts)
    turn.put(act.detail, figure.know_numbers)


def put_order(turn: Transaction, order: Order) -> None:
    figure = turn.get(Figure, turn.get(ActSeen, order.act).by)
    turn.put(order, GM_ONLY if order.order == "interrupt" else figure.know_numbers)


def drop_acts(turn: Transaction, ids: Iterable[str]) -> None:
    gone = dict.fromkeys(ids)
    for id in gone:
        for kind in (ActSeen.kind, ActTerms.kind, ActTiming.kind):
            turn.change(Changed(kind, id, None))
    for order in turn.all(Order):
        if order.act in gone:
            turn.drop(order)


def keep_facts(turn: Transaction, board: Board, facts: Iterable[Fact]) -> None:
    """Note what has come of each Act so far. None of this changes the scene that the Round is played from."""
    hidden = any(figure.hide is not Hide.NOTHING for figure in board.figures.values())
    may_time = GM_ONLY if hidden else PUBLIC

    for fact in facts:
        match fact:
            case Announced(taken):
                act = board.acts[taken.act.id]
                turn.put(act.seen, PUBLIC)
                turn.put(replace(act.detail, held=Held(taken.beat, taken.velocity, taken.power)))
                turn.put(ActTiming(act.id, taken.tale), may_time)
            case Refused():
                act = board.acts[fact.act.id]
                velocity = board.entity(board.figures[act.by]).velocity_using(fact.act.using) or 1
                turn.put(replace(act.seen, result=Result.REFUSED, result_round=fact.round))
                turn.put(replace(act.detail, held=Held(1, velocity, Fraction(0))))
            case Resolved():
                turn.put(replace(turn.get(ActSeen, fact.act), result=fact.result, result_round=fact.round))
                turn.put(replace(turn.get(ActTiming, fact.act), result_time=fact.time), may_time)
            case Stopped():
                turn.put(replace(turn.get(ActSeen, fact.act), stop=fact.why, stop_round=fact.round))
                turn.put(replace(turn.get(ActTiming, fact.act), stop_time=fact.time), may_time)


def keep_scene(turn: Transaction, scene: Scene, facts: Iterable[Fact] = ()) -> None:
    """Make this the scene that the next Round is played from. `facts` are those that led to it."""
    going_on = {each.act.id for each in scene.acts}
    cooling = {each.act: each.last_round for each in scene.cooling}
    powers = {fact.act: fact.power for fact in facts if isinstance(fact, PowerChanged)}
    for seen in turn.all(ActSeen):
        if seen.round < scene.round and not seen.over:
            detail = turn.get(ActTerms, seen.id)
            held = replace(detail.held, power=powers[seen.id]) if detail.held and seen.id in powers else detail.held
            turn.put(replace(seen, over=seen.id not in going_on))
            turn.put(replace(detail, held=held, cools_until=cooling.get(seen.id, 0)))
    inactive = defaultdict(list)
    for forfeit in scene.forfeits:
        inactive[forfeit.by].append(forfeit.round)
    for numbers in turn.all(Numbers):
        turn.put(replace(numbers, inactive=tuple(inactive[turn.get(Figure, numbers.id).name])))
    for order in turn.all(Order):
        if order.round < scene.round:
            turn.drop(order)
    leads = tuple(Leading(each.leader, each.over, each.rounds) for each in scene.leads)
    turn.put(replace(turn.get(Clock), round=scene.round, seconds=scene.seconds, leads=leads, under_way=False))
    stamp(turn)
    _clear_away(turn, scene.round)


def _clear_away(turn: Transaction, round: int) -> None:
    acts = turn.all(ActSeen)
    wanted = {each.outline.against or each.outline.helps for each in acts if not each.over}
    wanted.update(order.act for order in turn.all(Order))
    wanted.update(each.id for each in turn.all(ActTerms) if each.cools_until >= round)
    old = (each for each in acts if each.over and (each.stop_round or each.result_round or 0) < round - ROUNDS_KEPT)
    drop_acts(turn, [each.id for each in old if each.id not in wanted])
    named = {id for each in turn.all(ActSeen) for id in (each.by, each.outline.at)}
    for figure in turn.all(Figure):
        if figure.retired and figure.id not in named:
            turn.drop(turn.get(Numbers, figure.id))
            turn.drop(figure)
