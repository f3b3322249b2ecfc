"""Bringing a sheet to the table, changing it, and the GM's approval."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.rulebooks.fools.files.review import review_upload
from rulekeeper.rulebooks.fools.play.characters import Character, Standing, in_charge_of
from rulekeeper.rulebooks.fools.play.fights import show_in_fights
from rulekeeper.rulebooks.fools.rules.characters.changes import changes, with_jottings_of
from rulekeeper.rulebooks.fools.rules.characters.check import check
from rulekeeper.rulebooks.fools.rules.characters.sheet import Sheet
from rulekeeper.table.fields import Field, Upload
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MENU = "Characters"
SHEET = Field("sheet", "file", "Sheet", help="Text, Markdown, CSV or xlsx.")


def problems(character: Character, rules: HouseRules) -> list[str]:
    """Growth that the GM approved is no problem, and nor is anything about an NPC."""
    if character.sheet is None or character.standing is Standing.NPC:
        return []
    found = check(character.sheet, rules).problems
    return [problem.message for problem in found if not (character.approved and problem.fault.growth)]


def rewrite(
    turn: Transaction, character: Character, sheet: Sheet, *, approved: bool, proposed: Sheet | None
) -> Character:
    revision = character.revision + 1
    changed = replace(character, name=sheet.name, sheet=sheet, approved=approved, proposed=proposed, revision=revision)
    show_in_fights(turn, turn.put(changed, changed.audience))
    return changed


@moves.add("save-sheet")
def _offer_save(sight: VisibleState) -> Iterator[Offer]:
    characters, who = in_charge_of(sight)
    if characters:
        help = "Only its player and the GM see it."
        yield Offer("Save a sheet", partial(_save, characters), [who, SHEET], menu=MENU, help=help, undoable=True)


def _save(characters: Mapping[str, Character], turn: Transaction, who: str, sheet: Upload) -> None:
    """A player's sheet can be played at once. Once the GM has approved it, a change waits for the GM too."""
    read, _ = review_upload(sheet.name, sheet.content, turn.rules)
    reading, *others = read.characters
    if others:
        raise BadInput(f"there are {len(others) + 1:,} characters in it, and one is wanted")
    character, new, remarks = characters[who], reading.sheet, [str(remark) for remark in reading.remarks]
    old, by_gm = character.sheet, turn.seen.is_gm or turn.seen.through is not None
    if old and character.approved and not by_gm and (kept := with_jottings_of(old, new)) != new:
        saved = rewrite(turn, character, kept, approved=True, proposed=new)
        _say(turn, saved, f"{saved.name} asks the GM for a change of sheet", [*changes(kept, new), *remarks])
        return
    saved = rewrite(turn, character, new, approved=by_gm or character.approved, proposed=None)
    text = f"{saved.name}'s sheet is changed" if old else f"{saved.name} has a sheet"
    _say(turn, saved, text, [*(changes(old, new) if old else ()), *remarks, *problems(saved, turn.rules)])


def _awaiting(sight: VisibleState) -> list[Character]:
    return [character for character in sight.all(Character) if character.awaits_approval]


@moves.for_gm("approve-sheet")
def _offer_approve(sight: VisibleState) -> Iterator[Offer]:
    for each in _awaiting(sight):
        if sheet := each.proposed or each.sheet:
            do, step = partial(_approve, each, sheet), str(each.revision)
            yield Offer(f"Approve {each.name}", do, subject=each.id, step=step, menu=MENU, undoable=True)


def _approve(character: Character, sheet: Sheet, turn: Transaction) -> None:
    lines = changes(character.sheet, sheet) if character.sheet else []
    approved = rewrite(turn, character, sheet, approved=True, proposed=None)
    _say(turn, approved, f"{approved.name}'s sheet is approved", lines)


@moves.for_gm("refuse-change")
def _offer_refuse(sight: VisibleState) -> Iterator[Offer]:
    fields = [Field("reason", "text", "Why", required=False)]
    for each in _awaiting(sight):
        if each.proposed:
            label, do = f"Refuse {each.name}'s change", partial(_refuse, each)
            yield Offer(label, do, fields, subject=each.id, step=str(each.revision), menu=MENU, undoable=True)


def _refuse(character: Character, turn: Transaction, reason: str) -> None:
    turn.put(replace(character, proposed=None, revision=character.revision + 1))
    _say(turn, character, f"{character.name}'s change of sheet is refused", [reason])


def _say(turn: Transaction, character: Character, text: str, lines: Sequence[str]) -> None:
    turn.say("sheet", text, character.audience, lines=lines, data={"character": character.id})
