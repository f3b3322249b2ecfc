"""What the templates know as `views`."""

from collections.abc import Sequence
from itertools import islice

from rulekeeper.authoring.state import Entry, VisibleState

from ..rules.notation import parse
from ..rules.roll import DiceRoll, FreeRoll
from ..rules.story import ThrownHandful, thrown

ROLL = FreeRoll
TO_TAP = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "dF")
_RECENT = 20


def handfuls(entry: Entry) -> list[ThrownHandful]:
    """None for an entry that is no roll, or whose dice did not give its result."""
    test = entry.test
    if not (test and test.name in (DiceRoll.name, FreeRoll.name) and test.answers) or test.overruled:
        return []
    try:
        return thrown(parse(str(test.terms.get("expression"))), test.answers)
    except ValueError:  # An imported record may hold anything.
        return []


def latest_roll(seen: VisibleState) -> Entry | None:
    recent = islice(seen.entries(newest_first=True), _RECENT)
    return next((entry for entry in recent if entry.test and not entry.voided), None)


def gist(entries: Sequence[Entry]) -> Sequence[Entry]:
    """For the GM, a hidden roll's result stands in place of the word that there was one."""
    return [entry for entry in entries if entry.test][-1:] or entries[:1]
