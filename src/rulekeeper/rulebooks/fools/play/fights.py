"""The pieces of a fight. Each fighter and each action is one, so that voiding one action disturbs no other."""

from dataclasses import replace
from typing import TypeVar

from rulekeeper.rulebooks.fools.play.characters import Character, condition_of
from rulekeeper.rulebooks.fools.play.terms import Terms
from rulekeeper.rulebooks.fools.rules.characters.health import health
from rulekeeper.table.pieces import Piece, Pieces
from rulekeeper.table.seats import Party
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "Fights"


class Fight(Piece, kind="fools.fight"):
    name: str
    seen_by: str
    run_by_gm: bool
    """Otherwise anyone in it may set its order, bring others in and end it."""
    order: tuple[str, ...] = ()
    """The characters' ids."""
    round: int = 1
    left_spent: tuple[str, ...] = ()
    """Those who have acted in this round and then left. Coming back gives them no second action."""


class Fighter(Piece, kind="fools.fighter"):
    """What those in a fight can see of one another."""

    fight: str
    party: Party
    wounds: int = 0
    acted_in: int = 0
    """The last round whose action is spent."""
    did: str = ""
    difficulty: int | None = None
    """What the GM has set outright for its next pass-or-fail test."""


class Action(Piece, kind="fools.action", kw_only=True):
    """One that is declared and not yet over. An attack has a target."""

    fight: str
    round: int
    actor: Party
    purpose: str
    terms: Terms
    drawn: bool
    target: Party | None = None
    weapon: str = ""
    damage: int = 0
    dodgeable: bool = False
    """The target has yet to say whether they dodge."""
    begun: bool = False
    """Its test has been asked for."""


class Opposition(Piece, kind="fools.opposition", kw_only=True):
    """A dodge of one action, or else a hindrance to a character's next test that has a difficulty."""

    fight: str
    round: int
    by: Party
    against: str
    action: str = ""
    successes: int | None = None
    """None until it is thrown."""


InFight = TypeVar("InFight", Action, Opposition)


def fighter_id(fight: str, character: str) -> str:
    return f"{fight}-{character}"


def find_fighter(pieces: Pieces, fight: str, character: str) -> Fighter | None:
    return pieces.find(Fighter, fighter_id(fight, character))


def fighters(pieces: Pieces, fight: Fight) -> list[Fighter]:
    return [fighter for id in fight.order if (fighter := find_fighter(pieces, fight.id, id))]


def within(pieces: Pieces, cls: type[InFight], fight: str) -> list[InFight]:
    return [piece for piece in pieces.all(cls) if piece.fight == fight]


def fights_of(pieces: Pieces, character: str) -> list[Fight]:
    return [fight for fight in pieces.all(Fight) if character in fight.order]


def has_action(seen: VisibleState | Transaction, fight: Fight, fighter: Fighter) -> bool:
    """Book: a round allows each character a single action."""
    return fighter.acted_in < fight.round and health(fighter.wounds, seen.rules).can_act


def next_up(seen: VisibleState | Transaction, fight: Fight) -> Fighter | None:
    return next((fighter for fighter in fighters(seen, fight) if has_action(seen, fight, fighter)), None)


def attacks_to_answer(pieces: Pieces, fighter: Fighter) -> list[Action]:
    attacks = within(pieces, Action, fighter.fight)
    return [each for each in attacks if each.dodgeable and each.target and each.target.id == fighter.party.id]


def show_in_fights(turn: Transaction, character: Character) -> None:
    """Let those who are fighting a character see a change of name or health."""
    for fight in fights_of(turn, character.id):
        if fighter := find_fighter(turn, fight.id, character.id):
            turn.put(replace(fighter, party=character.party, wounds=condition_of(turn, character).wounds))
