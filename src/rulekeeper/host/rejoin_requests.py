"""Returning players who have lost their link, waiting for the GM to let them in."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from rulekeeper.host.access import Forbidden, TooFast
from rulekeeper.host.keys import hashed, random_code

PATIENCE = 600
"""Seconds after which a knock is forgotten."""
MOST_FOR_ONE_SEAT = 3
"""Waiting, from one address. A whole venue may share that."""
_MOST = 500
_GONE = "that knock was turned away, or has waited too long"


@dataclass
class RejoinRequest:
    id: str
    seat: str
    word: str
    """Shown to the GM and to whoever knocked, to tell apart two who claim one seat."""
    client: str
    at: float
    let_in: bool = False


class RejoinRequests:
    """One for each device, which is known by its secret. Kept in memory only: after a restart, one knocks again."""

    def __init__(self) -> None:
        self.clock: Callable[[], float] = monotonic
        self._knocks: dict[str, RejoinRequest] = {}

    def add(self, seat: str, client: str, device: str) -> RejoinRequest:
        """Knocking again for the same seat is the same knock."""
        if (earlier := self._fresh().get(hashed(device))) and earlier.seat == seat:
            return earlier
        self.withdraw(device)
        waiting = self.waiting()
        alike = [knock for knock in waiting if (knock.seat, knock.client) == (seat, client)]
        for knocks, most in ((alike, MOST_FOR_ONE_SEAT), (waiting, _MOST)):
            if len(knocks) >= most:
                raise TooFast("too many knocks are waiting for an answer", knocks[0].at + PATIENCE - self.clock())
        knock = self._knocks[hashed(device)] = RejoinRequest(
            random_code(16), seat, random_code(3), client, self.clock()
        )
        return knock

    def waiting(self) -> list[RejoinRequest]:
        return [knock for knock in self._fresh().values() if not knock.let_in]

    def get(self, id: str) -> RejoinRequest:
        if (knock := next((knock for knock in self._fresh().values() if knock.id == id), None)) is None:
            raise Forbidden(_GONE)
        return knock

    def made_by(self, device: str) -> RejoinRequest:
        if (knock := self._fresh().get(hashed(device))) is None:
            raise Forbidden(_GONE)
        return knock

    def withdraw(self, device: str) -> bool:
        return self._knocks.pop(hashed(device), None) is not None

    def forget(self, knock: RejoinRequest) -> None:
        self._keep(lambda each: each is not knock)

    def forget_seat(self, seat: str) -> None:
        self._keep(lambda knock: knock.seat != seat)

    def _fresh(self) -> dict[str, RejoinRequest]:
        self._keep(lambda knock: self.clock() - knock.at < PATIENCE)
        return self._knocks

    def _keep(self, wanted: Callable[[RejoinRequest], bool]) -> None:
        self._knocks = {key: knock for key, knock in self._knocks.items() if wanted(knock)}
