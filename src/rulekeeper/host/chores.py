"""Work that can wait, such as redrawing every phone's page: one piece at a time, with commands let in between."""

import asyncio
from collections.abc import Callable
from time import monotonic

_BREATH = 0.001
"""Seconds between chores. A request takes several turns of the event loop, and they should all come at once."""


class Chores:
    def __init__(self) -> None:
        self._waiting: dict[asyncio.Future[None], Callable[[], float]] = {}
        self._calling: asyncio.Task[None] | None = None

    async def turn(self, head_start: Callable[[], float] = lambda: 0) -> None:
        """Wait, as if one had come `head_start` seconds sooner. That may change meanwhile, and starves nobody."""
        came, turn = monotonic(), asyncio.get_running_loop().create_future()
        self._waiting[turn] = lambda: came - head_start()
        if self._calling is None or self._calling.done():
            self._calling = asyncio.create_task(self._call())
        try:
            await turn
        finally:
            self._waiting.pop(turn, None)

    async def _call(self) -> None:
        while self._waiting:
            turn = min(self._waiting, key=lambda turn: self._waiting[turn]())
            del self._waiting[turn]
            if not turn.cancelled():
                turn.set_result(None)
                await asyncio.sleep(0)  # The chore is done here.
                await asyncio.sleep(_BREATH)
