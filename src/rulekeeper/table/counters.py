"""Named numbers that change in play."""

from dataclasses import dataclass, replace

from rulekeeper.table.pieces import Piece
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Party
from rulekeeper.table.turn import Turn

COUNTER_LIMIT = 1_000_000


@dataclass(frozen=True)
class Counter(Piece, kind="counter"):
    name: str
    value: int
    owner: Party | None = None
    """None for the table's own. An owner who can see a counter may change it."""
    least: int = -COUNTER_LIMIT
    most: int = COUNTER_LIMIT

    @property
    def title(self) -> str:
        return f"{self.owner.name}'s {self.name}" if self.owner else self.name


def set_counter(turn: Turn, counter: Counter, value: int, reason: str = "") -> None:
    """Change a counter, and tell those who can see it."""
    if not counter.least <= value <= counter.most:
        raise Refused(f"{counter.title} is {counter.value:,}, and must stay from {counter.least:,} to {counter.most:,}")
    if value != counter.value:
        turn.put(replace(counter, value=value))
        data = {"counter": counter.id, "from": counter.value, "to": value}
        text = f"{counter.title}: {counter.value:,} → {value:,}"
        turn.say("counter", text, turn.audience_of(counter), lines=[reason], data=data)
