"""What the record says of a character's wounds, points and experience."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field as Stored

from rulekeeper.authoring.state import Entry, Fact, Pieces
from rulekeeper.authoring.words import counted

from .characters import character_of, health_of


class PointsMarked(Fact, kind="counter"):
    character: str
    counter: str
    before: Annotated[int, Stored(alias="from")]
    to: int
    reason: str = ""

    @classmethod
    def upgraded(cls, entry: Entry) -> Mapping[str, object]:
        return {"reason": " ".join(entry.lines), **entry.data}

    def headline(self, table: Pieces) -> str:
        return f"{character_of(table, self.character).name}'s {self.counter.title()}: {self.before:,} → {self.to:,}"

    def details(self, table: Pieces) -> Sequence[str]:
        return [self.reason]


class Wounded(PointsMarked, kind="wound"):
    name: str = ""
    """What the character is called in the fight, if it is in one."""

    def headline(self, table: Pieces) -> str:
        levels = counted(abs(self.to - self.before), "health level")
        change = f"{'loses' if self.to > self.before else 'heals'} {levels}, and is"
        return f"{self.name} {'is still' if self.to == self.before else change} {health_of(table, self.character).name}"

    def details(self, table: Pieces) -> Sequence[str]:
        penalty = health_of(table, self.character).penalty
        return [f"{counted(penalty, 'chop')} off each pool." * bool(penalty), self.reason]
