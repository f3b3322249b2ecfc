"""From one game night to the next: experience, healing and a clear table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.rulebooks.fools.play.botches import Botch
from rulekeeper.rulebooks.fools.play.calls import Call
from rulekeeper.rulebooks.fools.play.characters import Character, Condition, by_id, character_choices, everyone
from rulekeeper.rulebooks.fools.play.fights import Fight
from rulekeeper.rulebooks.fools.play.gauges import QUINTESSENCE, WILLPOWER, WOUNDS, gauges, set_counters
from rulekeeper.rulebooks.fools.play.marshalling import end_fight
from rulekeeper.rulebooks.fools.play.proposals import Proposal
from rulekeeper.rulebooks.fools.play.sheets import MENU, rewrite
from rulekeeper.rulebooks.fools.rules.characters.sheet import POINTS, Sheet
from rulekeeper.table.entries import CHAPTER
from rulekeeper.table.fields import Field
from rulekeeper.table.lifecycle import withdraw
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.open_tests import OpenTest
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()


@moves.for_gm("award")
def _offer_award(sight: VisibleState) -> Iterator[Offer]:
    if written := [character for character in sight.all(Character) if character.sheet]:
        fields = [
            Field("who", "several", "Who", choices=character_choices(sight, written)),
            Field("points", "number", "Experience", default=1, least=-POINTS.most, most=POINTS.most),
            Field("reason", "text", "Why", required=False),
        ]
        yield Offer("Award experience", partial(_award, by_id(written)), fields, menu=MENU, undoable=True)


def _award(
    characters: Mapping[str, Character], turn: Transaction, who: Sequence[str], points: int, reason: str
) -> None:
    def awarded(sheet: Sheet) -> Sheet:
        return replace(sheet, experience=sheet.experience + points)

    for character in (characters[id] for id in who):
        if old := character.sheet:
            new, proposed = awarded(old), character.proposed and awarded(character.proposed)
            rewrite(turn, character, new, approved=character.approved, proposed=proposed)
            data = {"character": character.id, "counter": "experience", "from": old.experience, "to": new.experience}
            text = f"{character.name}'s Experience: {old.experience:,} → {new.experience:,}"
            turn.say("counter", text, character.audience, lines=[reason], data=data)


@moves.for_gm("new-night")
def _offer_night(sight: VisibleState) -> Iterator[Offer]:
    worn = [character for character in everyone(sight) if sight.find(Condition, character.id)]
    choices = character_choices(sight, worn)
    fields = [
        Field("title", "text", "Title", default="A new night"),
        Field("who", "several", "Rested", required=False, default=[each.id for each in worn], choices=choices),
        Field("heal", "flag", "Heal their wounds", default=True),
        Field("refresh", "flag", "Refresh their Willpower and Quintessence", default=True),
    ]
    help = "Saves a backup, opens a chapter, and ends the fights and tests that were left open."
    yield Offer("Start a new game night", partial(_night, by_id(worn)), fields, menu="Table", help=help)


def _night(
    characters: Mapping[str, Character], turn: Transaction, title: str, who: Sequence[str], heal: bool, refresh: bool
) -> None:
    for fight in turn.all(Fight):
        end_fight(fight, turn)
    for leftover in (*turn.all(Proposal), *turn.all(Call), *turn.all(Botch)):
        turn.drop(leftover)
    for test in turn.all(OpenTest):
        withdraw(turn, test, "The night is over.")
    turn.say(CHAPTER, title)
    for id in who:
        if turn.find(Condition, id):  # An extra has gone with its fight.
            turn.begin_changeset()
            _rest(turn, characters[id], heal, refresh)


def _rest(turn: Transaction, character: Character, heal: bool, refresh: bool) -> None:
    """Ruling: Willpower and Quintessence come back up to where the sheet starts them, and Paradox stays."""
    now = gauges(turn, character)
    rested = {WOUNDS: 0} if heal else {}
    rested |= {name: max(now[name].value, now[name].start) for name in (WILLPOWER, QUINTESSENCE) if refresh}
    if lines := [f"{name.title()}: {now[name].value} → {to}" for name, to in rested.items() if to != now[name].value]:
        set_counters(turn, character, **rested)
        turn.say("counter", f"{character.name} is rested", character.audience, lines=lines)
