"""Resolving: how each Act comes out, and what it does to the others."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rulekeeper.authoring.words import fold

from .act import Commitment, Result, Stop
from .agenda import Agenda, simultaneous
from .beats import MIDDLE
from .confrontation import confrontations, rounds_to_win, weigh
from .facts import Cause, Confronted, GotThrough, Resolved, SceneFact, Stopped
from .scene import Lead

# Where an Act has got to. These are plain numbers, since a long scene compares them millions of times.
COMING, STANDING = 0, 1
HAPPENED = 2
"""An ordinary Act that was done, where that matters to another."""
SPENT = 3
"""Attempted, or stopped: it cools."""
VOID = 4
"""Never attempted."""


class Resolver:
    """A working copy of where each Act of the agenda has got to, and the facts established since it was made."""

    def __init__(self, agenda: Agenda, stages: bytes = b"") -> None:
        scene = agenda.scene
        self.agenda = agenda
        self.stages = bytearray(stages or [STANDING if each.due < scene.round else COMING for each in scene.acts])
        self.time = MIDDLE
        self.facts: list[SceneFact] = []
        self._place = agenda.place
        self._amassed: dict[str, Fraction] = {}

    def stage(self, commitment: Commitment | None) -> int:
        return self.stages[self._place[commitment.act.id]] if commitment else VOID

    def is_coming(self, commitment: Commitment | None) -> bool:
        return self.stage(commitment) == COMING

    def stands(self, commitment: Commitment | None) -> bool:
        return self.stage(commitment) == STANDING

    def waiting_helpers(self, helped: Commitment) -> Sequence[Commitment]:
        helpers = self.agenda.helpers.get(helped.act.id, ())
        return helpers and [each for each in helpers if self.agenda.is_due(each) and self.is_coming(each)]

    def power(self, commitment: Commitment) -> Fraction:
        """Its own, with what its helpers add."""
        if (id := commitment.act.id) not in self.agenda.helpers:
            return commitment.power
        if id not in self._amassed:
            helping = (each for each in self.agenda.helpers[id] if self.stage(each) in (STANDING, HAPPENED))
            self._amassed[id] = sum((each.power for each in helping), commitment.power)
        return self._amassed[id]

    def rule_if_too_late(self, commitment: Commitment) -> None:
        act = commitment.act
        other = self.agenda.acts.get(act.names)
        still_to_come = self.is_coming(other) and self.agenda.is_due(other)
        cause: Cause
        if act.helps:
            cause = "" if still_to_come or self.stands(other) else "unhelpable"
        elif act.continuous or not act.against:
            cause = ""
        elif self.stage(other) == HAPPENED or act.against in self.agenda.happened_before:
            cause = "happened"
        elif other and self.stands(other) and simultaneous(commitment, other):
            cause = "outranked"
        else:
            cause = "faster" if other and still_to_come and other.velocity > commitment.velocity else ""
        if cause:
            self._rule(commitment, Result.TOO_LATE, cause=cause, other=act.names)

    def attempt(self, commitment: Commitment, *, rate_met: bool) -> None:
        act = commitment.act
        power, other = self.power(commitment), self.agenda.acts.get(act.against)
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
                self._mark(commitment, SPENT)
                self.facts.append(Stopped(commitment.act.id, why, self.agenda.scene.round, self.time, other))
                stopped.append(commitment)
        for commitment in stopped:
            self._release_helpers(commitment)

    def weigh_confrontations(self) -> tuple[Lead, ...]:
        """Ruling: all are weighed before any Act stops."""
        if not (pairs := [pair for pair in confrontations(self.agenda.scene) if all(map(self.stands, pair))]):
            return ()
        powers = {each.act.id: self.power(each) for pair in pairs for each in pair}
        led = {(lead.leader, lead.over): lead.rounds for lead in self.agenda.scene.leads}
        weighed = [weigh(one.act, other.act, powers, led) for one, other in pairs]
        self.facts += weighed
        won = (each.acts for each in weighed if each.rounds_led >= each.rounds_to_win)
        self.stop((self.agenda.acts[loser], Stop.OVERCOME, winner) for winner, loser in won)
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
            helped = self.agenda.acts.get(act.helps)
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
        if helpers := self.agenda.helpers.get(helped.act.id):
            self.stop((each, Stop.ENDED, helped.act.id) for each in helpers)

    def _rule(
        self,
        commitment: Commitment,
        result: Result,
        cause: Cause = "",
        other: str | None = None,
        power: Fraction | None = None,
        needed: Fraction | None = None,
    ) -> None:
        act = commitment.act
        stage = SPENT if result.attempted else VOID
        if result is Result.DONE and act.continuous:
            stage = STANDING
        # Where nothing can tell done from failed they are left alike, so that odds need not follow both.
        elif result is Result.DONE and (act.helps or act.id in self.agenda.opponents or act.id in self.agenda.remember):
            stage = HAPPENED
        self._mark(commitment, stage)
        self.facts.append(Resolved(act.id, result, self.agenda.scene.round, self.time, cause, other, power, needed))

    def _mark(self, commitment: Commitment, stage: int) -> None:
        self.stages[self._place[commitment.act.id]] = stage
        if commitment.act.helps:
            self._amassed.pop(commitment.act.helps, None)
