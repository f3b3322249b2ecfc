"""The Master's moves on Entities, and keeping what is hidden of each with whoever plays it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import Number
from rulekeeper.authoring.features import counters
from rulekeeper.authoring.hooks import SeatChanged, Undone, on
from rulekeeper.authoring.moves import Ask, By, Form, Move, MoveOn, Offer, Refused, hand_over
from rulekeeper.authoring.state import (
    PUBLIC,
    OpenTest,
    Party,
    Prompt,
    Seat,
    Transaction,
    VisibleState,
    seats_as_parties,
    with_gm,
)
from rulekeeper.authoring.words import fold, listed, quoted

from ..rules.amounts import written
from ..rules.card import free_name
from ..rules.entity import ENTITY_LIMIT, Entity
from ..rules.retiring import retire
from ..state.facts import EntitiesEntered
from ..state.pieces import (
    ActOrder,
    ActStatus,
    ActTerms,
    Hide,
    LastActs,
    LiveEntity,
    Numbers,
    PickedOut,
    SavedAct,
    Stamp,
)
from ..state.scene import MOST_IN_FOREGROUND, LiveScene, at_hand, foreground, is_between_rounds, plays, scene_of
from .bookkeeping import drop_acts, follow_the_round, keep_facts, keep_scene, put_order, stamp
from .fields import EntityFields, Hiding, Player, present
from .log_text import RoundLog

MENU = "Entities"
HEALTH = Number(1, counters.WIDEST)


def parties(seen: VisibleState) -> list[Party]:
    """A Destiny Check or a counter may be an Entity's or a seat's."""
    return [*(entity.as_party() for entity in present(seen)), *seats_as_parties(seen)]


class Entrance:
    """Brings Entities into the scene. A name that is taken gets a number."""

    def __init__(self, table: Transaction) -> None:
        self._table = table
        self._names = {fold(each.name): each for each in table.all(LiveEntity)}
        self._room = ENTITY_LIMIT - sum(not each.retired for each in self._names.values())
        self._in_acts = {id for act in table.all(ActStatus) for id in (act.by, act.outline.at)}

    def place(self, entity: Entity, seat: str = "", hide: Hide | None = None, card: str = "") -> LiveEntity:
        table, self._room = self._table, self._room - 1
        if self._room < 0:
            raise Refused(f"the scene is full: the limit is {ENTITY_LIMIT} Entities")
        if (old := self._names.get(fold(entity.name))) and old.retired and old.id not in self._in_acts:
            table.drop(self._names.pop(fold(entity.name)), table.get(Numbers, old.id))
        name = free_name(entity.name, self._names)
        placed = table.put(LiveEntity(table.new_id("entity"), name, seat, hide or _usual_hiding(seat), card))
        table.put(_numbers(placed.id, entity), placed.know_numbers)
        self._names[fold(name)] = placed
        return placed


def introduce(table: Transaction, alike: Sequence[LiveEntity], entity: Entity) -> None:
    first = alike[0]
    names = f"{first.name} to {alike[-1].name}" if alike[3:] else listed(each.name for each in alike)
    player = f", played by {table.get(Seat, first.seat).name}" if first.seat else ""
    lines = [_described(entity)] if first.hide is Hide.NOTHING else []
    text = f"{names} {'enter' if alike[1:] else 'enters'} the scene{player}"
    table.log(EntitiesEntered(tuple(each.id for each in alike), story=[text, *lines]))
    if not lines:
        table.say("entity", f"{names}: {_described(entity)}", first.know_numbers)


def _described(entity: Entity) -> str:
    numbers = f"Power {written(entity.power)}, Velocity {entity.velocity:,}, Focus {entity.focus:,}"
    abilities = "".join(f"; {each.name} at Velocity {each.velocity:,}" for each in entity.abilities)
    return f"{numbers}, Efficiency {entity.efficiency:,}{abilities}"


def _usual_hiding(seat: str) -> Hide:
    return Hide.NOTHING if seat else Hide.ALL


def _numbers(id: str, entity: Entity) -> Numbers:
    return Numbers(id, entity.power, entity.velocity, entity.focus, entity.efficiency, entity.abilities)


def renumber(table: Transaction, live: LiveEntity, entity: Entity) -> None:
    before = table.get(Numbers, live.id)
    if table.put(replace(_numbers(live.id, entity), inactive=before.inactive, health=before.health)) != before:
        follow_the_round(table)
        table.say("entity", f"{live.name} now has {_described(entity)}", live.know_numbers)


def health_of(pieces: Transaction | VisibleState, entity: str) -> counters.Counter | None:
    numbers = pieces.find(Numbers, entity)
    return pieces.find(counters.Counter, numbers.health) if numbers else None


def give_health(table: Transaction, entity: LiveEntity, name: str, most: int) -> None:
    counter = counters.add_counter(table, name, most, entity.know_numbers, owner=entity.as_party(), least=0, most=most)
    table.put(replace(table.get(Numbers, entity.id), health=counter.id))


def recast(table: Transaction, entities: Sequence[LiveEntity]) -> None:
    """Put Entities down afresh, and hand all that is theirs to those who may now know it."""
    old = {each.id: table.get(LiveEntity, each.id) for each in entities}
    new = {each.id: table.put(each) for each in entities}
    for entity in entities:
        table.put(table.get(Numbers, entity.id), entity.know_numbers)
        # What the Master has shown stays shown, and what has been announced cannot be hidden again.
        health = health_of(table, entity.id)
        if health and (table.audience_of(health) != PUBLIC or old[entity.id].know_numbers == PUBLIC):
            table.put(health, entity.know_numbers)
        for kept in _repertoire(table, entity):
            table.put(kept, entity.keepers)
    for act in (each for each in table.all(ActStatus) if each.by in new):
        detail = table.put(table.get(ActTerms, act.id), new[act.by].know_numbers)
        if table.audience_of(act) != PUBLIC or (old[act.by].know_drafts == PUBLIC and not detail.held):
            table.put(act, new[act.by].keepers if detail.held else new[act.by].know_drafts)
    for order in table.all(ActOrder):
        put_order(table, order)
    for counter in table.all(counters.Counter):
        if (owner := counter.owner) and owner.id in new and owner.reader != (reader := new[owner.id].as_party().reader):
            hand_over(table, owner, reader, only=[counters.Counter])
    _hand_over_tests(table, new)


def _hand_over_tests(table: Transaction, entities: dict[str, LiveEntity]) -> None:
    """This belongs to the test's action, or else to undo a Round would be to undo a player's leaving."""
    action = table.action
    for asked, party in [(each, party) for each in table.all(OpenTest) for party in each.parties]:
        if party.id in entities and party.reader != (reader := entities[party.id].as_party().reader):
            table.begin_action(asked.action or asked.id)
            hand_over(table, party, reader, only=[OpenTest, Prompt])
            table.begin_action(action)


def _repertoire(table: Transaction, entity: LiveEntity) -> list[LastActs | SavedAct]:
    last = table.find(LastActs, entity.id)
    return [*([last] if last else []), *(saved for saved in table.all(SavedAct) if saved.by == entity.id)]


@on(SeatChanged, Undone)
def _take_over(table: Transaction, _: object) -> None:
    """The Master takes over from whoever no longer plays."""
    if left := [each for each in table.all(LiveEntity) if each.seat and not table.get(Seat, each.seat).plays]:
        recast(table, [replace(each, seat="") for each in left])
    if names := [each.name for each in left if not each.retired]:
        table.say("entity", f"The Master now plays {listed(names)}")


@on(Undone)
def _set_right(table: Transaction, _: Undone) -> None:
    """What comes back may have a name that has been taken since, or have been another seat's secret."""
    named: dict[str, LiveEntity] = {}
    for entity in table.all(LiveEntity):
        name = free_name(entity.name, named)
        named[fold(name)] = replace(entity, name=name)
    recast(table, list(named.values()))


