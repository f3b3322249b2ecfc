"""The GM's roster: importing characters, handing them to seats, and keeping NPCs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.features import collections
from rulekeeper.authoring.hooks import SeatChanged, on
from rulekeeper.authoring.moves import Ask, By, Choice, Form, Move, Refused, pick
from rulekeeper.authoring.state import GM, GM_ONLY, Role, Seat, Transaction, VisibleState, players
from rulekeeper.authoring.words import fold, listed

from ..rules.characters.sheet import Sheet
from ..state.characters import Character, CharacterChanged, Standing, Vitals, character_choices, forget, on_the_roster
from ..state.sheets import SheetArrival, SheetCollection, alike
from .combat.setup import leave_every_fight
from .sheets import SHEET_FORMS, AsRead, changed_by_gm, only_one, put_sheet
from .uploads import SheetFile, read_upload

MENU = "Characters"
_MOST_REMARKS = 50
_PLAYER = ("player", "player-name")


def _kept(seen: VisibleState) -> list[Character]:
    return [each for each in on_the_roster(seen) if each.has_sheet or each.standing is Standing.NPC]


def roster_arrivals(seen: VisibleState, stated: Sequence[Sheet], *, npcs: bool, all_new: bool) -> list[SheetArrival]:
    """NPCs mean only NPCs. Any other file means those that came from a roster, and namesakes that are like its own."""
    named = defaultdict(list)
    for sheet in stated:
        named[fold(sheet.name)].append(sheet)
    held = []
    for each in () if all_new else _kept(seen):
        filed, is_npc = each.imported or each.brought, each.standing is Standing.NPC
        sheet, base = each.sheet or Sheet(name=each.name), filed.sheet if filed else None
        from_a_roster = each.standing is Standing.SPARE or (each.imported and not is_npc)
        if is_npc if npcs else from_a_roster or any(alike(base or sheet, other) for other in named[fold(each.name)]):
            held.append(collections.Holding(each.id, sheet, base))
    return SheetCollection(seen.rules).arrivals(stated, held)


class ImportRoster(Move, name="import-roster", label="Import characters", by=By.GM, listed=False):
    """A character that is here already changes only where its file has, and keeps its player and its wounds."""

    roster: Annotated[SheetFile, Ask("Roster", file=read_upload, help=SHEET_FORMS)]
    npcs: Annotated[bool, Ask("They are NPCs")] = False
    all_new: Annotated[bool, Ask("Add them all, even those whose names are here already", folded=True)] = False
    as_read: AsRead = None

    def apply(self, table: Transaction) -> None:
        reads = self.roster.characters
        arrivals = roster_arrivals(table.seen, [each.sheet for each in reads], npcs=self.npcs, all_new=self.all_new)
        standing = Standing.NPC if self.npcs else Standing.SPARE
        for read, arrival in zip(reads, arrivals, strict=True):
            filed = only_one(self.as_read).filed if self.as_read and only_one(self.roster) else read.filed
            written, legal = None if filed is read.filed else read.sheet, self.npcs or not read.problems
            if arrival.replaces is None:
                table.put(Character(table.new_id(), arrival.name, standing, GM, written, legal, imported=filed))
                continue
            old = table.get(Character, arrival.replaces.id)
            if arrival.status == "changed":
                table.begin_changeset()
                approved = old.approved or (legal and arrival.item == read.sheet)
                new = replace(changed_by_gm(table.rules, old, arrival.item), imported=filed, approved=approved)
                put_sheet(table, new, "'s sheet is changed", arrival.changes)
                table.begin_changeset()
            elif old.imported != filed:
                table.put(replace(old, written=old.sheet, asked_for=old.proposed, earned=0, imported=filed))
        lines = [*self.roster.remarks, *(f"{each.sheet.name}: {line}" for each in reads for line in each.remarks)]
        lines[_MOST_REMARKS:] = [f"And {len(lines) - _MOST_REMARKS:,} more remarks."] * bool(lines[_MOST_REMARKS:])
        table.say("roster", f"Imported {SheetCollection(table.rules).summary(arrivals)}", GM_ONLY, lines=lines)


class AddNPC(Move, name="add-npc", label="Add an NPC", by=By.GM):
    """It plays with plain numbers until it is given a sheet."""

    name: Annotated[str, Ask("Name")]

    def apply(self, table: Transaction) -> None:
        table.put(Character(table.new_id(), self.name, Standing.NPC, approved=True))
        table.say("roster", f"{self.name} is an NPC", GM_ONLY)


def _with_sheets(seen: VisibleState) -> Iterator[Choice]:
    return character_choices(seen, [each for each in on_the_roster(seen) if each.has_sheet])


def _keepers(seen: VisibleState) -> list[Choice]:
    kept = [Choice(Standing.SPARE.value, "Nobody yet"), Choice(Standing.NPC.value, "The GM, as an NPC")]
    return [*map(pick, players(seen)), *kept]


class HandOut(Move, name="hand-out", label="Hand out a character", by=By.GM):
    """A character that the seat had goes back to the roster."""

    who: Annotated[Character, Ask("Character", among=_with_sheets)]
    to: Annotated[str, Ask("Played by", among=_keepers)]

    def apply(self, table: Transaction) -> None:
        character = self.who
        if self.to in (character.id, character.standing):
            raise Refused(f"{character.name} is there already")
        leave_every_fight(table, character.id)
        if (seat := table.find(Seat, self.to)) is None:
            _recast(table, character, table.new_id(), Standing(self.to))
            text = f"{character.name} is now {'an NPC' if self.to == Standing.NPC else 'waiting for a player'}"
            table.say("roster", text, character.known_to())
            return
        _vacate(table, seat)
        table.begin_changeset()  # Or an undo would take the seat's two characters for versions of one.
        if character.standing is Standing.PLAYED:
            table.say("roster", f"{character.name} goes to another player", character.known_to())
        played = _recast(table, character, seat.id, Standing.PLAYED, seat.reader)
        table.say("roster", f"{seat.name} plays {character.name}", played.known_to())
        table.emit(CharacterChanged(seat.id))


def _seats_meant(seen: VisibleState) -> dict[str, Seat]:
    """By character. The Player on a sheet comes before any character's name."""
    free = {fold(seat.name): seat for seat in players(seen) if not seen.find(Character, seat.id)}
    waiting = (each for each in seen.all(Character) if free and each.standing is Standing.SPARE)
    spare = {each.id: each.sheet for each in waiting if each.sheet}
    names = [(id, each.text) for id in spare for each in spare[id].details if fold(each.label) in _PLAYER]
    meant: dict[str, Seat] = {}
    for id, name in [*names, *((id, sheet.name) for id, sheet in spare.items())]:
        if id not in meant and (seat := free.pop(fold(name), None)):
            meant[id] = seat
    return meant


