"""The Master's moves on Entities."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeeper.engine.words import fold, listed, quoted
from rulekeeper.rulebooks.syscards.play.board import Board
from rulekeeper.rulebooks.syscards.play.foreground import foreground
from rulekeeper.rulebooks.syscards.play.forms import entity_fields, read_entity, seat_field
from rulekeeper.rulebooks.syscards.play.keeping import drop_acts, keep_facts, keep_scene, put_order, stamp
from rulekeeper.rulebooks.syscards.play.pieces import (
    ActSeen,
    ActTerms,
    Clock,
    Figure,
    Hide,
    LastActs,
    Numbers,
    Order,
    SavedAct,
    Skill,
)
from rulekeeper.rulebooks.syscards.play.telling import Teller
from rulekeeper.rulebooks.syscards.rules.amounts import written
from rulekeeper.rulebooks.syscards.rules.card import free_name
from rulekeeper.rulebooks.syscards.rules.entity import ENTITY_LIMIT, Entity
from rulekeeper.rulebooks.syscards.rules.retiring import retire
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.pieces import Pieces
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Role, Seat
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MENU = "Entities"
_MOST_COPIES = 50
_HIDES = {
    Hide.ALL: Choice(Hide.ALL.value, "Its numbers and drafts", "Only you and its player will see them."),
    Hide.NUMBERS: Choice(Hide.NUMBERS.value, "Its numbers", "Everyone will see its drafts, and can answer them."),
    Hide.NOTHING: Choice(Hide.NOTHING.value, "Nothing", "Everyone will see all of it."),
}


def between_rounds(pieces: Pieces) -> bool:
    """The cast cannot change while a Round is under way."""
    return not pieces.get(Clock).under_way


def bring_in(turn: Transaction, entity: Entity, seat: str = "", *, hide: Hide | None = None, card: str = "") -> Figure:
    """Add an Entity to the scene, for a seat or as an NPC. A name that is taken gets a number."""
    figure = place(turn, entity, seat, hide=hide, card=card)
    _introduce(turn, [figure], entity)
    return figure


def place(turn: Transaction, entity: Entity, seat: str = "", *, hide: Hide | None = None, card: str = "") -> Figure:
    """As `bring_in`, and say nothing."""
    figures = turn.all(Figure)
    if sum(not figure.retired for figure in figures) >= ENTITY_LIMIT:
        raise Refused(f"the scene is full: the limit is {ENTITY_LIMIT} Entities")
    name = free_name(entity.name, {fold(figure.name) for figure in figures})
    figure = turn.put(Figure(turn.new_id("entity"), name, seat, hide or _usual_hiding(seat), card), PUBLIC)
    turn.put(_numbers(figure.id, entity), figure.know_numbers)
    stamp(turn)
    return figure


def described(entity: Entity) -> str:
    numbers = f"Power {written(entity.power)}, Velocity {entity.velocity:,}, Focus {entity.focus:,}"
    abilities = "".join(f"; {each.name} at Velocity {each.velocity:,}" for each in entity.abilities)
    return f"{numbers}, Efficiency {entity.efficiency:,}{abilities}"


def _usual_hiding(seat: str) -> Hide:
    return Hide.NOTHING if seat else Hide.ALL


def _numbers(id: str, entity: Entity) -> Numbers:
    skills = tuple(Skill(each.name, each.velocity) for each in entity.abilities)
    return Numbers(id, entity.power, entity.velocity, entity.focus, entity.efficiency, skills)


def _introduce(turn: Transaction, alike: Sequence[Figure], entity: Entity) -> None:
    first, names = alike[0], listed(figure.name for figure in alike)
    player = f", played by {turn.get(Seat, first.seat).name}" if first.seat else ""
    lines = [described(entity)] if first.hide is Hide.NOTHING else []
    text = f"{names} {'enter' if alike[1:] else 'enters'} the scene{player}"
    turn.say("entity", text, lines=lines, data={"entities": [figure.id for figure in alike]})
    if not lines:
        turn.say("entity", f"{names}: {described(entity)}", first.know_numbers)


def hide_field(**options: Any) -> Field:
    return Field("hide", "choice", "Hide from the players", choices=list(_HIDES.values()), **options)


def _changeable(sight: VisibleState) -> Iterable[Figure]:
    return sight.once(foreground).values() if between_rounds(sight) else ()


def _which(board: Board) -> Field:
    return Field("entities", "several", "Which", choices=named_choices(board.figures.values()))


@moves.for_gm("add-entity")
def _offer_add(sight: VisibleState) -> Iterator[Offer]:
    if between_rounds(sight):
        help = "Left blank, an NPC's numbers and drafts are hidden, and a player's are not."
        fields = [*entity_fields(Entity("")), seat_field(sight), hide_field(required=False, folded=True, help=help)]
        yield Offer("Add an Entity", _add, fields, menu=MENU)


def _add(turn: Transaction, seat: str, hide: str, **values: Any) -> None:
    bring_in(turn, read_entity(**values), seat, hide=Hide(hide) if hide else None)


@moves.for_gm("change-entity")
def _offer_change(sight: VisibleState) -> Iterator[Offer]:
    for figure in _changeable(sight):
        fields = [*entity_fields(sight.once(Board).entity(figure)), hide_field(default=figure.hide.value)]
        yield Offer(f"Change {figure.name}", partial(_change, figure), fields, subject=figure.id, menu=MENU)


def _change(old: Figure, turn: Transaction, hide: str, **values: Any) -> None:
    entity = read_entity(**values)
    if any(fold(other.name) == fold(entity.name) and other.id != old.id for other in turn.all(Figure)):
        raise Refused(f"there is an Entity called {quoted(entity.name)} already")
    figure = replace(old, name=entity.name, hide=Hide(hide))
    _recast(turn, figure)
    if figure.name != old.name:
        turn.say("entity", f"{old.name} is now called {figure.name}")
    renumber(turn, figure, entity)


def renumber(turn: Transaction, figure: Figure, entity: Entity) -> None:
    """Give one that is in the scene this Entity's numbers."""
    before = turn.get(Numbers, figure.id)
    if turn.put(replace(_numbers(figure.id, entity), inactive=before.inactive)) != before:
        stamp(turn)
        turn.say("entity", f"{figure.name} now has {described(entity)}", figure.know_numbers)


