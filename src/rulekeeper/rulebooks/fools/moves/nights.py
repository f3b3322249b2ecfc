"""From one game night to the next: experience, healing and a clear table."""

from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import Number
from rulekeeper.authoring.hooks import withdraw
from rulekeeper.authoring.moves import Ask, By, Form, Move
from rulekeeper.authoring.state import CHAPTER, OpenTest, Transaction, VisibleState

from ..rules.characters.sheet import POINTS
from ..state.characters import (
    QUINTESSENCE,
    WILLPOWER,
    WOUNDS,
    Character,
    Vitals,
    character_choices,
    gauges,
    in_charge_of,
    set_counter,
)
from ..state.combat import Fight
from ..state.facts import PointsMarked
from ..state.scenes import Botch, CallForGM, Proposal
from .combat.setup import end_fight
from .roster import with_sheets

MENU = "Characters"


class AwardExperience(Move, name="award", label="Award experience", by=By.GM):
    who: Annotated[tuple[Character, ...], Ask("Who", among=with_sheets)]
    points: Annotated[int, Ask("Experience", Number(-POINTS.most, POINTS.most))] = 1
    reason: Annotated[str, Ask("Why")] = ""

    def apply(self, table: Transaction) -> None:
        for character in self.who:
            assert character.sheet
            before = character.sheet.experience
            after = POINTS.read(before + self.points, f"{character.name}'s Experience")
            table.put(replace(character, earned=character.earned + self.points))
            table.log(PointsMarked(character.id, "experience", before, after, self.reason), character.known_to())


class NewNight(Move, name="new-night", label="Start a new game night", by=By.GM, edits=True):
    """Saves a backup, opens a chapter, and ends the fights and tests that were left open."""

    title: Annotated[str, Ask("Title")] = "A new night"
    who: Annotated[tuple[Character, ...], Ask("Rested")] = ()
    heal: Annotated[bool, Ask("Heal their wounds")] = True
    refresh: Annotated[bool, Ask("Refresh their Willpower and Quintessence")] = True

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        worn = [character for character in in_charge_of(seen) if seen.find(Vitals, character.id)]
        form.set("who", among=list(character_choices(seen, worn)), default=worn)

    def apply(self, table: Transaction) -> None:
        for fight in table.all(Fight):
            end_fight(table, fight)
        table.drop(*table.all(Proposal), *table.all(CallForGM))
        table.tidy(*table.all(Botch))
        while tests := table.all(OpenTest):
            withdraw(table, tests[0], "The night is over.")
        table.say(CHAPTER, self.title)
        for character in self.who:
            if table.find(Vitals, character.id):  # An extra has gone with its fight.
                table.begin_changeset()
                self._rest(table, character)

    def _rest(self, table: Transaction, character: Character) -> None:
        """Ruling: Willpower and Quintessence come back up to where the sheet starts them, and Paradox stays."""
        now = gauges(table, character)
        rested = {WOUNDS: 0} if self.heal else {}
        rested |= {name: max(now[name].value, now[name].start) for name in (WILLPOWER, QUINTESSENCE) if self.refresh}
        for name, value in rested.items():
            set_counter(table, character, name, value)
        if lines := [
            f"{name.title()}: {now[name].value} → {to}" for name, to in rested.items() if to != now[name].value
        ]:
            table.say("counter", f"{character.name} is rested", character.known_to(), lines=lines)
