"""Checking a record against itself, and each result against its faces."""

from dataclasses import dataclass, field

from rulekeeper.engine.drivers import replay
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import quoted
from rulekeeper.host.faults import Damaged
from rulekeeper.host.game import rulebook_of
from rulekeeper.host.plays import play_of, with_dice
from rulekeeper.host.record import Record
from rulekeeper.table.entries import Entry, TestRecord
from rulekeeper.table.events import Changed, Said

_READING = "SELECT 1 FROM readers WHERE reader = ? AND event = ?"


@dataclass
class Verified:
    entries: int = 0
    recomputed: int = 0
    on_trust: int = 0
    """Results that no faces gave: those overruled, or reported without them."""
    problems: list[str] = field(default_factory=list)


def verify(record: Record) -> Verified:
    rulebook = with_dice(rulebook_of(record))
    record.kinds = play_of(rulebook).kinds
    found = Verified()
    left_open: dict[tuple[str, str], int] = {}
    readings = 0
    with record.held_still():
        if record.rows("PRAGMA integrity_check(1)") != [("ok",)]:
            raise Damaged(record.name)
        for seq, event in record.events():
            if isinstance(event, Changed) and event.placed:
                left_open[event.kind, event.id] = seq
            elif isinstance(event, Changed):
                left_open.pop((event.kind, event.id), None)
            elif isinstance(event, Said):
                _check_entry(rulebook, event.entry, found)
                readings += len(event.audience)
                if not all(record.rows(_READING, reader, seq) for reader in event.audience):
                    found.problems.append(f"entry {event.entry.id} is hidden from some of its audience")
        if record.rows("SELECT count(*) FROM readers")[0][0] > readings:
            found.problems.append("the index of readers lists entries, or readers of them, that the events do not")
        if {seq for (seq,) in record.rows("SELECT event FROM pieces")} != set(left_open.values()):
            found.problems.append("what is open at the table is not what its events leave open")
    return found


def _check_entry(rulebook: Rulebook, entry: Entry, found: Verified) -> None:
    found.entries += 1
    for test in entry.tests:
        on_trust = test.overruled or (test.reported and not test.answers)
        if not entry.about:  # A revealed test stands twice in the record, and was thrown once.
            found.on_trust += on_trust
            found.recomputed += not on_trust
        if not on_trust and (problem := _problem(rulebook, test)):
            found.problems.append(f"entry {entry.id}, {quoted(entry.text)}: {problem}")


def _problem(rulebook: Rulebook, recorded: TestRecord) -> str:
    try:
        test = rulebook.stored_test(recorded.name).build(recorded.terms, recorded.rulings)
        result = replay(test, recorded.answers)
    except BadInput as error:
        return str(error)
    if str(result) != str(recorded.result):
        return f"its throws give {test.label(result)}, but the record says {quoted(recorded.result)}"
    return ""
