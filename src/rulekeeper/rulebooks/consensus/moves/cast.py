"""Actors and who plays them. A side is an actor with a join code of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.features import groups
from rulekeeper.authoring.hooks import SeatChanged, Undone, on
from rulekeeper.authoring.moves import PROSE, Ask, By, Fields, Form, Move, MoveOn, Offer, Refused
from rulekeeper.authoring.state import Group, Party, Role, Seat, Transaction, VisibleState, players, seated
from rulekeeper.authoring.words import fold, listed, quoted

from ..files.scenario import ACTOR_LIMIT
from ..state.pieces import Actor
from ..state.turn_order import TurnOrder, order_of
from .flow import keep_in_step, move_on

MENU = "Actors and sides"


def parties(seen: VisibleState) -> list[Party]:
    return [*(actor.as_party() for actor in order_of(seen).actors), *(seat.party for seat in seated(seen, Role.GM))]


@on(SeatChanged, groups.SideTaken, Undone)
def _keep_the_cast(table: Transaction, _: object) -> None:
    recast(table)


def recast(table: Transaction) -> None:
    """Where there are no sides to take, a player with no actor is one. That actor shares their name and fate."""
    order, sides = TurnOrder(table), groups.sides(table)
    on_a_side = {seat for side in sides for seat in side.seats}
    for actor in table.all(Actor):
        if actor.seat in order.players and actor.seat not in on_a_side:
            table.put(replace(table.get(Group, actor.id), name=order.players[actor.seat].name))
        elif actor.seat:
            retire(table, actor.id)
    playing = {seat for actor in TurnOrder(table).actors for seat in actor.seats}
    for seat in () if sides else order.players.values():
        if seat.id not in playing:
            table.put(Actor(enrol(table, seat.name, seats=[seat.id]), seat=seat.id))
    keep_in_step(table)


def enrol(table: Transaction, name: str, about: str = "", seats: Sequence[str] = (), *, side: bool = False) -> str:
    group = table.put(Group(table.new_id("actor"), name, tuple(seats), joinable=side))
    return table.put(Actor(group.id, about)).id


def retire(table: Transaction, actor: str) -> None:
    table.drop(table.get(Actor, actor))
    table.put(replace(table.get(Group, actor), joinable=False))


def _named_actors(seen: VisibleState) -> list[Group]:
    return [seen.get(Group, actor.id) for actor in seen.all(Actor) if not actor.seat]


def _has_room(seen: VisibleState) -> bool:
    return len(_named_actors(seen)) < ACTOR_LIMIT


class Naming(Fields):
    name: Annotated[str, Ask("Name")]
    about: Annotated[str, Ask("What everyone knows of them", PROSE)] = ""

    def check(self, table: Transaction, own: str = "") -> None:
        if any(fold(actor.name) == fold(self.name) and actor.id != own for actor in TurnOrder(table).actors):
            raise Refused(f"there is an actor called {quoted(self.name)} already")

    def enter(self, table: Transaction, seats: Sequence[str], *, side: bool) -> None:
        self.check(table)
        enrol(table, self.name, self.about, seats, side=side)
        table.say(
            "actor", f"{self.name} enters the game" + f", played by {table.seat.name}" * bool(seats), lines=[self.about]
        )
        move_on(table)


class AddActor(Move, name="add-actor", label="Add an actor", when=_has_room):
    """Each actor argues once a round."""

    naming: Naming

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        """Where there are sides, the cast is the GM's to change."""
        if seen.is_gm or not groups.sides(seen):
            yield Offer(
                "Add an actor for you to play" if seen.is_gm and order_of(seen).has_gm else "Play another actor"
            )

    def apply(self, table: Transaction) -> None:
        self.naming.enter(table, [table.seat.id] if table.seat in players(table) else [], side=False)


class AddSide(Move, name="add-side", label="Add a side", by=By.GM, when=_has_room):
    """A team: it gets its own join code, brief, channel and draft, and one argument a round."""

    naming: Naming

    def apply(self, table: Transaction) -> None:
        self.naming.enter(table, [], side=True)


class EditActor(MoveOn[Actor], name="edit-actor", label="Name or describe an actor", edits=True):
    naming: Naming

    @classmethod
    def offers(cls, seen: VisibleState, actor: Actor) -> Iterator[Offer]:
        group = seen.get(Group, actor.id)
        if (own := seen.is_(group.reader) and not group.joinable) or seen.is_gm:
            yield Offer("Name your character" if own and actor.seat else f"Describe {group.name}")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, actor: Actor) -> None:
        form.start_from(actor, seen.get(Group, actor.id))

    def apply(self, table: Transaction, actor: Actor) -> None:
        group, name = table.get(Group, actor.id), self.naming.name
        if renamed := name != group.name:
            self.naming.check(table, actor.id)
        table.put(replace(group, name=name))
        table.put(Actor(actor.id, self.naming.about, "" if renamed else actor.seat))
        table.say("actor", f"{group.name} is now {name}" if renamed else f"About {name}", lines=[self.naming.about])


class PickSide(groups.TakeSide):
    @classmethod
    def is_unplaced(cls, seen: VisibleState) -> bool:
        own = [actor for actor in seen.all(Actor) if order_of(seen).speaks_for(seen, actor.id)]
        return not own or (not order_of(seen).round.number and all(actor.seat for actor in own))

    @classmethod
    def about(cls, seen: VisibleState, side: Group) -> str:
        return seen.get(Actor, side.id).about


class Cast(Move, name="cast", label="Say who plays whom", by=By.GM, when=_named_actors):
    """They will read all that these have been told, and no longer what the others have."""

    seat: Annotated[Seat, Ask("Who", among=players)]
    actors: Annotated[tuple[Group, ...], Ask("Plays", among=_named_actors)] = ()

    def apply(self, table: Transaction) -> None:
        for group in _named_actors(table.seen):
            if (group in self.actors) != (self.seat.id in group.seats):
                others = tuple(each for each in group.seats if each != self.seat.id)
                table.put(replace(group, seats=(*others, self.seat.id) if group in self.actors else others))
        names = listed(group.name for group in self.actors)
        table.say("actor", f"{self.seat.name} {f'now plays {names}' if names else 'is on no side'}")
        recast(table)


class RetireActor(Move, name="retire-actor", label="Retire an actor", by=By.GM):
    actor: Annotated[Group, Ask("Who", among=_named_actors)]

    def apply(self, table: Transaction) -> None:
        retire(table, self.actor.id)
        table.say("actor", f"{self.actor.name} leaves the game")
        recast(table)
