"""Whom the game is waiting for, as far as one GM may know: each player who has an offer that is wanted."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from rulekeeper.host.chores import Chores
from rulekeeper.host.game import Game, News
from rulekeeper.table.audience import Audience, Reader, seat_reader
from rulekeeper.table.decide import offers
from rulekeeper.table.refusals import NotOffered
from rulekeeper.table.seats import Role, seated

AT_ONCE = 12
"""The most players whose offers are worked out while the GM's page waits. Any more are chores."""


class Awaited:
    """`ring` is called when a chore has changed the answer."""

    def __init__(self, game: Game, gm: str, chores: Chores, ring: Callable[[], None]) -> None:
        self._game = game
        self._gm = gm
        self._chores = chores
        self._ring = ring
        self._seats: set[str] = set()
        self._known: dict[str, Audience] = {}
        """The seats whose answers still stand, each with its readers."""
        self._named: set[Reader] = set()
        """Those whom moves have named since the last asking."""
        self._catching_up: asyncio.Task[None] | None = None
        game.listeners.append(self._hear)

    def seats(self) -> set[str]:
        unknown = self._unknown()
        at_once = unknown if len(unknown) <= AT_ONCE else [seat for seat in unknown if seat_reader(seat) in self._named]
        self._named = set()
        for seat in at_once[:AT_ONCE]:
            self._look_at(seat)
        if unknown[AT_ONCE:] and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = asyncio.create_task(self._catch_up())
        return self._seats.intersection(self._players())

    async def _catch_up(self) -> None:
        with suppress(NotOffered):  # The GM or the player has left meanwhile, and the next page asks again.
            while unknown := self._unknown():
                before = set(self._seats)
                for seat in unknown:
                    await self._chores.turn()
                    self._look_at(seat)
                if self._seats != before:
                    self._ring()

    def _look_at(self, seat: str) -> None:
        sight = self._game.sight(self._gm, seat)
        self._known[seat] = sight.readers
        if any(offer.wanted for *_, offer in offers(sight)):
            self._seats.add(seat)
        else:
            self._seats.discard(seat)

    def _hear(self, news: News) -> None:
        self._named |= news.named
        if self._gm in news.reseated:
            self._known = {}
        elif news.changed:
            self._known = {seat: readers for seat, readers in self._known.items() if readers.isdisjoint(news.changed)}

    def _unknown(self) -> list[str]:
        return [seat for seat in self._players() if seat not in self._known]

    def _players(self) -> Iterable[str]:
        return (seat.id for seat in seated(self._game.table, Role.PLAYER))
