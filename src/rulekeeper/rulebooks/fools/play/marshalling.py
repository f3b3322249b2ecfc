"""Running a fight: starting it, who is in it and in what order, and ending it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice

from rulekeeper.engine.words import NAME_LIMIT, listed, quoted
from rulekeeper.rulebooks.fools.play.actions import advance, begin_round, give_action_back, is_busy
from rulekeeper.rulebooks.fools.play.characters import (
    Character,
    Standing,
    character_choices,
    condition_of,
    find_character,
    forget,
    in_play,
    own_character,
    player_choices,
)
from rulekeeper.rulebooks.fools.play.fights import (
    MENU,
    Action,
    Fight,
    Fighter,
    Opposition,
    fighter_id,
    fighters,
    fights_of,
    within,
)
from rulekeeper.rulebooks.fools.play.terms import DIFFICULTY
from rulekeeper.rulebooks.fools.rules.characters.health import health
from rulekeeper.table.audience import GM, with_gm
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.old_moves import Moves, Offer, audience_named, seen_by_field
from rulekeeper.table.refusals import Refused
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
FIGHTER_LIMIT = 60
_EXTRAS = Field("extras", "text", "NPCs for this fight", required=False, help="Such as: Guard dog, Thug x3")
_TIMES = re.compile(r"(.+?) ?(?<![^\W\d])[x×] ?([1-9][0-9]?)", re.IGNORECASE)


def _who_field(sight: VisibleState, label: str) -> Field:
    """A player knows the others only as seats."""
    choices = character_choices(sight, in_play(sight)) if sight.is_gm else player_choices(sight, [sight.seat.id])
    return Field("who", "several", label, required=False, choices=choices)


@moves.add("start-fight")
def _offer_start(sight: VisibleState) -> Iterator[Offer]:
    if sight.plays:
        fields = [
            _who_field(sight, "Who is in it"),
            _EXTRAS,
            Field("name", "text", "Where, or what about", required=False),
            replace(seen_by_field(sight), folded=True),
        ]
        yield Offer("Start a fight", _start, fields, menu=MENU)


def _start(turn: Transaction, who: tuple[str, ...], extras: str, name: str, seen_by: str) -> None:
    own = own_character(turn.seen)
    characters = [*([own] if own else []), *_cast(turn, who, extras, [own.name] if own else [])]
    if len(characters) < 2:
        raise Refused("a fight needs two: pick who is in it, or name an NPC")
    ids = {character.id for character in characters}
    if same := next((each for each in turn.seen.all(Fight) if set(each.order) == ids), None):
        raise Refused(f"they are fighting already, in {quoted(same.name)}")
    fight = Fight(turn.new_id(), name or f"{characters[0].name}'s fight"[:NAME_LIMIT], seen_by, turn.seen.is_gm)
    fight = _enter(turn, fight, characters)
    lines = [f"In order: {listed(character.name for character in characters)}."]
    turn.say("fight", f"{fight.name} begins", turn.audience_of(fight), lines=lines, data={"fight": fight.id})
    begin_round(turn, fight)


def _cast(turn: Transaction, who: Sequence[str], extras: str, present: Sequence[str]) -> list[Character]:
    characters = [character for id in who if (character := find_character(turn, id))]
    for name in _extras_named(extras, {*present, *(character.name for character in characters)}):
        extra = Character(turn.new_id(), name, Standing.EXTRA, GM if turn.seen.is_gm else turn.seat.reader)
        characters.append(turn.put(extra, extra.audience))
    return characters


def _extras_named(typed: str, taken: set[str]) -> Iterator[str]:
    """Each is numbered on from its namesakes, so that no two targets read the same."""
    for item in filter(None, map(str.strip, typed.split(","))):
        several = _TIMES.fullmatch(item)
        name, times = (several[1], int(several[2])) if several else (item, 1)
        numbered = (f"{name} {number}" for number in count(2 if name in taken else 1))
        names = numbered if several else chain([name], numbered)
        for free in islice((each for each in names if each not in taken), times):
            taken.add(free)
            yield free


def _enter(turn: Transaction, fight: Fight, characters: Sequence[Character]) -> Fight:
    if len(fight.order) + len(characters) > FIGHTER_LIMIT:
        raise Refused(f"that is too many for one fight: the limit is {FIGHTER_LIMIT}")
    newcomers = [
        Fighter(fighter_id(fight.id, each.id), fight.id, each.party, condition_of(turn, each).wounds)
        for each in characters
    ]
    newcomers = [
        replace(each, acted_in=fight.round) if each.party.id in fight.left_spent else each for each in newcomers
    ]
    return _line_up(turn, fight, [*fighters(turn, fight), *newcomers])


def _line_up(turn: Transaction, fight: Fight, order: Sequence[Fighter]) -> Fight:
    """Those in a fight are its audience."""
    audience = with_gm(*audience_named(fight.seen_by), *(fighter.party.reader for fighter in order))
    for piece in (*order, *within(turn, Action, fight.id), *within(turn, Opposition, fight.id)):
        turn.put(piece, audience)
    return turn.put(replace(fight, order=tuple(fighter.party.id for fighter in order)), audience)


def _runs(sight: VisibleState, fight: Fight) -> bool:
    if sight.is_gm or fight.run_by_gm or not sight.plays:
        return sight.is_gm
    return any(sight.is_(fighter.party.reader) for fighter in fighters(sight, fight))


def _run_by(sight: VisibleState) -> list[Fight]:
    return [fight for fight in sight.all(Fight) if _runs(sight, fight)]


def _fighter_choices(among: Sequence[Fighter]) -> list[Choice]:
    return named_choices(fighter.party for fighter in among)


@moves.add("add-to-fight")
def _offer_add(sight: VisibleState) -> Iterator[Offer]:
    """One offer serves every fight, or a GM's view would list each player once for each of them."""
    if fights := {fight.id: fight for fight in _run_by(sight)}:
        choices = named_choices(fights.values())
        which = Field("fight", "choice", "Fight", default=None if choices[1:] else choices[0].value, choices=choices)
        fields = [which, _who_field(sight, "Who"), _EXTRAS]
        yield Offer("Bring others into a fight", partial(_add, fights), fields, menu=MENU)


