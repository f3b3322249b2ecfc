"""Carrying a fight on: what opposes an action is thrown first, then its test, then the damage of a hit.

All of that is one action in the record, and so is the start of the round that it brings on.
"""

from collections import Counter
from dataclasses import replace
from itertools import count

from rulekeeper.authoring.hooks import on, on_result, open_test, withdraw
from rulekeeper.authoring.moves import SeenBy
from rulekeeper.authoring.state import ROUND, OpenTest, Party, Settled, Transaction, with_gm
from rulekeeper.authoring.words import fold

from ...rules.til_win import Verdict
from ...state.characters import CharacterChanged, character_of, health_of, player_of, vitals_of
from ...state.combat import (
    Fight,
    FightAction,
    Opposition,
    fighters,
    fights_of,
    find_fighter,
    has_action,
    within,
    yet_to_act,
)
from ...state.facts import Wounded
from ...state.terms import TIL_LOSE, TIL_WIN, ChopTerms
from ..pools import hands
from ..wounds import wound


def line_up(table: Transaction, fight: Fight) -> Fight:
    """Those in a fight are its audience, and see each other's names and health. No two have the same name."""
    present = {fighter: character_of(table, fighter.party.id) for fighter in fighters(table, fight)}
    audience = with_gm(*SeenBy(fight.seen_by).audience, *(each.reader for each in present.values()))
    times, taken = Counter(fold(each.name) for each in present.values()), set[tuple[str, int]]()
    for fighter, character in present.items():
        key, wounds = fold(character.name), max(0, vitals_of(table, character.id).wounds)
        taken.add((key, number := next(each for each in count(fighter.number) if (key, each) not in taken)))
        tag = (player_of(table, character) or number) if times[key] > 1 else ""
        party = replace(character.as_party(), name=character.name + f" ({tag})" * bool(tag))
        table.put(replace(fighter, party=party, wounds=wounds, number=number, has_sheet=character.has_sheet), audience)
    for piece in (*within(table, FightAction, fight.id), *within(table, Opposition, fight.id)):
        table.put(piece, audience)
    return table.put(replace(fight, order=tuple(each.id for each in present.values())), audience)


def advance(table: Transaction, fight_id: str) -> None:
    """Begin every action that waits for nothing. Once all have acted and nothing is open, begin the next round."""
    own = table.action
    _call_off_what_is_moot(table, fight_id)
    while idle := next((each for each in table.all(OpenTest) if _is_for_nothing(table, each, fight_id)), None):
        withdraw(table, idle)
    while ready := next((each for each in within(table, FightAction, fight_id) if _is_ready(table, each)), None):
        _begin(table, ready)
    if table.action != own:
        table.begin_action(own)
    if (fight := table.find(Fight, fight_id)) and _round_is_over(table, fight):
        begin_round(table, fight, fight.round + 1)


def _round_is_over(table: Transaction, fight: Fight) -> bool:
    unthrown = any(each.successes is None for each in within(table, Opposition, fight.id))
    waiting = unthrown or within(table, FightAction, fight.id) or any(yet_to_act(table, fight))
    return not waiting and any(health_of(table, id).can_act for id in fight.order)


def begin_round(table: Transaction, fight: Fight, number: int) -> None:
    table.put(replace(fight, round=number, left_spent=()))
    table.say(ROUND, f"{fight.name}, round {number}", table.audience_of(fight), signed=False)


def _call_off_what_is_moot(table: Transaction, fight: str) -> None:
    """An action whose test has begun is finished, whatever happens. One that was only declared needs its fighters."""
    for action in (each for each in within(table, FightAction, fight) if not each.begun):
        if not all(find_fighter(table, fight, party.id) for party in (action.actor, action.target) if party):
            give_back(table, action)
        elif not (level := health_of(table, action.actor.id)).can_act:
            take_back(table, action, f"{action.actor.name} is {level.name}.")
    for each in within(table, Opposition, fight):
        if not (table.find(FightAction, each.action) if each.action else find_fighter(table, fight, each.against)):
            give_back(table, each)


def take_back(table: Transaction, action: FightAction, why: str = "") -> None:
    table.say("action", f"Taken back: {action.actor.name} {action.title}", table.audience_of(action), lines=[why])
    give_back(table, action)


def give_back(table: Transaction, piece: FightAction | Opposition) -> None:
    """It has come to nothing, so whoever spent this round's action on it has that back."""
    table.tidy(piece)
    fighter = find_fighter(table, piece.fight, (piece.by if isinstance(piece, Opposition) else piece.actor).id)
    if fighter and fighter.acted_in == piece.round:
        table.put(replace(fighter, acted_in=piece.round - 1, did="", did_to=None))


