"""Wounds, Willpower, Quintessence and Paradox: the counters on a sheet. Each change is an entry."""

from collections.abc import Iterator
from typing import Annotated

from rulekeeper.authoring import Number
from rulekeeper.authoring.moves import Ask, Choice, Fields, Move, MoveOn, Offer, Refused
from rulekeeper.authoring.state import Audience, Party, Seat, Transaction, VisibleState, with_gm
from rulekeeper.authoring.words import counted

from ..rules.characters.sheet import POINTS
from ..state.characters import (
    COUNTERS,
    WOUNDS,
    Character,
    character_choices,
    character_of,
    gauges,
    in_charge_of,
    is_at_table,
    set_counter,
    vitals_of,
)
from ..state.combat import Fight, Fighter, fights_of, find_fighter, runs
from ..state.facts import PointsMarked, Wounded
from ..state.scenes import WoundClaim

MENU = "Characters"


def wound(table: Transaction, party: Party, levels: int, audience: Audience, reason: str = "") -> None:
    """Mark health levels, or with a negative number heal them. `audience` is who else sees it."""
    if not is_at_table(table, party.id):  # An extra has gone with its fight.
        return
    character = character_of(table, party.id)
    before = gauges(table, character)[WOUNDS].value
    marked = max(before, vitals_of(table, party.id).wounds) if levels > 0 else before
    set_counter(table, character, WOUNDS, marked + levels)
    wounded = Wounded(party.id, WOUNDS, before, gauges(table, character)[WOUNDS].value, reason, party.name)
    table.log(wounded, with_gm(character.reader, *audience))


OneCharacter = Annotated[Character, Ask("Who", among=lambda seen: character_choices(seen, in_charge_of(seen)))]
"""A player's own, or any for a GM."""


class Marking(Fields):
    by: Annotated[int, Ask("Change by", Number(-POINTS.most, POINTS.most))] = 1
    reason: Annotated[str, Ask("Why")] = ""

    def mark(self, table: Transaction, character: Character, counter: str) -> None:
        gauge = gauges(table, character)[counter]
        if not self.by:
            raise Refused("a change by 0 would change nothing")
        if not 0 <= (after := gauge.value + self.by) <= gauge.most:
            title = f"{character.name}'s {counter.title()}"
            raise Refused(f"{title} stands at {gauge.value:,}, and must stay from 0 to {gauge.most:,}")
        if counter == WOUNDS:
            fights = fights_of(table, character.id)
            fighter = find_fighter(table, fights[0].id, character.id) if fights else None
            audience = frozenset().union(*map(table.audience_of, fights))
            wound(table, fighter.party if fighter else character.as_party(), self.by, audience, self.reason)
        else:
            set_counter(table, character, counter, after)
            table.log(PointsMarked(character.id, counter, gauge.value, after, self.reason), character.known_to())


class MarkCounter(Move, name="mark", label="Mark wounds or points"):
    who: OneCharacter
    counter: Annotated[str, Ask("What", among=[Choice(each, each.title()) for each in COUNTERS])] = WOUNDS
    marking: Marking

    def apply(self, table: Transaction) -> None:
        self.marking.mark(table, self.who, self.counter)


class WoundFighter(MoveOn[Fighter], name="wound", label="Mark a fighter's wounds"):
    """For what magic, armour or healing does in a fight."""

    marking: Marking

    @classmethod
    def offers(cls, seen: VisibleState, fighter: Fighter) -> Iterator[Offer]:
        """In a fight with no GM, anyone in it may mark its NPCs."""
        own = seen.is_gm or seen.is_(fighter.party.reader)
        if own or (not seen.find(Seat, fighter.party.id) and runs(seen, seen.get(Fight, fighter.fight))):
            yield Offer(f"Mark {fighter.party.name}'s wounds")

    def apply(self, table: Transaction, fighter: Fighter) -> None:
        self.marking.mark(table, character_of(table, fighter.party.id), WOUNDS)


class ClaimAnswer(MoveOn[WoundClaim]):
    @classmethod
    def offers(cls, seen: VisibleState, claim: WoundClaim) -> Iterator[Offer]:
        if (own := seen.is_(claim.target.reader)) or seen.is_gm:
            yield Offer(wanted=own if cls.spec.wanted else None)

    def close(self, table: Transaction, claim: WoundClaim) -> Audience:
        """Returns who knew of it."""
        table.begin_action(claim.action)
        audience = table.audience_of(claim)
        table.drop(claim)
        return audience


class AcceptWounds(ClaimAnswer, name="accept-wounds", label="Mark the wounds", wanted=True):
    def apply(self, table: Transaction, claim: WoundClaim) -> None:
        wound(table, claim.target, claim.levels, self.close(table, claim))


class RefuseWounds(ClaimAnswer, name="refuse-wounds", label="Leave them off"):
    """For wounds that are marked already, or that were never dealt."""

    def apply(self, table: Transaction, claim: WoundClaim) -> None:
        news = f"Not marked on {claim.target.name}: {counted(claim.levels, 'health level')}"
        table.say("unmarked", news, self.close(table, claim))
