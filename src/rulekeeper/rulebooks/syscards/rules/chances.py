"""The odds of a whole scene, from the steps that play it: exact where that is quick enough, and otherwise sampled."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import sqrt

from rulekeeper.authoring import (
    D100,
    Call,
    Draw,
    Emit,
    Progress,
    State,
    Step,
    TooLarge,
    secure,
    seeded,
    walk,
)
from rulekeeper.authoring.words import counted

from .act import Act, Result, Stop
from .facts import ActRefused, Resolved, Stopped
from .scene import Scene
from .script import Between, Script
from .threads import only, threads
from .throws import GroupChallenge

Ending = tuple[str, Result | Stop]

EXACT_WORK = 200_000
"""Counted in steps and facts, not on a clock, so that a scene is exact on every machine or on none."""
_SAMPLING_WORK = 300_000
_LEAST_SAMPLES, _MOST_SAMPLES = 20, 10_000
_MOST_BITS = 13_000
_WORK_AN_ORDER = 50
_DEVIATIONS = 1.96


@dataclass(frozen=True)
class SceneOdds:
    acts: Mapping[str, Mapping[Result, Fraction]]
    """By id, in the order announced. A result that cannot happen is left out."""
    stops: Mapping[str, Mapping[Stop, Fraction]]
    """For each Act that may stand and then stop, the chance that it does so for each reason."""
    sampled: tuple[str, ...] = ()
    """The Acts whose chances are shares of the samples. All others are exact."""
    samples: int = 0
    why_sampled: str = ""

    @property
    def margin(self) -> float:
        """Nineteen times in twenty, a sampled chance is within this of the truth."""
        return _DEVIATIONS * sqrt(0.25 / self.samples) if self.samples else 0

    @property
    def sampling(self) -> str:
        """What was sampled and why, with the margin of error."""
        whole = len(self.sampled) == len(self.acts)
        which = "these chances" if whole else f"the chances of {counted(len(self.sampled), 'Act')}"
        return (
            f"The scene is too large for exact odds ({self.why_sampled}), so {which} come from "
            f"{counted(self.samples, 'sampled play')}. The margin of error is {self.margin * 100:.1f} points either "
            "way, 19 times in 20"
        )

    def endings(self, act: Act) -> Iterator[tuple[str, Fraction]]:
        """In words. What becomes of an Act once it stands is indented below `done`."""
        for result, chance in self.acts[act.id].items():
            yield result.replace("-", " "), chance
            if result is Result.DONE and act.continuous:
                stops = self.stops.get(act.id, {})
                yield from ((f"  then {stop}", share) for stop, share in stops.items())
                if standing := chance - sum(stops.values()):
                    yield "  still standing", standing

    def as_json(self) -> dict[str, object]:
        def by_name(
            acts: Mapping[str, Mapping[Result, Fraction] | Mapping[Stop, Fraction]],
        ) -> dict[str, dict[str, str]]:
            return {id: {str(key): str(chance) for key, chance in each.items()} for id, each in acts.items()}

        sampling = {"sampled": list(self.sampled), "samples": self.samples, "margin": self.margin}
        return {"acts": by_name(self.acts), "stops": by_name(self.stops), "exact": not self.sampled, **sampling}


def scene_odds(
    script: Script,
    *,
    samples: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
    exact_work: int = EXACT_WORK,
) -> SceneOdds:
    """Throws that the script gives are taken as given. `samples` and `seed` matter only for what is too large."""
    chances: dict[Ending, Fraction] = {}
    meter, too_large, why = _Meter(exact_work), set[str](), ""
    for thread in threads(script):
        try:
            meter.spend(0)
            facts = walk(_Metered(only(script, thread).start(), meter), most_bits=_MOST_BITS).facts
            chances |= _endings(facts.items())
        except TooLarge as error:
            too_large |= thread
            why = why or str(error).removeprefix("too large for exact odds: ")
    if too_large:
        seen, samples = _sample(only(script, too_large), samples, secure() if seed is None else seeded(seed), progress)
        chances |= {ending: Fraction(count, samples) for ending, count in seen.items()}
    ids = [act.id for round in script.rounds for act in round.acts]
    acts = {id: {result: chances[id, result] for result in Result if (id, result) in chances} for id in ids}
    stops = {id: {stop: chances[id, stop] for stop in Stop if (id, stop) in chances} for id in ids}
    sampled = tuple(id for id in ids if id in too_large)
    return SceneOdds(
        acts, {id: each for id, each in stops.items() if each}, sampled, samples or 0 if sampled else 0, why
    )


def _ending(fact: Hashable) -> Ending | None:
    match fact:
        case Resolved():
            return fact.act, fact.result
        case ActRefused():
            return fact.act.id, Result.REFUSED
        case Stopped():
            return fact.act, fact.why
    return None


def _endings(facts: Iterable[tuple[Hashable, Fraction]]) -> dict[Ending, Fraction]:
    chances: dict[Ending, Fraction] = {}
    for fact, chance in facts:
        if ending := _ending(fact):
            chances[ending] = chances.get(ending, 0) + chance
    return chances


def _sample(script: Script, samples: int | None, draw: Draw, progress: Progress | None) -> tuple[Counter[Ending], int]:
    seen: Counter[Ending] = Counter()
    taken = 0
    while samples is None or taken < samples:
        _, facts = script.play(lambda *_: int(draw(D100)))
        seen.update(filter(None, map(_ending, facts)))
        taken += 1
        if samples is None:
            affordable = _SAMPLING_WORK // len(facts)
            samples = min(max(round(affordable, 1 - len(str(affordable))), _LEAST_SAMPLES), _MOST_SAMPLES)
        if progress:
            progress(taken, samples)
    return seen, taken


@dataclass
class _Meter:
    left: int
    challenges: set[Hashable] = field(default_factory=set)

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLarge("it can go too many ways")

    def spend_on(self, challenge: GroupChallenge) -> None:
        """Its odds are worked out once for all Challenges on the same terms."""
        if (terms := (challenge.bonuses, *(act.challenge for act in challenge.acts))) not in self.challenges:
            self.challenges.add(terms)
            try:
                self.spend(len(challenge.closed_form()) * _WORK_AN_ORDER)
            except TooLarge:
                self.spend(_WORK_AN_ORDER**2)
                raise


@dataclass(frozen=True, slots=True)
class _Metered:
    """A state that pays for its steps. Counting states is not enough, since one may resolve a thousand Acts."""

    state: State[Scene]
    meter: _Meter = field(compare=False)

    def step(self) -> Step[Scene]:
        state, meter = self.state, self.meter
        meter.spend(1 + (len(state.scene.acts) + len(state.scene.past)) // 4 if isinstance(state, Between) else 1)
        match step := state.step():
            case Emit(facts, then):
                meter.spend(len(facts))
                return Emit(tuple(filter(_ending, facts)), _Metered(then, meter))
            case Call(test, after):
                if isinstance(test, GroupChallenge):
                    meter.spend_on(test)
                return replace(step, after=lambda result: _Metered(after(result), meter))
        return step
