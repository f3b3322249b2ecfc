"""When each table's next deadline falls, and the time that is owed to a table that nobody could reach."""

import json
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from rulekeeper.engine.words import counted, listed
from rulekeeper.host.game import Game
from rulekeeper.host.record import Record
from rulekeeper.table.seats import Deadline
from rulekeeper.table.transaction import Transaction

ABSENCE = timedelta(seconds=10)
"""A longer gap between two looks at the clock means that the host was off or asleep."""
_SAVE_EVERY = ABSENCE / 2
_UNITS = {"day": 24 * 3600, "hour": 3600, "minute": 60, "second": 1}


@dataclass
class _Countdown:
    due: datetime
    reached: datetime
    """When its players could last reach the table."""

    def owed(self, now: datetime) -> timedelta:
        away = now - self.reached
        return away if away > ABSENCE and self.due > self.reached else timedelta()


class Deadlines:
    """They are saved in `path`. Without that a table is owed all the time since its last move, which is never less."""

    def __init__(self, path: Path) -> None:
        self.served: Container[str] = ()
        """The tables whose clocks run: not those that are in the archive, or have gone."""
        self._path = path
        self._countdowns: dict[str, _Countdown] = {}
        self._saved: datetime | None = None
        with suppress(OSError, ValueError, TypeError, AttributeError):
            stored = json.loads(path.read_bytes()).items()
            self._countdowns = {table: _Countdown(*map(datetime.fromisoformat, times)) for table, times in stored}

    def watch(self, table: str, due: datetime | None, record: Record) -> None:
        """Note a table's next deadline."""
        if due is None:
            self.forget(table)
        elif table not in self._countdowns or self._countdowns[table].due != due:
            self._countdowns[table] = _Countdown(due, reached=record.span()[1])

    def forget(self, table: str) -> None:
        self._countdowns.pop(table, None)

    def advance(self, now: datetime) -> list[str]:
        """Note that the host is here, and give the tables whose deadlines have passed or must be put back."""
        running = {table: countdown for table, countdown in self._countdowns.items() if table in self.served}
        for countdown in running.values():
            if not countdown.owed(now):
                countdown.reached = now
        if running and (self._saved is None or abs(now - self._saved) >= _SAVE_EVERY):
            self.save()
            self._saved = now
        return [table for table, countdown in running.items() if countdown.owed(now) or countdown.due <= now]

    def give_back(self, table: str, game: Game) -> None:
        """Put a table's deadlines back by the time for which it could not be reached, if there was any."""
        if table in self._countdowns and (owed := self._countdowns[table].owed(game.clock())):
            game.as_host(partial(_put_back, by=owed))

    def save(self) -> None:
        stored = {table: [each.due.isoformat(), each.reached.isoformat()] for table, each in self._countdowns.items()}
        with suppress(OSError):
            self._path.write_text(json.dumps(stored), "ascii")


def _put_back(table: Transaction, by: timedelta) -> None:
    deadlines = table.all(Deadline)
    for deadline in deadlines:
        table.put(replace(deadline, due=deadline.due + by))
    news = f"The deadline is put back by {_in_words(by)}, for which the table was out of reach"
    for audience in dict.fromkeys(map(table.audience_of, deadlines)):
        table.say("clock", news, audience)


def _in_words(span: timedelta) -> str:
    """In its largest unit, and the next."""
    left = int(span.total_seconds())
    parts: list[tuple[int, str]] = []
    for unit, seconds in _UNITS.items():
        count, left = divmod(left, seconds)
        if count or parts:
            parts.append((count, unit))
    return listed(counted(count, unit) for count, unit in parts[:2] if count)
