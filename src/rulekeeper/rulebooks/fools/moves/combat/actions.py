"""What a fighter can do with the round's one action."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.moves import Ask, Choice, Form, MoveOn, Offer, Purpose
from rulekeeper.authoring.state import GM, Party, Pieces, Transaction, VisibleState, seat_reader

from ...rules.characters.sheet import DAMAGE, Sheet
from ...state.characters import Character, Standing, character_of
from ...state.combat import (
    Fight,
    FightAction,
    Fighter,
    Opposition,
    fighters,
    find_fighter,
    has_action,
    within,
    yet_to_act,
)
from ...state.terms import ChopTerms
from ..pools import DRAWN, ChopFields, Habit, SecondHand, ask_pool, ask_second_hand, habit
from .flow import advance, take_back, throw_for

MENU = "Fights"
UNLISTED_WEAPON = "other"
_DODGE = {"attribute": "Dexterity", "skill": "Dodge"}


def _others(pieces: Pieces, fighter: Fighter) -> list[Party]:
    return [each.party for each in fighters(pieces, pieces.get(Fight, fighter.fight)) if each.id != fighter.id]


def spend_action(table: Transaction, fighter: Fighter, did: str, to: Party | None = None) -> Fight:
    fight = table.get(Fight, fighter.fight)
    table.rely_on(fighter, *filter(None, [find_fighter(table, fight.id, to.id) if to else None]))
    table.put(replace(fighter, acted_in=fight.round, did=did, did_to=to))
    return fight


def _declared(table: Transaction, fighter: Fighter, chopping: ChopFields, did: str, to: Party | None) -> FightAction:
    terms = chopping.terms(table, character_of(table, fighter.party.id))
    fight = spend_action(table, fighter, did, to)
    return FightAction(table.action, fight.id, fight.round, fighter.party, did, terms, chopping.drawn, to)


def _carry_out(table: Transaction, fighter: Fighter, action: FightAction) -> None:
    table.put(action, table.audience_of(fighter))
    advance(table, action.fight)


def _throw_against(
    table: Transaction, fighter: Fighter, terms: ChopTerms, other: Party, attack: str = "", *, draw: bool
) -> None:
    own, verb = fighter.party, "dodges" if attack else "opposes"
    fight = spend_action(table, fighter, verb, other)
    opposition = Opposition(table.new_id(), fight.id, fight.round, own, other.id, attack)
    table.put(opposition, table.audience_of(fight))
    throw_for(table, opposition, terms, f"{verb} {other.name}", (own, other), draw=draw, asker=own.id)
    advance(table, fight.id)


def _is_fighting(seen: VisibleState) -> bool:
    """It reads no fighter, so a blow in a public fight does not have every onlooker's moves worked out again."""
    if seen.is_gm or any(each.standing is Standing.EXTRA for each in seen.all(Character)):
        return True
    return any(seen.is_(seat_reader(id)) for fight in seen.all(Fight) for id in fight.order)


class FighterMove(MoveOn[Fighter], when=_is_fighting):
    """Offered to whoever plays a fighter that has an action left, and need not first say whether it dodges."""

    @classmethod
    def offers(cls, seen: VisibleState, fighter: Fighter) -> Iterator[Offer]:
        if seen.is_(fighter.party.reader) and has_action(seen, fighter):
            fight, attacks = seen.get(Fight, fighter.fight), within(seen, FightAction, fighter.fight)
            if not any(each.dodgeable and each.target and each.target.id == fighter.party.id for each in attacks):
                wanted = next(yet_to_act(seen, fight)) == fighter if cls.spec.wanted else None
                yield Offer(f"{fighter.party.name}: {cls.spec.label}", fight.round, wanted)


