"""Several players' successes adding up towards one target."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import Number
from rulekeeper.authoring.hooks import SeatChanged, Undone, on, on_result, open_test
from rulekeeper.authoring.moves import Ask, By, Form, Move, MoveOn, Offer, SeenBy
from rulekeeper.authoring.state import Pieces, Prompt, Seat, Settled, Transaction, VisibleState, players, seat_reader
from rulekeeper.authoring.words import counted, listed

from ..rules.til_win import Verdict
from ..state.characters import character_of, health_of
from ..state.scenes import RITUAL_LIMIT, Ritual, Share
from .pools import MAGIC, ChopFields, Privacy, SecondHand, ask_pool, ask_second_hand, habit, hands

MENU = "Rituals"


def _players_but(seen: VisibleState, seats: Sequence[str]) -> list[Seat]:
    return [seat for seat in players(seen) if seat.id not in seats]


def _names(pieces: Pieces, seats: Sequence[str]) -> str:
    return listed(character_of(pieces, seat).name for seat in seats)


class StartRitual(Move, name="start-ritual", label="Begin a ritual", when=lambda seen: not seen.is_gm or players(seen)):
    """Everyone's successes add up towards one target."""

    name: Annotated[str, Ask("What it is")] = "The ritual"
    target: Annotated[int, Ask("Successes needed", Number(1, 10_000))] = 10
    who: Annotated[tuple[Seat, ...], Ask("With")] = ()
    seen_by: Privacy = SeenBy.PARTIES

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.set("who", among=_players_but(seen, [seen.seat.id]), required=seen.is_gm)

    def apply(self, table: Transaction) -> None:
        if len(rituals := table.all(Ritual)) >= RITUAL_LIMIT:
            table.tidy(*(each for each in rituals if each.complete))
        seats = tuple(seat.id for seat in (self.who if table.seen.is_gm else (table.seat, *self.who)))
        ritual = table.put(Ritual(table.new_id(), self.name, self.target, table.seat.id, seats, self.seen_by))
        text = f"{self.name} begins, and needs {counted(self.target, 'success', 'successes')}"
        table.say("ritual", text, ritual.known_to(), lines=[f"With {_names(table, seats)}."])


def _leads(seen: VisibleState, ritual: Ritual) -> bool:
    return not ritual.complete and (seen.is_gm or seen.is_(seat_reader(ritual.leader)))


class AddToRitual(MoveOn[Ritual], name="add-to-ritual", label="Bring someone in"):
    who: Annotated[tuple[Seat, ...], Ask("Who")]

    @classmethod
    def offers(cls, seen: VisibleState, ritual: Ritual) -> Iterator[Offer]:
        if _leads(seen, ritual) and _players_but(seen, ritual.seats):
            yield Offer()

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, ritual: Ritual) -> None:
        form.set("who", among=_players_but(seen, ritual.seats))

    def apply(self, table: Transaction, ritual: Ritual) -> None:
        seats = [seat.id for seat in self.who]
        ritual = table.put(replace(ritual, seats=(*ritual.seats, *seats)))
        table.say("ritual", f"{ritual.name} is joined by {_names(table, seats)}", ritual.known_to())


class Contribute(MoveOn[Ritual], name="contribute", label="Add to it", by=By.PLAYER):
    chopping: ChopFields
    partner: SecondHand = None

    @classmethod
    def offers(cls, seen: VisibleState, ritual: Ritual) -> Iterator[Offer]:
        for own in (seat for seat in ritual.seats if seen.is_(seat_reader(seat)) and not ritual.complete):
            if health_of(seen, own).can_act and not any(each.about == (ritual.id, own) for each in seen.all(Prompt)):
                yield Offer(step=ritual.shares.get(own, Share("")).tests)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, ritual: Ritual) -> None:
        own = character_of(seen, seen.seat.id)
        form.set("difficulty", folded=True)
        usual = {"test": "til-win" if own.sheet and own.sheet.hedge else MAGIC, **habit(seen, own.id, "contribute")}
        ask_pool(form, seen, own.sheet, usual=usual)
        ask_second_hand(form, seen, (seen.get(Seat, seat).party for seat in ritual.seats))

    def apply(self, table: Transaction, ritual: Ritual) -> None:
        own, drawn = character_of(table, table.seat.id), self.chopping.drawn
        terms = self.chopping.terms(table, own)
        partner = character_of(table, self.partner.id).as_party() if self.partner else None
        self.chopping.remember(table, own, "contribute")
        open_test(
            table,
            terms.build(table.rules),
            hands(own.as_party(), partner, drawn=drawn),
            terms.purpose(ritual.name),
            ritual.known_to(),
            then=_add_successes,
            about=(ritual.id, own.id),
            action=table.action,
            draw=drawn,
        )


@on_result("fools.ritual")
def _add_successes(table: Transaction, settled: Settled) -> None:
    """Ruling: a test that can only pass or fail, as hedge magic does, is worth one success."""
    ritual, giver = table.find(Ritual, settled.asked.about[0]), settled.asked.party(0)
    if ritual is None or ritual.complete or settled.result is None:
        return
    won, before = settled.count + (settled.result == Verdict.SUCCESS), ritual.shares.get(giver.id, Share(""))
    share = Share(giver.name, before.successes + won, before.tests + 1, giver)
    ritual = replace(ritual, shares={**ritual.shares, giver.id: share})
    ritual = table.put(replace(ritual, complete=ritual.successes >= ritual.target))
    if ritual.complete:
        _sum_up(table, ritual, "is complete")
    elif won:
        table.say("ritual", f"{ritual.name} has {ritual.successes} of {ritual.target}", ritual.known_to())


def _sum_up(table: Transaction, ritual: Ritual, how: str) -> None:
    shares = ", ".join(f"{share.name} {share.successes}" for share in ritual.shares.values())
    text = f"{ritual.name} {how}, with {ritual.successes} of {counted(ritual.target, 'success', 'successes')}"
    table.say("ritual", text, ritual.known_to(), lines=[shares])


class EndRitual(MoveOn[Ritual], name="end-ritual", label="Break it off"):
    @classmethod
    def offers(cls, seen: VisibleState, ritual: Ritual) -> Iterator[Offer]:
        if _leads(seen, ritual):
            yield Offer()

    def apply(self, table: Transaction, ritual: Ritual) -> None:
        _sum_up(table, ritual, "is broken off")
        table.drop(ritual)


@on(Undone)
def _count_again(table: Transaction, _: Undone) -> None:
    for ritual in table.all(Ritual):
        if ritual.complete != (complete := ritual.successes >= ritual.target):
            _sum_up(
                table, table.put(replace(ritual, complete=complete)), "is complete" if complete else "is open again"
            )


@on(SeatChanged, Undone)
def _carry_on_without(table: Transaction, _: object) -> None:
    """What a seat that no longer plays has given still counts, and the next in the ritual leads it."""
    for ritual in table.all(Ritual):
        if seats := tuple(seat for seat in ritual.seats if table.get(Seat, seat).plays):
            leader = ritual.leader if table.get(Seat, ritual.leader).plays else seats[0]
            table.put(replace(ritual, seats=seats, leader=leader))
        elif not ritual.complete:
            EndRitual().apply(table, ritual)
