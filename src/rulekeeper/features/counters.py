"""Named numbers that change in play. One with a range is a track, and a game with rounds keeps the history of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field as Stored

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.terms import Number
from rulekeeper.engine.words import listed
from rulekeeper.features.rounds import RoundBegan
from rulekeeper.table.amendments import Revealed
from rulekeeper.table.audience import EVERYONE, GM, GM_ONLY, PUBLIC, Audience, with_gm
from rulekeeper.table.entries import Entry, Fact
from rulekeeper.table.fields import Choice, pick
from rulekeeper.table.forms import Ask
from rulekeeper.table.merging import Merge
from rulekeeper.table.move import By, Move, MoveOn, Offer
from rulekeeper.table.pieces import Party, Piece, Pieces
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import has_gm
from rulekeeper.table.transaction import Transaction, on
from rulekeeper.table.visible import VisibleState

MENU = "Counters"
WIDEST = 1_000_000
VALUE = Number(-WIDEST, WIDEST)
ROUNDS_KEPT = 100


class Counter(Piece, kind="counter", limit=(1000, "counters")):
    name: str
    value: Annotated[int, Merge.SUM]
    owner: Party | None = None
    """None for the table's own. An owner who can see a counter may change it."""
    least: int = -WIDEST
    most: int = WIDEST

    def __post_init__(self) -> None:
        # Undoing one change from among others may carry it past an end.
        object.__setattr__(self, "value", max(self.least, min(self.value, self.most)))

    @property
    def title(self) -> str:
        return f"{self.owner.name}'s {self.name}" if self.owner else self.name


class History(Piece, kind="counter-history", incidental=True):
    """Where a counter stood as each of the latest rounds began. It has its counter's id and audience."""

    values: tuple[int, ...]


class Counted(Fact, kind="counter"):
    counter: str
    title: str
    to: int
    before: Annotated[int | None, Stored(alias="from")] = None
    """None where it starts, or is first shown."""
    reason: str = ""

    @classmethod
    def upgraded(cls, entry: Entry) -> Mapping[str, object]:
        return {"title": entry.text.rpartition(":")[0], "reason": " ".join(entry.lines), **entry.data}

    def headline(self, table: Pieces) -> str:
        return f"{self.title} is {self.to:,}" if self.before is None else f"{self.title}: {self.before:,} → {self.to:,}"

    def details(self, table: Pieces) -> Sequence[str]:
        return [self.reason]


@dataclass(frozen=True, kw_only=True)
class Track:
    """A counter as a seat sees it."""

    id: str
    name: str
    value: int
    least: int
    most: int
    secret: bool
    history: Sequence[int]
    """Where it stood as each round began, and last of all now."""
    seen_by: str = ""
    """Who can see a secret one, in words."""

    @property
    def ranged(self) -> bool:
        """Whether its ends are near enough to draw."""
        return self.most - self.least <= 10_000


def track_of(seen: VisibleState, counter: Counter) -> Track:
    audience, history = seen.audience_of(counter), seen.find(History, counter.id)
    owner = [counter.owner.name] if counter.owner and counter.owner.reader in audience - {GM} else []
    return Track(
        id=counter.id,
        name=counter.title,
        value=counter.value,
        least=counter.least,
        most=counter.most,
        secret=EVERYONE not in audience,
        history=(*(history.values if history else ()), counter.value),
        seen_by="" if EVERYONE in audience else f"only {listed([*owner, f'the {seen.rulebook.gm}'])}",
    )


def add_counter(
    table: Transaction,
    name: str,
    value: int,
    audience: Audience = PUBLIC,
    *,
    owner: Party | None = None,
    least: int = -WIDEST,
    most: int = WIDEST,
) -> Counter:
    if least >= most:
        raise BadInput(f"the lowest value of {name} must be below its highest")
    if not least <= value <= most:
        raise BadInput(f"{name} must start from {least:,} to {most:,}, not at {value:,}")
    id = table.new_id(" ".join(["counter", *sorted(audience)]))
    counter = table.put(Counter(id, name, value, owner, least, most), audience)
    table.log(Counted(id, counter.title, value), audience)
    return counter


def count(table: Transaction, counter: Counter, by: int, reason: str = "") -> None:
    """Change a counter, and tell those who can see it."""
    if not counter.least <= counter.value + by <= counter.most:
        raise Refused(f"{counter.title} is {counter.value:,}, and must stay from {counter.least:,} to {counter.most:,}")
    if by:
        table.put(replace(counter, value=counter.value + by))
        table.log(
            Counted(counter.id, counter.title, counter.value + by, counter.value, reason), table.audience_of(counter)
        )


