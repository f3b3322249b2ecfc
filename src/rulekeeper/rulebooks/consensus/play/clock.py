"""The clock: a countdown in a classroom, and a deadline in play by post."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from math import ceil

from rulekeeper.engine.words import counted
from rulekeeper.rulebooks.consensus.play.cases import let_go, show_votes, skip
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import move_on, set_clock, throw_for_all
from rulekeeper.rulebooks.consensus.play.pieces import REFEREE, Clock
from rulekeeper.rulebooks.consensus.rules.style import MINUTE_LIMIT
from rulekeeper.table.fields import Field, word_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.pieces import Pieces
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Deadline
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()
MENU = "The clock"
_MINUTES_IN_A_DAY = 24 * 60
_LONGEST = timedelta(minutes=MINUTE_LIMIT)


def paused_at(pieces: Pieces) -> int | None:
    return clock.paused_at if (clock := pieces.find(Clock)) else None


def _keeps_time(sight: VisibleState) -> bool:
    floor = sight.once(Floor)
    return floor.under_way and floor.may_preside(sight)


def _is_set(sight: VisibleState) -> bool:
    return bool(sight.find(Deadline) or paused_at(sight))


def _length(sight: VisibleState, minutes: int) -> list[Field]:
    """A table whose rounds take days thinks in days."""
    length, unit = (1, "days") if sight.once(Floor).style.minutes >= _MINUTES_IN_A_DAY else (minutes, "minutes")
    return [
        Field("length", "number", "How long", default=length, least=1, most=MINUTE_LIMIT),
        Field("unit", "choice", "In", default=unit, choices=word_choices(["minutes", "hours", "days"])),
    ]


def _left(turn: Transaction) -> timedelta:
    deadline = turn.find(Deadline)
    return max(deadline.due - turn.now, timedelta()) if deadline else timedelta(seconds=paused_at(turn) or 0)


@moves.add("start-clock")
def _offer_start(sight: VisibleState) -> Iterator[Offer]:
    if _keeps_time(sight) and not _is_set(sight):
        yield Offer("Set a deadline", _add_time, _length(sight, 5), menu=MENU)


@moves.add("extend-clock")
def _offer_extend(sight: VisibleState) -> Iterator[Offer]:
    if _keeps_time(sight) and _is_set(sight):
        yield Offer("Give more time", _add_time, _length(sight, 1), menu=MENU)


def _add_time(turn: Transaction, length: int, unit: str) -> None:
    before, paused = _left(turn), paused_at(turn)
    if (left := before + timedelta(**{unit: length})) > _LONGEST:
        raise Refused(f"that is too far off: the limit is {_LONGEST.days} days")
    set_clock(turn, left)
    if paused:
        _hold(turn)
    time = counted(length, unit.removesuffix("s"))
    turn.say("clock", f"The deadline is put back by {time}" if before else f"The clock is set for {time}")


@moves.add("pause-clock")
def _offer_pause(sight: VisibleState) -> Iterator[Offer]:
    if _keeps_time(sight) and sight.find(Deadline):
        yield Offer("Pause", _hold, menu=MENU)


def _hold(turn: Transaction) -> None:
    seconds = max(1, ceil(_left(turn).total_seconds()))
    set_clock(turn, None)
    turn.put(replace(turn.get(Clock), paused_at=seconds))


@moves.add("resume-clock")
def _offer_resume(sight: VisibleState) -> Iterator[Offer]:
    if _keeps_time(sight) and paused_at(sight):
        yield Offer("Resume", lambda turn: set_clock(turn, _left(turn)), menu=MENU)


@moves.add("stop-clock")
def _offer_stop(sight: VisibleState) -> Iterator[Offer]:
    if _keeps_time(sight) and _is_set(sight):
        yield Offer("Stop the clock", _stop, menu=MENU)


def _stop(turn: Transaction) -> None:
    set_clock(turn, None)
    turn.say("clock", "The deadline is lifted")


def time_up(turn: Transaction, _: Deadline) -> None:
    """Go on without whoever is late: with their arguments or, if those are in, with their votes and rolls."""
    floor = Floor(turn)
    turn.say("clock", "Time is up")
    if floor.style.at_deadline == "wait":
        return
    for actor in floor.up:
        skip(turn, actor.id)
    for case in [] if floor.up else floor.cases:
        if case.voted:
            show_votes(turn, case)
        elif case.open and not case.text and case.actor != REFEREE:
            let_go(turn, case)
    move_on(turn)
    if not floor.up:
        throw_for_all(turn)
