"""What the round is waiting for, and from whom. It reads each thing only when it is asked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from rulekeeper.authoring.features import groups, rounds
from rulekeeper.authoring.state import GM, ONLY, Group, Party, Pieces, Seat, VisibleState, has_gm, house_rules, players

from ..rules.ladder import LADDER, Ladder, strengths
from ..rules.style import Way
from ..rules.verdict import Verdict
from .pieces import (
    REFEREE,
    Actor,
    AddedReason,
    Assessment,
    Chits,
    Ending,
    Fallout,
    OpenArgument,
    Reason,
    Setup,
    Sort,
    StandingModifier,
    worded,
)

Lot = Sequence[OpenArgument]
"""What one test settles: an argument by itself, or rivals in the order in which they roll."""
_THE_GM = Party(GM, "The GM", GM)


class TurnOrder:
    """A snapshot. Offers share one through `order_of`; a move makes another once it has changed a piece."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self.setup = pieces.find(Setup) or Setup(ONLY)
        self.round = rounds.round_of(pieces)
        self.style = self.setup.style
        self.rules = house_rules(pieces)
        self.ladder: Ladder = LADDER.setting(self.rules)
        self.has_gm = has_gm(pieces)

    @property
    def is_last_round(self) -> bool:
        return 0 < self.style.rounds <= self.round.number

    # Who is here

    @cached_property
    def players(self) -> dict[str, Seat]:
        return {seat.id: seat for seat in players(self._pieces)}

    @cached_property
    def solo(self) -> bool:
        return groups.is_solo(self._pieces)

    @cached_property
    def chair(self) -> Seat | None:
        return rounds.chair_of(self._pieces)

    @cached_property
    def actors(self) -> list[Group]:
        return [self._pieces.get(Group, actor.id) for actor in self._pieces.all(Actor)]

    def players_of(self, actor: str) -> list[Seat]:
        if actor == REFEREE:
            return [self.chair] if self.chair else []
        return [self.players[seat] for seat in self._pieces.get(Group, actor).seats if seat in self.players]

    def party(self, actor: str) -> Party:
        if actor == REFEREE:
            return self.chair.party if self.chair else _THE_GM
        return self._pieces.get(Group, actor).as_party()

    def speaks_for(self, seen: VisibleState, actor: str) -> bool:
        return seen.is_(self.party(actor).reader)

    def presides(self, seen: VisibleState) -> bool:
        """Whether the game waits for this seat to do the GM's duties."""
        return self.speaks_for(seen, REFEREE)

    # Who is still to argue

    @cached_property
    def arguments(self) -> list[OpenArgument]:
        return self._pieces.all(OpenArgument)

    @cached_property
    def unheard(self) -> list[Group]:
        """The actors that still have their argument for this round."""
        if self.round.called or not self.round.under_way:
            return []
        heard = {
            each.actor for each in self.arguments if each.sort is Sort.ARGUMENT and each.result != Ending.WITHDRAWN
        }
        return [actor for actor in self.actors if actor.id not in heard]

    @cached_property
    def awaited(self) -> list[Group]:
        """Those of them that somebody plays. Nobody waits for a solo player."""
        return [] if self.solo else [actor for actor in self.unheard if self.players_of(actor.id)]

    @cached_property
    def unplayed(self) -> list[Group]:
        """Those of them that have no phone. The GM is prompted for each, and may go on without them."""
        return [actor for actor in self.unheard if not self.players_of(actor.id)] if self.has_gm else []

    @cached_property
    def up(self) -> list[Group]:
        """Those whose move it is. In turn, each argument is settled before the next is made."""
        if not self.style.in_turn:
            return self.awaited
        return [] if self.unsettled else self.awaited[:1]

    @cached_property
    def unsettled(self) -> bool:
        return any(not each.result for each in self.arguments) or bool(self._pieces.all(Fallout))

    @property
    def finished(self) -> bool:
        """Whether nothing stands in the way of another round."""
        return not (self.awaited or self.unsettled)

    # Judging

    @cached_property
    def made(self) -> list[OpenArgument]:
        """The arguments that have been made, and have not gone to the dice."""
        return [each for each in self.arguments if each.open and each.text]

    def reasons(self, argument: OpenArgument) -> Mapping[str, Reason]:
        """Those that it was made with by their places, and then those that were added by their ids."""
        added = (each for each in self._pieces.all(AddedReason) if each.argument == argument.id)
        corrected = {
            each.id: replace(each.reason, text=worded(self._pieces, each.id, each.reason.text)) for each in added
        }
        standing = {each.id: each.reason for each in self.standing(argument)}
        return {str(place): reason for place, reason in enumerate(argument.reasons, 1)} | corrected | standing

    def standing(self, argument: OpenArgument) -> list[StandingModifier]:
        """Those that are still to be put in its weighing, after which they are added reasons like any other."""
        if argument.way is not Way.WEIGH or argument.weighed:
            return []
        taken = {each.id for each in self._pieces.all(AddedReason)}
        return [each for each in self.modifiers(argument.actor) if f"{argument.id}.{each.id}" not in taken]

    def modifiers(self, actor: str) -> list[StandingModifier]:
        return [each for each in self._pieces.all(StandingModifier) if each.actor == actor]

    def chits(self, actor: str) -> int:
        return max(0, chits.left) if (chits := self._pieces.find(Chits, actor)) else 0

    def assessment(self, actor: str) -> Assessment | None:
        return self._pieces.find(Assessment, actor)

    def judged(self, argument: OpenArgument) -> bool:
        """A strength that house rules have since taken off the ladder is no rating."""
        return argument.weighed or bool(argument.votes) or argument.strength in strengths(self.ladder)

    def others(self, actor: str) -> list[Seat]:
        """The players who have no stake in an actor's argument."""
        own = self.players_of(actor)
        return [seat for seat in self.players.values() if seat not in own]

    def judge(self, actor: str, named: str = "") -> Party:
        """The GM; or else the player who was named, the chair, or another. Ruling: alone, you rate your own."""
        if self.chair is None:
            return self.party(REFEREE)
        own, first = self.players_of(actor), self.players.get(named, self.chair)
        return next(
            (seat for seat in chain([first, self.chair], self.players.values()) if seat not in own), first
        ).party

    def judges(self, seen: VisibleState, argument: OpenArgument) -> bool:
        """Whether it is this seat's to judge now."""
        return argument.open and bool(argument.text) and seen.is_(self.judge(argument.actor, argument.rater).reader)

    def voting(self, argument: OpenArgument) -> bool:
        return argument.open and argument.way in (Way.POLL, Way.VOTE) and not self.judged(argument)

    def voters(self, argument: OpenArgument, way: Way | None = None) -> Iterator[Party]:
        """Ruling: everyone has a say in a poll, and the arguer has none in a vote on strength."""
        arguer = {argument.actor, *(seat.id for seat in self.players_of(argument.actor))}
        barred = arguer if (way or argument.way) is Way.VOTE else ()
        sides = (actor.as_party() for actor in self.actors if self.players_of(actor.id))
        seats = (seat.party for seat in self.players.values())
        return (voter for voter in (sides if argument.by_side else seats) if voter.id not in barred)

    def allows(self, argument: OpenArgument, way: Way) -> bool:
        """Rivals roll against their strengths, a vote needs voters, and what is opposed cannot simply pass."""
        if argument.rivals and way not in (Way.STRENGTH, Way.VOTE):
            return False
        if way in (Way.POLL, Way.VOTE):
            return any(self.voters(argument, way))
        return not (way is Way.UNOPPOSED and any(each.against for each in self.reasons(argument).values()))

    # Rolling

    @cached_property
    def lots(self) -> Mapping[str, Lot]:
        lots: dict[str, list[OpenArgument]] = {}
        for argument in self.arguments:
            if argument.result != Ending.WITHDRAWN:
                lots.setdefault(argument.lot, []).append(argument)
        return lots

    def to_roll(self, lot: Lot) -> Lot:
        """Its open arguments, once all of them are judged."""
        unrolled = [each for each in lot if each.open]
        return unrolled if all(map(self.judged, unrolled)) else []

    @cached_property
    def ready(self) -> list[Lot]:
        return list(filter(None, map(self.to_roll, self.lots.values())))

    def may_roll_again(self, argument: OpenArgument) -> bool:
        """Ruling: a chit mends only a plain failure of one's own roll. A rival's win, or a twist, has gone too far."""
        return argument.result == Verdict.NO and bool(
            argument.faces and not argument.rivals and self.chits(argument.actor)
        )

    def due(self, lot: Lot) -> bool:
        """Whether it goes to the dice with no call: it waits for that only while something might compete with it."""
        if lot[0].sort is not Sort.ARGUMENT or self.round.called or self.style.in_turn:
            return True
        alone = all(each in lot for each in self.made if each.sort is Sort.ARGUMENT)
        return alone and (self.solo or not self.unheard)


def order_of(seen: VisibleState) -> TurnOrder:
    return seen.once(TurnOrder)
