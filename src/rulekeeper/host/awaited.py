"""Whom the game is waiting for, as far as one GM may know: each player who has an offer that is wanted."""

from rulekeeper.host.game import Game, News
from rulekeeper.table.audience import Audience
from rulekeeper.table.memo import Traced, traced
from rulekeeper.table.offers import offers
from rulekeeper.table.seats import Role, seated


class Awaited:
    def __init__(self, game: Game, gm: str) -> None:
        self._game = game
        self._gm = gm
        self._known: dict[str, tuple[Audience, Traced[bool]]] = {}
        """The seats whose answers still stand, each with its readers."""
        game.listeners.append(self._hear)

    def seats(self) -> set[str]:
        players = [seat.id for seat in seated(self._game.table, Role.PLAYER)]
        for seat in (seat for seat in players if seat not in self._known):
            seen = self._game.sight(self._gm, seat)
            self._known[seat] = seen.readers, traced(seen, lambda own: any(offers(self._game.play, own, wanted=True)))
        return {seat for seat in players if self._known[seat][1].value}

    def _hear(self, news: News) -> None:
        for seat, (readers, answer) in list(self._known.items()):
            if news.reseated & {seat, self._gm}:
                del self._known[seat]
                continue
            touched = not (readers.isdisjoint(news.changed) or answer.kinds.isdisjoint(news.kinds))
            if touched and not self._game.sight(self._gm, seat).holds(answer.trace):
                del self._known[seat]
