"""What a fighter can do with the round's one action."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rulekeeper.rulebooks.fools.play.actions import OPPOSED, advance, ask_for, give_action_back
from rulekeeper.rulebooks.fools.play.characters import Character, find_character
from rulekeeper.rulebooks.fools.play.fights import (
    MENU,
    Action,
    Fight,
    Fighter,
    Opposition,
    attacks_to_answer,
    fighters,
    has_action,
    next_up,
)
from rulekeeper.rulebooks.fools.play.terms import (
    CHOPS,
    DIFFICULTY,
    DRAWN,
    TIL_LOSE,
    habit,
    kind_field,
    pool_fields,
    read_terms,
    remember,
    with_defaults,
)
from rulekeeper.rulebooks.fools.rules.characters.sheet import DAMAGE, Sheet
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.old_moves import PURPOSE, Moves, Offer
from rulekeeper.table.seats import Party
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
_OTHER = "other"
_GUN = re.compile(r"gun|pistol|revolver|rifle|carbine|taser|smg|\d ?mm|\.\d\d", re.IGNORECASE)
_DAMAGE = Field("damage", "number", "Damage rating", default=3, least=0, most=DAMAGE.most)
_UNAWARE = Field("unaware", "flag", "They cannot dodge it", folded=True)


@dataclass(frozen=True)
class _Actor:
    """A fighter who has an action left, and whom the seat plays."""

    fight: Fight
    fighter: Fighter
    character: Character
    others: Mapping[str, Party]

    def offer(self, label: str, do: Callable[..., None], fields: Sequence[Field] = (), **options: Any) -> Offer:
        options = {"subject": self.fighter.id, "step": str(self.fight.round), **options}
        return Offer(f"{self.character.name}: {label}", partial(do, self), fields, menu=MENU, **options)

    def target_field(self, label: str) -> Field:
        choices = named_choices(self.others.values())
        return Field("target", "choice", label, default=None if choices[1:] else choices[0].value, choices=choices)

    def spend_action(self, turn: Transaction, did: str) -> None:
        turn.put(replace(self.fighter, acted_in=self.fight.round, did=did))


def _actors(sight: VisibleState) -> Iterator[_Actor]:
    for fight in sight.all(Fight) if sight.plays else ():
        everyone = fighters(sight, fight)
        for fighter in everyone:
            ready = sight.is_(fighter.party.reader) and has_action(sight, fight, fighter)
            if ready and (character := find_character(sight, fighter.party.id)):
                others = {other.party.id: other.party for other in everyone if other is not fighter}
                yield _Actor(fight, fighter, character, others)


def _free(sight: VisibleState) -> Iterator[_Actor]:
    """Those who need not first say whether they dodge."""
    return (actor for actor in _actors(sight) if not attacks_to_answer(sight, actor.fighter))


@moves.add("attack")
def _offer_attack(sight: VisibleState) -> Iterator[Offer]:
    for actor in _free(sight):
        if actor.others:
            sheet = actor.character.sheet
            usual = [*pool_fields(sheet, sight.rules, _fighting_skill(sheet)), *_weapon_fields(sheet), CHOPS]
            usual = with_defaults(usual, habit(sight, actor.character, "attack"))
            fields = [actor.target_field("Whom"), *usual, replace(DIFFICULTY, folded=True), _UNAWARE]
            yield actor.offer("attack", _attack, fields, wanted=next_up(sight, actor.fight) == actor.fighter)


def _fighting_skill(sheet: Sheet | None) -> str:
    """A first guess, which the player sees and can change."""
    if sheet is None or not sheet.weapons:
        return "Brawl"
    return "Firearms" if _GUN.search(sheet.weapons[0].name) else "Melee"


def _weapon_fields(sheet: Sheet | None) -> list[Field]:
    """Custom: bare hands have a damage rating of Strength."""
    if sheet is None:
        return [_DAMAGE]
    damage = replace(_DAMAGE, default=sheet.dots("Strength"))
    if not sheet.weapons:
        return [damage]
    armed = {weapon.name: Choice(weapon.name, weapon.name, f"damage {weapon.damage}") for weapon in sheet.weapons}
    choices = list({_OTHER: Choice(_OTHER, "Something else"), **armed}.values())
    weapon = Field("weapon", "choice", "Weapon", default=sheet.weapons[0].name, choices=[*choices[1:], choices[0]])
    return [weapon, replace(damage, label="Damage rating of something else", folded=True)]


def _attack(actor: _Actor, turn: Transaction, *, target: str, unaware: bool, **values: Any) -> None:
    remember(turn, actor.character, "attack", values)
    sheet, victim = actor.character.sheet, actor.others[target]
    weapon, damage = values.pop("weapon", ""), values.pop("damage")
    ratings = {each.name: each.damage for each in sheet.weapons} if sheet else {}
    _declare(
        actor,
        turn,
        f"attacks {victim.name}",
        values,
        target=victim,
        weapon=weapon if weapon in ratings else "",
        damage=ratings.get(weapon, damage),
        dodgeable=not unaware,
    )


@moves.add("act")
def _offer_act(sight: VisibleState) -> Iterator[Offer]:
    for actor in _free(sight):
        sheet = actor.character.sheet
        fields = [PURPOSE, kind_field([sheet]), *pool_fields(sheet, sight.rules), DIFFICULTY, CHOPS]
        yield actor.offer("magic, or another test", _act, with_defaults(fields, habit(sight, actor.character, "act")))


def _act(actor: _Actor, turn: Transaction, *, purpose: str, **values: Any) -> None:
    remember(turn, actor.character, "act", values)
    _declare(actor, turn, purpose or "acts", values)


def _declare(actor: _Actor, turn: Transaction, purpose: str, values: dict[str, Any], **attack: Any) -> None:
    fight, drawn = actor.fight, values.pop("chops") == DRAWN
    terms = read_terms(turn, actor.character, **values)
    actor.spend_action(turn, purpose)
    party = actor.character.party
    action = Action(
        turn.new_id(),
        fight=fight.id,
        round=fight.round,
        actor=party,
        purpose=purpose,
        terms=terms,
        drawn=drawn,
        **attack,
    )
    turn.put(action, turn.audience_of(fight))
    advance(turn, fight.id)


@moves.add("pass")
def _offer_pass(sight: VisibleState) -> Iterator[Offer]:
    for actor in _free(sight):
        fields = [Field("does", "text", "Does what", required=False, folded=True)]
        yield actor.offer("no test this round", _pass, fields, undoable=True)


def _pass(actor: _Actor, turn: Transaction, does: str) -> None:
    actor.spend_action(turn, does or "waits")
    text = f"{actor.character.name} — {does}" if does else f"{actor.character.name} waits"
    turn.say("action", text, turn.audience_of(actor.fight))
    advance(turn, actor.fight.id)


@moves.add("oppose")
def _offer_oppose(sight: VisibleState) -> Iterator[Offer]:
    help = "Each success adds 1 to the difficulty of their next test in this fight."
    for actor in _free(sight):
        if actor.others:
            usual = [*pool_fields(actor.character.sheet, sight.rules), CHOPS]
            fields = [actor.target_field("Whom"), *with_defaults(usual, habit(sight, actor.character, "oppose"))]
            yield actor.offer("oppose someone", _oppose, fields, help=help)


def _oppose(actor: _Actor, turn: Transaction, *, target: str, **values: Any) -> None:
    remember(turn, actor.character, "oppose", values)
    _throw_against(actor, turn, actor.others[target], "opposes", "", **values)


@moves.add("dodge")
def _offer_dodge(sight: VisibleState) -> Iterator[Offer]:
    help = "It spends this round's action, and answers this attack only."
    for actor in _actors(sight):
        for attack in attacks_to_answer(sight, actor.fighter):
            usual = [*pool_fields(actor.character.sheet, sight.rules, "Dodge"), CHOPS]
            fields = with_defaults(usual, habit(sight, actor.character, "dodge"))
            do = partial(_dodge, attack=attack)
            yield actor.offer(f"dodge {attack.actor.name}", do, fields, subject=attack.id, wanted=True, help=help)


def _dodge(actor: _Actor, turn: Transaction, *, attack: Action, **values: Any) -> None:
    remember(turn, actor.character, "dodge", values)
    turn.put(replace(attack, dodgeable=False))
    _throw_against(actor, turn, attack.actor, "dodges", attack.id, **values)


def _throw_against(
    actor: _Actor, turn: Transaction, other: Party, verb: str, action: str, chops: str, **values: Any
) -> None:
    fight, own, purpose = actor.fight, actor.character.party, f"{verb} {other.name}"
    terms = read_terms(turn, actor.character, test=TIL_LOSE, **values)
    actor.spend_action(turn, purpose)
    opposition = Opposition(turn.new_id(), fight=fight.id, round=fight.round, by=own, against=other.id, action=action)
    turn.put(opposition, turn.audience_of(fight))
    ask_for(turn, opposition, terms, [own, other], purpose, OPPOSED, draw=chops == DRAWN, asker=own.id)
    advance(turn, fight.id)


@moves.add("stand")
def _offer_stand(sight: VisibleState) -> Iterator[Offer]:
    for attack in sight.all(Action) if sight.plays else ():
        if attack.dodgeable and attack.target and (sight.is_gm or sight.is_(attack.target.reader)):
            label, help = f"{attack.target.name}: do not dodge", "It keeps this round's action."
            yield Offer(label, partial(_stand, attack), subject=attack.id, menu=MENU, help=help)


def _stand(attack: Action, turn: Transaction) -> None:
    turn.put(replace(attack, dodgeable=False))
    advance(turn, attack.fight)


@moves.add("take-back")
def _offer_take_back(sight: VisibleState) -> Iterator[Offer]:
    for attack in sight.all(Action) if sight.plays else ():
        if attack.dodgeable and (sight.is_gm or sight.is_(attack.actor.reader)):
            yield Offer("Take the attack back", partial(_take_back, attack), subject=attack.id, menu=MENU)


def _take_back(attack: Action, turn: Transaction) -> None:
    turn.say("action", f"Taken back: {attack.actor.name} {attack.purpose}", turn.audience_of(attack))
    turn.drop(attack)
    give_action_back(turn, attack.fight, attack.actor, attack.round)