def show_counter(table: Transaction, counter: Counter) -> None:
    if table.audience_of(counter) != PUBLIC:
        table.put(counter, PUBLIC)
        if history := table.find(History, counter.id):
            table.put(history, PUBLIC)
        table.log(Counted(counter.id, counter.title, counter.value))


def remove_counter(table: Transaction, counter: Counter) -> None:
    table.drop(counter, table.find(History, counter.id))


@on(Revealed)
def _show_when_revealed(table: Transaction, revealed: Revealed) -> None:
    if (counted := revealed.entry.fact(Counted)) and (counter := table.find(Counter, counted.counter)):
        show_counter(table, counter)


@on(RoundBegan)
def _note_history(table: Transaction, _: RoundBegan) -> None:
    table.tidy(*(history for history in table.all(History) if not table.find(Counter, history.id)))
    for counter in table.all(Counter):
        earlier = history.values if (history := table.find(History, counter.id)) else ()
        table.put(History(counter.id, (*earlier, counter.value)[-ROUNDS_KEPT:]), table.audience_of(counter))


class Watchers(StrEnum):
    EVERYONE = "everyone"
    OWNER = "owner"
    GM = "gm"


def _owners(seen: VisibleState) -> list[Party]:
    return [Party("table", "The table", GM), *seen.customs.parties(seen)]


def _watchers(seen: VisibleState) -> list[Choice]:
    gm = seen.rulebook.gm
    secrets = [pick(Watchers.OWNER, f"Its owner and the {gm}"), pick(Watchers.GM, f"Only the {gm}")]
    return (
        [pick(Watchers.EVERYONE), *secrets]
        if has_gm(seen)
        else [pick(Watchers.EVERYONE), pick(Watchers.OWNER, "Its owner")]
    )


class AddCounter(Move, name="add-counter", label="Add a counter or track", by=By.GM):
    name: Annotated[str, Ask("Name")]
    value: Annotated[int, Ask("Starts at")] = 0
    least: Annotated[int | None, Ask("Lowest")] = None
    most: Annotated[int | None, Ask("Highest")] = None
    owner: Annotated[Party, Ask("Belongs to", among=_owners, default="table")]
    seen_by: Annotated[Watchers, Ask("Seen by", among=_watchers)] = Watchers.EVERYONE

    def apply(self, table: Transaction) -> None:
        audience = {Watchers.EVERYONE: PUBLIC, Watchers.OWNER: with_gm(self.owner.reader), Watchers.GM: GM_ONLY}
        least = self.least if self.least is not None else -WIDEST if self.most is None else min(self.value, 0)
        most = WIDEST if self.most is None else self.most
        owner = None if self.owner.id == "table" else self.owner
        add_counter(table, self.name, self.value, audience[self.seen_by], owner=owner, least=least, most=most)


class ChangeCounter(MoveOn[Counter], name="count", label="Change a counter"):
    by: Annotated[int, Ask("Change by")] = 1
    reason: Annotated[str, Ask("Why")] = ""

    @classmethod
    def offers(cls, seen: VisibleState, counter: Counter) -> Iterator[Offer]:
        if seen.is_gm or (seen.is_(counter.owner.reader) if counter.owner else By.CHAIR.admits(seen)):
            yield Offer(f"Change {counter.title}")

    def apply(self, table: Transaction, counter: Counter) -> None:
        count(table, counter, self.by, self.reason)


class ShowCounter(MoveOn[Counter], name="show-counter", label="Show a counter to everyone", by=By.GM):
    @classmethod
    def offers(cls, seen: VisibleState, counter: Counter) -> Iterator[Offer]:
        if seen.audience_of(counter) != PUBLIC:
            yield Offer(f"Show {counter.title} to everyone")

    def apply(self, table: Transaction, counter: Counter) -> None:
        show_counter(table, counter)


class RemoveCounter(MoveOn[Counter], name="remove-counter", label="Remove a counter", by=By.GM):
    @classmethod
    def offers(cls, seen: VisibleState, counter: Counter) -> Iterator[Offer]:
        yield Offer(f"Remove {counter.title}")

    def apply(self, table: Transaction, counter: Counter) -> None:
        table.say("counter", f"{counter.title} is put away, at {counter.value:,}", table.audience_of(counter))
        remove_counter(table, counter)
