"""Running a fight: starting it, who is in it and in what order, and ending it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from typing import Annotated

from rulekeeper.authoring.hooks import SeatChanged, Undone, on
from rulekeeper.authoring.moves import (
    Ask,
    By,
    Choice,
    Fields,
    Form,
    Move,
    MoveOn,
    Offer,
    Refused,
    SeenBy,
    hand_over,
    pick,
)
from rulekeeper.authoring.state import GM, GM_ONLY, Party, Transaction, VisibleState, players
from rulekeeper.authoring.words import NAME_LIMIT, fold, listed, quoted, read_counted_names

from ...state.characters import (
    Character,
    Standing,
    character_choices,
    character_of,
    forget,
    in_play,
    is_at_table,
    own_character,
    readers_in_play,
)
from ...state.combat import (
    FIGHTER_LIMIT,
    Fight,
    FightAction,
    Fighter,
    Opposition,
    fighter_id,
    fighters,
    fights_of,
    health_in_fight,
    is_in,
    runs,
    yet_to_act,
)
from ..pools import DIFFICULTY, Privacy
from .flow import advance, begin_round, line_up

MENU = "Fights"
_MOST_NAMED = 4


def _might_fight(seen: VisibleState) -> Iterator[Choice]:
    """A player knows the others only as seats."""
    if seen.is_gm:
        return character_choices(seen, in_play(seen))
    return (pick(seat) for seat in players(seen) if seat.id != seen.seat.id)


def _everyone_in(seen: VisibleState, fight: Fight) -> list[Party]:
    return [fighter.party for fighter in fighters(seen, fight)]


def _say(table: Transaction, fight: Fight, text: str, *lines: str) -> None:
    table.rely_on(fight)
    table.say("fight", text, table.audience_of(fight), lines=lines)


class Newcomers(Fields):
    who: Annotated[tuple[str, ...], Ask("Who is in it", among=_might_fight)] = ()
    extras: Annotated[str, Ask("NPCs for this fight", help="Such as: Guard dog, 3x Thug")] = ""

    def cast(self, table: Transaction, present: Sequence[str]) -> list[Character]:
        """Each NPC is numbered on from its namesakes."""
        characters = [character_of(table, id) for id in self.who if id not in present]
        taken = {each.name for each in (*characters, *(character_of(table, id) for id in present))}
        reader = GM if table.seen.is_gm else table.seat.reader
        for each in read_counted_names(self.extras, FIGHTER_LIMIT):
            numbered = (f"{each.name} {number}" for number in count(2 if each.name in taken else 1))
            names = numbered if each.count else chain([each.name], numbered)
            for name in islice((name for name in names if name not in taken), each.count or 1):
                taken.add(name)
                characters.append(table.put(Character(table.new_id(), name, Standing.EXTRA, reader)))
        return characters


def _enter(table: Transaction, fight: Fight, characters: Sequence[Character]) -> tuple[Fight, str]:
    """Returns the newcomers' names too."""
    if len(fight.order) + len(characters) > FIGHTER_LIMIT:
        raise Refused(f"that is too many for one fight: the limit is {FIGHTER_LIMIT}")
    for each in characters:
        spent = fight.round * bool({each.id, fold(each.name)} & {*fight.left_spent})
        table.put(Fighter(fighter_id(fight.id, each.id), fight.id, each.as_party(), acted_in=spent), GM_ONLY)
    fight = line_up(table, replace(fight, order=(*fight.order, *(each.id for each in characters))))
    return fight, listed(each.party.name for each in list(fighters(table, fight))[-len(characters) :])


class StartFight(Move, name="start-fight", label="Start a fight"):
    newcomers: Newcomers
    name: Annotated[str, Ask("Where, or what about")] = ""
    seen_by: Privacy = SeenBy.PARTIES

    def apply(self, table: Transaction) -> None:
        own = list(filter(None, [own_character(table.seen)]))
        if len(characters := [*own, *self.newcomers.cast(table, [each.id for each in own])]) < 2:
            raise Refused("a fight needs two: pick who is in it, or name an NPC")
        ids = {character.id for character in characters}
        if same := next((each for each in table.seen.all(Fight) if set(each.order) == ids), None):
            raise Refused(f"they are fighting already, in {quoted(same.name)}")
        name = self.name or f"{characters[0].name}'s fight"[:NAME_LIMIT]
        fight, names = _enter(table, Fight(table.new_id(), name, self.seen_by, table.seen.is_gm), characters)
        _say(table, fight, f"{name} begins", f"In order: {names}.")
        begin_round(table, fight, 1)


def _run_by(seen: VisibleState) -> list[Fight]:
    return [fight for fight in seen.all(Fight) if runs(seen, fight)]


class AddToFight(Move, name="add-to-fight", label="Bring others into a fight", listed=False):
    # One offer serves every fight, or a GM's view would list each player once for each of them.
    fight: Annotated[Fight, Ask("Fight", among=_run_by)]
    newcomers: Newcomers

    def apply(self, table: Transaction) -> None:
        if not (characters := self.newcomers.cast(table, self.fight.order)):
            raise Refused("pick someone who is not in the fight yet, or name an NPC")
        fight, names = _enter(table, self.fight, characters)
        _say(table, fight, f"{fight.name} is joined by {names}")


class RunFight(MoveOn[Fight]):
    @classmethod
    def offers(cls, seen: VisibleState, fight: Fight) -> Iterator[Offer]:
        if runs(seen, fight):
            yield Offer()


