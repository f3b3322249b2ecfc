"""One Round: from a scene and its announcements to the next scene. It can be played straight through, or as steps."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, TypeVar

from rulekeeper.authoring import Call, Emit, State, Step

from .act import Commitment
from .agenda import Agenda, Phase, Turn
from .announcing import announce
from .facts import Priority, RoundOpened
from .resolving import HAPPENED, STANDING, VOID, Resolver
from .scene import Announcements, Cooling, Lead, Scene
from .switches import challenge_bonus
from .throws import ActThrow, GroupChallenge, ThrowResult, rate_throw

R = TypeVar("R")


class SceneRound(NamedTuple):
    scene: Scene
    announcements: Announcements = Announcements()
    remember: Container[str] = frozenset()
    """The ids that later announcements may name. Of other Acts the next scene keeps nothing once they finish."""

    def begin(self) -> "RoundProgress":
        opening = announce(self.scene, self.announcements)
        play = RoundProgress(Agenda(opening, self.remember))
        play.facts += RoundOpened(self.scene.round, self.scene.seconds, self.scene.round_seconds), *opening.facts
        return play

    def leading_to(self, then: Callable[[Scene], State[R]]) -> Step[R]:
        return _step(self.begin(), None, then)


class _Position(NamedTuple):
    stages: bytes = b""
    turns_taken: int = 0
    stack: tuple[str, ...] = ()
    """The Acts to resolve before the next turn, from the last."""
    leads: tuple[Lead, ...] = ()


_START = _Position()


class RoundProgress(Resolver):
    """A Round being played. `play_on` takes it as far as each throw, and then `next_scene` says how it ended."""

    def __init__(self, agenda: Agenda, position: _Position = _START) -> None:
        super().__init__(agenda, position.stages)
        self._taken, self._stack, self._leads = position.turns_taken, list(position.stack), position.leads
        self.time = agenda.turns[self._taken - 1].time

    @property
    def position(self) -> _Position:
        return _Position(bytes(self.stages), self._taken, tuple(self._stack), self._leads)

    def play_on(self, outcome: ThrowResult | None = None) -> ActThrow | GroupChallenge | None:
        """`outcome` is that of the throw that it last called for."""
        acts, turns, stack = self.agenda.acts, self.agenda.turns, self._stack
        if isinstance(outcome, bool):
            self.attempt(acts[stack.pop()], rate_met=outcome)
        elif outcome:
            stack[:] = [stack[side] for side in reversed(outcome)]
            self.facts.append(Priority(tuple(reversed(stack))))
        call: ActThrow | GroupChallenge | None = None
        while not call and (stack or self._taken < len(turns)):
            call = self._resolve(acts[stack[-1]]) if stack else self._take_turn(turns[self._taken])
        return call

    def _take_turn(self, turn: Turn) -> GroupChallenge | None:
        agenda, scene = self.agenda, self.agenda.scene
        self._taken, self.time = self._taken + 1, turn.time
        if not turn.acts:
            self._leads = self.weigh_confrontations()
        elif turn.phase is Phase.STOP:
            self.stop((each, agenda.stopping[each.act.id], None) for each in turn.acts)
        elif self.is_coming(first := turn.acts[0]) and not first.act.helps:
            acts = tuple([each.act for each in agenda.linked(first, self.is_coming)])
            self._stack += [act.id for act in acts]
            if acts[1:]:
                bonuses = [challenge_bonus(scene.cast[act.by].efficiency, scene.rulings.efficiency) for act in acts]
                return GroupChallenge(acts, tuple(bonuses))
        else:
            self._stack.append(first.act.id)
        return None

    def _resolve(self, commitment: Commitment) -> ActThrow | None:
        """Take the Act on top one step on: put its helpers before it, call for its throw, or give it its result."""
        act, scene = commitment.act, self.agenda.scene
        if act.names and self.is_coming(commitment):
            self.rule_if_too_late(commitment)
        if helpers := self.waiting_helpers(commitment):
            self._stack.extend(helper.act.id for helper in reversed(helpers))
            return None
        if self.is_coming(commitment):
            if act.rate is not None and not commitment.tale:
                return ActThrow(act, rate_throw(act.rate, scene.cast[act.by].efficiency, scene.rulings.efficiency))
            self.attempt(commitment, rate_met=True)
        self._stack.pop()
        return None

    def next_scene(self) -> Scene:
        agenda, scene, round = self.agenda, self.agenda.scene, self.agenda.scene.round
        acts, past, cooling = [], list(scene.past), [each for each in scene.cooling if each.last_round > round]
        for each, stage in zip(scene.acts, self.stages, strict=True):
            if stage <= STANDING:
                acts.append(each)
                continue
            past.append(each.past(happened=stage == HAPPENED))
            if each.act.cool and stage != VOID:
                cooling.append(Cooling(each.act.id, each.act.by, round + each.act.cool))
        named = {each.act.against for each in acts if each.due > round}
        leads = (lead for lead in self._leads if all(self.stands(agenda.acts[id]) for id in (lead.leader, lead.over)))
        return scene._replace(
            round=round + 1,
            seconds=scene.seconds + scene.round_seconds,
            acts=tuple(acts),
            cooling=tuple(cooling),
            forfeits=tuple(each for each in scene.forfeits if each.round > round),
            leads=tuple(leads),
            past=tuple([each for each in past if each.id in named or each.id in agenda.remember]),
        )


def _step(play: RoundProgress, outcome: ThrowResult | None, then: Callable[[Scene], State[R]]) -> Step[R]:
    call = play.play_on(outcome)
    return Emit(tuple(play.facts), _Paused(play.agenda, play.position, then, call) if call else then(play.next_scene()))


@dataclass(frozen=True)
class _Paused(Generic[R]):
    """A Round that has called for a throw, or has just had its `outcome`."""

    agenda: Agenda
    position: _Position
    then: Callable[[Scene], State[R]] = field(compare=False)
    call: ActThrow | GroupChallenge
    outcome: ThrowResult | None = None

    def step(self) -> Step[R]:
        if self.outcome is None:
            return Call(self.call, lambda outcome: replace(self, outcome=outcome))
        return _step(RoundProgress(self.agenda, self.position), self.outcome, self.then)
