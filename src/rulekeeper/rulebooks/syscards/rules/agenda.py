"""The order of a Round, as far as it is known before any die is thrown."""

from collections.abc import Callable, Container, Mapping, Sequence
from enum import IntEnum
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple, TypeVar

from rulekeeper.authoring.words import fold

from .act import Commitment
from .announcing import RoundOpening
from .beats import MIDDLE, tick

K = TypeVar("K")
Index = dict[K, list[Commitment]]
_VELOCITY, _WHEN = attrgetter("velocity"), attrgetter("tick", "phase")


class Phase(IntEnum):
    """What is done at one Action Time, in order."""

    STOP = 1
    HELP = 2
    ACT = 3
    WEIGH = 4


class Turn(NamedTuple):
    tick: int
    phase: Phase
    time: Fraction
    acts: Sequence[Commitment] = ()


_WEIGHING = Turn(tick(1, 1), Phase.WEIGH, MIDDLE)


class Agenda:
    """One Round's turns, and its Acts indexed by how they bear on one another."""

    def __init__(self, opening: RoundOpening, remember: Container[str]) -> None:
        self.scene = scene = opening.scene
        self.stopping = opening.stopping
        self.remember = remember
        self.acts: Mapping[str | None, Commitment] = {each.act.id: each for each in scene.acts}
        """Those that were unfinished when the Round opened."""
        self.place = {each.act.id: place for place, each in enumerate(scene.acts)}
        self.happened_before = {each.id for each in scene.past if each.happened}
        self.opponents: Index[str] = {}
        self.needing: Index[str] = {}
        """By folded Element."""
        for each in scene.acts:
            if each.act.against:
                self.opponents.setdefault(each.act.against, []).append(each)
            for need in each.act.needs:
                self.needing.setdefault(fold(need), []).append(each)
        self.helpers: Index[str] = {}
        self._aimed: Index[tuple[str, str, int, int]] = {}
        self.turns = [_WEIGHING, *self._stops()] if self.stopping else [_WEIGHING]
        for each in sorted(scene.acts, key=_VELOCITY, reverse=True):  # Fastest first, then as announced.
            self._enter(each)
        self.turns.sort(key=_WHEN)

    def is_due(self, commitment: Commitment | None) -> bool:
        return commitment is not None and commitment.due == self.scene.round

    def linked(self, first: Commitment, takes_part: Callable[[Commitment], bool]) -> list[Commitment]:
        """The group that holds one Challenge with this Act, in the order announced."""
        group = [first]
        seen = {first.act.id}
        facing_seen = set()
        for member in group:  # The list grows as it is read.
            act = member.act
            near = [self.acts.get(act.against), *self.opponents.get(act.id, ())]
            if act.at and (act.at, act.by) not in facing_seen:
                facing_seen.add((act.at, act.by))
                near += self._aimed.get((act.at, act.by, first.velocity, first.beat), ())
            for other in near:
                if other and other.act.id not in seen and simultaneous(first, other) and takes_part(other):
                    seen.add(other.act.id)
                    group.append(other)
        return sorted(group, key=lambda each: self.place[each.act.id])

    def _enter(self, each: Commitment) -> None:
        act, due, beat, velocity, *_ = each
        if act.helps:
            self.helpers.setdefault(act.helps, []).append(each)
        # A helper goes with the Act that it helps, if that is due too.
        if due != self.scene.round or (act.helps and self.is_due(self.acts.get(act.helps))):
            return
        self.turns.append(Turn(tick(beat, velocity), Phase.HELP if act.helps else Phase.ACT, each.time, (each,)))
        if act.at and not act.helps:
            self._aimed.setdefault((act.by, act.at, velocity, beat), []).append(each)

    def _stops(self) -> list[Turn]:
        stops: Index[int] = {}
        for id in self.stopping:
            stops.setdefault(self.acts[id].velocity, []).append(self.acts[id])
        return [Turn(tick(1, velocity), Phase.STOP, acts[0].stop_time, acts) for velocity, acts in stops.items()]


def simultaneous(one: Commitment, other: Commitment) -> bool:
    """Whether they share a Velocity and an Action Time, and so hold a Challenge if they meet."""
    return (one.due, one.velocity, one.beat) == (other.due, other.velocity, other.beat)
