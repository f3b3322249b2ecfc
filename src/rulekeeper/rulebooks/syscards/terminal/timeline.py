"""A scene's timeline in characters: a row for each Entity's beats, and under it one for each of its Acts."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

import click
from rich.cells import cell_len
from rich.text import Text

from rulekeeper.authoring.commands import console, say

from ..rules.act import Result
from ..rules.beats import action_time
from ..rules.facts import Resolved, Stopped
from ..rules.record import PlayedScene
from ..rules.timeline import Bar, Doing, Timeline, timeline
from .columns import fit, width

_GLYPHS = {Doing.PREPARING: "+", Doing.PREP: "-", Doing.POST: ".", Doing.STANDING: "=", Doing.COOLING: "~"}
_KEY = {
    "-": "Prep",
    "o": "Action",
    ".": "Post",
    "*": "done",
    "x": "not done",
    "=": "standing",
    "]": "stops",
    "+": "being prepared",
    "~": "cooling",
}
_KEYS_TO_A_LINE = 5
_WIDEST_LABEL = 18
_NOTE = len(" interrupted")
_LEAST_CELLS = 7
_MOST_ROWS = 1000


class _Scale(NamedTuple):
    label: int
    cells: int
    """To a Round."""
    rounds: int
    """To a page."""


def draw_timeline(record: PlayedScene) -> None:
    accepted = [fate.commitment for fate in record.acts.values() if fate.commitment]
    if not accepted:
        return
    cast, columns = record.closing.cast, width()
    names = (name for each in accepted for name in (each.act.by, f"  {each.act.id}"))
    label = min(max(len("Round"), *map(cell_len, names)), _WIDEST_LABEL) + 1
    fastest = max(cast.top_velocity, *(each.velocity for each in accepted))
    scale = _scale(label, columns - label - _NOTE - 1, cast.top_velocity, fastest)
    say("\nTimeline", bold=True)
    screen, drawn, used = console(), 0, set[str]()
    for first in _pages(record, scale.rounds):
        page = timeline(cast, record.acts.values(), first, min(first + scale.rounds, record.closing.round) - 1)
        rows = list(_rows(page, scale, used))
        screen.print(Text("\n").join([*rows[: _MOST_ROWS - drawn], Text()]), soft_wrap=True)
        if (drawn := drawn + len(rows)) > _MOST_ROWS:
            click.echo(f"The timeline stops at {_MOST_ROWS:,} rows. The story tells the rest.")
            break
    key = [f"{glyph} {meaning}" for glyph, meaning in _KEY.items() if glyph in used]
    for at in range(0, len(key), _KEYS_TO_A_LINE):
        click.echo("   ".join(key[at : at + _KEYS_TO_A_LINE]))
    if cast.top_velocity > scale.cells:
        click.echo(
            f"One column holds about {cast.top_velocity / scale.cells:.0f} of a Round's {cast.top_velocity:,} beats."
        )


def _scale(label: int, room: int, beats: int, fastest: int) -> _Scale:
    """Three columns to a beat, for Prep, Action and Post, or as many as there is room for."""
    to_a_beat = ceil(max(3 * fastest, _LEAST_CELLS) / beats) | 1  # Odd, so that an Action Time has the middle one.
    cells = beats * to_a_beat if beats * to_a_beat < room else room - 1
    return _Scale(label, cells, room // (cells + 1))


def _pages(record: PlayedScene, rounds: int) -> Iterator[int]:
    """The first Round of each. Long stretches in which nothing begins or ends are left out."""
    eventful = {fact.round for fact in record.facts if isinstance(fact, Resolved | Stopped)}
    eventful |= {fate.due - fate.act.prepare for fate in record.acts.values() if fate.commitment}
    reached = 1
    for round in sorted(each for each in eventful if each < record.closing.round):
        if round >= reached:
            first = reached if round < reached + rounds else round
            yield first
            reached = first + rounds


def _rows(page: Timeline, scale: _Scale, used: set[str]) -> Iterator[Text]:
    rounds = range(page.first_round, page.last_round + 1)
    numbers = "".join(f" {round:<{scale.cells}}" for round in rounds)
    yield Text((fit("Round", scale.label) + numbers).rstrip(), "bold")
    if page.beats > 1:
        yield Text((fit("beat", scale.label) + f" {_ruler(page.beats, scale.cells)}" * len(rounds)).rstrip(), "dim")
    for lane in page.lanes:
        if not lane.bars:
            continue
        beats = _beats(lane.velocity, scale.cells)
        used.update(beats)
        yield Text.assemble((fit(lane.entity, scale.label - 1), "bold"), " ", (f"|{beats}" * len(rounds) + "|", "dim"))
        for bar in lane.bars:
            cells = _cells(bar, page, scale.cells)
            used.update(cells)
            track = "|".join(cells[at : at + scale.cells] for at in range(0, len(cells), scale.cells))
            colour = "green" if bar.result is Result.DONE else "yellow"
            yield Text.assemble(fit(f"  {bar.act}", scale.label - 1), " ", (f"|{track}|", colour), _note(bar))


def _ruler(beats: int, cells: int) -> str:
    """The beats' numbers over their Action Times: all of them, or every fifth, tenth and so on."""
    wide = len(str(beats)) + 1
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, beats) if step * cells >= wide * beats)
    ruler = ""
    for beat in sorted({1, *range(every, beats + 1, every)}):
        at = min(floor(action_time(beat, beats) * cells), cells - len(str(beat)))
        if not ruler or at > len(ruler):
            ruler = f"{ruler:<{at}}{beat}"
    return f"{ruler:<{cells}}"


def _beats(velocity: int, cells: int) -> str:
    row = ["-"] * cells
    for beat in range(1, velocity + 1):
        action = floor(action_time(beat, velocity) * cells)
        row[action:] = ["o", *("." if at < beat * cells // velocity else "-" for at in range(action + 1, cells))]
    return "".join(row)


def _cells(bar: Bar, page: Timeline, to_a_round: int) -> str:
    def column(place: Fraction) -> Fraction:
        return (place - page.first_round + 1) * to_a_round

    cells = [" "] * int(column(Fraction(page.last_round)))
    for span in bar.spans:
        start, end = floor(column(span.start)), ceil(column(span.end))
        cells[start:end] = _GLYPHS[span.doing] * (end - start)
    if bar.action is not None:
        cells[floor(column(bar.action))] = "*" if bar.result is Result.DONE else "x"
    if bar.stopped is not None:
        at = floor(column(bar.stopped))
        cells[min(at + (cells[at] == "*"), len(cells) - 1)] = "]"
    return "".join(cells)


def _note(bar: Bar) -> str:
    if bar.stopped is not None:
        return f" {bar.stop}"
    if bar.stop is None and any(span.doing is Doing.STANDING for span in bar.spans):
        return " standing"
    return f" {bar.result.replace('-', ' ')}" if bar.action is not None or bar.result is Result.PENDING else ""
