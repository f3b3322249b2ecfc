"""Checking a record against itself, and each result against its faces."""

from dataclasses import dataclass, field

from rulekeeper.engine.drivers import replay
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import quoted
from rulekeeper.host.faults import Damaged
from rulekeeper.host.game import Game, rulebook_of
from rulekeeper.host.record import Record
from rulekeeper.table.entries import TestRecord


@dataclass
class Verified:
    entries: int = 0
    recomputed: int = 0
    on_trust: int = 0
    """Results that no faces gave: those overruled, or reported without them."""
    problems: list[str] = field(default_factory=list)


def verify(record: Record) -> Verified:
    if record.rows("PRAGMA integrity_check(1)") != [("ok",)]:
        raise Damaged(record.name)
    rulebook = Game(record, rulebook_of(record)).table.rulebook
    found = Verified()
    tests_seen: set[str] = set()
    for said in record.read(None):
        entry = said.entry
        found.entries += 1
        # A revealed test stands twice in the record, and was thrown once.
        if entry.test is None or not tests_seen.isdisjoint(entry.about):
            continue
        if entry.revealed:
            tests_seen.add(entry.id)
        if entry.test.overruled or (entry.test.reported and not entry.test.answers):
            found.on_trust += 1
            continue
        found.recomputed += 1
        if problem := _problem(rulebook, entry.test):
            found.problems.append(f"entry {entry.id}, {quoted(entry.text)}: {problem}")
    return found


def _problem(rulebook: Rulebook, recorded: TestRecord) -> str:
    try:
        test = rulebook.test(recorded.name).build(recorded.terms, recorded.rulings)
        result = replay(test, recorded.answers)
    except BadInput as error:
        return str(error)
    if str(result) != str(recorded.result):
        return f"its throws give {test.label(result)}, but the record says {quoted(recorded.result)}"
    return ""
