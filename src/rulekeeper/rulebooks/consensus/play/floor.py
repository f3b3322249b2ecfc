"""Who has the floor: what the round is waiting for, and from whom. It reads only what is public."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from rulekeeper.rulebooks.consensus.play.pieces import REFEREE, Actor, Case, Ending, Fallout, Round, Setup, Sort
from rulekeeper.rulebooks.consensus.rules.ladder import LADDER, Ladder, strengths
from rulekeeper.rulebooks.consensus.rules.style import Way
from rulekeeper.table.audience import GM
from rulekeeper.table.pieces import ONLY, Pieces
from rulekeeper.table.seats import Group, Party, Seat, Settings, has_gm, players
from rulekeeper.table.visible import VisibleState

_THE_GM = Party(GM, "The GM", GM)


class Floor:
    """A snapshot. Offers share one through `sight.once(Floor)`; a move makes another once it has changed a piece."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self.setup = pieces.find(Setup) or Setup(ONLY)
        self.round = pieces.find(Round) or Round(ONLY)
        self.style = self.setup.style
        self.rules = pieces.get(Settings).rules
        self.has_gm = has_gm(pieces)

    @property
    def under_way(self) -> bool:
        return self.round.number > 0 and not self.round.over

    @cached_property
    def ladder(self) -> Ladder:
        ladder: Ladder = LADDER.setting(self.rules)
        return ladder

    # Who is here

    @cached_property
    def players(self) -> dict[str, Seat]:
        return {seat.id: seat for seat in players(self._pieces)}

    @property
    def solo(self) -> bool:
        return not self.has_gm and len(self.players) == 1

    @cached_property
    def actors(self) -> list[Group]:
        return [self._groups[actor.id] for actor in self._pieces.all(Actor)]

    @cached_property
    def _groups(self) -> dict[str, Group]:
        """Retired actors too, whose arguments may still be open."""
        return {group.id: group for group in self._pieces.all(Group)}

    def players_of(self, actor: str) -> list[Seat]:
        if actor == REFEREE:
            return [self.chair] if self.chair else []
        return [self.players[seat] for seat in self._groups[actor].seats if seat in self.players]

    @cached_property
    def chair(self) -> Seat | None:
        """The player who has the GM's duties this round; None if there is a GM."""
        return None if self.has_gm else self.players.get(self.round.chair) or self.player_after(self.round.chair)

    def player_after(self, seat: str) -> Seat:
        """The next round the table, from a seat that may have left it. From no seat, the first."""
        order = [each.id for each in self._pieces.all(Seat)]
        start = order.index(seat) + 1 if seat else 0
        return next(self.players[id] for id in order[start:] + order[:start] if id in self.players)

    def party(self, actor: str) -> Party:
        if actor == REFEREE:
            return self.chair.party if self.chair else _THE_GM
        group = self._groups[actor]
        return Party(group.id, group.name, group.reader)

    def speaks_for(self, sight: VisibleState, actor: str) -> bool:
        return sight.plays and sight.is_(self.party(actor).reader)

    def presides(self, sight: VisibleState) -> bool:
        """Whether the game waits for this seat to do the GM's duties."""
        return self.speaks_for(sight, REFEREE)

    def may_preside(self, sight: VisibleState) -> bool:
        """With no GM, whoever keeps the table can stand in for a chair who is away."""
        return sight.is_gm or self.presides(sight)

    # Who is still to argue

    @cached_property
    def cases(self) -> list[Case]:
        return self._pieces.all(Case)

    @cached_property
    def unheard(self) -> list[Group]:
        """The actors that still have their argument for this round."""
        heard = {case.actor for case in self.cases if case.sort is Sort.ARGUMENT and case.result != Ending.WITHDRAWN}
        arguing = self.under_way and not self.round.called
        return [actor for actor in self.actors if actor.id not in heard] if arguing else []

    @cached_property
    def awaited(self) -> list[Group]:
        """Those of them that somebody plays. Nobody waits for a solo player."""
        return [] if self.solo else [actor for actor in self.unheard if self.players_of(actor.id)]

    @cached_property
    def up(self) -> list[Group]:
        """Those whose move it is. In turn, each argument is settled before the next is made."""
        if not self.style.in_turn:
            return self.awaited
        return [] if self.unsettled else self.awaited[:1]

    @cached_property
    def unsettled(self) -> bool:
        return any(not case.result for case in self.cases) or bool(self._pieces.all(Fallout))

    @property
    def finished(self) -> bool:
        """Whether nothing stands in the way of another round."""
        return not (self.awaited or self.unsettled)

    # Judging

    @cached_property
    def made(self) -> list[Case]:
        """The arguments that have been made, and have not gone to the dice."""
        return [case for case in self.cases if case.open and case.text]

    def judged(self, case: Case) -> bool:
        """A strength that house rules have since taken off the ladder is no rating."""
        return case.weighed or bool(case.votes) or bool(case.strength and case.strength in strengths(self.ladder))

    def others(self, actor: str) -> list[Seat]:
        """The players who have no stake in an actor's argument."""
        own = {seat.id for seat in self.players_of(actor)}
        return [seat for seat in self.players.values() if seat.id not in own]

    def judge(self, actor: str, named: str = "") -> Party:
        """The GM; or else the player who was named, the chair, or another. Ruling: alone, you rate your own."""
        if self.chair is None:
            return self.party(REFEREE)
        own = self.players_of(actor)
        in_order = chain([self.players.get(named, self.chair), self.chair], self.players.values())
        return next((seat for seat in in_order if seat not in own), self.players.get(named, self.chair)).party

    def judges(self, sight: VisibleState, case: Case) -> bool:
        return sight.plays and sight.is_(self.judge(case.actor, case.rater).reader)

    def voting(self, case: Case) -> bool:
        return case.way in (Way.POLL, Way.VOTE) and not self.judged(case)

    def voters(self, case: Case) -> list[Party]:
        return list(self._voters(case, case.way))

    def _voters(self, case: Case, way: Way) -> Iterator[Party]:
        """Ruling: everyone has a say in a poll, and the arguer has none in a vote on strength."""
        arguer = {case.actor, *(seat.id for seat in self.players_of(case.actor))} if way is Way.VOTE else ()
        return (voter for voter in (self._sides if case.by_side else self._seats) if voter.id not in arguer)

    @cached_property
    def _seats(self) -> Sequence[Party]:
        return [seat.party for seat in self.players.values()]

    @cached_property
    def _sides(self) -> Sequence[Party]:
        return [self.party(actor.id) for actor in self.actors if self.players_of(actor.id)]

    def allows(self, case: Case, way: Way) -> bool:
        """Rivals roll against their strengths, a vote needs voters, and what is opposed cannot simply pass."""
        if case.rivals and way not in (Way.STRENGTH, Way.VOTE):
            return False
        if way in (Way.POLL, Way.VOTE):
            return any(self._voters(case, way))
        return not (way is Way.UNOPPOSED and case.opposed)

    # Rolling

    @cached_property
    def ready(self) -> list[Sequence[Case]]:
        """Each argument that is judged and not yet rolled; rivals go together, once all of them are judged."""
        lots: dict[str, list[Case]] = {}
        for case in self.cases:
            if case.open:
                lots.setdefault(case.rivals or case.id, []).append(case)
        return [lot for lot in lots.values() if all(map(self.judged, lot))]

    def due(self, lot: Sequence[Case]) -> bool:
        """Whether it goes to the dice with no call: it waits for that only while something might compete with it."""
        if lot[0].sort is not Sort.ARGUMENT or self.round.called or self.style.in_turn:
            return True
        alone = all(case in lot for case in self.made if case.sort is Sort.ARGUMENT)
        return alone and (self.solo or not self.unheard)
