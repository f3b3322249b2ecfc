"""Resolving: how each Act comes out, and what it does to the others."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from fractions import Fraction
from typing import Any, Self

from rulekeeper.engine.words import fold
from rulekeeper.rulebooks.syscards.rules.act import Commitment, Result, Stop
from rulekeeper.rulebooks.syscards.rules.agenda import Agenda, simultaneous
from rulekeeper.rulebooks.syscards.rules.confrontation import confrontations, rounds_to_win, weigh
from rulekeeper.rulebooks.syscards.rules.facts import Confronted, Fact, GotThrough, Resolved, Stopped
from rulekeeper.rulebooks.syscards.rules.scene import Lead


class Stage(IntEnum):
    COMING = 0
    STANDING = 1
    HAPPENED = 2
    """An ordinary Act that was done, where that matters to another."""
    SPENT = 3
    """Attempted, or stopped: it cools."""
    VOID = 4
    """Never attempted."""


class Resolver:
    """A working copy of where each Act of the agenda has got to, and the facts established since it was made."""

    def __init__(self, agenda: Agenda, stages: bytes, time: Fraction) -> None:
        self.agenda = agenda
        self.stages = bytearray(stages)
        self.time = time
        self.facts: list[Fact] = []
        self._amassed: dict[str, Fraction] = {}

    @classmethod
    def at_opening(cls, agenda: Agenda) -> Self:
        scene = agenda.scene
        stages = bytes([Stage.STANDING if each.due < scene.round else Stage.COMING for each in scene.acts])
        return cls(agenda, stages, Fraction(0))

    def stage(self, commitment: Commitment | None) -> int:
        return self.stages[self.agenda.place[commitment.act.id]] if commitment else Stage.VOID

    def is_coming(self, commitment: Commitment | None) -> bool:
        return self.stage(commitment) == Stage.COMING

    def stands(self, commitment: Commitment | None) -> bool:
        return self.stage(commitment) == Stage.STANDING

    def waiting_helpers(self, helped: Commitment) -> list[Commitment]:
        return [each for each in self._helpers(helped) if self.agenda.is_due(each) and self.is_coming(each)]

    def power(self, commitment: Commitment) -> Fraction:
        """Its own, with what its helpers add."""
        if (id := commitment.act.id) not in self._amassed:
            helping = (each for each in self._helpers(commitment) if self.stage(each) in _HELPING)
            self._amassed[id] = sum((each.power for each in helping), commitment.power)
        return self._amassed[id]

    def rule_if_too_late(self, commitment: Commitment) -> None:
        act = commitment.act
        other = self.agenda.find(act.names)
        still_to_come = self.is_coming(other) and self.agenda.is_due(other)
        if act.helps:
            cause = "" if still_to_come or self.stands(other) else "unhelpable"
        elif act.continuous or not act.against:
            cause = ""
        elif self.stage(other) == Stage.HAPPENED or act.against in self.agenda.happened_before:
            cause = "happened"
        elif other and self.stands(other) and simultaneous(commitment, other):
            cause = "outranked"
        else:
            cause = "faster" if other and still_to_come and other.velocity > commitment.velocity else ""
        if cause:
            self._rule(commitment, Result.TOO_LATE, cause=cause, other=act.names)

    def attempt(self, commitment: Commitment, *, rate_met: bool) -> None:
        act = commitment.act
        power, other = self.power(commitment), self.agenda.find(act.against)
        to_reach = self.power(other) if other and self._must_reach(commitment, other) else None
        if not rate_met:
            self._rule(commitment, Result.FAILED)
        elif act.value is not None and power < act.value:
            self._rule(commitment, Result.TOO_WEAK, cause="value", power=power, needed=act.value)
        elif to_reach is not None and power < to_reach:
            self._rule(commitment, Result.TOO_WEAK, cause="standing", other=act.against, power=power, needed=to_reach)
        else:
            needed = max((each for each in (act.value, to_reach) if each is not None), default=None)
            self._rule(commitment, Result.DONE, power=None if needed is None else power, needed=needed)
            self._take_effect(commitment, other)
        if not self.stands(commitment):
            self._release_helpers(commitment)

    def stop(self, stops: Iterable[tuple[Commitment, Stop, str | None]]) -> None:
        """Stop those that stand, each for its own reason, and then their helpers."""
        stopped = []
        for commitment, why, other in stops:
            if self.stands(commitment):
                self._mark(commitment, Stage.SPENT)
                self.facts.append(Stopped(commitment.act.id, why, self.agenda.scene.round, self.time, other))
                stopped.append(commitment)
        for commitment in stopped:
            self._release_helpers(commitment)

    def weigh_confrontations(self) -> tuple[Lead, ...]:
        """Ruling: all are weighed before any Act stops."""
        pairs = [pair for pair in confrontations(self.agenda.scene) if all(map(self.stands, pair))]
        powers = {each.act.id: self.power(each) for pair in pairs for each in pair}
        led = {(lead.leader, lead.over): lead.rounds for lead in self.agenda.scene.leads}
        weighed = [weigh(one.act, other.act, powers, led) for one, other in pairs]
        self.facts += weighed
        won = (each.acts for each in weighed if each.rounds_led >= each.rounds_to_win)
        self.stop((self.agenda[loser], Stop.OVERCOME, winner) for winner, loser in won)
        return tuple(Lead(*each.acts, each.rounds_led) for each in weighed if each.rounds_led)

    def _must_reach(self, commitment: Commitment, other: Commitment) -> bool:
        """Whether the other's Power is a Necessary Value for it."""
        disrupts = commitment.act.disrupts
        undercuts = disrupts is not None and fold(disrupts) in map(fold, other.act.needs)
        return self.stands(other) and not simultaneous(commitment, other) and not undercuts

    def _take_effect(self, commitment: Commitment, other: Commitment | None) -> None:
        act = commitment.act
        if act.disrupts is not None:
            needing = self.agenda.needing.get(fold(act.disrupts), ())
            self.stop((each, Stop.INTERRUPTED, act.id) for each in needing if each is not commitment)
        if other:
            self._oppose(commitment, other)
        if not self.stands(commitment):
            return
        if act.helps:
            helped = self.agenda.find(act.helps)
            if not self.stands(helped) and not self.is_coming(helped):  # It has just disrupted what it helps.
                self.stop([(commitment, Stop.ENDED, act.helps)])
        for rival in dict.fromkeys([other, *self.agenda.opponents.get(act.id, ())]):
            if rival and self.stands(rival):
                self.facts.append(Confronted((rival.act.id, act.id), rounds_to_win(rival.act, act)))

    def _oppose(self, commitment: Commitment, other: Commitment) -> None:
        act = commitment.act
        if self.is_coming(other):
            outpaced = self.agenda.is_due(other) and other.velocity > commitment.velocity
            contested = act.continuous and other.act.continuous and not act.decisive
            if not outpaced and not contested:
                self._rule(other, Result.PREVENTED, other=act.id)
        elif self.stands(other) and not act.continuous:
            if act.breaks:
                self.stop([(other, Stop.BROKEN, act.id)])
            else:
                self.facts.append(GotThrough(act.id, other.act.id))

    def _release_helpers(self, helped: Commitment) -> None:
        self.stop((each, Stop.ENDED, helped.act.id) for each in self._helpers(helped))

    def _helpers(self, helped: Commitment) -> Sequence[Commitment]:
        return self.agenda.helpers.get(helped.act.id, ())

    def _rule(self, commitment: Commitment, result: Result, /, **why: Any) -> None:
        act = commitment.act
        stage = Stage.SPENT if result.attempted else Stage.VOID
        if result is Result.DONE and act.continuous:
            stage = Stage.STANDING
        # Where nothing can tell done from failed they are left alike, so that odds need not follow both.
        elif result is Result.DONE and (act.helps or act.id in self.agenda.opponents or act.id in self.agenda.remember):
            stage = Stage.HAPPENED
        self._mark(commitment, stage)
        self.facts.append(Resolved(act.id, result, self.agenda.scene.round, self.time, **why))

    def _mark(self, commitment: Commitment, stage: Stage) -> None:
        self.stages[self.agenda.place[commitment.act.id]] = stage
        if commitment.act.helps:
            self._amassed.pop(commitment.act.helps, None)


_HELPING = (Stage.STANDING, Stage.HAPPENED)
