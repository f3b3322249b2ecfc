"""Writing what the rules have settled back into the pieces, and saying what it depends on, for Undo."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulekeeper.authoring.state import GM_ONLY, ONLY, PUBLIC, Transaction

from ..rules.act import Result
from ..rules.facts import ActRefused, Announced, PowerChanged, Resolved, SceneFact, Stopped
from ..rules.scene import Scene
from ..state.pieces import (
    ActOrder,
    ActStatus,
    ActTerms,
    ActTiming,
    Clock,
    Drawn,
    Held,
    Hide,
    LiveEntity,
    Numbers,
    RoundInPlay,
    Stamp,
)
from ..state.scene import ROUNDS_KEPT, LiveAct, LiveScene

SCENE = Stamp("scene")
"""Stands for the scene before this one. Every other stamp has an Entity's id, and lasts until play goes ahead."""


def stamp(table: Transaction, id: str) -> None:
    table.put(Stamp(id, table.new_id("stamp")))


def go_ahead(table: Transaction, scene: LiveScene) -> None:
    """What follows is played from the scene as it stands. Bystanders have no part in it."""
    table.drop(*(each for each in table.all(Stamp) if each.id != SCENE.id))
    table.rely_on(*scene.orders, *(piece for act in scene.unfinished for piece in (act.status, act.detail)))
    for id in dict.fromkeys(act.by for act in scene.unfinished):
        table.rely_on(scene.entities[id], table.get(Numbers, id))


def follow_the_round(table: Transaction) -> None:
    """This change may outlast the last Round if that is undone whole, but not if it is reopened half-way."""
    table.rely_on(RoundInPlay(ONLY, "", 0, Drawn.NPCS))


def put_act(table: Transaction, act: LiveAct) -> None:
    """One that is there already keeps its audience, since the Master may have shown it."""
    entity = table.get(LiveEntity, act.by)
    table.rely_on(entity, SCENE)
    table.put(act.status, None if table.find(ActStatus, act.id) else entity.know_drafts)
    table.put(act.detail, entity.know_numbers)
    if act.detail.held:
        follow_the_round(table)


def put_order(table: Transaction, order: ActOrder) -> None:
    entity = table.get(LiveEntity, table.get(ActStatus, order.act).by)
    table.put(order, GM_ONLY if order.order == "interrupt" else entity.know_numbers)


def drop_acts(table: Transaction, acts: Sequence[ActStatus]) -> None:
    for act in acts:
        table.drop(act, table.find(ActTerms, act.id), table.find(ActTiming, act.id))
    table.drop(*(order for order in table.all(ActOrder) if not table.find(ActStatus, order.act)))


def keep_facts(table: Transaction, scene: LiveScene, facts: Iterable[SceneFact]) -> None:
    """Note what has come of each Act so far. None of this changes the scene that the Round is played from."""
    may_time = PUBLIC if all(each.hide is Hide.NOTHING for each in scene.entities.values()) else GM_ONLY
    for fact in facts:
        match fact:
            case Announced(taken):
                act = scene.acts[taken.act.id]
                table.put(act.status, PUBLIC)
                table.put(replace(act.detail, held=Held(taken.beat, taken.velocity, taken.power)))
                table.put(ActTiming(act.id, taken.tale), may_time)
            case ActRefused():
                act = scene.acts[fact.act.id]
                velocity = scene.entity(scene.entities[act.by]).velocity_using(fact.act.using) or 1
                table.put(replace(act.status, result=Result.REFUSED, result_round=fact.round))
                table.put(replace(act.detail, held=Held(velocity=velocity)))
            case Resolved():
                table.put(replace(table.get(ActStatus, fact.act), result=fact.result, result_round=fact.round))
                table.put(replace(table.get(ActTiming, fact.act), result_time=fact.time), may_time)
            case Stopped():
                table.put(replace(table.get(ActStatus, fact.act), stop=fact.why, stop_round=fact.round))
                table.put(replace(table.get(ActTiming, fact.act), stop_time=fact.time), may_time)


def keep_scene(table: Transaction, scene: Scene, facts: Iterable[SceneFact] = ()) -> None:
    """Make this the scene that the next Round is played from. `facts` are those that led to it."""
    going_on = {each.act.id for each in scene.acts}
    cooling = {each.act: each.last_round for each in scene.cooling}
    powers = {fact.act: fact.power for fact in facts if isinstance(fact, PowerChanged)}
    for act in table.all(ActStatus):
        if act.round < scene.round and not act.over:
            detail = table.get(ActTerms, act.id)
            held = replace(detail.held, power=powers[act.id]) if detail.held and act.id in powers else detail.held
            table.put(replace(act, over=act.id not in going_on))
            table.put(replace(detail, held=held, cools_until=cooling.get(act.id, 0)))
    inactive = defaultdict(list)
    for forfeit in scene.forfeits:
        inactive[forfeit.by].append(forfeit.round)
    for numbers in table.all(Numbers):
        table.put(replace(numbers, inactive=tuple(inactive[table.get(LiveEntity, numbers.id).name])))
    table.drop(*(order for order in table.all(ActOrder) if order.round < scene.round))
    table.put(replace(table.get(Clock), round=scene.round, seconds=scene.seconds, leads=scene.leads, under_way=False))
    _clear_away(table, scene.round)


def _clear_away(table: Transaction, round: int) -> None:
    acts = table.all(ActStatus)
    wanted = {each.outline.against or each.outline.helps for each in acts if not each.over}
    wanted.update(order.act for order in table.all(ActOrder))
    wanted.update(each.id for each in table.all(ActTerms) if each.cools_until >= round)
    old = (each for each in acts if each.over and (each.stop_round or each.result_round or 0) < round - ROUNDS_KEPT)
    drop_acts(table, [each for each in old if each.id not in wanted])
