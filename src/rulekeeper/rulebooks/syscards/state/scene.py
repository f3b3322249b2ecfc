"""The pieces of a scene, read as the rules' own `Scene` and `Announcements`.

In what a seat may know, whatever is hidden has a stand-in: an Entity of Velocity 1 and no Power, an Act with no terms.
So what is worked out for a player, a refusal or a timeline, cannot depend on a secret.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rulekeeper.authoring.state import PUBLIC, Pieces, VisibleState, house_rules
from rulekeeper.authoring.words import fold, quoted

from ..rules.act import Act, Commitment, PastAct, Result
from ..rules.announcing import RoundOpening, announce
from ..rules.entity import FOCUS, Entity, SceneCast
from ..rules.scene import Announcements, Cooling, Forfeit, NewPower, Scene
from ..rules.switches import Rulings
from .pieces import (
    ActOrder,
    ActPlan,
    ActStatus,
    ActTerms,
    ActTiming,
    Clock,
    Echo,
    Held,
    LiveEntity,
    Mode,
    Numbers,
    Ordering,
    Outline,
    PickedOut,
    PlannedTerms,
    RoundInPlay,
)

MOST_IN_FOREGROUND = 16
ROUNDS_KEPT = 2
"""For how many Rounds an Act that is over stays on the timeline."""


@dataclass(frozen=True)
class LiveAct:
    """An Act's pieces, together."""

    status: ActStatus
    detail: ActTerms
    known: bool = True
    """False if `detail` is a stand-in."""

    @classmethod
    def drafted(cls, id: str, by: str, round: int, plan: ActPlan) -> "LiveAct":
        return cls(ActStatus(id, by, round, plan.outline), ActTerms(id, plan.terms))

    def following(self, outline: Outline, terms: PlannedTerms) -> "LiveAct":
        return LiveAct(replace(self.status, outline=outline), replace(self.detail, terms=terms))

    @property
    def id(self) -> str:
        return self.status.id

    @property
    def by(self) -> str:
        return self.status.by

    @property
    def outline(self) -> Outline:
        return self.status.outline

    @property
    def terms(self) -> PlannedTerms:
        return self.detail.terms

    @property
    def held(self) -> Held:
        return self.detail.held or Held()

    @property
    def helper(self) -> bool:
        return bool(self.outline.helps or (self.outline.echo and self.outline.echo.helps))

    @property
    def happened(self) -> bool:
        return self.status.result is Result.DONE and not self.outline.continuous

    @property
    def stands(self) -> bool:
        return self.status.result is Result.DONE and self.outline.continuous and not self.status.stop


