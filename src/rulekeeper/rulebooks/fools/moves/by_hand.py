"""A whole test or attack that is thrown for real and tapped into one phone, which needs no signal.

It is recorded as it was played: with the dots and the wounds that the phone showed, whatever they are by now.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache
from typing import Annotated

from rulekeeper.authoring import HouseRules, Number
from rulekeeper.authoring.features import routines
from rulekeeper.authoring.hooks import lay_out, on_result
from rulekeeper.authoring.moves import Ask, Choice, Form, MoveOn, Offer, Purpose, Refused, SeenBy
from rulekeeper.authoring.state import (
    GM,
    OpenTest,
    Party,
    Pieces,
    Prompt,
    Seat,
    Settled,
    Transaction,
    Value,
    VisibleState,
    players,
)
from rulekeeper.authoring.words import fold

from ..rules.characters.health import UNHURT, HealthLevel, health, health_levels
from ..rules.characters.pools import NamedPool, Part
from ..rules.characters.sheet import DAMAGE, DOTS, POINTS
from ..rules.chops import POOL
from ..rules.til_win import Verdict
from ..state.characters import WOUNDS, Character, Standing, character_of, gauges
from ..state.combat import FightAction, Fighter, fighter_id, fighters, fights_of, has_action, within
from ..state.scenes import WoundClaim
from ..state.terms import TIL_LOSE, TIL_WIN, ChopTerms
from .combat.actions import spend_action
from .combat.flow import advance, damaged
from .pools import DIFFICULTY, MAGIC, TESTS, Privacy, TakeWounds, rolled_traits, trait_choices

ATTACK = "attack"
_KINDS = [*TESTS, Choice(ATTACK, "Attack", "With its dodge and damage.")]
_DODGE, _HIT, _DAMAGE = "Their dodge", "Attack", "Damage"
POOLS, SMALL_NUMBERS = range(1, 13), range(1, 11)
"""What a phone is given to pick from."""
_LARGEST_POOL = 20
_LATE = timedelta(minutes=1)


def _pool_of(level: HealthLevel, pool: int | None, *traits: str) -> NamedPool:
    """A plain number, or else traits with their dots: `Dexterity 3`."""
    if pool is not None:
        return NamedPool((Part("", pool),)).wounded(level)
    named = [each.rpartition(" ") for each in traits if each]
    if not named:
        raise Refused("give a pool, or an attribute and a skill")
    return NamedPool(tuple(Part(name, DOTS.read(dots, "a trait's dots")) for name, _, dots in named)).wounded(level)


class HandRoutine(Value):
    rules: HouseRules
    attributes: Sequence[Choice] = ()
    skills: Sequence[Choice] = ()
    ratings: Sequence[int] = ()
    """Of damage."""

    @classmethod
    def of(cls, seen: VisibleState) -> "HandRoutine":
        if not (sheet := character_of(seen, seen.seat.id).sheet):
            return cls(seen.rules)
        traits = trait_choices(rolled_traits(sheet, seen.rules), dots=True)
        attributes, skills = ([replace(each, value=f"{each.value} {each.note}") for each in some] for some in traits)
        return cls(seen.rules, attributes, skills, [sheet.dots("Strength"), *(each.damage for each in sheet.weapons)])

    def start(self) -> routines.Stage:
        lookup, kinds = routines.Lookup, [each.value for each in _KINDS]
        attributes, skills = ([each.value for each in some] for some in (self.attributes, self.skills))
        numbers = [0, *POOLS]

        def able(marked: int) -> routines.Stage:
            if not (level := health(marked, self.rules)).can_act:
                raise Refused(f"you are {level.name}, and cannot act")
            wounded = lookup("wounds", [True, False], lambda taken: pool(level.penalty * taken))
            return lookup("test", kinds, lambda kind: pool(0) if kind == MAGIC else wounded)

        @cache
        def pool(penalty: int) -> routines.Stage:
            level = HealthLevel("", penalty)

            def with_skill(attribute: str) -> routines.Stage:
                return lookup("skill", ["", *skills], lambda skill: test(_pool_of(level, None, attribute, skill).total))

            traits = lookup("attribute", attributes, with_skill)
            return lookup("pool", [None, *numbers], lambda n: traits if n is None else test(_pool_of(level, n).total))

        @cache
        def test(pool: int) -> routines.Stage:
            if pool > _LARGEST_POOL:
                raise Refused(f"a pool of more than {_LARGEST_POOL} cannot be thrown here")
            terms, count = ChopTerms(TIL_WIN, pool), throw(ChopTerms(TIL_LOSE, pool))
            plain = lookup("difficulty", SMALL_NUMBERS, lambda n: throw(replace(terms, difficulty=n)))
            undodged = lookup("difficulty", SMALL_NUMBERS, lambda n: hit(replace(terms, difficulty=n)))

            def dodged(dodge: int) -> routines.Stage:
                dodging = ChopTerms(TIL_LOSE, dodge).build(self.rules)
                return routines.HandTest(dodging, _DODGE, lambda successes: hit(terms.opposed_by(successes)))

            attack = lookup("dodge", [None, *SMALL_NUMBERS], lambda n: undodged if n is None else dodged(n))
            return lookup("test", kinds, lambda kind: {TIL_WIN: plain, ATTACK: attack}.get(kind, count))

        def throw(terms: ChopTerms, name: str = "") -> routines.HandTest:
            return routines.HandTest(terms.build(self.rules), name)

        @cache
        def hit(terms: ChopTerms) -> routines.Stage:
            return replace(throw(terms, _HIT), then=lambda result: damage if result == Verdict.SUCCESS else None)

        damage = lookup("damage", sorted({*numbers, *self.ratings}), lambda n: throw(ChopTerms(TIL_LOSE, n), _DAMAGE))
        return lookup("marked", range(len(health_levels(self.rules)) + 1), able)


def _oneself(seen: VisibleState) -> list[Character]:
    return [character_of(seen, seen.seat.id)]


class ThrowByHand(MoveOn[Character], name="by-hand", label="Throw by hand", subjects=_oneself):
    """The wounds of a hit wait for their target's yes, or a GM's."""

    test: Annotated[str, Ask("Test", among=_KINDS)] = TIL_WIN
    pool: Annotated[int | None, Ask("Pool", POOL, help="Before wounds.")] = None
    attribute: Annotated[str, Ask("Or an attribute", help="With its dots: Dexterity 3.")] = ""
    skill: Annotated[str, Ask("And a skill")] = ""
    marked: Annotated[int, Ask("Health levels marked", POINTS)] = 0
    wounds: TakeWounds = True
    difficulty: Annotated[int, Ask("Difficulty", DIFFICULTY)] = 1
    target: Annotated[str, Ask("Whom", help="A seat, or someone who is in a fight with you.")] = ""
    other: Annotated[str, Ask("Or someone else")] = ""
    dodge: Annotated[int | None, Ask("Their pool for a dodge", Number(0, _LARGEST_POOL))] = None
    damage: Annotated[int, Ask("Damage rating", DAMAGE)] = 3
    purpose: Purpose = ""
    seen_by: Privacy = SeenBy.PARTIES
    thrown: routines.HandThrows

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, own: Character) -> None:
        form.set("marked", default=gauges(seen, own)[WOUNDS].value)

    def apply(self, table: Transaction, own: Character) -> None:
        throws = self.thrown.follow(HandRoutine(table.rules), vars(self))
        level = health(self.marked, table.rules) if self.wounds and self.test != MAGIC else UNHURT
        traits = "Arete" if self.test == MAGIC else _pool_of(level, self.pool, self.attribute, self.skill).announce()
        terms, party = ChopTerms(self.test, 0, traits=traits), own.as_party()
        if self.test == ATTACK:
            self._attack(table, party, terms, throws)
        else:
            asked = lay_out(table, throws[0].test, [party], terms.purpose(self.purpose), self.seen_by.audience)
            throws[0].record(table, replace(asked, asker=own.id))

    def _attack(self, table: Transaction, own: Party, terms: ChopTerms, throws: Sequence[routines.HandThrow]) -> None:
        target, fighter = _find_target(table.seen, self.target or self.other or "someone")
        audience = self.seen_by.audience | (table.audience_of(fighter) if fighter else {own.reader, target.reader})
        attacks = ": ".join(filter(None, [f"attacks {target.name}", self.purpose]))
        purposes = {_DODGE: f"dodges {own.name}", _HIT: terms.purpose(attacks), _DAMAGE: f"damage to {target.name}"}
        for each in throws:
            asked = lay_out(table, each.test, [target if each.name == _DODGE else own], purposes[each.name], audience)
            if each.name == _DODGE:
                asked = replace(asked, stand_ins=(table.seat.name,))
            elif each.name == _DAMAGE:
                asked = replace(asked, parties=(own, target), then=_claim_wounds.name)
            each.record(table, replace(asked, asker=own.id))
        if fighter:
            _take_the_turn(
                table, table.get(Fighter, fighter_id(fighter.fight, own.id)), fighter, self.dodge is not None
            )


def opponents(seen: VisibleState) -> list[Fighter]:
    """Those who are in a fight with the seat's own character."""
    own = seen.seat.id
    return [each for fight in fights_of(seen, own) for each in fighters(seen, fight) if each.party.id != own]


