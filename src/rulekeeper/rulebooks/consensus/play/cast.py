"""Actors and who plays them. A side is an actor with a join code of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.engine.words import fold, listed, quoted
from rulekeeper.rulebooks.consensus.files.scenario import ACTOR_LIMIT
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import move_on
from rulekeeper.rulebooks.consensus.play.pieces import Actor
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.fields import Choice, Field, named_choices, prose
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Group, Party, Role, Seat, seated
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()
MENU = "Actors and sides"


def parties(sight: VisibleState) -> list[Party]:
    floor = sight.once(Floor)
    return [*(floor.party(actor.id) for actor in floor.actors), *(seat.party for seat in seated(sight, Role.GM))]


def seat_changed(turn: Transaction, _: Seat) -> None:
    recast(turn)


def recast(turn: Transaction) -> None:
    """Where there are no sides to take, a player with no actor is one. That actor shares their name and fate."""
    floor = Floor(turn)
    on_a_side = {seat for actor in floor.actors if actor.joinable for seat in actor.seats}
    for actor in turn.all(Actor):
        if actor.seat in floor.players and actor.seat not in on_a_side:
            turn.put(replace(turn.get(Group, actor.id), name=floor.players[actor.seat].name))
        elif actor.seat:
            retire(turn, actor.id)
    if not any(actor.joinable for actor in floor.actors):
        playing = {seat for actor in Floor(turn).actors for seat in actor.seats}
        for seat in floor.players.values():
            if seat.id not in playing:
                turn.put(Actor(enrol(turn, seat.name, seats=[seat.id]), seat=seat.id))
    move_on(turn)


def enrol(turn: Transaction, name: str, about: str = "", seats: Sequence[str] = (), *, side: bool = False) -> str:
    group = turn.put(Group(turn.new_id("actor"), name, tuple(seats), joinable=side), PUBLIC)
    return turn.put(Actor(group.id, about), PUBLIC).id


def retire(turn: Transaction, actor: str) -> None:
    turn.drop(turn.get(Actor, actor))
    turn.put(replace(turn.get(Group, actor), joinable=False))


def _free_name(turn: Transaction, name: str, own: str = "") -> str:
    if any(fold(actor.name) == fold(name) and actor.id != own for actor in Floor(turn).actors):
        raise Refused(f"there is an actor called {quoted(name)} already")
    return name


def _has_room(sight: VisibleState) -> bool:
    return sum(not actor.seat for actor in sight.all(Actor)) < ACTOR_LIMIT


def _naming(name: str | None = None, about: str = "") -> list[Field]:
    return [
        Field("name", "text", "Name", default=name),
        prose("about", "What everyone knows of them", default=about, required=False),
    ]


@moves.add("add-actor")
def _offer_add(sight: VisibleState) -> Iterator[Offer]:
    """Where there are sides, the cast is the GM's to change."""
    floor = sight.once(Floor)
    if _has_room(sight) and (sight.is_gm or (sight.plays and not any(actor.joinable for actor in floor.actors))):
        own = [sight.seat.id] if sight.seat.id in floor.players else []
        label = "Play another actor" if own else "Add an actor for you to play"
        yield Offer(label, partial(_add, own, False), _naming(), menu=MENU, help="Each actor argues once a round.")


@moves.for_gm("add-side")
def _offer_add_side(sight: VisibleState) -> Iterator[Offer]:
    if _has_room(sight):
        help = "A team: it gets its own join code, brief, channel and draft, and one argument a round."
        yield Offer("Add a side", partial(_add, [], True), _naming(), menu=MENU, help=help)


def _add(seats: Sequence[str], side: bool, turn: Transaction, name: str, about: str) -> None:
    enrol(turn, _free_name(turn, name), about, seats, side=side)
    turn.say("actor", f"{name} enters the game" + (f", played by {turn.seat.name}" if seats else ""), lines=[about])
    move_on(turn)


@moves.add("edit-actor")
def _offer_edit(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for group in floor.actors:
        if sight.is_gm or (not group.joinable and floor.speaks_for(sight, group.id)):
            actor = sight.get(Actor, group.id)
            label = "Name your character" if actor.seat == sight.seat.id else f"Describe {group.name}"
            yield Offer(label, partial(_edit, group), _naming(group.name, actor.about), subject=group.id, menu=MENU)


def _edit(group: Group, turn: Transaction, name: str, about: str) -> None:
    renamed = name != group.name
    turn.put(replace(group, name=_free_name(turn, name, group.id) if renamed else name))
    turn.put(Actor(group.id, about, "" if renamed else turn.get(Actor, group.id).seat))
    turn.say("actor", f"{group.name} is now {name}" if renamed else f"About {name}", lines=[about])


@moves.add("take-side")
def _offer_take(sight: VisibleState) -> Iterator[Offer]:
    """Once only, since a side's players read its secrets. A solo player has none to keep from themselves."""
    floor = sight.once(Floor)
    own = [actor for actor in floor.actors if sight.seat.id in actor.seats]
    free = [actor for actor in floor.actors if actor.joinable and actor not in own]
    if free and sight.seat.id in floor.players and (floor.solo or not any(actor.joinable for actor in own)):
        sides = [Choice(side.id, side.name, listed(seat.name for seat in floor.players_of(side.id))) for side in free]
        field = Field("side", "choice", "Which side are you on?", choices=sides)
        unplaced = not own or (not floor.round.number and all(sight.get(Actor, actor.id).seat for actor in own))
        yield Offer("Take a side", _take, [field], wanted=unplaced, menu=MENU)


def _take(turn: Transaction, side: str) -> None:
    group = turn.get(Group, side)
    turn.put(replace(group, seats=(*group.seats, turn.seat.id)))
    turn.say("actor", f"{turn.seat.name} joins {group.name}")
    recast(turn)


@moves.for_gm("cast")
def _offer_cast(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    if floor.players and (actors := [actor for actor in floor.actors if not sight.get(Actor, actor.id).seat]):
        fields = [
            Field("seat", "choice", "Who", choices=named_choices(floor.players.values())),
            Field("actors", "several", "Plays", choices=named_choices(actors), required=False),
        ]
        help = "They will read all that these have been told, and no longer what the others have."
        yield Offer("Say who plays whom", partial(_cast, actors), fields, menu=MENU, help=help)


def _cast(every: Sequence[Group], turn: Transaction, seat: str, actors: Sequence[str]) -> None:
    for group in every:
        others = tuple(each for each in group.seats if each != seat)
        if (group.id in actors) != (seat in group.seats):
            turn.put(replace(group, seats=(*others, seat) if group.id in actors else others))
    names = listed(group.name for group in every if group.id in actors)
    turn.say("actor", f"{turn.get(Seat, seat).name} {f'now plays {names}' if names else 'is on no side'}")
    recast(turn)


@moves.for_gm("retire-actor")
def _offer_retire(sight: VisibleState) -> Iterator[Offer]:
    if actors := [actor for actor in sight.once(Floor).actors if not sight.get(Actor, actor.id).seat]:
        yield Offer(
            "Retire an actor", _retire, [Field("actor", "choice", "Who", choices=named_choices(actors))], menu=MENU
        )


def _retire(turn: Transaction, actor: str) -> None:
    retire(turn, actor)
    turn.say("actor", f"{turn.get(Group, actor).name} leaves the game")
    recast(turn)
