"""Bringing a sheet to the table, changing it, and the GM's approval."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import BadInput, HouseRules
from rulekeeper.authoring.features import collections
from rulekeeper.authoring.moves import Ask, By, Move, MoveOn, Offer
from rulekeeper.authoring.state import Transaction, VisibleState

from ..rules.characters.changes import changes, with_jottings_of
from ..rules.characters.sheet import Sheet
from ..state.characters import Character, CharacterChanged, problems
from ..state.sheets import FiledSheet, SheetArrival, SheetCollection, alike
from .uploads import SheetFile, SheetRead, read_upload
from .wounds import OneCharacter

MENU = "Characters"
SHEET_FORMS = "Text, Markdown or a spreadsheet."
AsRead = Annotated[SheetFile | None, Ask("As it was read, before any mending", file=read_upload, folded=True)]


def only_one(file: SheetFile) -> SheetRead:
    if file.characters[1:]:
        raise BadInput(f"there are {len(file.characters):,} characters in it, and one is wanted")
    return file.characters[0]


def minds_sheets(seen: VisibleState) -> bool:
    return seen.is_gm or seen.through is not None


def sheet_to_change(seen: VisibleState, character: Character) -> Sheet | None:
    """A player goes on from the change that they have asked for. A GM changes the sheet itself."""
    return character.sheet if minds_sheets(seen) else character.proposed or character.sheet


def revision(seen: VisibleState, character: Character, stated: Sheet, edited_from: Sheet | None) -> SheetArrival:
    """What an edit or a file would make of a character's sheet. Another character's takes its place whole."""
    sheets, filed = SheetCollection(seen.rules), character.brought or character.imported
    if (now := sheet_to_change(seen, character)) is None:
        return collections.Arrival(stated.name, stated, stated, None, ())
    if edited_from:
        return sheets.edited(now, stated, edited_from)
    base = filed.sheet if filed else None
    if stated.name not in (now.name, base and base.name) and not alike(base or now, stated):
        base = now
    elif base and not character.brought:  # What only the roster stated is not this file's to take away.
        base = sheets.as_far_as(base, stated)
    return sheets.revised(collections.Holding(character.id, now), stated, base)


def changed_by_gm(rules: HouseRules, character: Character, sheet: Sheet) -> Character:
    """A change that the player has asked for is still to be answered."""
    old, proposed = character.sheet, character.proposed
    return character.rewritten(sheet, old and proposed and SheetCollection(rules).edited(proposed, sheet, old).item)


def put_sheet(table: Transaction, character: Character, news: str, lines: Sequence[str]) -> None:
    table.put(character)
    table.say("sheet", f"{character.name}{news}", character.known_to(), lines=lines)
    table.emit(CharacterChanged(character.id))


class SaveSheet(Move, name="save-sheet", label="Save a sheet", listed=False):
    """Only its player and the GM see it. Once the GM has approved a sheet, a player's change waits for the GM too."""

    who: OneCharacter
    sheet: Annotated[SheetFile, Ask("Sheet", file=read_upload, help=SHEET_FORMS)]
    edited_from: Annotated[SheetFile | None, Ask("The sheet that was edited", file=read_upload, folded=True)] = None
    as_read: AsRead = None

    def apply(self, table: Transaction) -> None:
        character, read, old = self.who, only_one(self.sheet), self.who.sheet
        edited_from = only_one(self.edited_from).sheet if self.edited_from else None
        new = revision(table.seen, character, read.sheet, edited_from).item
        news = f"'s sheet is {'as it was' if new == old else 'changed'}" if old else " has a sheet"
        if not edited_from:
            character = replace(character, brought=only_one(self.as_read or self.sheet).filed)
        if minds_sheets(table.seen):
            approved = character.approved or not (old and edited_from)
            character = replace(changed_by_gm(table.rules, character, new), approved=approved)
        elif old and character.approved and (kept := with_jottings_of(old, new)) != new:
            character, old, news = character.rewritten(kept, new), kept, " asks the GM for a change of sheet"
        else:
            character = character.rewritten(new, None)
        remarks = [*self.sheet.remarks, *read.remarks, *problems(table, character)]
        put_sheet(table, character, news, [*(changes(old, new) if old else ()), *remarks])


class ApproveSheet(MoveOn[Character], name="approve-sheet", label="Approve a sheet", by=By.GM):
    @classmethod
    def offers(cls, seen: VisibleState, character: Character) -> Iterator[Offer]:
        if character.awaits_approval:
            yield Offer(f"Approve {character.name}", character.revision)

    def apply(self, table: Transaction, character: Character) -> None:
        assert character.sheet
        sheet = character.proposed or character.sheet
        approved = replace(character.rewritten(sheet, None), approved=True)
        put_sheet(table, approved, "'s sheet is approved", changes(character.sheet, sheet))


class RefuseChange(MoveOn[Character], name="refuse-change", label="Refuse a change to a sheet", by=By.GM):
    reason: Annotated[str, Ask("Why")] = ""

    @classmethod
    def offers(cls, seen: VisibleState, character: Character) -> Iterator[Offer]:
        if character.asked_for:
            yield Offer(f"Refuse {character.name}'s change", character.revision)

    def apply(self, table: Transaction, character: Character) -> None:
        """If the change came from a file, that file will ask for it again."""
        sheet, proposed, brought = character.sheet, character.proposed, character.brought
        assert sheet and proposed
        if brought:
            held = collections.Holding(character.id, sheet)
            brought = FiledSheet.of(SheetCollection(table.rules).revised(held, brought.sheet, proposed).item)
        refused = replace(character.rewritten(sheet, None), brought=brought)
        put_sheet(table, refused, "'s change of sheet is refused", [self.reason])