def throw_for(
    table: Transaction,
    piece: FightAction | Opposition,
    terms: ChopTerms,
    purpose: str,
    parties: tuple[Party, Party | None],
    *,
    draw: bool,
    asker: str = "",
) -> None:
    """An `asker` may withdraw the test until something is thrown, as after a wrong pool or target."""
    then = _opposed if isinstance(piece, Opposition) else damaged if piece.begun else _acted
    test, audience, about = terms.build(table.rules), table.audience_of(piece), (piece.fight, piece.id)
    open_test(
        table,
        test,
        hands(*parties, drawn=draw),
        terms.purpose(purpose),
        audience,
        then=then,
        about=about,
        action=table.action,
        draw=draw,
        asker=asker,
    )


def _is_for_nothing(table: Transaction, asked: OpenTest, fight: str) -> bool:
    return asked.about[:1] == (fight,) and not any(table.find(cls, asked.about[1]) for cls in (FightAction, Opposition))


def _oppositions(table: Transaction, action: FightAction) -> list[Opposition]:
    against = [each for each in within(table, Opposition, action.fight) if each.against == action.actor.id]
    return [each for each in against if each.action in ("", action.id)] if action.terms.test == TIL_WIN else []


def _is_ready(table: Transaction, action: FightAction) -> bool:
    if action.begun or any(each.successes is None for each in _oppositions(table, action)):
        return False
    target = action.target and find_fighter(table, action.fight, action.target.id)
    return not (action.dodgeable and target and has_action(table, target))


def _begin(table: Transaction, action: FightAction) -> None:
    """Ruling: a difficulty that the GM has set outright stands in place of any opposing action."""
    if table.action != action.id:
        table.begin_action(action.id)
    oppositions = _oppositions(table, action)
    table.drop(*oppositions)
    table.put(replace(action, dodgeable=False, begun=True))
    terms = action.terms.opposed_by(sum(each.successes or 0 for each in oppositions))
    fighter = find_fighter(table, action.fight, action.actor.id)
    if fighter and fighter.difficulty and terms.test == TIL_WIN:
        terms = replace(terms, difficulty=fighter.difficulty)
        table.put(replace(fighter, difficulty=None))
    # Withdrawing and acting again would shake off an opposition, or the GM's difficulty.
    asker = "" if oppositions or terms != action.terms else action.actor.id
    parties = action.actor, action.target or action.partner
    throw_for(table, action, terms, action.title, parties, draw=action.drawn, asker=asker)


@on_result("fools.opposed")
def _opposed(table: Transaction, settled: Settled) -> None:
    fight, id = settled.asked.about
    if opposition := table.find(Opposition, id):
        if settled.result is None:
            give_back(table, opposition)
        else:
            table.put(replace(opposition, successes=settled.count))
        advance(table, fight)


@on_result("fools.acted")
def _acted(table: Transaction, settled: Settled) -> None:
    """Ruling: a hit is followed, within the same action, by a test for damage, which wounds do not shrink."""
    fight, id = settled.asked.about
    action = table.find(FightAction, id)
    if action and action.target and settled.result == Verdict.SUCCESS:
        terms, draw = ChopTerms(TIL_LOSE, action.damage, traits=action.weapon), action.drawn or settled.asked.drawing
        throw_for(table, action, terms, f"damage to {action.target.name}", (action.actor, action.target), draw=draw)
    elif action and settled.result is None:
        give_back(table, action)
    else:
        table.drop(action)
    advance(table, fight)


@on_result("fools.damaged")
def damaged(table: Transaction, settled: Settled) -> None:
    """Ruling: one health level a success."""
    fight, id = settled.asked.about
    table.drop(action := table.find(FightAction, id))
    if action and action.target and settled.count:
        wound(table, action.target, settled.count, settled.asked.audience)
    advance(table, fight)


@on(Wounded)
def _show_wounds(table: Transaction, wounded: Wounded) -> None:
    """Ruling: one who is Incapacitated loses any test of their own in which nothing is thrown yet, but for damage."""
    for fight in (fights := fights_of(table, wounded.character)):
        line_up(table, fight)
    for asked in () if health_of(table, wounded.character).can_act else table.all(OpenTest):
        own = asked.party(0).id == wounded.character and (asked.asker or asked.then) and asked.then != damaged.name
        if own and not asked.answers and table.find(OpenTest, asked.id):
            withdraw(table, asked, f"{wounded.name} can no longer act.")
    for fight in fights:
        advance(table, fight.id)


@on(CharacterChanged)
def _show_changes(table: Transaction, event: CharacterChanged) -> None:
    for fight in fights_of(table, event.id):
        line_up(table, fight)
        advance(table, fight.id)