class HandOutAll(Move, name="hand-out-all", label="Hand out by name", by=By.GM, when=_seats_meant):
    """Each goes to the seat that has its name, or the name of the Player on its sheet."""

    who: Annotated[tuple[Character, ...], Ask("Who")]

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        meant = _seats_meant(seen)
        choices = [pick(seen.get(Character, id), note=f"to {seat.name}") for id, seat in meant.items()]
        form.set("who", among=choices, default=list(meant))

    def apply(self, table: Transaction) -> None:
        meant = _seats_meant(table.seen)
        for character in self.who:
            HandOut(who=character, to=meant[character.id].id).apply(table)


def _vacate(table: Transaction, seat: Seat) -> None:
    """A character with a sheet goes back to the roster."""
    if character := table.find(Character, seat.id):
        _recast(table, character, table.new_id(), Standing.SPARE)
    forget(table, seat.id)


def _recast(table: Transaction, old: Character, id: str, standing: Standing, reader: str = GM) -> Character:
    table.drop(vitals := table.find(Vitals, old.id))
    forget(table, old.id)
    new = table.put(replace(old, id=id, standing=standing, reader=reader))
    if vitals:
        table.put(replace(vitals, id=id), new.known_to())
    return new


@on(SeatChanged)
def _take_the_character_back(table: Transaction, event: SeatChanged) -> None:
    if event.seat.role is Role.REMOVED:
        _vacate(table, event.seat)


class RetireCharacters(Move, name="retire", label="Retire characters", by=By.GM):
    """They leave the roster. Undo brings them back."""

    who: Annotated[tuple[Character, ...], Ask("Who", among=lambda seen: character_choices(seen, _kept(seen)))]

    def apply(self, table: Transaction) -> None:
        for character in self.who:
            leave_every_fight(table, character.id)
        table.begin_changeset()
        for character in self.who:
            forget(table, character.id)
            if character.standing is Standing.PLAYED:
                table.say("roster", f"{character.name} is retired", character.known_to())
        table.say("roster", f"Retired: {listed(character.name for character in self.who)}", GM_ONLY)
