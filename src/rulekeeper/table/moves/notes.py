"""Notes and whispers."""

from collections.abc import Iterator

from rulekeeper.table.audience import EVERYONE, GM, PUBLIC, seat_reader, with_gm
from rulekeeper.table.entries import CHAPTER
from rulekeeper.table.fields import Choice, Field, named_choices, prose
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.seats import Role, has_gm, players, seated
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn

moves = Moves()
MENU = "Notes"


@moves.add("note")
def _offer_note(sight: Sight) -> Iterator[Offer]:
    gm = sight.rulebook.gm
    to = [Choice(EVERYONE, "Everyone"), Choice(GM, f"The {gm}", f"Only you and the {gm} will see it.")]
    fields = [prose("text", "Note"), Field("to", "choice", "To", default=EVERYONE, choices=to)]
    yield Offer("Write a note", _note, fields, menu=MENU)


def _note(turn: Turn, text: str, to: str) -> None:
    keepers = [] if has_gm(turn) else [seat.reader for seat in seated(turn, Role.GM)]
    turn.say("note", text, PUBLIC if to == EVERYONE else with_gm(turn.seat.reader, *keepers))


@moves.add("whisper")
def _offer_whisper(sight: Sight) -> Iterator[Offer]:
    others = named_choices(seat for seat in players(sight) if seat.id != sight.seat.id)
    if sight.plays and others:
        fields = [Field("to", "several", "To", choices=others), prose("text", "Whisper")]
        others_too = f", those you pick and the {sight.rulebook.gm}" if has_gm(sight) else " and those you pick"
        help = f"Only you{others_too} will see it."
        yield Offer("Whisper", _whisper, fields, menu=MENU, help=help)


def _whisper(turn: Turn, to: tuple[str, ...], text: str) -> None:
    turn.say("whisper", text, with_gm(turn.seat.reader, *map(seat_reader, to)))


@moves.for_gm("chapter")
def _offer_chapter(sight: Sight) -> Iterator[Offer]:
    help = "Saves a backup of the table, and puts a heading in the export."
    yield Offer("Open a chapter", _chapter, [Field("title", "text", "Title")], menu=MENU, help=help)


def _chapter(turn: Turn, title: str) -> None:
    turn.say(CHAPTER, title)
