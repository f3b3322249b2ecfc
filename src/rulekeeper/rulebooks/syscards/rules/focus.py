"""Focus: how many things an Entity can be doing at one Action Time."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate

from rulekeeper.rulebooks.syscards.rules.act import ROUNDS_AHEAD_LIMIT, Act, Commitment
from rulekeeper.rulebooks.syscards.rules.beats import TICKS, action_time, tick
from rulekeeper.rulebooks.syscards.rules.entity import Entity
from rulekeeper.rulebooks.syscards.rules.scene import Cooling

Span = tuple[int, int]
"""From one tick of the whole scene up to another."""

_FOREVER = 10 * ROUNDS_AHEAD_LIMIT * TICKS


class Focus:
    """One Entity's count of Acts from this Round on, supposing that all are attempted and stand until ended.

    The count is kept only where it changes, so a million Rounds of preparing cost no more than one.
    """

    def __init__(
        self, entity: Entity, now: int, acts: Sequence[Commitment], cooling: Iterable[Cooling], ending: Container[str]
    ) -> None:
        self._focus = entity.focus
        self._now = now
        due_now = [each.time for each in acts if each.due == now]
        self._first_action = now * TICKS + min(map(tick, [action_time(1, entity.velocity), *due_now]))
        self._earliest: dict[tuple[int, int, bool], int] = {}

        spans = [_rounds(now, each.last_round) for each in cooling]
        for each in acts:
            spans += self._spans(each, each.act.id in ending)
        changes = Counter(start for start, _ in spans)
        changes.subtract(end for _, end in spans)
        self._ticks = sorted({0, *changes})
        self._counts = list(accumulate(changes[at] for at in self._ticks))

    def full_round(self, act: Act) -> int | None:
        """The first Round, other than the one it is due in, that the Act would take up and that has no room."""
        for start, end in _other_rounds(act, self._now, self._now + act.prepare):
            # Focus is counted at Action Times, and an Act that is ending may be gone by the Entity's first.
            if (full := self._first_full(max(start, self._first_action), end)) is not None:
                return full // TICKS
        return None

    def beat_for(self, act: Act, velocity: int) -> int | None:
        """The beat that it names, or else the earliest, if that has room."""
        due = self._now + act.prepare

        def has_room(beat: int) -> bool:
            return self._first_full(*_own_round(act, due, tick(action_time(beat, velocity)))) is None

        if act.beat is not None:
            return act.beat if has_room(act.beat) else None
        # Counts only rise, so a beat that was full for one Act is full for the next like it.
        like = (due, velocity, act.continuous)
        beat = next(filter(has_room, range(self._earliest.get(like, 1), velocity + 1)), None)
        self._earliest[like] = beat or velocity + 1
        return beat

    def take(self, commitment: Commitment) -> None:
        if commitment.due == self._now:
            self._first_action = min(self._first_action, self._now * TICKS + tick(commitment.time))
        for start, end in self._spans(commitment, ending=False):
            first, last = self._split(start), self._split(end)
            self._counts[first:last] = [count + 1 for count in self._counts[first:last]]

    def _spans(self, commitment: Commitment, ending: bool) -> list[Span]:
        act, due, now = commitment.act, commitment.due, self._now
        if due >= now:
            return [_own_round(act, due, tick(commitment.time)), *_other_rounds(act, now, due)]
        if ending:
            return [(now * TICKS, now * TICKS + tick(commitment.stop_time)), _rounds(now + 1, now + act.cool)]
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
