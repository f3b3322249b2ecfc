"""Who is in the story. A player's character has the id of the seat, and needs no piece until it has a sheet."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from pydantic import Field as Stored

from rulekeeper.authoring.moves import Choice, pick
from rulekeeper.authoring.state import (
    GM,
    Audience,
    Merge,
    Party,
    Piece,
    Pieces,
    Reader,
    Role,
    Seat,
    Transaction,
    Value,
    VisibleState,
    house_rules,
    seated,
    with_gm,
)

from ..rules.characters.catalogue import catalogue
from ..rules.characters.check import check
from ..rules.characters.health import HealthLevel, health, health_levels
from ..rules.characters.sheet import POINTS, Sheet
from .sheets import FiledSheet, with_experience

WOUNDS, WILLPOWER, QUINTESSENCE, PARADOX = COUNTERS = ("wounds", "willpower", "quintessence", "paradox")


class Standing(StrEnum):
    PLAYED = "played"
    SPARE = "spare"
    """Waiting for the GM to hand it to a seat."""
    NPC = "npc"
    EXTRA = "extra"
    """An NPC who lasts for one fight, and is played by whoever brought them in."""


class Character(Piece, kind="fools.character", limit=(3000, "characters and NPCs")):
    name: str
    standing: Standing
    reader: Reader = GM
    """Who plays it."""
    written: Annotated[Sheet | None, Stored(alias="sheet")] = None
    """None while it has no sheet, or only the one that was imported."""
    approved: bool = False
    asked_for: Annotated[Sheet | None, Stored(alias="proposed")] = None
    revision: int = 0
    """Counts changes to the sheet, so that the GM approves only the version that was shown."""
    imported: FiledSheet | None = None
    """As the GM's roster last gave it."""
    brought: FiledSheet | None = None
    """As a file of its own last gave it."""
    earned: Annotated[int, Merge.SUM] = 0
    """The experience that has been awarded since the sheet was last written."""

    @cached_property
    def sheet(self) -> Sheet | None:
        sheet = self.written or (self.imported.sheet if self.imported else None)
        return sheet and with_experience(sheet, self.earned)

    @property
    def proposed(self) -> Sheet | None:
        """A change to an approved sheet, waiting for the GM."""
        return self.asked_for and with_experience(self.asked_for, self.earned)

    @property
    def has_sheet(self) -> bool:
        return bool(self.written or self.imported)

    @property
    def awaits_approval(self) -> bool:
        return self.has_sheet and (self.asked_for is not None or not self.approved)

    def rewritten(self, sheet: Sheet, proposed: Sheet | None) -> "Character":
        asked_for = None if proposed == sheet else proposed
        return replace(self, name=sheet.name, written=sheet, asked_for=asked_for, earned=0, revision=self.revision + 1)

    def known_to(self) -> Audience:
        return with_gm(self.reader)

    def as_party(self) -> Party:
        return Party(self.id, self.name, self.reader)


class CharacterChanged(Value):
    """For hooks: it has a new sheet, or its seat a new character."""

    id: str


class Vitals(Piece, kind="fools.condition", optional=True):
    """What changes in play. It has the character's id."""

    wounds: Annotated[int, Merge.SUM] = 0
    """Damage past the last level counts, so that what is left is right when one hit of several is undone."""
    willpower: int | None = None
    """This and the next two are as format 1 left them. None means as much as the sheet starts with."""
    quintessence: int | None = None
    paradox: int | None = None
    more_willpower: Annotated[int, Merge.SUM] = 0
    more_quintessence: Annotated[int, Merge.SUM] = 0
    more_paradox: Annotated[int, Merge.SUM] = 0


class Experience(Piece, kind="fools.experience", optional=True):
    """What a player has been awarded while they have no sheet. It has the seat's id."""

    points: Annotated[int, Merge.SUM] = 0


class Habits(Piece, kind="fools.habits", incidental=True):
    """What a character last gave for each move, to be its defaults next time. It has the character's id."""

    values: Mapping[str, Mapping[str, int | str]] = field(default_factory=dict)


class Gauge(Value):
    value: int
    start: int
    most: int


def character_of(pieces: Pieces, id: str) -> Character:
    """To one who may not see its sheet, a player's character is just the seat."""
    if character := pieces.find(Character, id):
        return character
    seat = pieces.get(Seat, id)
    return Character(id, seat.name, Standing.PLAYED, seat.reader)


