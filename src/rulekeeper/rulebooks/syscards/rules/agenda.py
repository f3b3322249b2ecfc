"""The order of a Round, as far as it is known before any die is thrown."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import cached_property

from rulekeeper.engine.words import fold
from rulekeeper.rulebooks.syscards.rules.act import Commitment
from rulekeeper.rulebooks.syscards.rules.announcing import Opening
from rulekeeper.rulebooks.syscards.rules.beats import MIDDLE, tick

Index = Mapping[str, Sequence[Commitment]]


class Phase(IntEnum):
    """What is done at one Action Time, in order."""

    STOP = 1
    HELP = 2
    ACT = 3
    WEIGH = 4


@dataclass(frozen=True, slots=True)
class Turn:
    time: Fraction
    phase: Phase
    acts: tuple[Commitment, ...] = ()


class Agenda:
    """One Round's turns, and its Acts indexed by how they bear on one another."""

    def __init__(self, opening: Opening, remember: Container[str]) -> None:
        self.scene = opening.scene
        self.stopping = opening.stopping
        self.remember = remember
        self.place = {each.act.id: place for place, each in enumerate(self.scene.acts)}
        self.due = sorted((each for each in self.scene.acts if self.is_due(each)), key=lambda each: -each.velocity)
        """Fastest first, then as announced."""
        self.turns = sorted(self._turns(), key=lambda turn: (tick(turn.time), turn.phase))

    def find(self, id: str | None) -> Commitment | None:
        """The Act, if it was unfinished when the Round opened."""
        return self.scene.acts[self.place[id]] if id in self.place else None

    def __getitem__(self, id: str) -> Commitment:
        return self.scene.acts[self.place[id]]

    def is_due(self, commitment: Commitment | None) -> bool:
        return commitment is not None and commitment.due == self.scene.round

    @cached_property
    def happened_before(self) -> Container[str | None]:
        return {each.id for each in self.scene.past if each.happened}

    @cached_property
    def opponents(self) -> Index:
        return _index((each.act.against, each) for each in self.scene.acts if each.act.against)

    @cached_property
    def helpers(self) -> Index:
        """Fastest first, then as announced."""
        helping = sorted((each for each in self.scene.acts if each.act.helps), key=lambda each: -each.velocity)
        return _index((each.act.helps, each) for each in helping)

    @cached_property
    def needing(self) -> Index:
        """By folded Element."""
        return _index((fold(need), each) for each in self.scene.acts for need in each.act.needs)

    def linked(self, first: Commitment, takes_part: Callable[[Commitment], bool]) -> list[Commitment]:
        """The group that holds one Challenge with this Act, in the order announced."""
        group = [first]
        seen = {first.act.id}
        facing_seen = set()
        for member in group:  # The list grows as it is read.
            act = member.act
            near = [self.find(act.against), *self.opponents.get(act.id, ())]
            if act.at and (act.at, act.by) not in facing_seen:
                facing_seen.add((act.at, act.by))
                near += self._aimed.get((act.at, act.by, first.velocity, first.beat), ())
            for other in near:
                if other and other.act.id not in seen and simultaneous(first, other) and takes_part(other):
                    seen.add(other.act.id)
                    group.append(other)
        return sorted(group, key=lambda each: self.place[each.act.id])

    @cached_property
    def _aimed(self) -> Mapping[tuple[str, str, int, int], Sequence[Commitment]]:
        aimed = defaultdict(list)
        for each in self.due:
            if each.act.at and not each.act.helps:
                aimed[each.act.by, each.act.at, each.velocity, each.beat].append(each)
        return aimed

    def _turns(self) -> Iterable[Turn]:
        stops = defaultdict(list)
        for id in self.stopping:
            stops[self[id].stop_time].append(self[id])
        for time, acts in stops.items():
            yield Turn(time, Phase.STOP, tuple(acts))
        for each in self.due:
            if not each.act.helps:
                yield Turn(each.time, Phase.ACT, (each,))
            elif not self.is_due(self.find(each.act.helps)):  # Otherwise it goes with the Act that it helps.
                yield Turn(each.time, Phase.HELP, (each,))
        yield Turn(MIDDLE, Phase.WEIGH)


def simultaneous(one: Commitment, other: Commitment) -> bool:
    """Whether they share a Velocity and an Action Time, and so hold a Challenge if they meet."""
    return (one.due, one.velocity, one.beat) == (other.due, other.velocity, other.beat)


def _index(pairs: Iterable[tuple[str | None, Commitment]]) -> Index:
    index = defaultdict(list)
    for key, commitment in pairs:
        if key is not None:
            index[key].append(commitment)
    return dict(index)