def _find_target(seen: VisibleState, named: str) -> tuple[Party, Fighter | None]:
    """Anyone who is unknown here is still attacked, since it has happened."""
    fighting = [(each.party, each) for each in opponents(seen)]
    known: list[tuple[Party, Fighter | None]] = [*fighting, *((seat.party, None) for seat in players(seen))]
    found = [each for each in known if each[0].id == named or fold(each[0].name) == fold(named)]
    if not found:
        seat = seen.find(Seat, named)
        return Party("", seat.name if seat else named, GM), None
    return next(each for each in known if each[0].id == found[0][0].id)


def _take_the_turn(table: Transaction, own: Fighter, target: Fighter, dodged: bool) -> None:
    """It stands for the same attack, if that was only declared. A late one may be of any round, and spends nothing."""
    for each in within(table, FightAction, own.fight):
        if (each.actor, each.target) == (own.party, target.party) and not each.begun:
            table.drop(each)
    timely = table.now - (table.played or table.now) < _LATE
    for fighter, did, to in [(own, "attacks", target), *[(target, "dodges", own)] * dodged]:
        if timely and has_action(table, fighter):
            spend_action(table, fighter, did, to.party)
    advance(table, own.fight)


@on_result("fools.damaged-by-hand")
def _claim_wounds(table: Transaction, settled: Settled) -> None:
    asked = settled.asked
    (attacker, target), audience = asked.parties, asked.audience
    if not target.id and (character := _character_called(table, target.name)):
        # The attacker must not learn from a guess who is on the roster, or who plays them.
        target, audience = character.as_party(), character.known_to()
    if settled.count and target.id:
        claim = WoundClaim(asked.id, attacker, target, settled.count, table.action, table.played or table.now)
        table.put(claim, audience)
    if asked.about:
        fight, action = asked.about
        table.drop(table.find(FightAction, action))
        advance(table, fight)