class AddEntity(Move, name="add-entity", label="Add an Entity", by=By.GM, when=is_between_rounds):
    numbers: EntityFields
    seat: Player = None
    hide: Hiding = None
    health: Annotated[int | None, Ask("Health", HEALTH, folded=True, help="With none, no hit hurts it.")] = None

    def apply(self, table: Transaction) -> None:
        entity = self.numbers.entity()
        live = Entrance(table).place(entity, self.seat.id if self.seat else "", self.hide)
        introduce(table, [live], entity)
        if self.health:
            give_health(table, live, "Health", self.health)


class MoveOnEntity(MoveOn[LiveEntity], by=By.GM, when=is_between_rounds, subjects=at_hand):
    """Its label has a place for the Entity's name. The cast cannot change while a Round is under way."""

    @classmethod
    def offers(cls, seen: VisibleState, entity: LiveEntity) -> Iterator[Offer]:
        yield Offer(cls.spec.label.format(entity.name))


class ChangeEntity(MoveOnEntity, name="change-entity", label="Change {}", edits=True):
    numbers: EntityFields
    hide: Hiding = None

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, entity: LiveEntity) -> None:
        numbers = scene_of(seen).entity(entity)
        form.start_from(
            numbers, {"abilities": "\n".join(f"{each.name}: {each.velocity}" for each in numbers.abilities)}
        )
        form.set("hide", default=entity.hide, required=True, folded=False, help="")

    def apply(self, table: Transaction, old: LiveEntity) -> None:
        entity = self.numbers.entity()
        if any(fold(other.name) == fold(entity.name) and other.id != old.id for other in table.all(LiveEntity)):
            raise Refused(f"there is an Entity called {quoted(entity.name)} already")
        recast(table, [live := replace(old, name=entity.name, hide=self.hide or old.hide)])
        if live.name != old.name:
            table.say("entity", f"{old.name} is now called {live.name}")
        renumber(table, live, entity)