class LiveScene:
    """`trying` holds drafts and orders to read as if they had been put down."""

    def __init__(self, pieces: Pieces, trying: Sequence[LiveAct | ActOrder] = ()) -> None:
        self.pieces = pieces
        self.clock = pieces.get(Clock)
        self._trying = trying

    @cached_property
    def everyone(self) -> Mapping[str, LiveEntity]:
        """With those who have retired."""
        return {entity.id: entity for entity in self.pieces.all(LiveEntity)}

    @cached_property
    def entities(self) -> Mapping[str, LiveEntity]:
        return {id: entity for id, entity in self.everyone.items() if not entity.retired}

    @cached_property
    def acts(self) -> Mapping[str, LiveAct]:
        """In the order announced. Drafts for later Rounds wait unseen: a scene file or an undo can leave some."""
        kept = [self._joined(each) for each in self.pieces.all(ActStatus) if each.round <= self.clock.round]
        return {act.id: act for act in (*kept, *self._trying) if isinstance(act, LiveAct)}

    @cached_property
    def drafts(self) -> Sequence[LiveAct]:
        """This Round's Acts, which are announced once it is under way."""
        return [act for act in self.acts.values() if act.status.round == self.clock.round]

    @cached_property
    def going_on(self) -> Sequence[LiveAct]:
        """Earlier Rounds' Acts that were standing or being prepared as this one opened."""
        return [act for act in self.acts.values() if act.status.round < self.clock.round and not act.status.over]

    @cached_property
    def unfinished(self) -> Sequence[LiveAct]:
        return [*self.going_on, *self.drafts]

    @cached_property
    def orders(self) -> Sequence[ActOrder]:
        given = {each.id: each for each in (*self.pieces.all(ActOrder), *self._trying) if isinstance(each, ActOrder)}
        return [each for each in given.values() if each.round == self.clock.round and each.act in self.acts]

    @cached_property
    def idle(self) -> Mapping[str, LiveEntity]:
        """Those that are free to act in this Round, and have said nothing."""
        busy, round = {act.by for act in self.unfinished}, self.clock.round
        resting = {each.by for each in self.before.cooling}
        resting.update(each.by for each in self.before.forfeits if each.round == round)
        free = (each for each in self.entities.values() if not (each.id in busy or each.name in resting or each.out))
        return {each.id: each for each in free if each.passed != round and is_drafting(self.pieces)}

    @cached_property
    def undecided(self) -> Mapping[str, LiveEntity]:
        return {id: entity for id, entity in self.idle.items() if entity.seat}

    def called(self, act: LiveAct) -> str:
        return f"{self.everyone[act.by].name}'s {act.outline.name}"

    def is_open(self, act: LiveAct) -> bool:
        """Whether everyone knows of it."""
        placed = self.pieces.placed(ActStatus.kind, act.id)
        return placed is not None and placed.audience == PUBLIC

    def named_by(self, act: LiveAct) -> LiveAct | None:
        """The Act that it opposes or helps, if there is one to be seen."""
        if echo := act.outline.echo:
            found = self._by_name.get((echo.by, fold(echo.name)))
            return None if found is act else found
        return self.acts.get(act.outline.against or act.outline.helps)

    def bound(self, act: LiveAct) -> Outline:
        """Its outline, naming just what is there."""
        other = named.id if (named := self.named_by(act)) else ""
        there = self.entities if act.status.round == self.clock.round else self.everyone
        at = act.outline.at if act.outline.at in there else ""
        against, helps = ("", other) if act.helper else (other, "")
        if (at, against, helps, None) == (act.outline.at, act.outline.against, act.outline.helps, act.outline.echo):
            return act.outline
        return replace(act.outline, at=at, against=against, helps=helps, echo=None)

    def plan_of(self, act: LiveAct) -> ActPlan:
        """The Act as it would be done again."""
        named = self.named_by(act)
        echo = Echo(named.by, named.outline.name, act.helper) if named and self.is_open(named) else act.outline.echo
        return ActPlan(replace(act.outline, against="", helps="", echo=echo), act.terms)

    def entity(self, entity: LiveEntity) -> Entity:
        if (numbers := self.pieces.find(Numbers, entity.id)) is None:
            return Entity(entity.name, focus=FOCUS.most)
        return Entity(
            entity.name, numbers.power, numbers.velocity, numbers.focus, numbers.efficiency, numbers.abilities
        )

    def act(self, act: LiveAct) -> Act:
        outline, timing = self.bound(act), self.pieces.find(ActTiming, act.id)
        stated = {**vars(outline), **vars(act.terms), "at": outline.at and self.everyone[outline.at].name}
        terms = {name: value for name, value in stated.items() if name in Act._fields and value != ""}
        return Act(act.id, self.everyone[act.by].name, tale=timing.tale if timing else None, **terms)

    def commitment(self, act: LiveAct) -> Commitment:
        """For an Act that has been announced."""
        held, stated = act.held, self.act(act)
        due = act.status.round + stated.prepare
        return Commitment(stated, due, held.beat, held.velocity, held.power, bool(stated.tale))

    @cached_property
    def before(self) -> Scene:
        """As it stood before this Round."""
        clock, playing, entities = self.clock, self.pieces.find(RoundInPlay), self.entities
        over = [act for act in self.acts.values() if act.status.over]
        cooling = [act for act in over if act.detail.cools_until >= clock.round and act.by in entities]
        numbers = [each for each in self.pieces.all(Numbers) if each.id in entities]
        return Scene(
            SceneCast(tuple(map(self.entity, entities.values()))),
            Rulings(playing.efficiency, playing.tale_ratio) if playing else Rulings.of(house_rules(self.pieces)),
            clock.round_seconds,
            clock.round,
            clock.seconds,
            acts=tuple(map(self.commitment, self.going_on)),
            cooling=tuple(Cooling(act.id, entities[act.by].name, act.detail.cools_until) for act in cooling),
            forfeits=tuple(Forfeit(entities[each.id].name, round) for each in numbers for round in each.inactive),
            leads=clock.leads,
            past=tuple(PastAct(act.id, act.held.velocity, act.helper, act.happened) for act in over),
        )

    @cached_property
    def announcements(self) -> Announcements:
        def ordered(order: Ordering) -> tuple[str, ...]:
            return tuple(each.act for each in self.orders if each.order == order)

        powers = tuple(NewPower(each.act, each.power) for each in self.orders if each.power is not None)
        acts = tuple(map(self.act, self.drafts))
        return Announcements(ordered("end"), powers, acts, ordered("cancel"), ordered("interrupt"))

    @cached_property
    def opening(self) -> RoundOpening:
        return announce(self.before, self.announcements)

    @cached_property
    def refusals(self) -> Mapping[str, str]:
        """By the Act's id, what the rules would not allow if the Round started now."""
        return {id: self.worded(id, reason) for id, reason in self.opening.refusals.items()}

    def worded(self, act: str, reason: str) -> str:
        """A refusal quotes by its id the Act that this one names."""
        if named := self.named_by(self.acts[act]):
            return reason.replace(quoted(named.id), self.called(named) if self.is_open(named) else "it")
        return reason

    @cached_property
    def _by_name(self) -> Mapping[tuple[str, str], LiveAct]:
        return {(act.by, fold(act.outline.name)): act for act in self.unfinished if not act.helper}

    def _joined(self, status: ActStatus) -> LiveAct:
        if detail := self.pieces.find(ActTerms, status.id):
            return LiveAct(status, detail)
        # Nobody can tell how long another will go on preparing.
        due = status.result_round or self.clock.round + (status.round < self.clock.round)
        return LiveAct(status, ActTerms(status.id, PlannedTerms(prepare=due - status.round)), known=False)