class Attack(FighterMove, name="attack", label="attack", wanted=True):
    target: Annotated[Party, Ask("Whom")]
    weapon: Annotated[str, Ask("Weapon", required=True)] = UNLISTED_WEAPON
    damage: Annotated[int, Ask("Damage rating", DAMAGE)] = 3
    chopping: ChopFields
    unaware: Annotated[bool, Ask("They cannot dodge it", folded=True)] = False

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, fighter: Fighter) -> None:
        """Custom: bare hands have a damage rating of Strength. A weapon's skill is asked for once, and remembered."""
        own = character_of(seen, fighter.party.id)
        sheet, last = own.sheet, habit(seen, own.id, "attack")
        form.set("target", among=_others(seen, fighter))
        form.set("difficulty", folded=True)
        weapon = _ask_weapon(form, sheet, last.get("weapon"))
        armed = weapon != UNLISTED_WEAPON
        with_it = last if last.get("weapon", UNLISTED_WEAPON) == weapon else habit(seen, own.id, f"attack:{weapon}")
        form.set("skill", required=armed and "skill" not in with_it, default="" if armed else "Brawl")
        usual = {**with_it, "chops": last.get("chops", DRAWN)}
        ask_pool(form, seen, sheet, "test", usual={name: usual[name] for name in usual if name != "weapon"})
        if sheet:
            form.set("damage", "Damage rating of something else" * armed, default=sheet.dots("Strength"), folded=armed)

    def apply(self, table: Transaction, fighter: Fighter) -> None:
        character = character_of(table, fighter.party.id)
        kept: Habit = {"weapon": self.weapon} if character.sheet else {"damage": self.damage}
        self.chopping.remember(table, character, "attack", f"attack:{self.weapon}", **kept)
        ratings = {each.name: each.damage for each in character.sheet.weapons} if character.sheet else {}
        weapon, damage = self.weapon * (self.weapon in ratings), ratings.get(self.weapon, self.damage)
        action = _declared(table, fighter, self.chopping, "attacks", self.target)
        _carry_out(table, fighter, replace(action, weapon=weapon, damage=damage, dodgeable=not self.unaware))


def _ask_weapon(form: Form, sheet: Sheet | None, last: object) -> str:
    """Returns the one that is picked."""
    if not (sheet and sheet.weapons):
        form.omit("weapon")
        return UNLISTED_WEAPON
    choices = {each.name: Choice(each.name, each.name, f"damage {each.damage}") for each in sheet.weapons}
    choices.setdefault(UNLISTED_WEAPON, Choice(UNLISTED_WEAPON, "Bare hands, or something else"))
    form.set("weapon", among=list(choices.values()), default=last if last in choices else sheet.weapons[0].name)
    return form.chosen("weapon")


class ActInFight(FighterMove, name="act", label="magic, or another test"):
    purpose: Purpose = ""
    chopping: ChopFields
    partner: SecondHand = None

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, fighter: Fighter) -> None:
        ask_pool(form, seen, character_of(seen, fighter.party.id).sheet, usual=habit(seen, fighter.party.id, "act"))
        ask_second_hand(form, seen, _others(seen, fighter))

    def apply(self, table: Transaction, fighter: Fighter) -> None:
        self.chopping.remember(table, character_of(table, fighter.party.id), "act")
        action = _declared(table, fighter, self.chopping, self.purpose or "acts", None)
        _carry_out(table, fighter, replace(action, partner=self.partner))


class PassTheRound(FighterMove, name="pass", label="no test this round"):
    does: Annotated[str, Ask("Does what", folded=True)] = ""

    def apply(self, table: Transaction, fighter: Fighter) -> None:
        fight = spend_action(table, fighter, self.does or "waits")
        table.say(
            "action", f"{fighter.party.name} {f'— {self.does}' if self.does else 'waits'}", table.audience_of(fight)
        )
        advance(table, fight.id)


class Oppose(FighterMove, name="oppose", label="oppose someone"):
    """Each success adds 1 to the difficulty of their next test in this fight."""

    target: Annotated[Party, Ask("Whom")]
    chopping: ChopFields

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, fighter: Fighter) -> None:
        own = character_of(seen, fighter.party.id)
        form.set("target", among=_others(seen, fighter))
        ask_pool(form, seen, own.sheet, "test", "difficulty", usual=habit(seen, own.id, "oppose"))

    def apply(self, table: Transaction, fighter: Fighter) -> None:
        own = character_of(table, fighter.party.id)
        self.chopping.remember(table, own, "oppose")
        _throw_against(table, fighter, self.chopping.opposing(table, own), self.target, draw=self.chopping.drawn)


