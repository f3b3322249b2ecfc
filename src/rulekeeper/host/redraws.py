"""Whose page needs drawing again, and whose first."""

import secrets
from collections import Counter
from time import monotonic

from rulekeeper.host.chores import Chores
from rulekeeper.host.game import Game, News
from rulekeeper.host.keys import hashed
from rulekeeper.table.audience import PUBLIC, Reader, seat_reader

_HEAD_START = 5
"""Seconds by which the page of a seat that is in the thick of play goes ahead of others, and for which it does so."""


class Redraws:
    def __init__(self, game: Game, chores: Chores) -> None:
        self._game = game
        self._chores = chores
        self._opened = secrets.token_hex(4)
        self._changes: Counter[Reader] = Counter()
        self._in_play: dict[Reader, float] = {}
        """When each reader last made a move, or was named by one."""
        game.listeners.append(self._hear)

    def stamp(self, seat: str | None) -> str:
        """Differs whenever a seat's view has changed in more than new entries. It counts nothing that is secret."""
        readers = sorted(self._game.sight(seat).readers)
        return hashed(repr([self._opened, [(reader, self._changes[reader]) for reader in readers]]))[:16]

    def hurry(self, seat: str) -> None:
        self._in_play[seat_reader(seat)] = monotonic()

    async def turn(self, seat: str | None) -> None:
        """Those who only look on wait for those who are playing, and for the screens that everyone watches."""
        sight = self._game.sight(seat)
        always, readers = seat is None or sight.is_gm, sight.readers - PUBLIC

        def head_start() -> float:
            lately = monotonic() - _HEAD_START
            return _HEAD_START * (always or any(self._in_play.get(reader, lately) > lately for reader in readers))

        await self._chores.turn(head_start)

    def _hear(self, news: News) -> None:
        self._changes.update(news.changed)
        self._in_play |= dict.fromkeys(news.named, monotonic())
