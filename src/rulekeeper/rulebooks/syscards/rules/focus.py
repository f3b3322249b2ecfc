"""Focus: how many things an Entity can be doing at one Action Time."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate, pairwise

from .act import ROUNDS_AHEAD, Act, Commitment
from .beats import TICKS, tick
from .entity import Entity
from .scene import Cooling

Span = tuple[int, int]
"""From one tick of the whole scene up to another."""

_FOREVER = 10 * ROUNDS_AHEAD.most * TICKS


class Focus:
    """One Entity's count of Acts from this Round on, supposing that all are attempted and stand until ended.

    The count is kept only where it changes, so a million Rounds of preparing cost no more than one.
    """

    def __init__(self, entity: Entity, now: int, ending: Container[str]) -> None:
        self._focus, self._now, self._ending = entity.focus, now, ending
        self._first_action = now * TICKS + tick(1, entity.velocity)
        self._earliest: dict[tuple[int, int, bool], int] = {}
        self._ticks, self._counts = [0], [0]
        self._uncounted: list[Commitment | Cooling] = []
        self._taken = 0

    def take(self, taken: Commitment | Cooling) -> None:
        self._uncounted.append(taken)
        self._taken += 1

    def beat_for(self, act: Act, velocity: int) -> int | str:
        """The beat that it names, or else the earliest, if that has room; or else when there is none."""
        if self._taken < self._focus:
            return act.beat or 1
        self._count()
        due = self._now + act.prepare
        for start, end in _other_rounds(act, self._now, due):
            # Focus is counted at Action Times, and an Act that is ending may be gone by the Entity's first.
            if (full := self._first_full(max(start, self._first_action), end)) is not None:
                return f"in Round {full // TICKS}"

        def has_room(beat: int) -> bool:
            return self._first_full(*_own_round(act, due, tick(beat, velocity))) is None

        if act.beat is not None:
            return act.beat if has_room(act.beat) else f"at Action Time {act.beat} of Round {due}"
        # Counts only rise, so a beat that was full for one Act is full for the next like it.
        like = (due, velocity, act.continuous)
        beat = next(filter(has_room, range(self._earliest.get(like, 1), velocity + 1)), None)
        self._earliest[like] = beat or velocity + 1
        return beat or f"in Round {due}"

    def _count(self) -> None:
        """It is put off until there could be too many."""
        changes: dict[int, int] = {}
        while self._uncounted:
            for start, end in self._spans(self._uncounted.pop()):
                changes[start], changes[end] = changes.get(start, 0) + 1, changes.get(end, 0) - 1
        ticks = sorted(changes)
        for (start, end), more in zip(pairwise(ticks), accumulate(map(changes.__getitem__, ticks)), strict=False):
            first, last = self._split(start), self._split(end)
            self._counts[first:last] = [count + more for count in self._counts[first:last]]

    def _spans(self, taken: Commitment | Cooling) -> list[Span]:
        now = self._now
        if isinstance(taken, Cooling):
            return [_rounds(now, taken.last_round)]
        act, due, action = taken.act, taken.due, tick(taken.beat, taken.velocity)
        if due == now:
            self._first_action = min(self._first_action, now * TICKS + action)
        if due >= now:
            return [_own_round(act, due, action), *_other_rounds(act, now, due)]
        if act.id in self._ending:
            return [(now * TICKS, now * TICKS + tick(1, taken.velocity)), _rounds(now + 1, now + act.cool)]
        return [(now * TICKS, _FOREVER)]

    def _first_full(self, start: int, end: int) -> int | None:
        first = bisect_right(self._ticks, start) - 1
        counts = self._counts[first : bisect_left(self._ticks, end)]
        if max(counts) < self._focus:
            return None
        return max(start, next(self._ticks[at] for at, count in enumerate(counts, first) if count >= self._focus))

    def _split(self, at: int) -> int:
        place = bisect_left(self._ticks, at)
        if self._ticks[place : place + 1] != [at]:
            self._ticks.insert(place, at)
            self._counts.insert(place, self._counts[place - 1])
        return place


def _rounds(first: int, last: int) -> Span:
    return first * TICKS, (last + 1) * TICKS


def _own_round(act: Act, due: int, action: int) -> Span:
    start = due * TICKS + action
    return start, (due + 1) * TICKS if act.continuous else start + 1


def _other_rounds(act: Act, now: int, due: int) -> Iterator[Span]:
    if due > now:
        yield _rounds(now, due - 1)
    if act.continuous:
        yield (due + 1) * TICKS, _FOREVER
    elif act.cool:
        yield _rounds(due + 1, due + act.cool)
