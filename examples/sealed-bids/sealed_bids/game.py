"""Sealed Bids at the table."""

from collections.abc import Iterator
from typing import Annotated

from rulekeeper.authoring import Number
from rulekeeper.authoring.features import counters, rounds
from rulekeeper.authoring.hooks import SeatChanged, on, on_result, open_test
from rulekeeper.authoring.moves import Ask, By, Form, Move, Offer, Play
from rulekeeper.authoring.pages import Pages
from rulekeeper.authoring.state import PUBLIC, Fact, Piece, Pieces, Seat, Settled, Transaction, VisibleState, with_gm

from . import Crate

MENU = "The auction"
PURSE = 10


class Bid(Piece, kind="bids.bid"):
    """It has its seat's id. Only that seat and the GM know of it."""

    coins: int


class Sold(Fact, kind="sold"):
    seat: str
    coins: int

    def headline(self, table: Pieces) -> str:
        return f"{table.get(Seat, self.seat).name} buys the crate for {self.coins}"


def purse_of(table: Pieces, seat: str) -> counters.Counter | None:
    return next((each for each in table.all(counters.Counter) if each.owner and each.owner.id == seat), None)


@on(SeatChanged)
def hand_out_a_purse(table: Transaction, event: SeatChanged) -> None:
    if not purse_of(table, event.seat.id):
        counters.add_counter(table, "coins", PURSE, owner=event.seat.party, least=0)


@on(rounds.RoundEnding)
def clear_the_bids(table: Transaction, _: rounds.RoundEnding) -> None:
    table.tidy(*table.all(Bid))


class PlaceBid(Move, name="bid", label="Seal your bid", by=By.PLAYER, when=rounds.under_way, wanted=True):
    """Only you and the GM will see it."""

    coins: Annotated[int, Ask("Your bid")] = 1

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if purse_of(seen, seen.seat.id) and not seen.find(Bid, seen.seat.id):
            yield Offer(step=rounds.round_of(seen).number)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        purse = purse_of(seen, seen.seat.id)
        form.set("coins", kind=Number(0, purse.value if purse else 0))

    def apply(self, table: Transaction) -> None:
        table.rely_on(rounds.round_of(table))
        table.put(Bid(table.seat.id, self.coins), with_gm(table.seat.reader))


class Sell(Move, name="sell", label="Sell to the highest bid", by=By.GM, wanted=True):
    """A tie goes to whoever bid first."""

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if seen.all(Bid):
            yield Offer(step=rounds.round_of(seen).number)

    def apply(self, table: Transaction) -> None:
        best = max(table.all(Bid), key=lambda bid: bid.coins)
        table.drop(*table.all(Bid))
        table.log(Sold(best.id, best.coins))
        pay(table, best.id, -best.coins)
        rounds.begin_round(table)
        open_test(table, Crate(), [table.get(Seat, best.id).party], "", PUBLIC, then=pay_out, action=table.action)


@on_result("bids.crate")
def pay_out(table: Transaction, settled: Settled) -> None:
    pay(table, settled.asked.party(0).id, settled.count)


def pay(table: Transaction, seat: str, coins: int) -> None:
    if purse := purse_of(table, seat):
        counters.count(table, purse, max(coins, -purse.value))


PLAY = Play(parts=[rounds, __name__], unasked=False)
PAGES = Pages(package="sealed_bids", icon="star", table="bids/table.html", views={"Bid": Bid})