def is_at_table(pieces: Pieces, id: str) -> bool:
    return bool(pieces.find(Character, id) or pieces.find(Seat, id))


def readers_in_play(pieces: Pieces) -> set[Reader]:
    return {GM, *(seat.reader for seat in seated(pieces, Role.PLAYER, Role.GM))}


def own_character(seen: VisibleState) -> Character | None:
    return character_of(seen, seen.seat.id) if seen.role is Role.PLAYER else None


def in_play(seen: VisibleState) -> list[Character]:
    """For a GM: the players' characters, and the NPCs."""
    played = [character_of(seen, seat.id) for seat in seated(seen, Role.PLAYER)]
    return [*played, *(each for each in seen.all(Character) if each.standing is Standing.NPC)]


def in_charge_of(seen: VisibleState) -> list[Character]:
    """A player's own character. For a GM, those in play and then the rest."""
    if own := own_character(seen):
        return [own]
    return list({each.id: each for each in (*in_play(seen), *seen.all(Character))}.values())


def on_the_roster(seen: VisibleState) -> list[Character]:
    """For a GM. A player with no sheet has a line, and no piece."""
    return [character for character in in_charge_of(seen) if character.standing is not Standing.EXTRA]


def parties(seen: VisibleState) -> list[Party]:
    """A player names only themselves: another becomes their second hand by agreeing to it."""
    if own := own_character(seen):
        return [own.as_party()]
    return [*(each.as_party() for each in in_play(seen)), *(seat.party for seat in seated(seen, Role.GM))]


def player_of(pieces: Pieces, character: Character) -> str:
    return pieces.get(Seat, character.id).name if character.standing is Standing.PLAYED else ""


def character_choices(pieces: Pieces, characters: Sequence[Character]) -> Iterator[Choice]:
    """Each with who plays it. Namesakes have their Tradition too."""
    times = Counter(each.name for each in characters)
    for each in characters:
        note = player_of(pieces, each) or ("no player yet" if each.standing is Standing.SPARE else "NPC")
        tradition = each.sheet.tradition if times[each.name] > 1 and each.sheet else ""
        yield pick(each, note=", ".join(filter(None, [note * (note != each.name), tradition])))


def forget(table: Transaction, id: str) -> None:
    table.drop(table.find(Character, id))
    table.tidy(table.find(Vitals, id), table.find(Habits, id))


def problems(pieces: Pieces, character: Character) -> list[str]:
    """Growth that the GM approved is no problem, and nor is anything about an NPC."""
    if character.sheet is None or character.standing is Standing.NPC:
        return []
    found = check(character.sheet, house_rules(pieces)).problems
    return [problem.message for problem in found if not (character.approved and problem.fault.growth)]


def experience_of(pieces: Pieces, character: Character) -> int:
    if character.sheet:
        return character.sheet.experience
    return max(0, kept.points) if (kept := pieces.find(Experience, character.id)) else 0


def vitals_of(pieces: Pieces, id: str) -> Vitals:
    return pieces.find(Vitals, id) or Vitals(id)


def health_of(pieces: Pieces, id: str) -> HealthLevel:
    return health(vitals_of(pieces, id).wounds, house_rules(pieces))


def _counts(pieces: Pieces, character: Character) -> dict[str, Gauge]:
    """Someone with no sheet starts with what every character does. A value here may be past an end."""
    rules, vitals = house_rules(pieces), vitals_of(pieces, character.id)
    sheet = character.sheet or catalogue(rules).blank(character.name)
    counts = {WOUNDS: Gauge(vitals.wounds, 0, len(health_levels(rules)))}
    starts = {WILLPOWER: sheet.dots("Willpower"), QUINTESSENCE: sheet.starting_quintessence, PARADOX: sheet.paradox}
    for name, start in starts.items():
        value = (start if (old := getattr(vitals, name)) is None else old) + getattr(vitals, f"more_{name}")
        counts[name] = Gauge(value, start, start if name == WILLPOWER else POINTS.most)
    return counts


def gauges(pieces: Pieces, character: Character) -> dict[str, Gauge]:
    counts = _counts(pieces, character)
    return {name: replace(each, value=max(0, min(each.value, each.most))) for name, each in counts.items()}


def set_counter(table: Transaction, character: Character, name: str, value: int) -> None:
    vitals, stored = vitals_of(table, character.id), name if name == WOUNDS else f"more_{name}"
    moved = getattr(vitals, stored) + value - _counts(table, character)[name].value
    table.put(replace(vitals, **{stored: moved}), character.known_to())