def scene_of(seen: VisibleState) -> LiveScene:
    return seen.once(LiveScene)


def is_between_rounds(pieces: Pieces) -> bool:
    return not pieces.get(Clock).under_way


def is_drafting(pieces: Pieces) -> bool:
    return pieces.get(Clock).mode is Mode.ACTION and is_between_rounds(pieces)


def plays(seen: VisibleState, entity: LiveEntity) -> bool:
    """The Master may act for any Entity."""
    return seen.is_gm or seen.is_(entity.as_party().reader)


def foreground(seen: VisibleState) -> Mapping[str, LiveEntity]:
    """Those that a seat follows one by one: any that it has picked out, its own, the other players', then NPCs."""
    if len(entities := scene_of(seen).entities) <= MOST_IN_FOREGROUND:
        return entities
    picked = seen.find(PickedOut, seen.seat.id)
    rest = sorted(entities.values(), key=lambda each: (not each.seat, each.seat != seen.seat.id))
    ids = dict.fromkeys([*(picked.entities if picked else ()), *(each.id for each in rest)])
    return {id: entities[id] for id in [id for id in ids if id in entities][:MOST_IN_FOREGROUND]}


def at_hand(seen: VisibleState) -> list[LiveEntity]:
    """Those in the foreground that the seat plays. Only these have moves of their own."""
    return [entity for entity in seen.once(foreground).values() if plays(seen, entity)]


def own_acts(seen: VisibleState) -> list[LiveAct]:
    """The unfinished Acts of those at hand, while they can be changed."""
    ids = {entity.id for entity in at_hand(seen)} if is_drafting(seen) else ()
    return [act for act in scene_of(seen).unfinished if act.by in ids]


def own_drafts(seen: VisibleState) -> list[LiveAct]:
    return [act for act in seen.once(own_acts) if not act.detail.held]
