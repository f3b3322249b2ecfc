"""A live table must stay quick with many phones, and with a long record."""

import atexit
import os
import shutil
from pathlib import Path
from tempfile import gettempdir

from benchmarks.rows import AtMost, Contender, Row, Under

PHONES = 200
LONG, SHORT = 100_000, 100

# The long table takes a while to play, so one run's samples share it.
_SHELF = Path(gettempdir(), f"rulekeeper-benchmarks-{os.getpid()}")
atexit.register(shutil.rmtree, _SHELF, ignore_errors=True)


def _doing(label: str, function: str, *arguments: object) -> Contender:
    return Contender(label, f"benchmarks.contenders.at_the_table:{function}", arguments)


def _crowd(label: str, function: str, phones: int = PHONES) -> Contender:
    return Contender(label, f"benchmarks.contenders.in_a_crowd:{function}", (phones,))


def _broadcast(name: str, whom: str, *, pages: bool) -> Row:
    ours, bare = _doing("rulekeeper", "broadcast", PHONES, pages), _doing("bare FastAPI", "bare_broadcast", PHONES)
    return Row(name, f"a public entry reaching the last of {PHONES} {whom}", ours, [bare], AtMost(3), samples=3)


def _late(what: str) -> Row:
    long, short = (_doing(f"at {entries:,} entries", f"one_{what}", entries, _SHELF) for entries in (LONG, SHORT))
    return Row(f"table-{what}", f"a {what} at a table of {LONG:,} entries", long, [short], AtMost(1.5), samples=3)


ROWS = (
    _broadcast("table-phones", "phones, as HTML", pages=True),
    _broadcast("table-bots", "API streams, as JSON", pages=False),
    Row(
        "table-chop",
        f"a chop between two of {PHONES} connected players",
        _doing(f"with {PHONES} connected", "chop", PHONES),
        [_doing("with 8 connected", "chop", 8)],
        AtMost(1.5),
        samples=3,
    ),
    Row(
        "table-change",
        f"a counter's change shown on the last of {PHONES} phones",
        _doing("rulekeeper", "public_change", PHONES),
        [_doing("bare FastAPI", "bare_broadcast", PHONES)],
        AtMost(10),
        samples=3,
    ),
    Row(
        "table-watched",
        f"a player's throw and page, with {PHONES} tests open and three GMs watching",
        _doing("with three GMs", "throw_among_many", PHONES, 3),
        [_doing("with no GM", "throw_among_many", PHONES, 0)],
        AtMost(2),
        samples=2,
    ),
    Row(
        "table-story",
        "one change with 24 phones on the story, after 100 rounds",
        _doing("at 100 rounds", "story_change", 100, 24),
        [_doing("at 10 rounds", "story_change", 10, 24)],
        AtMost(1.5),
        samples=2,
    ),
    Row(
        "table-rush",
        f"each newcomer, when {PHONES} join and load their pages at once",
        _crowd(f"among {PHONES}", "join_rush"),
        [_crowd("among 20", "join_rush", 20)],
        AtMost(2),
        samples=1,
    ),
    _late("command"),
    _late("page"),
    Row(
        "table-reopen",
        f"reopening a table of {LONG:,} entries",
        _doing("rulekeeper", "reopen", LONG, _SHELF),
        [_doing("parsing its rows", "parse_rows", LONG, _SHELF)],
        AtMost(4),
        samples=3,
    ),
    Row(
        "table-memory",
        f"the server's memory with {PHONES} phones and {LONG:,} entries",
        _doing("rulekeeper", "memory", PHONES, LONG, _SHELF),
        [_doing("bare FastAPI", "bare_memory", PHONES)],
        Under(300, "MB"),
        samples=1,
        unit="MB",
    ),
)
