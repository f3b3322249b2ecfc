"""Where everything lies on a scene's timeline, however it is then drawn.

A place on it is a number of Rounds since the scene began: Round 3 runs from 2 to 3.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from .act import Commitment, Result, Stop
from .entity import SceneCast
from .record import Fate


class Doing(StrEnum):
    PREPARING = "preparing"
    PREP = "prep"
    POST = "post"
    STANDING = "standing"
    COOLING = "cooling"


class Span(NamedTuple):
    doing: Doing
    start: Fraction
    end: Fraction


class Bar(NamedTuple):
    """One Act, cut to the Rounds that are shown."""

    act: str
    beat: int
    velocity: int
    result: Result
    spans: tuple[Span, ...]
    action: Fraction | None
    """Where it got its result, if that is shown."""
    stop: Stop | None
    stopped: Fraction | None
    """Where it stopped standing, if that is shown."""


class Lane(NamedTuple):
    entity: str
    velocity: int
    bars: tuple[Bar, ...]


class Timeline(NamedTuple):
    first_round: int
    last_round: int
    beats: int
    """To a Round. Ruling: it is drawn in the beats of the fastest Entity."""
    lanes: tuple[Lane, ...]


def timeline(cast: SceneCast, fates: Iterable[Fate], first_round: int, last_round: int) -> Timeline:
    """A lane for each Entity, with a bar for each of its Acts that takes up any of these Rounds."""
    bars: dict[str, list[Bar]] = {entity.name: [] for entity in cast.entities}
    for fate in fates:
        shown = fate.commitment and fate.act.by in bars and _may_show(fate, first_round, last_round)
        if shown and fate.commitment and (bar := _bar(fate, fate.commitment, first_round - 1, last_round)):
            bars[fate.act.by].append(bar)
    lanes = (Lane(entity.name, entity.velocity, tuple(bars[entity.name])) for entity in cast.entities)
    return Timeline(first_round, last_round, cast.top_velocity, tuple(lanes))


def _may_show(fate: Fate, first_round: int, last_round: int) -> bool:
    act = fate.act
    return fate.due - act.prepare <= last_round and (act.continuous or fate.due + act.cool >= first_round)


def _bar(fate: Fate, commitment: Commitment, start: int, end: int) -> Bar | None:
    def shown(place: Fraction | None) -> Fraction | None:
        return place if place is not None and start <= place < end else None

    action = _action(fate, commitment)
    stopped = fate.stopped.round - 1 + fate.stopped.time if fate.stopped else None
    whole = _spans(fate, commitment, action, Fraction(end) if stopped is None else stopped)
    cut = (Span(doing, Fraction(max(since, start)), Fraction(min(until, end))) for doing, since, until in whole)
    spans = tuple(span for span in cut if span.start < span.end)
    if not spans and shown(action) is None and shown(stopped) is None:
        return None
    stop = fate.stopped.why if fate.stopped else None
    return Bar(
        fate.act.id, commitment.beat, commitment.velocity, fate.result, spans, shown(action), stop, shown(stopped)
    )


def _action(fate: Fate, commitment: Commitment) -> Fraction | None:
    resolved = fate.resolved
    if resolved is None or resolved.result is Result.PENDING:
        return None
    if resolved.round == fate.due and not resolved.result.attempted:
        return fate.due - 1 + commitment.time
    return resolved.round - 1 + (resolved.time or Fraction(0))


def _spans(
    fate: Fate, commitment: Commitment, action: Fraction | None, stands_until: Fraction
) -> Iterator[tuple[Doing, Fraction | int, Fraction | int]]:
    act, opens = fate.act, fate.due - 1
    yield Doing.PREPARING, opens - act.prepare, opens if action is None else min(Fraction(opens), action)
    if action is not None and action < opens:
        return
    middle, half_beat = opens + commitment.time, commitment.stop_time
    yield Doing.PREP, middle - half_beat, middle
    if action is None or not fate.result.attempted:
        return
    last_round = fate.due
    if fate.result is Result.DONE and act.continuous:
        yield Doing.STANDING, action, stands_until
        if not fate.stopped:
            return
        last_round = fate.stopped.round
    else:
        yield Doing.POST, middle, middle + half_beat
    yield Doing.COOLING, last_round, last_round + act.cool
