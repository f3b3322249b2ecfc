"""From one game night to the next: who is here, experience, healing and a clear table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import Number
from rulekeeper.authoring.hooks import Joined, on, withdraw
from rulekeeper.authoring.moves import Ask, By, Choice, Form, Move, Offer
from rulekeeper.authoring.state import (
    CHAPTER,
    GM,
    GM_ONLY,
    ONLY,
    OpenTest,
    Pieces,
    Role,
    Seat,
    Settled,
    Transaction,
    VisibleState,
    players,
    with_gm,
)
from rulekeeper.authoring.words import counted, listed

from ..rules.characters.health import UNHURT
from ..rules.characters.sheet import POINTS
from ..state.attendance import Arrived, Attendance, Night, here_tonight, is_over
from ..state.characters import (
    QUINTESSENCE,
    WILLPOWER,
    WOUNDS,
    Character,
    CharacterChanged,
    Experience,
    Standing,
    Vitals,
    character_choices,
    character_of,
    experience_of,
    gauges,
    health_of,
    in_charge_of,
    in_play,
    on_the_roster,
    set_counter,
)
from ..state.combat import Fight
from ..state.facts import PointsMarked
from ..state.scenes import Botch, CallForGM, Proposal, WoundClaim
from .combat.setup import end_fight

MENU = "Characters"
_ONE_CARD = "arrivals"


def _attend(table: Transaction, id: str) -> None:
    if (seat := table.find(Seat, id)) and seat.role is Role.PLAYER and not is_over(table):
        table.put(Attendance(id))


@on(Joined)
def _count_a_newcomer(table: Transaction, joined: Joined) -> None:
    _attend(table, joined.seat)


@on(Settled)
def _count_a_thrower(table: Transaction, settled: Settled) -> None:
    """One with no phone is here too, once a test has been thrown for them. A late result may be of another night."""
    thrower = settled.asked.party(0)
    if thrower.reader != GM and not table.played:  # A test that is hidden from its player has the GM for its reader.
        _attend(table, thrower.id)


class CheckIn(Move, name="check-in", label="I am here tonight", by=By.PLAYER, listed=False):
    """A phone that has the table open does this by itself."""

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if not (is_over(seen) or seen.find(Attendance, seen.seat.id)):
            yield Offer()

    def apply(self, table: Transaction) -> None:
        table.begin_action(night.arrivals if (night := table.find(Night)) else _ONE_CARD)
        _attend(table, table.seat.id)
        table.log(Arrived(table.seat.id), with_gm(table.seat.reader), alone=True)


def _award(table: Transaction, character: Character, points: int, reason: str) -> None:
    before = experience_of(table, character)
    after = POINTS.read(before + points, f"{character.name}'s Experience")
    if character.has_sheet:
        table.put(replace(character, earned=character.earned + points))
    else:
        table.put(Experience(character.id, after), character.known_to())
    table.log(PointsMarked(character.id, "experience", before, after, reason), character.known_to())


@on(CharacterChanged)
def _write_experience_in(table: Transaction, event: CharacterChanged) -> None:
    """What was earned with no sheet goes on the first that its player has."""
    if (kept := table.find(Experience, event.id)) and (character := character_of(table, event.id)).has_sheet:
        table.drop(kept)
        _award(
            table, character, min(kept.points, POINTS.most - experience_of(table, character)), "Earned with no sheet."
        )


def _earners(seen: VisibleState) -> Iterator[Choice]:
    earners = [each for each in on_the_roster(seen) if each.has_sheet or each.standing is Standing.PLAYED]
    return character_choices(seen, earners)


class AwardExperience(Move, name="award", label="Award experience", by=By.GM):
    who: Annotated[tuple[Character, ...], Ask("Who", among=_earners)]
    points: Annotated[int, Ask("Experience", Number(-POINTS.most, POINTS.most))] = 1
    reason: Annotated[str, Ask("Why")] = ""

    def apply(self, table: Transaction) -> None:
        for character in self.who:
            _award(table, character, self.points, self.reason)


class EndNight(
    Move, name="end-night", label="End the night", by=By.GM, when=lambda seen: not is_over(seen), edits=True
):
    """Awards experience to those who were here, and lists everyone's wounds for you."""

    who: Annotated[tuple[Character, ...], Ask("Here tonight")] = ()
    points: Annotated[int, Ask("Experience for each", POINTS)] = 1

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        played = [character_of(seen, seat.id) for seat in players(seen)]
        choices = (
            replace(each, note=", ".join(filter(None, [each.note, _wounds_of(seen, each.value)])))
            for each in character_choices(seen, played)
        )
        form.set("who", among=list(choices), default=here_tonight(seen))

    def apply(self, table: Transaction) -> None:
        table.put(replace(table.find(Night) or Night(ONLY, _ONE_CARD), over=True))
        table.say("night", "The night ends")
        for character in self.who if self.points else ():
            _award(table, character, self.points, "For the night.")
        hurt = [f"{each.name}: {wounds}" for each in in_play(table.seen) if (wounds := _wounds_of(table, each.id))]
        lines = [f"Here: {listed(each.name for each in self.who) or 'nobody'}.", *(hurt or ["Nobody is wounded."])]
        news = f"{counted(len(self.who), 'player')} tonight, with {self.points:,} experience each"
        table.say("night", news, GM_ONLY, lines=lines)


def _wounds_of(pieces: Pieces, id: str) -> str:
    level, claimed = health_of(pieces, id), sum(each.levels for each in pieces.all(WoundClaim) if each.target.id == id)
    said = [level.name * (level != UNHURT), f"{counted(claimed, 'level')} awaiting a yes" * bool(claimed)]
    return " and ".join(filter(None, said))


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
        table.tidy(*table.all(Botch), *table.all(Attendance))
        table.put(Night(ONLY, table.new_id()))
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
