"""Carrying a fight on: what opposes an action is thrown first, then its test, then the damage of a hit."""

from collections.abc import Sequence
from dataclasses import replace

from rulekeeper.rulebooks.fools.play.characters import find_character
from rulekeeper.rulebooks.fools.play.fights import Action, Fight, Opposition, find_fighter, has_action, next_up, within
from rulekeeper.rulebooks.fools.play.gauges import wound
from rulekeeper.rulebooks.fools.play.terms import TIL_LOSE, TIL_WIN, Terms
from rulekeeper.rulebooks.fools.rules.til_win import Verdict
from rulekeeper.table.entries import ROUND
from rulekeeper.table.lifecycle import open_test
from rulekeeper.table.open_tests import Settled
from rulekeeper.table.pieces import Pieces
from rulekeeper.table.seats import Party
from rulekeeper.table.transaction import Transaction

OPPOSED, ACTED, DAMAGED = "fools.opposed", "fools.acted", "fools.damaged"


def advance(turn: Transaction, fight_id: str) -> None:
    """Begin every action that waits for nothing. Once all have acted and nothing is open, begin the next round."""
    while action := next((each for each in within(turn, Action, fight_id) if _ready(turn, each)), None):
        _begin(turn, action)
    fight = turn.find(Fight, fight_id)
    if fight and not next_up(turn, fight) and not is_busy(turn, fight):
        following = replace(fight, round=fight.round + 1)
        if next_up(turn, following):
            begin_round(turn, following)


def is_busy(pieces: Pieces, fight: Fight) -> bool:
    unthrown = any(each.successes is None for each in within(pieces, Opposition, fight.id))
    return unthrown or bool(within(pieces, Action, fight.id))


def begin_round(turn: Transaction, fight: Fight) -> None:
    turn.put(replace(fight, left_spent=()))
    data = {"fight": fight.id, "round": fight.round}
    turn.say(ROUND, f"{fight.name}, round {fight.round}", turn.audience_of(fight), data=data)


def ask_for(
    turn: Transaction,
    piece: Action | Opposition,
    terms: Terms,
    parties: Sequence[Party],
    purpose: str,
    then: str,
    *,
    draw: bool,
    asker: str = "",
) -> None:
    """The other party is the second hand, unless the chops are drawn or one person would be showing both.

    An `asker` may withdraw the test until something is thrown, as after a wrong pool or target.
    """
    if draw or parties[0].reader == parties[-1].reader:
        parties = parties[:1]
    test, audience, about = terms.build(turn.rules), turn.audience_of(piece), (piece.fight, piece.id)
    open_test(turn, test, parties, terms.purpose(purpose), audience, then=then, about=about, draw=draw, asker=asker)


def give_action_back(turn: Transaction, fight: str, party: Party, round: int) -> None:
    if (fighter := find_fighter(turn, fight, party.id)) and fighter.acted_in == round:
        turn.put(replace(fighter, acted_in=round - 1, did=""))


def _oppositions(turn: Transaction, action: Action) -> list[Opposition]:
    against = [each for each in within(turn, Opposition, action.fight) if each.against == action.actor.id]
    return [each for each in against if each.action in ("", action.id)] if action.terms.test == TIL_WIN else []


def _ready(turn: Transaction, action: Action) -> bool:
    if action.begun or any(each.successes is None for each in _oppositions(turn, action)):
        return False
    fight = turn.find(Fight, action.fight)
    target = find_fighter(turn, action.fight, action.target.id) if action.target else None
    return not (action.dodgeable and fight and target and has_action(turn, fight, target))


def _begin(turn: Transaction, action: Action) -> None:
    """Ruling: a difficulty that the GM has set outright stands in place of any opposing action."""
    oppositions = _oppositions(turn, action)
    for opposition in oppositions:
        turn.drop(opposition)
    action = turn.put(replace(action, dodgeable=False, begun=True))
    terms = action.terms.opposed_by(sum(each.successes or 0 for each in oppositions))
    fighter = find_fighter(turn, action.fight, action.actor.id)
    if fighter and fighter.difficulty and terms.test == TIL_WIN:
        terms = replace(terms, difficulty=fighter.difficulty)
        turn.put(replace(fighter, difficulty=None))
    # Withdrawing and acting again would shake off an opposition, or the GM's difficulty.
    asker = "" if oppositions or terms != action.terms else action.actor.id
    ask_for(turn, action, terms, _parties(action), action.purpose, ACTED, draw=action.drawn, asker=asker)


def _parties(action: Action) -> list[Party]:
    return [action.actor, action.target] if action.target else [action.actor]


def opposed(turn: Transaction, settled: Settled) -> None:
    fight, id = settled.asked.about
    if opposition := turn.find(Opposition, id):
        if settled.result is None:
            give_action_back(turn, fight, opposition.by, opposition.round)
        if settled.result is not None and find_fighter(turn, fight, opposition.against):
            turn.put(replace(opposition, successes=settled.result))
        else:
            turn.drop(opposition)
    advance(turn, fight)


def acted(turn: Transaction, settled: Settled) -> None:
    """Ruling: a hit is followed, within the same action, by a test for damage, which wounds do not shrink."""
    fight, id = settled.asked.about
    action = turn.find(Action, id)
    if action and action.target and settled.result == Verdict.SUCCESS:
        terms, purpose = Terms(TIL_LOSE, action.damage, traits=action.weapon), f"damage to {action.target.name}"
        ask_for(turn, action, terms, _parties(action), purpose, DAMAGED, draw=action.drawn or settled.asked.drawing)
    elif action:
        turn.drop(action)
        if settled.result is None:
            give_action_back(turn, fight, action.actor, action.round)
    advance(turn, fight)


def damaged(turn: Transaction, settled: Settled) -> None:
    """Ruling: one health level a success."""
    fight, id = settled.asked.about
    if action := turn.find(Action, id):
        turn.drop(action)
        if settled.result and action.target and (target := find_character(turn, action.target.id)):
            wound(turn, target, settled.result, settled.asked.audience)
    advance(turn, fight)


SEQUELS = {OPPOSED: opposed, ACTED: acted, DAMAGED: damaged}
