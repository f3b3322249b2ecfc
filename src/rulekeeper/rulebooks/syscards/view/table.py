"""A scene, and the cards, as one seat sees them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulekeeper.authoring.state import Seat, VisibleState

from ..rules.act import Commitment
from ..rules.agenda import Agenda
from ..rules.amounts import in_seconds, written
from ..rules.card import Card
from ..rules.confrontation import confrontations, rounds_to_win
from ..rules.entity import Ability
from ..rules.resolving import Resolver
from ..state.cards import TableCard, may_change, piles_seen
from ..state.pieces import Drawn, Hide, LiveEntity, Mode, Numbers
from ..state.scene import LiveScene, foreground, scene_of
from .acts import ActView, ActViews


@dataclass(frozen=True)
class NumbersView:
    power: str
    velocity: int
    focus: int
    efficiency: int
    abilities: Sequence[Ability]
    inactive: Sequence[int]
    """The Rounds that it has forfeited."""


@dataclass(frozen=True, kw_only=True)
class EntityView:
    id: str
    name: str
    seat: str
    player: str
    """The seat's name; empty for an NPC."""
    hide: Hide
    card: str
    numbers: NumbersView | None
    """None if they are hidden from this seat."""
    undecided: bool
    """Whether its player has yet to say anything for this Round."""
    passed: bool
    out: bool
    foreground: bool
    """False in a crowd, where it has no moves of its own and its Acts no `place`, until it is picked out."""
    acts: Sequence[ActView]


@dataclass(frozen=True)
class ConfrontingSide:
    act: str
    entity: str
    name: str
    power: str | None
    """With its helpers'; None if any of that is hidden."""
    rounds_led: int


@dataclass(frozen=True)
class ConfrontationView:
    sides: tuple[ConfrontingSide, ConfrontingSide]
    rounds_to_win: int


@dataclass(frozen=True, kw_only=True)
class SceneView:
    title: str
    mode: Mode
    round: int
    under_way: bool
    seconds: str
    clock: str
    """The same in words: `2 min 3.5 s`."""
    round_seconds: str
    drawn: Drawn
    first_round: int
    """The timeline runs from the start of this Round to the end of `round`."""
    beats: int
    """To a Round: those of the fastest Entity whose numbers this seat knows."""
    entities: Sequence[EntityView]
    confrontations: Sequence[ConfrontationView]


@dataclass(frozen=True)
class CardView:
    id: str
    card: Card
    player: str
    """The id of the seat that plays it; empty for the Master's."""
    shown: bool
    editable: bool
    owned: Sequence["CardView"] = ()


@dataclass(frozen=True, kw_only=True)
class SceneAndCards(SceneView):
    cards: Sequence[CardView]
    """One whose owner is a secret is listed by itself."""


def whole_view(seen: VisibleState) -> SceneAndCards:
    def view(card: TableCard, owned: Sequence[TableCard] = ()) -> CardView:
        return CardView(card.id, card.card, card.player, card.shown, may_change(seen, card), [*map(view, owned)])

    cards = [view(pile.top, pile.owned) for pile in seen.once(piles_seen).values()]
    return SceneAndCards(**vars(scene_view(seen)), cards=cards)


def scene_view(seen: VisibleState) -> SceneView:
    scene, near = scene_of(seen), seen.once(foreground)
    clock, views, acts = scene.clock, ActViews(scene, near, for_master=seen.is_gm), defaultdict(list)
    for act in scene.acts.values():
        acts[act.by].append(views.of(act))
    return SceneView(
        title=clock.title,
        mode=clock.mode,
        round=clock.round,
        under_way=clock.under_way,
        seconds=written(clock.seconds),
        clock=in_seconds(clock.seconds),
        round_seconds=written(clock.round_seconds),
        drawn=clock.drawn,
        first_round=views.first_round,
        beats=scene.before.cast.top_velocity,
        entities=[_entity(scene, entity, acts[id], near=id in near) for id, entity in scene.entities.items()],
        confrontations=list(_confrontations(scene)),
    )


def _entity(scene: LiveScene, entity: LiveEntity, acts: Sequence[ActView], *, near: bool) -> EntityView:
    own = scene.pieces.find(Numbers, entity.id)
    return EntityView(
        id=entity.id,
        name=entity.name,
        seat=entity.seat,
        player=scene.pieces.get(Seat, entity.seat).name if entity.seat else "",
        hide=entity.hide,
        card=entity.card,
        numbers=_numbers(own) if own else None,
        undecided=entity.id in scene.undecided,
        passed=entity.passed == scene.clock.round,
        out=entity.out,
        foreground=near,
        acts=acts,
    )


def _numbers(own: Numbers) -> NumbersView:
    return NumbersView(written(own.power), own.velocity, own.focus, own.efficiency, own.abilities, own.inactive)


def _confrontations(scene: LiveScene) -> Iterator[ConfrontationView]:
    """With the Powers that are ordered for this Round, as far as this seat knows of them."""
    if not (pairs := list(confrontations(scene.opening.scene))):
        return
    resolver = Resolver(Agenda(scene.opening, ()))
    led = {(each.leader, each.over): each.rounds for each in scene.clock.leads}
    hidden = {act.outline.helps or act.id for act in scene.going_on if not act.known}

    def side(own: Commitment, other: Commitment) -> ConfrontingSide:
        id = own.act.id
        power = None if id in hidden else written(resolver.power(own))
        return ConfrontingSide(id, own.act.by, scene.acts[id].outline.name, power, led.get((id, other.act.id), 0))

    for one, other in pairs:
        if scene.acts[one.act.id].stands and scene.acts[other.act.id].stands:
            yield ConfrontationView((side(one, other), side(other, one)), rounds_to_win(one.act, other.act))