def defender(pieces: Pieces, attack: FightAction) -> Fighter | None:
    """Whoever has yet to say whether they dodge it."""
    return find_fighter(pieces, attack.fight, attack.target.id) if attack.dodgeable and attack.target else None


def _answer(table: Transaction, attack: FightAction, dodge: ChopFields | None = None, news: str = "") -> None:
    table.begin_action(attack.id)
    table.put(replace(attack, dodgeable=False))
    if news:
        table.say("answered-for", news, table.audience_of(attack))
    if dodge and (fighter := defender(table, attack)):
        terms = dodge.opposing(table, character_of(table, fighter.party.id))
        _throw_against(table, fighter, terms, attack.actor, attack.id, draw=dodge.drawn)
    advance(table, attack.fight)


class Dodge(MoveOn[FightAction], name="dodge", label="Dodge", when=_is_fighting, wanted=True):
    """It spends this round's action, and answers this attack only."""

    chopping: ChopFields

    @classmethod
    def offers(cls, seen: VisibleState, attack: FightAction) -> Iterator[Offer]:
        if (fighter := defender(seen, attack)) and seen.is_(fighter.party.reader) and has_action(seen, fighter):
            yield Offer(f"{fighter.party.name}: dodge {attack.actor.name}")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, attack: FightAction) -> None:
        assert attack.target
        own = character_of(seen, attack.target.id)
        ask_pool(form, seen, own.sheet, "test", "difficulty", usual={**_DODGE, **habit(seen, own.id, "dodge")})

    def apply(self, table: Transaction, attack: FightAction) -> None:
        assert attack.target
        table.begin_action(attack.id)
        self.chopping.remember(table, character_of(table, attack.target.id), "dodge")
        _answer(table, attack, self.chopping)


class Stand(MoveOn[FightAction], name="stand", label="Do not dodge"):
    """It keeps this round's action."""

    @classmethod
    def offers(cls, seen: VisibleState, attack: FightAction) -> Iterator[Offer]:
        if (fighter := defender(seen, attack)) and (seen.is_gm or seen.is_(fighter.party.reader)):
            yield Offer(f"{fighter.party.name}: do not dodge")

    def apply(self, table: Transaction, attack: FightAction) -> None:
        _answer(table, attack)


class AnswerFor(MoveOn[FightAction], name="answer-for", label="Let the target answer here"):
    """For a target whose phone is off or out of reach. The record says whose phone it was."""

    dodges: Annotated[bool, Ask("They dodge")] = False
    chopping: ChopFields

    @classmethod
    def offers(cls, seen: VisibleState, attack: FightAction) -> Iterator[Offer]:
        target = (fighter := defender(seen, attack)) and fighter.party
        if target and target.reader not in (GM, attack.actor.reader) and (seen.is_gm or seen.is_(attack.actor.reader)):
            yield Offer(f"Let {target.name} answer here")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, attack: FightAction) -> None:
        ask_pool(form, seen, None, "test", "difficulty")
        form.set("pool", "Their pool for a dodge")
        form.omit("wounds", *["pool"] * bool((fighter := defender(seen, attack)) and fighter.has_sheet))

    def apply(self, table: Transaction, attack: FightAction) -> None:
        assert attack.target
        usual = ChopFields.given({**_DODGE, **habit(table, attack.target.id, "dodge")})
        dodge = replace(self.chopping, attribute=usual.attribute, skill=usual.skill) if self.dodges else None
        news = f"{attack.target.name} {'dodges' if dodge else 'does not dodge'}, answering on {table.seat.name}'s phone"
        _answer(table, attack, dodge, news)


class TakeBack(MoveOn[FightAction], name="take-back", label="Take the attack back"):
    @classmethod
    def offers(cls, seen: VisibleState, attack: FightAction) -> Iterator[Offer]:
        if attack.dodgeable and (seen.is_gm or seen.is_(attack.actor.reader)):
            yield Offer()

    def apply(self, table: Transaction, attack: FightAction) -> None:
        take_back(table, attack)