def _character_called(pieces: Pieces, name: str) -> Character | None:
    """A fight's extras have names that many others share, and are hit only from within it."""
    found = [each for each in pieces.all(Character) if fold(each.name) == fold(name)]
    found = [each for each in found if each.standing is not Standing.EXTRA]
    return found[0] if len(found) == 1 else None


class FinishByHand(MoveOn[Prompt], name="finish-by-hand", label="Finish by hand"):
    """Give every throw, from the first. An attack goes on to its damage, whose wounds wait for a yes."""

    thrown: routines.HandThrows

    @classmethod
    def offers(cls, seen: VisibleState, prompt: Prompt) -> Iterator[Offer]:
        shown = prompt.terms and (prompt.die or prompt.options)
        if shown and prompt.test in (TIL_WIN, TIL_LOSE) and seen.is_(prompt.waiting_for[0].reader):
            yield Offer()

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        asked = table.get(OpenTest, prompt.id)
        table.begin_action(asked.action or asked.id)
        if attack := attack_of(table, prompt):
            table.put(replace(attack, drawn=False))

        def damage() -> OpenTest | None:
            following = (each for each in table.all(OpenTest) if attack and each.about == asked.about)
            return next((_needing_a_yes(table, each) for each in following), None)

        self.thrown.finish(table, _needing_a_yes(table, asked), damage)


def _needing_a_yes(pieces: Pieces, asked: OpenTest) -> OpenTest:
    """A fight's test for damage would mark its wounds at once."""
    action = pieces.find(FightAction, asked.about[1]) if asked.then == damaged.name else None
    if not (action and action.target):
        return asked
    return replace(asked, parties=(action.actor, action.target), then=_claim_wounds.name)


def attack_of(pieces: Pieces, prompt: Prompt) -> FightAction | None:
    """The attack that this test is to hit with."""
    action = pieces.find(FightAction, prompt.about[-1]) if prompt.about and prompt.test == TIL_WIN else None
    return action if action and action.target else None
