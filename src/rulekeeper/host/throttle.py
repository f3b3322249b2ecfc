"""Allowances that refill with time: of commands for a seat, and of wrong guesses for an address."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from time import monotonic

from rulekeeper.host.access import TooFast

_REMEMBERED = 10_000


class Throttle:
    """Allows `rate` a second, in bursts of `burst`, to each by themselves. A rate of 0 allows anything.

    The `limits` package counts in windows, and cannot give a rate with a larger burst.
    """

    def __init__(self, rate: float, burst: float, why: str) -> None:
        self.clock: Callable[[], float] = monotonic
        self._rate = rate
        self._burst = burst
        self._why = why
        self._whole_at: OrderedDict[Hashable, float] = OrderedDict()

    def check(self, who: Hashable) -> None:
        if self._rate and (wait := self._whole_at.get(who, 0) - self.clock() - (self._burst - 1) / self._rate) > 1e-6:
            raise TooFast(self._why, wait)

    def charge(self, who: Hashable) -> None:
        if self._rate:
            self._whole_at[who] = max(self._whole_at.pop(who, 0), self.clock()) + 1 / self._rate
            if len(self._whole_at) > _REMEMBERED:
                self._whole_at.popitem(last=False)

    def spend(self, who: Hashable) -> None:
        self.check(who)
        self.charge(who)