def _add(fights: Mapping[str, Fight], turn: Transaction, fight: str, who: tuple[str, ...], extras: str) -> None:
    joined = fights[fight]
    present = [fighter.party.name for fighter in fighters(turn, joined)]
    if not (characters := _cast(turn, [id for id in who if id not in joined.order], extras, present)):
        raise Refused("pick someone who is not in the fight yet, or name an NPC")
    joined = _enter(turn, joined, characters)
    text = f"{joined.name} is joined by {listed(character.name for character in characters)}"
    turn.say("fight", text, turn.audience_of(joined), data={"fight": fight})


@moves.add("set-order")
def _offer_order(sight: VisibleState) -> Iterator[Offer]:
    for fight in _run_by(sight):
        choices = _fighter_choices(fighters(sight, fight))
        field = Field("first", "several", "First", choices=choices, help="They go to the front, in the order given.")
        yield Offer("Change the order", partial(_order, fight), [field], subject=fight.id, menu=MENU, undoable=True)


def _order(fight: Fight, turn: Transaction, first: tuple[str, ...]) -> None:
    fight = turn.put(replace(fight, order=tuple(dict.fromkeys([*first, *fight.order]))))
    text = f"The order is now {listed(fighter.party.name for fighter in fighters(turn, fight))}"
    turn.say("fight", text, turn.audience_of(fight), data={"fight": fight.id})


@moves.for_gm("set-difficulty")
def _offer_difficulty(sight: VisibleState) -> Iterator[Offer]:
    help = "For their next pass-or-fail test, whatever opposes it. Leave it empty to take back one that you set."
    for fight in sight.all(Fight):
        who = Field("who", "choice", "For", choices=_fighter_choices(fighters(sight, fight)))
        fields, do = [who, replace(DIFFICULTY, default=2, required=False)], partial(_set_difficulty, fight)
        yield Offer("Set a difficulty", do, fields, subject=fight.id, menu=MENU, help=help, undoable=True)


