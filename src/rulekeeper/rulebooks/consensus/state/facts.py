"""What the record says of an argument, step by step. The report is put together from these.

Format 1 stored the whole argument with every step, and each of these reads its own part of that.
"""

from collections.abc import Mapping, Sequence

from rulekeeper.authoring.state import Entry, Fact, Pieces

from ..rules.style import Way
from .pieces import OpenArgument, Reason, Sort, worded
from .wording import SORTS, gist, reason_line


def named(pieces: Pieces, id: str) -> str:
    argument = pieces.get(OpenArgument, id)
    return f"{argument.who}: {gist(worded(pieces, id, argument.text) or SORTS[argument.sort])}"


class ArgumentStep(Fact, kw_only=True):
    argument: str


class Introduced(ArgumentStep, kw_only=True):
    """It says whose argument this is, and why it is made."""

    actor: str = ""
    who: str
    sort: Sort
    cause: str = ""


class Argued(Introduced, kind="argument", words="text", kw_only=True):
    text: str
    reasons: tuple[Reason, ...]
    way: Way

    def headline(self, table: Pieces) -> str:
        headings = {Sort.ARGUMENT: f"{self.who} argues", Sort.EVENT: SORTS[Sort.EVENT]}
        return f"{headings.get(self.sort) or f'{SORTS[self.sort]}, from {self.who}'}: {self.text}"

    def details(self, table: Pieces) -> Sequence[str]:
        return [*map(reason_line, self.reasons)]


class Reasoned(ArgumentStep, kind="reason", words="text", kw_only=True):
    id: str
    text: str
    by: str
    against: bool
    amount: int = 0

    @classmethod
    def upgraded(cls, entry: Entry) -> Mapping[str, object]:
        reasons = entry.data.get("reasons")
        return {**entry.data, **reasons[-1], "id": str(len(reasons))} if reasons else entry.data

    def headline(self, table: Pieces) -> str:
        return f"{self.by}, {f'{self.amount:+}' if self.amount else 'against' if self.against else 'for'}: {self.text}"

    def details(self, table: Pieces) -> Sequence[str]:
        return [named(table, self.argument)]


class Judged(ArgumentStep, kind="judged", kw_only=True):
    """With nothing `judged`, it is to be judged afresh, and the `news` says why."""

    way: Way
    judged: str = ""
    counted: tuple[str, ...] = ()
    """The reasons that count: an added one by its id, and any other by its place."""
    votes: tuple[int, ...] = ()
    news: str = ""
    remark: str = ""

    @classmethod
    def upgraded(cls, entry: Entry) -> Mapping[str, object]:
        counted = [str(place) for place, reason in enumerate(entry.data.get("reasons", ()), 1) if reason["counts"]]
        return {"counted": counted, **entry.data}

    def headline(self, table: Pieces) -> str:
        return f"{self.news or self.judged.capitalize()} — {named(table, self.argument)}"

    def details(self, table: Pieces) -> Sequence[str]:
        return [self.remark]


class Concluded(Introduced, kw_only=True):
    result: str
    rivals: str = ""
    chance: str = ""
    die: str = ""
    faces: tuple[str, ...] = ()
    followed: tuple[str, ...] = ()
    brings: tuple[str, ...] = ()

    def headline(self, table: Pieces) -> str:
        return f"{self.result.capitalize()} — {named(table, self.argument)}"

    def details(self, table: Pieces) -> Sequence[str]:
        return [*self.followed, *(f"It brings {each}." for each in self.brings)]


class Happened(Concluded, kind="story", words="text", kw_only=True):
    text: str

    def headline(self, table: Pieces) -> str:
        return f"It happens: {self.text}"


class Failed(Concluded, kind="failed", kw_only=True):
    text: str

    def headline(self, table: Pieces) -> str:
        return f"It does not happen: {gist(self.text)}"


class Withdrawn(Concluded, kind="withdrawn", kw_only=True):
    pass


class Skipped(Concluded, kind="skipped", kw_only=True):
    willingly: bool = False

    def headline(self, table: Pieces) -> str:
        if self.sort is not Sort.ARGUMENT:
            return super().headline(table)
        return f"{self.who} {'sits out' if self.willingly else 'is skipped'} this round"


class Lodged(Concluded, kind="lodged", kw_only=True):
    def headline(self, table: Pieces) -> str:
        return f"{self.who} lodges a secret argument"


class Rerolled(ArgumentStep, kind="rerolled", kw_only=True):
    faces: tuple[str, ...]
    """Those that are set aside."""

    def headline(self, table: Pieces) -> str:
        return f"A chit buys another roll — {named(table, self.argument)}"


class Dismissed(ArgumentStep, kind="dismissed", kw_only=True):
    brings: str
    cause: str

    def headline(self, table: Pieces) -> str:
        return f"No {self.brings} comes of it after all: {self.cause}"


_STEPS = {
    each.kind: each
    for each in (Argued, Reasoned, Judged, Happened, Failed, Withdrawn, Skipped, Lodged, Rerolled, Dismissed)
}


def step_in(entry: Entry) -> ArgumentStep | None:
    return entry.fact(_STEPS[entry.kind]) if entry.kind in _STEPS else None
