"""A scene's facts, told in the game's words."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from rulekeeper.engine.words import counted, listed
from rulekeeper.rulebooks.syscards.rules.act import Act, Commitment, Result, Stop
from rulekeeper.rulebooks.syscards.rules.amounts import written
from rulekeeper.rulebooks.syscards.rules.beats import MIDDLE
from rulekeeper.rulebooks.syscards.rules.facts import (
    Announced,
    ChallengeThrow,
    Confronted,
    Fact,
    GotThrough,
    PassedOver,
    PowerChanged,
    Priority,
    Refused,
    Resolved,
    RoundBegan,
    Stopped,
    Threw,
    Weighed,
)
from rulekeeper.rulebooks.syscards.rules.switches import sum_in_words

_TOO_LATE = {
    "happened": "{} has happened",
    "outranked": "{} won the Challenge, and stands",
    "faster": "{} is faster",
    "unhelpable": "{} is neither standing nor attempted in this Round",
}
_PASSED_OVER = {"end": "Ending", "power": "A new Power for", "cancel": "Cancelling", "interrupt": "Interrupting"}


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    time: Fraction | None = None
    """As a part of the Round. What is announced before the Round has none."""


@dataclass(frozen=True, slots=True)
class Chapter:
    began: RoundBegan
    lines: list[Line] = field(default_factory=list)


def owned(act: Act) -> str:
    return f"{act.by}'s {act.id}"


class Story:
    """Tells facts in the order established. If they begin in mid-scene, give the Acts that were unfinished then."""

    def __init__(self, under_way: Iterable[Commitment] = (), name: Callable[[Act], str] = owned) -> None:
        self._commitments = {each.act.id: each for each in under_way}
        self._acts = {id: each.act for id, each in self._commitments.items()}
        self._name = name
        self._time: Fraction | None = None
        self._throws: list[ChallengeThrow] = []
        self._threw: Threw | None = None

    def chapters(self, facts: Sequence[Fact]) -> list[Chapter]:
        """One for each Round. Acts that are still pending at the end are left out."""
        for fact in facts:
            if isinstance(fact, Announced):
                self._commitments[fact.commitment.act.id] = fact.commitment
                self._acts[fact.commitment.act.id] = fact.commitment.act
            elif isinstance(fact, Refused):
                self._acts.setdefault(fact.act.id, fact.act)
        chapters = []
        for fact in facts:
            if isinstance(fact, RoundBegan):
                chapters.append(Chapter(fact))
                self._time = None
            elif not (isinstance(fact, Resolved) and fact.result is Result.PENDING):
                chapters[-1].lines.extend(Line(text, self._time) for text in self.tell(fact))
        return chapters

    def tell(self, fact: Fact) -> Iterator[str]:
        """A throw says nothing yet: it is told with what it decides."""
        match fact:
            case Announced() | Refused() | PassedOver() | PowerChanged():
                yield self._announcement(fact)
            case ChallengeThrow():
                self._throws.append(fact)
            case Priority(order):
                self._time = self._commitments[order[0]].time
                yield from self._challenge(order)
            case Threw():
                self._threw = fact
            case Resolved():
                self._time = fact.time
                yield f"{self._called(fact.act)} {self._result(fact)}."
            case GotThrough(_, other):
                yield f"It gets through, and {self._called(other)} still stands."
            case Confronted(acts, rounds):
                sides = listed(map(self._called, acts))
                yield f"A Confrontation begins between {sides}: to lead for {_in_a_row(rounds)} wins it."
            case Weighed():
                self._time = MIDDLE
                yield self._weighing(fact)
            case Stopped():
                self._time = fact.time
                yield f"{self._called(fact.act)} {self._stopping(fact)}."

    def _called(self, id: str | None) -> str:
        return self._name(self._acts[id]) if id in self._acts else str(id)

    def _announcement(self, fact: Announced | Refused | PassedOver | PowerChanged) -> str:
        match fact:
            case Announced(commitment):
                act = commitment.act
                terms = ", ".join(self._terms(commitment))
                does = f": {' '.join(act.does.split()).removesuffix('.')}" if act.does else " is announced"
                return f"{self._name(act)}{does}{f' ({terms})' if terms else ''}."
            case PowerChanged(id, power):
                return f"{self._called(id)} now has Power {written(power)}."
            case _:
                return warning(fact, self._acts, self._name)

    def _terms(self, commitment: Commitment) -> Iterator[str]:
        act = commitment.act
        terms = {
            "Continuous": act.continuous,
            f"using {act.using}": act.using,
            f"beat {commitment.beat:,} of {commitment.velocity:,}": commitment.velocity > 1,
            f"at {act.at}": act.at,
            f"against {self._called(act.against)}": act.against,
            f"helping {self._called(act.helps)}": act.helps,
            f"Power {written(commitment.power)}": commitment.power or act.power is not None,
            f"needs {listed(act.needs)}": act.needs,
            f"disrupts {act.disrupts}": act.disrupts,
            f"prepared until Round {commitment.due:,}": act.prepare,
            f"cools for {counted(act.cool, 'Round')}": act.cool,
        }
        return (term for term, applies in terms.items() if applies)

    def _challenge(self, order: Sequence[str]) -> Iterator[str]:
        throws, self._throws = self._throws, []
        for again, each in groupby(throws, lambda throw: throw.again):
            sums = "; ".join(f"{self._called(throw.act)} {sum_in_words(throw.throw, throw.bonus)}" for throw in each)
            yield f"{'Those who tie throw again' if again else 'A Challenge'}: {sums}."
        first, *rest = map(self._called, order)
        yield f"{first} has priority{', then ' + listed(rest) if len(rest) > 1 else ''}."

    def _result(self, fact: Resolved) -> str:
        other = self._called(fact.other)
        match fact.result:
            case Result.PREVENTED:
                return f"is prevented by {other}"
            case Result.CANCELLED:
                return f"is cancelled, since {other} was withdrawn" if fact.other else "is withdrawn"
            case Result.TOO_LATE:
                return f"is too late: {_TOO_LATE[fact.cause].format(other)}"
        stands = "is done, and stands" if self._acts[fact.act].continuous else "is done"
        verdicts = {Result.DONE: stands, Result.FAILED: "fails", Result.TOO_WEAK: "is too weak"}
        grounds = "; ".join(self._grounds(fact))
        return verdicts[fact.result] + (f": {grounds}" if grounds else "")

    def _grounds(self, fact: Resolved) -> Iterator[str]:
        threw, self._threw = self._threw, None
        if threw:
            short = f", {threw.shortfall} short" if threw.shortfall else ""
            yield f"threw {sum_in_words(threw.throw, threw.bonus)} against Rate {threw.rate}{short}"
        elif self._acts[fact.act].rate is not None:
            yield "no throw in Tale Mode"
        if fact.power is not None and fact.needed is not None:
            helped = " with help" if fact.power != self._commitments[fact.act].power else ""
            bar = f"the {written(fact.needed)} of {self._called(fact.other)}" if fact.other else written(fact.needed)
            yield f"Power {written(fact.power)}{helped} {'reaches' if fact.power >= fact.needed else 'is under'} {bar}"

    def _weighing(self, fact: Weighed) -> str:
        (first, second), (more, less) = map(self._called, fact.acts), map(written, fact.powers)
        if not fact.rounds_led:
            return f"{first} and {second} are level at Power {more}: nobody leads, and the count starts again."
        return f"{first} leads {second}, {more} to {less}: {fact.rounds_led:,} of {_in_a_row(fact.rounds_to_win)}."

    def _stopping(self, fact: Stopped) -> str:
        if fact.other is None:
            return "ends" if fact.why is Stop.ENDED else "is interrupted by the Master"
        other = self._called(fact.other)
        if fact.why is Stop.ENDED:
            return f"ends with {other}, which it was helping"
        if fact.why is Stop.INTERRUPTED:
            return f"is interrupted: {other} disrupts the Element that it needs ({self._acts[fact.other].disrupts})"
        return f"is {fact.why} by {other}"


def warning(fact: Refused | PassedOver, acts: Mapping[str, Act], name: Callable[[Act], str] = owned) -> str:
    if isinstance(fact, Refused):
        return f"{name(fact.act)} is refused: {fact.reason}."
    called = name(acts[fact.act]) if fact.act in acts else fact.act
    return f"{_PASSED_OVER[fact.announcement]} {called} is passed over: {fact.reason}."


def _in_a_row(rounds: int) -> str:
    return counted(rounds, "Round", "Rounds in a row")