class GiveEntity(Move, name="give-entity", label="Give Entities to a seat", by=By.GM, when=is_between_rounds):
    entities: Annotated[tuple[LiveEntity, ...], Ask("Which", among=present)]
    seat: Player = None
    hide: Hiding = None

    def apply(self, table: Transaction) -> None:
        hide = self.hide or _usual_hiding(self.seat.id if self.seat else "")
        hand_to(table, [replace(each, hide=hide) for each in self.entities], self.seat)


def hand_to(table: Transaction, entities: Sequence[LiveEntity], seat: Seat | None) -> None:
    table.say("entity", f"{seat.name if seat else 'The Master'} now plays {listed(each.name for each in entities)}")
    recast(table, [replace(each, seat=seat.id if seat else "", drawn=False) for each in entities])


class CopyEntity(MoveOnEntity, name="copy-entity", label="Copy {}"):
    """Each has its numbers, its kept Acts, its last Act, and full health if it has any."""

    copies: Annotated[int, Ask("How many more", Number(1, 50))] = 1

    def apply(self, table: Transaction, first: LiveEntity) -> None:
        entity, entrance = scene_of(table.seen).entity(first), Entrance(table)
        made = [entrance.place(entity, first.seat, first.hide, first.card) for _ in range(self.copies)]
        introduce(table, made, entity)
        repertoire, health = _repertoire(table, first), health_of(table, first.id)
        for copy in made:
            for kept in repertoire:
                own = replace(kept, id=table.new_id(), by=copy.id) if isinstance(kept, SavedAct) else None
                table.put(own or replace(kept, id=copy.id), copy.keepers)
            if health:
                give_health(table, copy, health.name, health.most)


class RetireEntity(MoveOnEntity, name="retire-entity", label="Retire {}"):
    """Its standing Acts end, and those still to come are cancelled."""

    def apply(self, table: Transaction, entity: LiveEntity) -> None:
        table.say("entity", f"{entity.name} leaves the scene", lines=stop_acting(table, entity))
        dismiss(table, entity)


def stop_acting(table: Transaction, entity: LiveEntity) -> list[str]:
    """End all its Acts, and say how."""
    scene = LiveScene(table)
    after, facts = retire(scene.before, entity.name)
    lines = RoundLog(table, scene, facts).public
    table.rely_on(scene.clock, Stamp(entity.id))
    keep_facts(table, scene, facts)
    drop_acts(
        table, drafts := [act for act in table.all(ActStatus) if act.by == entity.id and act.round >= after.round]
    )
    gone = {each.act.id for each in scene.before.acts} - {each.act.id for each in after.acts}
    table.drop(*(order for order in table.all(ActOrder) if order.act in gone))
    keep_scene(table, after)
    if drafts or gone:
        stamp(table, entity.id)
    return lines


def dismiss(table: Transaction, entity: LiveEntity) -> None:
    """It is kept, for the Acts that name it, until its name is wanted or the scene ends."""
    table.put(replace(entity, retired=True))
    table.drop(*_repertoire(table, entity), health_of(table, entity.id))


def _crowd(seen: VisibleState) -> list[LiveEntity]:
    return [each for each in present(seen) if each.id not in seen.once(foreground) and plays(seen, each)]


class PickOut(Move, name="pick-out", label="Pick one out of the crowd"):
    """It gets moves of its own."""

    entity: Annotated[str, Ask("Which", among=_crowd)]

    def apply(self, table: Transaction) -> None:
        picked = table.find(PickedOut, table.seat.id) or PickedOut(table.seat.id, ())
        latest = tuple(dict.fromkeys([self.entity, *picked.entities]))[:MOST_IN_FOREGROUND]
        table.put(replace(picked, entities=latest), with_gm(table.seat.reader))
