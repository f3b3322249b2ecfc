"""Returning players who have lost their link, waiting for the GM to let them in."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from time import monotonic

from rulekeeper.host.access import Forbidden, TooFast
from rulekeeper.host.keys import hashed, random_code

PATIENCE = 600
"""Seconds after which a knock is forgotten."""
_MOST = 500
_MOST_FROM_ONE_ADDRESS = 20


@dataclass(frozen=True)
class Knock:
    id: str
    seat: str
    word: str
    """Shown to the GM and to whoever knocked, to tell apart two who claim one seat."""
    client: str
    at: float
    let_in: bool = False


class Knocks:
    """Kept in memory only: after a restart, one knocks again."""

    def __init__(self) -> None:
        self.clock: Callable[[], float] = monotonic
        self._knocks: dict[str, Knock] = {}

    def add(self, seat: str, client: str) -> tuple[Knock, str]:
        """The knock, and the secret with which to ask after it."""
        fresh = list(self._fresh().values())
        if len(fresh) >= _MOST or sum(knock.client == client for knock in fresh) >= _MOST_FROM_ONE_ADDRESS:
            raise TooFast("too many knocks are waiting for an answer", fresh[0].at + PATIENCE - self.clock())
        secret = secrets.token_urlsafe(32)
        knock = Knock(hashed(secret), seat, random_code(3), client, self.clock())
        self._knocks[knock.id] = knock
        return knock, secret

    def waiting(self) -> list[Knock]:
        return [knock for knock in self._fresh().values() if not knock.let_in]

    def get(self, id: str) -> Knock:
        if (knock := self._fresh().get(id)) is None:
            raise Forbidden("that knock was turned away, or has waited too long")
        return knock

    def let_in(self, knock: Knock) -> None:
        self._knocks[knock.id] = replace(knock, let_in=True)

    def forget(self, knock: Knock) -> None:
        del self._knocks[knock.id]

    def forget_seat(self, seat: str) -> None:
        self._knocks = {id: knock for id, knock in self._knocks.items() if knock.seat != seat}

    def _fresh(self) -> dict[str, Knock]:
        self._knocks = {id: knock for id, knock in self._knocks.items() if self.clock() - knock.at < PATIENCE}
        return self._knocks
