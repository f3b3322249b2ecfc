"""The GM's roster: importing characters, handing them to seats, and keeping NPCs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.engine.words import counted, fold, listed
from rulekeeper.rulebooks.fools.files.reading import ROSTER_LIMIT
from rulekeeper.rulebooks.fools.files.review import review_upload
from rulekeeper.rulebooks.fools.play.calls import close_calls
from rulekeeper.rulebooks.fools.play.characters import (
    Character,
    Condition,
    Standing,
    by_id,
    character_choices,
    character_of,
    forget,
    on_the_roster,
)
from rulekeeper.rulebooks.fools.play.fights import show_in_fights
from rulekeeper.rulebooks.fools.play.marshalling import leave_every_fight
from rulekeeper.rulebooks.fools.play.proposals import call_off_proposals
from rulekeeper.rulebooks.fools.play.sheets import MENU, SHEET, rewrite
from rulekeeper.rulebooks.fools.rules.characters.changes import changes
from rulekeeper.table.audience import GM, GM_ONLY
from rulekeeper.table.fields import Choice, Field, Upload, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Role, Seat, seated
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
_KEPT = {Standing.SPARE: "Nobody yet", Standing.NPC: "The GM, as an NPC"}


@moves.for_gm("import-roster")
def _offer_import(sight: VisibleState) -> Iterator[Offer]:
    fields = [replace(SHEET, name="roster", label="Roster"), Field("npcs", "flag", "They are NPCs")]
    help = "A character whose name is here already gets the new sheet, and keeps its player and its wounds."
    yield Offer("Import characters", _import, fields, menu=MENU, help=help)


def _import(turn: Transaction, roster: Upload, npcs: bool) -> None:
    read, reviews = review_upload(roster.name, roster.content, turn.rules)
    known = {fold(each.name): each for each in on_the_roster(turn.all(Character))}
    room, added, lines = ROSTER_LIMIT - len(turn.all(Character)), 0, [str(remark) for remark in read.remarks]
    for reading, review in zip(read.characters, reviews, strict=True):
        sheet, legal = reading.sheet, review.legal
        lines += [f"{sheet.name}: {remark}" for remark in reading.remarks]
        if (old := known.pop(fold(sheet.name), None)) is None:
            added += 1
            standing = Standing.NPC if npcs else Standing.SPARE
            turn.put(Character(turn.new_id(), sheet.name, standing, GM, sheet, approved=npcs or legal), GM_ONLY)
        elif old.sheet != sheet:
            turn.begin_changeset()
            rewrite(turn, old, sheet, approved=old.approved or legal, proposed=None)
            differences = changes(old.sheet, sheet) if old.sheet else ()
            turn.say("sheet", f"{sheet.name}'s sheet is changed", old.audience, lines=differences)
            turn.begin_changeset()
    if added > room:
        raise Refused(f"that is too many characters for one table: the limit is {ROSTER_LIMIT:,}")
    again = f", and {len(read.characters) - added:,} here already" if added < len(read.characters) else ""
    turn.say("roster", f"{counted(added, 'character')} imported{again}", GM_ONLY, lines=lines)


@moves.for_gm("add-npc")
def _offer_npc(sight: VisibleState) -> Iterator[Offer]:
    help = "It plays with plain numbers until it is given a sheet."
    yield Offer("Add an NPC", _add_npc, [Field("name", "text", "Name")], menu=MENU, help=help)


def _add_npc(turn: Transaction, name: str) -> None:
    turn.put(Character(turn.new_id(), name, Standing.NPC, approved=True), GM_ONLY)
    turn.say("roster", f"{name} is an NPC", GM_ONLY)


@moves.for_gm("hand-out")
def _offer_hand_out(sight: VisibleState) -> Iterator[Offer]:
    if characters := [character for character in on_the_roster(sight.all(Character)) if character.sheet]:
        seats = named_choices(seated(sight, Role.PLAYER))
        fields = [
            Field("who", "choice", "Character", choices=character_choices(sight, characters)),
            Field("to", "choice", "Played by", choices=[*seats, *(Choice(k.value, v) for k, v in _KEPT.items())]),
        ]
        help = "A character that the seat had goes back to the roster."
        yield Offer("Hand out a character", partial(_hand_out, by_id(characters)), fields, menu=MENU, help=help)


def _hand_out(characters: Mapping[str, Character], turn: Transaction, who: str, to: str) -> None:
    character = characters[who]
    if to in (who, character.standing):
        raise Refused(f"{character.name} is there already")
    leave_every_fight(turn, who)
    if (seat := turn.find(Seat, to)) is None:
        _recast(turn, character, replace(character, id=turn.new_id(), standing=Standing(to), reader=GM))
        text = f"{character.name} is now {'an NPC' if to == Standing.NPC else 'waiting for a player'}"
        turn.say("roster", text, character.audience)
        return
    _vacate(turn, seat)
    played = replace(character, id=seat.id, standing=Standing.PLAYED, reader=seat.reader)
    _recast(turn, character, played)
    if character.standing is Standing.PLAYED:
        turn.say("roster", f"{character.name} goes to another player", character.audience)
    turn.say("roster", f"{seat.name} plays {character.name}", played.audience)


@moves.for_gm("hand-out-all")
def _offer_hand_out_all(sight: VisibleState) -> Iterator[Offer]:
    free = {fold(seat.name): seat for seat in seated(sight, Role.PLAYER) if not sight.find(Character, seat.id)}
    spare = [each for each in sight.all(Character) if each.standing is Standing.SPARE] if free else []
    pairs = [
        (each, seat)
        for each in spare
        if (seat := free.pop(_player_named(each), None) or free.pop(fold(each.name), None))
    ]
    if pairs:
        choices = [Choice(character.id, character.name, f"to {seat.name}") for character, seat in pairs]
        fields = [Field("who", "several", "Who", default=[choice.value for choice in choices], choices=choices)]
        do = partial(_hand_out_all, by_id(spare), {character.id: seat.id for character, seat in pairs})
        help = "Each goes to the seat that has its name, or the name of the Player on its sheet."
        yield Offer("Hand out by name", do, fields, menu=MENU, help=help)


def _player_named(character: Character) -> str:
    details = character.sheet.details if character.sheet else ()
    return next((fold(detail.text) for detail in details if fold(detail.label) in ("player", "player-name")), "")


def _hand_out_all(
    characters: Mapping[str, Character], seats: Mapping[str, str], turn: Transaction, who: Sequence[str]
) -> None:
    for id in who:
        _hand_out(characters, turn, id, seats[id])


def _vacate(turn: Transaction, seat: Seat) -> None:
    """A character with a sheet goes back to the roster."""
    if character := turn.find(Character, seat.id):
        _recast(turn, character, replace(character, id=turn.new_id(), standing=Standing.SPARE, reader=GM))
    forget(turn, seat.id)


def _recast(turn: Transaction, old: Character, new: Character) -> None:
    condition = turn.find(Condition, old.id)
    forget(turn, old.id)
    turn.put(new, new.audience)
    if condition:
        turn.put(replace(condition, id=new.id), new.audience)
    show_in_fights(turn, new)


def seat_changed(turn: Transaction, seat: Seat) -> None:
    """Nobody is left waiting for a seat that no longer plays."""
    if seat.role in (Role.REMOVED, Role.OBSERVER):
        call_off_proposals(turn, seat)
        close_calls(turn, seat)
        for id in (seat.id, *_extras_of(turn, seat)):
            leave_every_fight(turn, id)
    if seat.role is Role.REMOVED:
        _vacate(turn, seat)
    else:
        show_in_fights(turn, character_of(turn, seat))


def _extras_of(turn: Transaction, seat: Seat) -> list[str]:
    return [each.id for each in turn.all(Character) if each.standing is Standing.EXTRA and each.reader == seat.reader]


@moves.for_gm("retire")
def _offer_retire(sight: VisibleState) -> Iterator[Offer]:
    if characters := on_the_roster(sight.all(Character)):
        fields = [Field("who", "several", "Who", choices=character_choices(sight, characters))]
        help = "They leave the roster. Voiding the entry brings them back."
        yield Offer("Retire characters", partial(_retire, by_id(characters)), fields, menu=MENU, help=help)


def _retire(characters: Mapping[str, Character], turn: Transaction, who: Sequence[str]) -> None:
    for id in who:
        leave_every_fight(turn, id)
    turn.begin_changeset()
    turn.say("roster", f"Retired: {listed(characters[id].name for id in who)}", GM_ONLY)
    for character in (characters[id] for id in who):
        forget(turn, character.id)
        if character.standing is Standing.PLAYED:
            turn.say("roster", f"{character.name} is retired", character.audience)
