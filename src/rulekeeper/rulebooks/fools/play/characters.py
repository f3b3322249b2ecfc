"""Who is in the story. A player's character has the id of the seat, and needs no piece until it has a sheet."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import field, replace
from enum import StrEnum

from rulekeeper.rulebooks.fools.rules.characters.sheet import Sheet
from rulekeeper.table.audience import GM, Audience, Reader, with_gm
from rulekeeper.table.events import Changed
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.pieces import Piece, Pieces
from rulekeeper.table.seats import Party, Role, Seat, seated
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState


class Standing(StrEnum):
    PLAYED = "played"
    SPARE = "spare"
    """Waiting for the GM to hand it to a seat."""
    NPC = "npc"
    EXTRA = "extra"
    """An NPC who lasts for one fight, and is played by whoever brought them in."""


class Character(Piece, kind="fools.character"):
    name: str
    standing: Standing
    reader: Reader = GM
    """Who plays it."""
    sheet: Sheet | None = None
    approved: bool = False
    proposed: Sheet | None = None
    """A change to an approved sheet, waiting for the GM."""
    revision: int = 0
    """Counts changes to the sheet, so that the GM approves only the version that was shown."""

    @property
    def party(self) -> Party:
        return Party(self.id, self.name, self.reader)

    @property
    def audience(self) -> Audience:
        return with_gm(self.reader)

    @property
    def awaits_approval(self) -> bool:
        return self.sheet is not None and (self.proposed is not None or not self.approved)


class Condition(Piece, kind="fools.condition"):
    """What changes in play. It has the character's id, and None means as much as the sheet starts with."""

    wounds: int = 0
    willpower: int | None = None
    quintessence: int | None = None
    paradox: int | None = None


class Habits(Piece, kind="fools.habits"):
    """What a character last gave for each move, to be its defaults next time. It has the character's id."""

    values: Mapping[str, Mapping[str, int | str]] = field(default_factory=dict)


def find_character(pieces: Pieces, id: str) -> Character | None:
    """To a sight that may not see its sheet, a player's character is just the seat."""
    if character := pieces.find(Character, id):
        return character
    seat = pieces.find(Seat, id)
    return character_of(pieces, seat) if seat and seat.role is not Role.REMOVED else None


def character_of(pieces: Pieces, seat: Seat) -> Character:
    return pieces.find(Character, seat.id) or Character(seat.id, seat.name, Standing.PLAYED, seat.reader)


def own_character(sight: VisibleState) -> Character | None:
    return character_of(sight, sight.seat) if sight.seat.role is Role.PLAYER else None


def condition_of(pieces: Pieces, character: Character) -> Condition:
    return pieces.find(Condition, character.id) or Condition(character.id)


def forget(turn: Transaction, id: str) -> None:
    for cls in (Character, Condition, Habits):
        turn.change(Changed(cls.kind, id, None))


def in_play(sight: VisibleState) -> list[Character]:
    """For a GM: the players' characters, and the NPCs."""
    played = [character_of(sight, seat) for seat in seated(sight, Role.PLAYER)]
    return [*played, *(each for each in sight.all(Character) if each.standing is Standing.NPC)]


def everyone(sight: VisibleState) -> list[Character]:
    """For a GM: those in play, then the rest."""
    return list({each.id: each for each in (*in_play(sight), *sight.all(Character))}.values())


def on_the_roster(characters: Iterable[Character]) -> list[Character]:
    return [character for character in characters if character.standing is not Standing.EXTRA]


def parties(sight: VisibleState) -> list[Party]:
    """A player names only themselves: another becomes their second hand by agreeing to it."""
    if own := own_character(sight):
        return [own.party]
    return [*(character.party for character in in_play(sight)), *(seat.party for seat in seated(sight, Role.GM))]


def player_choices(sight: VisibleState, but: Collection[str]) -> list[Choice]:
    return named_choices(seat for seat in seated(sight, Role.PLAYER) if seat.id not in but)


def player_of(pieces: Pieces, character: Character) -> str:
    return seat.name if (seat := pieces.find(Seat, character.id)) else ""


def character_choices(pieces: Pieces, characters: Iterable[Character]) -> list[Choice]:
    notes = {Standing.SPARE: "no player yet", Standing.NPC: "NPC", Standing.EXTRA: "NPC"}
    named = ((each, notes.get(each.standing) or player_of(pieces, each)) for each in characters)
    return [Choice(each.id, each.name, "" if note == each.name else note) for each, note in named]


def in_charge_of(sight: VisibleState) -> tuple[dict[str, Character], Field]:
    """A player's own character, or for a GM all of them; and the field that picks one."""
    own = own_character(sight)
    characters = everyone(sight) if sight.is_gm else [own] if own else []
    who = Field("who", "choice", "Who", choices=character_choices(sight, characters))
    return by_id(characters), replace(who, default=own.id, folded=True) if own else who


def by_id(characters: Iterable[Character]) -> dict[str, Character]:
    return {character.id: character for character in characters}