class SetFightOrder(RunFight, name="set-order", label="Change the order"):
    first: Annotated[tuple[Party, ...], Ask("First", help="They go to the front.")]

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, fight: Fight) -> None:
        form.set("first", among=_everyone_in(seen, fight))

    def apply(self, table: Transaction, fight: Fight) -> None:
        fight = table.put(replace(fight, order=tuple(dict.fromkeys([*(each.id for each in self.first), *fight.order]))))
        _say(table, fight, f"The order is now {listed(each.party.name for each in fighters(table, fight))}")


class SetDifficulty(RunFight, name="set-difficulty", label="Set a difficulty", by=By.GM):
    """For their next pass-or-fail test, whatever opposes it. Leave it empty to take back one that you set."""

    who: Annotated[Party, Ask("For")]
    difficulty: Annotated[int | None, Ask("Difficulty", DIFFICULTY, required=False)] = 2

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, fight: Fight) -> None:
        form.set("who", among=_everyone_in(seen, fight))

    def apply(self, table: Transaction, fight: Fight) -> None:
        table.put(replace(table.get(Fighter, fighter_id(fight.id, self.who.id)), difficulty=self.difficulty))
        difficulty = f"difficulty {self.difficulty}" if self.difficulty else "its own difficulty"
        _say(table, fight, f"{self.who.name}'s next test has {difficulty}")


class NextFightRound(MoveOn[Fight], name="next-round", label="Next round"):
    """Whoever has not acted loses the action. A round ends by itself once all have acted."""

    @classmethod
    def offers(cls, seen: VisibleState, fight: Fight) -> Iterator[Offer]:
        if runs(seen, fight):
            names = [each.party.name for each in yet_to_act(seen, fight)]
            skipped = listed(names[:_MOST_NAMED] + [f"{len(names) - _MOST_NAMED} more"] * bool(names[_MOST_NAMED:]))
            yield Offer("Next round" + f", skipping {skipped}" * bool(names), fight.round)

    def apply(self, table: Transaction, fight: Fight) -> None:
        table.rely_on(fight)
        begin_round(table, fight, fight.round + 1)
        advance(table, fight.id)


class LeaveFight(MoveOn[Fight], name="leave-fight", label="Leave the fight, or take someone out"):
    who: Annotated[Party, Ask("Who")]

    @classmethod
    def offers(cls, seen: VisibleState, fight: Fight) -> Iterator[Offer]:
        if seen.is_gm or is_in(seen, fight):
            yield Offer("Take someone out" if seen.is_gm else "Leave the fight")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, fight: Fight) -> None:
        among = [each for each in _everyone_in(seen, fight) if runs(seen, fight) or seen.is_(each.reader)]
        form.set("who", among=among, default=seen.seat.id)

    def apply(self, table: Transaction, fight: Fight) -> None:
        _leave(table, fight, [table.get(Fighter, fighter_id(fight.id, self.who.id))])


def leave_every_fight(table: Transaction, character: str) -> None:
    for fight in fights_of(table, character):
        _leave(table, table.get(Fight, fight.id), [table.get(Fighter, fighter_id(fight.id, character))])


def _leave(table: Transaction, fight: Fight, leavers: Sequence[Fighter]) -> None:
    spent = [key for each in leavers if each.acted_in >= fight.round for key in (each.party.id, fold(each.party.name))]
    for leaver in leavers:
        _say(table, fight, f"{leaver.party.name} leaves {fight.name}")
        _take_out(table, leaver)
    if len(fight.order) - len(leavers) < 2:
        end_fight(table, fight)
    else:
        line_up(table, replace(fight, left_spent=tuple(dict.fromkeys([*fight.left_spent, *spent]))))
        advance(table, fight.id)


def _take_out(table: Transaction, fighter: Fighter) -> None:
    table.drop(fighter)
    if (character := table.find(Character, fighter.party.id)) and character.standing is Standing.EXTRA:
        forget(table, character.id)


class EndFight(RunFight, name="end-fight", label="End the fight"):
    def apply(self, table: Transaction, fight: Fight) -> None:
        end_fight(table, fight)


def end_fight(table: Transaction, fight: Fight) -> None:
    everyone = list(fighters(table, fight))
    health = ", ".join(f"{each.party.name}: {health_in_fight(table, each).name}" for each in everyone)
    for fighter in everyone:
        _take_out(table, fighter)
    _say(table, fight, f"{fight.name} ends, in round {fight.round}", health)
    table.drop(fight)
    advance(table, fight.id)


@on(SeatChanged, Undone)
def _set_right(table: Transaction, _: object) -> None:
    """Nobody waits for one who no longer plays. The GM throws the damage of a hit that they had begun."""
    readers, actions = readers_in_play(table), table.all(FightAction)
    for fighter in (each for each in table.all(Fighter) if not table.find(Fight, each.fight)):
        _take_out(table, fighter)
    for party in (party for each in actions if each.begun for party in (each.actor, each.target)):
        if party and party.reader not in readers:
            hand_over(table, party, GM, only=[FightAction])
    for fight in table.all(Fight):
        present = list(fighters(table, fight))
        staying = {each.id for each in present if each.party.reader in readers and is_at_table(table, each.party.id)}
        if gone := [each for each in present if each.id not in staying]:
            _leave(table, fight, gone)
        else:
            line_up(table, fight)
    open_pieces: list[FightAction | Opposition | Fighter] = [*actions, *table.all(Opposition), *table.all(Fighter)]
    for id in dict.fromkeys(each.fight for each in open_pieces):
        advance(table, id)