def _recast(turn: Transaction, figure: Figure) -> None:
    """Put an Entity down afresh, and hand all its pieces to those who may now know them."""
    old, clock = turn.get(Figure, figure.id), turn.get(Clock)
    turn.put(figure)
    stamp(turn)
    turn.put(turn.get(Numbers, figure.id), figure.know_numbers)
    acts = {seen.id: seen for seen in turn.all(ActSeen) if seen.by == figure.id}
    for seen in acts.values():
        turn.put(turn.get(ActTerms, seen.id), figure.know_numbers)
        # A draft that the Master has shown stays shown, and what has been announced cannot be hidden again.
        drafted = seen.round >= clock.round + clock.under_way
        if turn.audience_of(seen) == old.know_drafts and (drafted or old.know_drafts != PUBLIC):
            turn.put(seen, figure.know_drafts)
    for order in turn.all(Order):
        if order.act in acts:
            put_order(turn, order)
    for kept in _repertoire(turn, figure):
        turn.put(kept, figure.keepers)


def _repertoire(turn: Transaction, figure: Figure) -> list[LastActs | SavedAct]:
    last = turn.find(LastActs, figure.id)
    return [*([last] if last else []), *(saved for saved in turn.all(SavedAct) if saved.by == figure.id)]


@moves.for_gm("give-entity")
def _offer_give(sight: VisibleState) -> Iterator[Offer]:
    if (board := sight.once(Board)).figures and between_rounds(sight):
        help = "A player's numbers and drafts are open to everyone, and an NPC's are hidden, unless you say otherwise."
        fields = [_which(board), seat_field(sight), hide_field(required=False, folded=True)]
        yield Offer("Give Entities to a seat", _give, fields, menu=MENU, help=help)


def _give(turn: Transaction, entities: Sequence[str], seat: str, hide: str) -> None:
    figures = [turn.get(Figure, id) for id in entities]
    for figure in figures:
        _recast(turn, replace(figure, seat=seat, hide=Hide(hide) if hide else _usual_hiding(seat)))
    player = turn.get(Seat, seat).name if seat else "The Master"
    turn.say("entity", f"{player} now plays {listed(figure.name for figure in figures)}")


def unseat(turn: Transaction, seat: Seat) -> None:
    """The Master takes over from whoever no longer plays."""
    for figure in turn.all(Figure) if seat.role in (Role.OBSERVER, Role.REMOVED) else ():
        if figure.seat == seat.id:
            _recast(turn, replace(figure, seat=""))
            turn.say("entity", f"The Master now plays {figure.name}")


@moves.for_gm("copy-entity")
def _offer_copy(sight: VisibleState) -> Iterator[Offer]:
    for figure in _changeable(sight):
        fields = [Field("copies", "number", "How many more", default=1, least=1, most=_MOST_COPIES)]
        help = "Each has its numbers, its saved Acts and its last Act."
        yield Offer(f"Copy {figure.name}", partial(_copy, figure), fields, subject=figure.id, menu=MENU, help=help)


def _copy(figure: Figure, turn: Transaction, copies: int) -> None:
    entity, repertoire = Board(turn).entity(figure), _repertoire(turn, figure)
    made = [place(turn, entity, figure.seat, hide=figure.hide, card=figure.card) for _ in range(copies)]
    for copy in made:
        for kept in repertoire:
            own = replace(kept, id=turn.new_id(), by=copy.id) if isinstance(kept, SavedAct) else None
            turn.put(own or replace(kept, id=copy.id), copy.keepers)
    _introduce(turn, made, entity)


@moves.for_gm("retire-entity")
def _offer_retire(sight: VisibleState) -> Iterator[Offer]:
    help = "Its standing Acts end, and those still to come are cancelled."
    for figure in _changeable(sight):
        do = partial(_retire, figure)
        yield Offer(f"Retire {figure.name}", do, subject=figure.id, menu=MENU, help=help, undoable=True)


def _retire(figure: Figure, turn: Transaction) -> None:
    board = Board(turn)
    scene, facts = retire(board.scene, figure.name)
    lines = Teller(board).public(facts)
    keep_facts(turn, board, facts)
    drop_acts(turn, [seen.id for seen in turn.all(ActSeen) if seen.by == figure.id and seen.round >= scene.round])
    gone = {each.act.id for each in board.scene.acts} - {each.act.id for each in scene.acts}
    for order in turn.all(Order):
        if order.act in gone:
            turn.drop(order)
    dismiss(turn, figure)
    keep_scene(turn, scene)
    turn.say("entity", f"{figure.name} leaves the scene", lines=lines)


def dismiss(turn: Transaction, figure: Figure) -> None:
    """`keep_scene` takes it away altogether, once no Act names it."""
    turn.put(replace(figure, retired=True))
    for kept in _repertoire(turn, figure):
        turn.drop(kept)
