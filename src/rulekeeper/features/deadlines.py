"""The clock of a game in rounds: a countdown in a classroom, and a deadline in play by post.

The game says what happens when it runs out, with `on_deadline(TIME_UP)`.
"""

from dataclasses import replace
from datetime import timedelta
from math import ceil
from typing import Annotated

from rulekeeper.engine.durations import Duration
from rulekeeper.engine.terms import Word
from rulekeeper.features.rounds import under_way
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.forms import Ask
from rulekeeper.table.move import By, Move
from rulekeeper.table.pieces import ONLY, Piece, Pieces
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Deadline
from rulekeeper.table.transaction import Transaction

MENU = "The clock"
TIME_UP = "time-up"
LONGEST = timedelta(days=60)


class Timer(Piece, kind="timer", audience=PUBLIC, incidental=True):
    """While it runs there is also a `Deadline`."""

    stage: str = ""
    """What it is timing: a round, or a turn."""
    paused_at: int | None = None
    """The seconds that are left."""


def timer_of(pieces: Pieces) -> Timer:
    return pieces.find(Timer) or Timer(ONLY)


def time_stage(table: Transaction, stage: str, allowed: timedelta) -> None:
    """Each new stage begins with a fresh clock. With no stage, it stops."""
    if stage != timer_of(table).stage:
        table.put(Timer(ONLY, stage))
        _run_for(table, allowed * bool(stage))


def _run_for(table: Transaction, left: timedelta) -> None:
    """With no time left, it stops."""
    table.put(replace(timer_of(table), paused_at=None))
    if left:
        table.put(Deadline(ONLY, table.now + left, TIME_UP))
    else:
        table.drop(table.find(Deadline))


def _pause(table: Transaction) -> None:
    seconds = max(1, ceil(_left(table).total_seconds()))
    table.drop(table.find(Deadline))
    table.put(replace(timer_of(table), paused_at=seconds))


def _left(table: Transaction) -> timedelta:
    deadline = table.find(Deadline)
    return max(deadline.due - table.now, timedelta()) if deadline else timedelta(seconds=timer_of(table).paused_at or 0)


def _is_running(pieces: Pieces) -> bool:
    return under_way(pieces) and bool(pieces.find(Deadline))


def _is_paused(pieces: Pieces) -> bool:
    return under_way(pieces) and bool(timer_of(pieces).paused_at)


def _is_set(pieces: Pieces) -> bool:
    return _is_running(pieces) or _is_paused(pieces)


def _is_unset(pieces: Pieces) -> bool:
    return under_way(pieces) and not _is_set(pieces)


class StartClock(Move, name="start-clock", label="Set a deadline", by=By.CHAIR, when=_is_unset):
    length: Annotated[str, Ask("How long", help="Such as 90 min, 1.5 hours or 1 week.")] = "5 minutes"
    unit: Annotated[str, Ask("A number alone is", Word(("minutes", "hours", "days")), folded=True)] = "minutes"

    def apply(self, table: Transaction) -> None:
        kind = Duration(timedelta(seconds=1), LONGEST, self.unit.removesuffix("s"))
        before, more, paused = _left(table), kind.read(self.length, "'How long'"), _is_paused(table)
        if before + more > LONGEST:
            raise Refused(f"that is too far off: the limit is {LONGEST.days} days")
        _run_for(table, before + more)
        if paused:
            _pause(table)
        table.say("clock", f"The {'deadline is put back by' if before else 'clock is set for'} {kind.write(more)}")


class ExtendClock(StartClock, name="extend-clock", label="Give more time", when=_is_set):
    length: Annotated[str, Ask("How much", help="Such as 1 minute or 2 days.")] = "1 minute"


class PauseClock(Move, name="pause-clock", label="Pause the clock", by=By.CHAIR, when=_is_running):
    def apply(self, table: Transaction) -> None:
        _pause(table)


class ResumeClock(Move, name="resume-clock", label="Resume the clock", by=By.CHAIR, when=_is_paused):
    def apply(self, table: Transaction) -> None:
        _run_for(table, _left(table))


class StopClock(Move, name="stop-clock", label="Stop the clock", by=By.CHAIR, when=_is_set):
    def apply(self, table: Transaction) -> None:
        _run_for(table, timedelta())
        table.say("clock", "The deadline is lifted")