def _set_difficulty(fight: Fight, turn: Transaction, who: str, difficulty: int | None) -> None:
    fighter = turn.put(replace(turn.get(Fighter, fighter_id(fight.id, who)), difficulty=difficulty))
    text = f"{fighter.party.name}'s next test has {f'difficulty {difficulty}' if difficulty else 'its own difficulty'}"
    turn.say("action", text, turn.audience_of(fight), data={"fight": fight.id})


@moves.add("next-round")
def _offer_next_round(sight: VisibleState) -> Iterator[Offer]:
    help = "Whoever has not acted loses the action. A round ends by itself once all have acted."
    for fight in _run_by(sight):
        do = partial(_next_round, fight)
        yield Offer("Next round", do, subject=fight.id, step=str(fight.round), menu=MENU, help=help, undoable=True)


def _next_round(fight: Fight, turn: Transaction) -> None:
    begin_round(turn, replace(fight, round=fight.round + 1))


@moves.add("leave-fight")
def _offer_leave(sight: VisibleState) -> Iterator[Offer]:
    for fight in sight.all(Fight) if sight.plays else ():
        runs = _runs(sight, fight)
        if among := [each for each in fighters(sight, fight) if runs or sight.is_(each.party.reader)]:
            own = sight.seat.id if sight.seat.id in fight.order else None
            field = Field("who", "choice", "Who", default=own, choices=_fighter_choices(among))
            yield Offer("Leave the fight", partial(_leave, fight), [field], subject=fight.id, menu=MENU)


def leave_every_fight(turn: Transaction, character: str) -> None:
    for fight in fights_of(turn, character):
        _leave(fight, turn, character)


def _leave(fight: Fight, turn: Transaction, who: str) -> None:
    leaver = turn.get(Fighter, fighter_id(fight.id, who))
    turn.say("fight", f"{leaver.party.name} leaves {fight.name}", turn.audience_of(fight), data={"fight": fight.id})
    _take_out(turn, leaver)
    staying = fighters(turn, fight)
    if len(staying) < 2:
        end_fight(fight, turn)
    else:
        spent = [who] if leaver.acted_in == fight.round else []
        _line_up(turn, replace(fight, left_spent=(*fight.left_spent, *spent)), staying)
        advance(turn, fight.id)
        turn.begin_changeset()


def _take_out(turn: Transaction, fighter: Fighter) -> None:
    """A test that has begun is still finished. What was only declared, by or against the fighter, is dropped."""
    id = fighter.party.id
    turn.drop(fighter)
    called_off = set()
    for action in within(turn, Action, fighter.fight):
        if not action.begun and id in (action.actor.id, action.target and action.target.id):
            called_off.add(action.id)
            turn.drop(action)
            give_action_back(turn, action.fight, action.actor, action.round)
    for opposition in within(turn, Opposition, fighter.fight):
        if opposition.against == id or opposition.action in called_off:
            turn.drop(opposition)
    if (character := turn.find(Character, id)) and character.standing is Standing.EXTRA:
        forget(turn, id)


@moves.add("end-fight")
def _offer_end(sight: VisibleState) -> Iterator[Offer]:
    for fight in _run_by(sight):
        undoable = not is_busy(sight, fight)  # Open tests go on without it, and would be lost to a revived fight.
        yield Offer("End the fight", partial(end_fight, fight), subject=fight.id, menu=MENU, undoable=undoable)


def end_fight(fight: Fight, turn: Transaction) -> None:
    everyone = fighters(turn, fight)
    lines = [", ".join(f"{each.party.name}: {health(each.wounds, turn.rules).name}" for each in everyone)]
    text = f"{fight.name} ends, in round {fight.round}"
    turn.say("fight", text, turn.audience_of(fight), lines=lines, data={"fight": fight.id})
    for fighter in everyone:
        _take_out(turn, fighter)
    turn.drop(fight)
