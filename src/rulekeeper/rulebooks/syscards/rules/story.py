"""A scene's facts, told in the game's words."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rulekeeper.authoring.words import counted, listed

from .act import Act, Commitment, Result, Stop
from .amounts import written
from .beats import MIDDLE
from .facts import (
    ActRefused,
    Announced,
    ChallengeThrow,
    Confronted,
    GotThrough,
    PassedOver,
    PowerChanged,
    Priority,
    Resolved,
    RoundOpened,
    SceneFact,
    Stopped,
    Threw,
    Weighed,
)
from .switches import sum_in_words

_TOO_LATE = {
    "happened": "{} has happened",
    "outranked": "{} won the Challenge, and stands",
    "faster": "{} is faster",
    "unhelpable": "{} is neither standing nor attempted in this Round",
}
_PASSED_OVER = {"end": "Ending", "power": "A new Power for", "cancel": "Cancelling", "interrupt": "Interrupting"}


class Line(NamedTuple):
    text: str
    time: Fraction | None = None
    """As a part of the Round. What is announced before the Round has none."""


class RoundStory(NamedTuple):
    began: RoundOpened
    lines: list[Line]


def owned(act: Act) -> str:
    return f"{act.by}'s {act.id}"


class Story:
    """Tells facts in the order established. If they begin in mid-scene, give the Acts that were unfinished then.

    Of the Entities that are `hidden` it tells what an onlooker would see: no number, and no Act that was refused.
    """

    def __init__(
        self, under_way: Iterable[Commitment] = (), name: Callable[[Act], str] = owned, hidden: Container[str] = ()
    ) -> None:
        self._commitments = {each.act.id: each for each in under_way}
        self._acts = {id: each.act for id, each in self._commitments.items()}
        self._name = name
        self._hidden = hidden
        self._helped_unseen: set[str | None] = set()
        self._powerful: set[str] = set()
        self._undone: set[str | None] = set()
        self._time: Fraction | None = None
        self._throws: list[ChallengeThrow] = []
        self._threw: Threw | None = None

    def chapters(self, facts: Sequence[SceneFact]) -> list[RoundStory]:
        """One for each Round. Acts that are still pending at the end are left out."""
        self._meet(facts)
        chapters = []
        for fact in facts:
            if isinstance(fact, RoundOpened):
                chapters.append(RoundStory(fact, []))
                self._time = None
            elif not (isinstance(fact, Resolved) and fact.result is Result.PENDING):
                chapters[-1].lines.extend(Line(text, self._time) for text in self._tell(fact))
        return chapters

    def lines(self, facts: Sequence[SceneFact], told: int = 0) -> list[str]:
        """What these facts add to the first few, which were `told` before."""
        self._meet(facts)
        return [line for place, fact in enumerate(facts) for line in self._tell(fact) if place >= told]

    def _meet(self, facts: Sequence[SceneFact]) -> None:
        for fact in facts:
            if isinstance(fact, Announced):
                self._commitments[fact.commitment.act.id] = fact.commitment
                self._acts[fact.commitment.act.id] = fact.commitment.act
            elif isinstance(fact, ActRefused):
                self._acts.setdefault(fact.act.id, fact.act)
        self._powerful = {each.act.by for each in self._commitments.values() if each.power}
        self._helped_unseen = {each.act.helps for each in self._commitments.values() if each.act.by in self._hidden}

    def _is_hidden(self, id: str | None) -> bool:
        return id in self._acts and self._acts[id].by in self._hidden

    def _power_is_hidden(self, id: str | None) -> bool:
        return id is not None and (self._is_hidden(id) or id in self._helped_unseen)

    def _tell(self, fact: SceneFact) -> Iterator[str]:
        """A throw says nothing yet: it is told with what it decides."""
        match fact:
            case Announced() | ActRefused() | PassedOver() | PowerChanged():
                yield from self._announcement(fact)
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
                if fact.result is not Result.DONE:
                    self._undone.add(fact.act)
            case GotThrough(_, other):
                yield f"It gets through, and {self._called(other)} still stands."
            case Confronted(acts, rounds):
                sides = listed(map(self._called, acts))
                yield f"A Confrontation begins between {sides}: to lead for {in_a_row(rounds)} wins it."
            case Weighed():
                self._time = MIDDLE
                yield self._weighing(fact)
            case Stopped():
                self._time = fact.time
                yield f"{self._called(fact.act)} {self._stopping(fact)}."

    def _called(self, id: str | None) -> str:
        return self._name(self._acts[id]) if id in self._acts else str(id)

    def _announcement(self, fact: Announced | ActRefused | PassedOver | PowerChanged) -> Iterator[str]:
        match fact:
            case Announced(commitment):
                act = commitment.act
                terms = ", ".join(self._terms(commitment))
                does = f": {' '.join(act.does.split()).removesuffix('.')}" if act.does else " is announced"
                yield f"{self._name(act)}{does}{f' ({terms})' if terms else ''}."
            case _ if self._is_hidden(fact.act.id if isinstance(fact, ActRefused) else fact.act):
                return
            case PowerChanged(id, power):
                yield f"{self._called(id)} now has Power {written(power)}."
            case _:
                yield warning(fact, self._acts, self._name)

    def _terms(self, commitment: Commitment) -> Iterator[str]:
        act = commitment.act
        known = act.by not in self._hidden
        terms = {
            "Continuous": act.continuous,
            f"using {act.using}": known and act.using,
            f"Action Time {commitment.beat:,} of {commitment.velocity:,}": known and commitment.velocity > 1,
            f"at {act.at}": act.at,
            f"against {self._called(act.against)}": act.against,
            f"helping {self._called(act.helps)}": act.helps,
            f"Power {written(commitment.power)}": known and (act.by in self._powerful or act.power is not None),
            f"needs {listed(act.needs)}": known and act.needs,
            f"disrupts {act.disrupts}": known and act.disrupts,
            f"prepared until Round {commitment.due:,}" if known else "being prepared": act.prepare,
            f"cools for {counted(act.cool, 'Round')}": known and act.cool,
        }
        return (term for term, applies in terms.items() if applies)

    def _challenge(self, order: Sequence[str]) -> Iterator[str]:
        throws, self._throws = self._throws, []
        for again, each in groupby(throws, lambda throw: throw.again):
            sums = "; ".join(f"{self._called(throw.act)} {self._thrown(throw)}" for throw in each)
            yield f"{'Those who tie throw again' if again else 'A Challenge'}: {sums}."
        first, *rest = map(self._called, order)
        yield f"{first} has priority{', then ' + listed(rest) if len(rest) > 1 else ''}."

    def _thrown(self, throw: ChallengeThrow) -> str:
        return "in secret" if self._is_hidden(throw.act) else sum_in_words(throw.throw, throw.bonus)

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
        against = self._acts[fact.act].against
        needless = fact.result is Result.DONE and against in self._undone
        aside = f", though {self._called(against)} had come to nothing" if needless else ""
        return verdicts[fact.result] + aside + (f": {grounds}" if grounds else "")

    def _grounds(self, fact: Resolved) -> Iterator[str]:
        threw, self._threw = self._threw, None
        if self._is_hidden(fact.act):
            return
        if threw:
            short = f", {threw.shortfall} short" if threw.shortfall else ""
            yield f"threw {sum_in_words(threw.throw, threw.bonus)} against Rate {threw.rate}{short}"
        elif self._acts[fact.act].rate is not None:
            yield "no throw in Tale Mode" if self._commitments[fact.act].tale else "its throw was settled by hand"
        compared = [fact.act] if fact.cause == "value" else [fact.act, self._acts[fact.act].against]
        if any(map(self._power_is_hidden, compared)):
            yield from [f"it does not reach the Power of {self._called(fact.other)}"] if fact.other else ()
        elif fact.power is not None and fact.needed is not None:
            helped = " with help" if fact.power != self._commitments[fact.act].power else ""
            bar = f"the {written(fact.needed)} of {self._called(fact.other)}" if fact.other else written(fact.needed)
            yield f"Power {written(fact.power)}{helped} {'reaches' if fact.power >= fact.needed else 'is under'} {bar}"

    def _weighing(self, fact: Weighed) -> str:
        (first, second), (more, less) = map(self._called, fact.acts), map(written, fact.powers)
        level, lead = f" at Power {more}", f", {more} to {less}"
        if any(map(self._power_is_hidden, fact.acts)):
            level = lead = ""
        if not fact.rounds_led:
            return f"{first} and {second} are level{level}: nobody leads, and the count starts again."
        return f"{first} leads {second}{lead}: {fact.rounds_led:,} of {in_a_row(fact.rounds_to_win)}."

    def _stopping(self, fact: Stopped) -> str:
        if fact.other is None:
            return "ends" if fact.why is Stop.ENDED else "is interrupted by the Master"
        other = self._called(fact.other)
        if fact.why is Stop.ENDED:
            return f"ends with {other}, which it was helping"
        if fact.why is Stop.INTERRUPTED:
            return f"is interrupted: {other} disrupts the Element that it needs ({self._acts[fact.other].disrupts})"
        return f"is {fact.why} by {other}"


def warning(fact: ActRefused | PassedOver, acts: Mapping[str, Act], name: Callable[[Act], str] = owned) -> str:
    if isinstance(fact, ActRefused):
        return f"{name(fact.act)} is refused: {fact.reason}."
    called = name(acts[fact.act]) if fact.act in acts else fact.act
    return f"{_PASSED_OVER[fact.announcement]} {called} is passed over: {fact.reason}."


def in_a_row(rounds: int) -> str:
    return counted(rounds, "Round", "Rounds in a row")
