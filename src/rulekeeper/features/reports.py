"""The report of a game in rounds, read back from the record; and opening the secrets once the game is over.

A report holds only what is public, whoever asks for it, so it is drawn once for everyone.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from rulekeeper.features.counters import Counted, Counter, History
from rulekeeper.features.groups import SideTaken
from rulekeeper.features.rounds import GameEnded, RoundBegan, round_of
from rulekeeper.table.amendments import REVEAL
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.entries import Entry
from rulekeeper.table.move import By, Move
from rulekeeper.table.moves.seating import Joined
from rulekeeper.table.pieces import Piece, Pieces
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "The round"
_OPENED = "opened"


@dataclass(frozen=True)
class Shift:
    """All that one round did to a counter, however many taps it took."""

    name: str
    start: int
    end: int
    reasons: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join([f"{self.name}: {self.start:,} → {self.end:,}.", *self.reasons])


@dataclass(frozen=True)
class Chapter:
    """One round's entries that stand. Round 0 is all that came before the first."""

    number: int
    name: str = ""
    entries: list[Entry] = field(default_factory=list)

    @property
    def shifts(self) -> dict[str, Shift]:
        """By counter."""
        shifts: dict[str, Shift] = {}
        for counted in filter(None, (entry.fact(Counted) for entry in self.entries)):
            if counted.before is not None:
                old = shifts.get(counted.counter) or Shift(counted.title, counted.before, counted.to, ())
                reasons = (*old.reasons, counted.reason) if counted.reason else old.reasons
                shifts[counted.counter] = replace(old, end=counted.to, reasons=reasons)
        return shifts

    @property
    def secrets(self) -> list[Entry]:
        """Those that were told in it, or after the end that followed it."""
        return [entry for entry in self.entries if entry.kind in (_OPENED, REVEAL)]


def chapters(entries: Iterable[Entry], first: int = 0) -> list[Chapter]:
    found = [Chapter(first)]
    for entry in (entry for entry in entries if not entry.voided):
        if began := entry.fact(RoundBegan):
            found.append(Chapter(began.round, began.name))
        else:
            found[-1].entries.append(entry)
    return found


def latest_heading(seen: VisibleState) -> str:
    """The id of the entry that began this round. What stands before it changes only if it is amended."""
    return next((entry.id for entry in seen.public().entries(newest_first=True) if entry.fact(RoundBegan)), "")


def latecomers(seen: VisibleState) -> set[str]:
    """The seats that came, or took a side, after the game had ended."""
    newest_first = seen.public().entries(newest_first=True) if round_of(seen).over else ()
    since = takewhile(lambda entry: not entry.fact(GameEnded), newest_first)
    return {fact.seat for entry in since if (fact := entry.fact(Joined) or entry.fact(SideTaken))}


def _may_open(pieces: Pieces) -> bool:
    return round_of(pieces).over and not round_of(pieces).opened


class OpenSecrets(Move, name="open-secrets", label="Open the secrets", by=By.GM, when=_may_open):
    """Everyone will see the hidden counters, and why they moved."""

    def secrets(self, table: Pieces) -> Iterable[tuple[Piece, str, Sequence[str]]]:
        """Override it to name the game's own, each with the headline and the lines that tell it."""
        return ()

    def apply(self, table: Transaction) -> None:
        table.put(replace(round_of(table), opened=True))
        table.say("secrets", "The secrets are opened")
        for piece, headline, lines in [*self.secrets(table), *_counters(table)]:
            if table.audience_of(piece) != PUBLIC:
                table.put(piece, PUBLIC)
                table.say(_OPENED, headline, lines=lines)
        for history in table.all(History):
            if table.find(Counter, history.id):
                table.put(history, PUBLIC)


def _counters(table: Transaction) -> Iterator[tuple[Piece, str, Sequence[str]]]:
    if hidden := [counter for counter in table.all(Counter) if table.audience_of(counter) != PUBLIC]:
        rounds = [(each.number, each.shifts) for each in chapters(said.entry for said in table.past.read(None))]
        for counter in hidden:
            lines = [f"Round {number}. {shifts[counter.id]}" for number, shifts in rounds if counter.id in shifts]
            yield counter, f"{counter.title} ends at {counter.value:,}", lines
