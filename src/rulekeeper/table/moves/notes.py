"""Notes, whispers and chapters."""

from collections.abc import Iterator
from typing import Annotated

from rulekeeper.table.audience import EVERYONE, GM, PUBLIC, Audience, author_reader, with_gm
from rulekeeper.table.entries import CHAPTER
from rulekeeper.table.fields import Choice
from rulekeeper.table.forms import PROSE, Ask
from rulekeeper.table.move import By, Move, Offer
from rulekeeper.table.seats import Role, Seat, has_gm, players, seated
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "Notes"


def _addressees(seen: VisibleState) -> list[Choice]:
    gm = seen.rulebook.gm
    return [Choice(EVERYONE, "Everyone"), Choice(GM, f"The {gm}", f"Only you and the {gm} will see it.")]


class Note(Move, name="note", label="Write a note", by=By.ANYONE, listed=False):
    text: Annotated[str, Ask("Note", PROSE)]
    to: Annotated[str, Ask("To", among=_addressees)] = EVERYONE

    def apply(self, table: Transaction) -> None:
        table.say("note", self.text, self.audience(table))

    def audience(self, table: Transaction) -> Audience:
        keepers = [] if has_gm(table) else [seat.reader for seat in seated(table, Role.GM)]
        return PUBLIC if self.to == EVERYONE else with_gm(author_reader(table.seat.id), *keepers)


def _other_players(seen: VisibleState) -> Iterator[Seat]:
    return (seat for seat in players(seen) if seat.id != seen.seat.id)


class Whisper(Move, name="whisper", label="Whisper"):
    to: Annotated[tuple[Seat, ...], Ask("To", among=_other_players)]
    text: Annotated[str, Ask("Whisper", PROSE)]

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        others_too = f", those you pick and the {seen.rulebook.gm}" if has_gm(seen) else " and those you pick"
        yield Offer(help=f"Only you{others_too} will see it.")

    def apply(self, table: Transaction) -> None:
        table.say("whisper", self.text, with_gm(table.seat.reader, *(seat.reader for seat in self.to)))


class OpenChapter(Move, name="chapter", label="Put a heading in the record", by=By.GM):
    """For a new session or scene. It also saves a backup of the table."""

    title: Annotated[str, Ask("Heading")]

    def apply(self, table: Transaction) -> None:
        table.say(CHAPTER, self.title)
