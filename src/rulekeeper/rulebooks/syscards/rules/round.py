"""One Round, as steps: from a scene and its announcements to the next scene."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic

from rulekeeper.engine.steps import Call, Done, Emit, R, State, Step
from rulekeeper.rulebooks.syscards.rules.act import Commitment
from rulekeeper.rulebooks.syscards.rules.agenda import Agenda, Phase, Turn
from rulekeeper.rulebooks.syscards.rules.announcing import announce
from rulekeeper.rulebooks.syscards.rules.challenge import Sides
from rulekeeper.rulebooks.syscards.rules.facts import Priority, RoundBegan
from rulekeeper.rulebooks.syscards.rules.rate import RateThrow
from rulekeeper.rulebooks.syscards.rules.resolving import Resolver, Stage
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, Cooling, Lead, Scene
from rulekeeper.rulebooks.syscards.rules.switches import challenge_bonus
from rulekeeper.rulebooks.syscards.rules.throws import ActThrow, GroupChallenge


@dataclass(frozen=True)
class Round:
    """A state that ends in the next scene. Each `Call` on the way is `about` an `Occasion`."""

    scene: Scene
    announcements: Announcements = field(default_factory=Announcements)
    remember: Container[str] = frozenset()
    """The ids that later announcements may name. Of other Acts the next scene keeps nothing once they finish."""

    def step(self) -> Step[Scene]:
        return self.leading_to(Done)

    def leading_to(self, then: Callable[[Scene], State[R]]) -> Step[R]:
        opening = announce(self.scene, self.announcements)
        scene, agenda = opening.scene, Agenda(opening, self.remember)
        began = RoundBegan(scene.round, scene.seconds, scene.round_seconds)
        return Emit((began, *opening.facts), _Moment(agenda, then, bytes(Resolver.at_opening(agenda).stages)))


@dataclass(frozen=True)
class _Moment(Generic[R]):
    """A Round part-way through. It runs on until it needs a throw."""

    agenda: Agenda
    then: Callable[[Scene], State[R]] = field(compare=False)
    stages: bytes
    turns_taken: int = 0
    queue: tuple[str, ...] = ()
    """The Acts to resolve before the next turn."""
    leads: tuple[Lead, ...] = ()
    rate_met: bool | None = None
    """How the throw came out, if the first in the queue has just made one."""
    ranked: bool = False
    """Whether a Challenge has just put the queue in order."""

    def step(self) -> Step[R]:
        turns, taken, leads, rate_met = self.agenda.turns, self.turns_taken, self.leads, self.rate_met
        resolver = Resolver(self.agenda, self.stages, turns[taken - 1].time if taken else Fraction(0))
        if self.ranked:
            resolver.facts.append(Priority(self.queue))
        stack = list(reversed(self.queue))
        call: ActThrow | GroupChallenge | None = None
        while not call and (stack or taken < len(turns)):
            if stack:
                call, rate_met = _resolve_next(resolver, stack, rate_met), None
                continue
            turn, taken = turns[taken], taken + 1
            resolver.time = turn.time
            if turn.phase is Phase.WEIGH:
                leads = resolver.weigh_confrontations()
            else:
                call = _take_turn(resolver, turn, stack)
        if not call:
            return Emit(tuple(resolver.facts), self.then(_next_scene(resolver, leads)))
        paused = _Moment(self.agenda, self.then, bytes(resolver.stages), taken, tuple(reversed(stack)), leads)
        return Emit(tuple(resolver.facts), _Calling(paused, call))


@dataclass(frozen=True)
class _Calling(Generic[R]):
    paused: _Moment[R]
    call: ActThrow | GroupChallenge

    def step(self) -> Step[R]:
        after: Callable[[Any], State[R]] = self._thrown if isinstance(self.call, ActThrow) else self._ranked
        return Call(self.call, after, self.call.occasion)

    def _thrown(self, rate_met: bool) -> State[R]:
        return replace(self.paused, rate_met=rate_met)

    def _ranked(self, order: Sides) -> State[R]:
        ids = self.call.occasion.acts
        return replace(self.paused, queue=tuple(ids[side] for side in order), ranked=True)


def _take_turn(resolver: Resolver, turn: Turn, stack: list[str]) -> GroupChallenge | None:
    agenda, scene = resolver.agenda, resolver.agenda.scene
    if turn.phase is Phase.STOP:
        resolver.stop((each, agenda.stopping[each.act.id], None) for each in turn.acts)
        return None
    (commitment,) = turn.acts
    if turn.phase is Phase.ACT and resolver.is_coming(commitment):
        acts = tuple(each.act for each in agenda.linked(commitment, resolver.is_coming))
        if len(acts) > 1:
            bonuses = (challenge_bonus(scene.cast[act.by].efficiency, scene.rulings.efficiency) for act in acts)
            return GroupChallenge(acts, tuple(bonuses))
    stack.append(commitment.act.id)
    return None


def _resolve_next(resolver: Resolver, stack: list[str], rate_met: bool | None) -> ActThrow | None:
    """Take the Act on top one step on: put its helpers before it, call for its throw, or give it its result."""
    commitment = resolver.agenda[stack[-1]]
    if resolver.is_coming(commitment):
        resolver.rule_if_too_late(commitment)
    if helpers := resolver.waiting_helpers(commitment):
        stack.extend(helper.act.id for helper in reversed(helpers))
        return None
    if resolver.is_coming(commitment):
        if rate_met is None and (throw := _throw_for(commitment, resolver.agenda.scene)):
            return throw
        resolver.attempt(commitment, rate_met=rate_met is not False)
    stack.pop()
    return None


def _throw_for(commitment: Commitment, scene: Scene) -> ActThrow | None:
    act = commitment.act
    if act.rate is None or commitment.tale:
        return None
    return ActThrow(act, _rate_throw(act.rate, scene.cast[act.by].efficiency, scene.rulings.efficiency))


@lru_cache(maxsize=1024)
def _rate_throw(rate: int, efficiency: int, ruling: str) -> RateThrow:
    return RateThrow(rate, efficiency, efficiency_rule=ruling)


def _next_scene(resolver: Resolver, leads: Sequence[Lead]) -> Scene:
    agenda, scene = resolver.agenda, resolver.agenda.scene
    staged = list(zip(scene.acts, resolver.stages, strict=True))
    acts = tuple([each for each, stage in staged if stage <= Stage.STANDING])
    finished = [(each, stage) for each, stage in staged if stage > Stage.STANDING]
    named = {each.act.against for each in acts if each.due > scene.round}
    past = [*scene.past, *(each.past(happened=stage == Stage.HAPPENED) for each, stage in finished)]
    cooling = [
        Cooling(each.act.id, each.act.by, scene.round + each.act.cool)
        for each, stage in finished
        if stage != Stage.VOID
    ]
    return replace(
        scene,
        round=scene.round + 1,
        seconds=scene.seconds + scene.round_seconds,
        acts=acts,
        cooling=tuple(each for each in (*scene.cooling, *cooling) if each.last_round > scene.round),
        forfeits=tuple(each for each in scene.forfeits if each.round > scene.round),
        leads=tuple(lead for lead in leads if all(resolver.stands(agenda[id]) for id in (lead.leader, lead.over))),
        past=tuple(each for each in past if each.id in named or each.id in agenda.remember),
    )
