"""The other process: it reads one piece of work, and writes how far it has got and then the outcome.

It writes several times a second even with nothing new to say. If its parent has died the write fails, and it ends.
"""

import os
import pickle
import sys
import threading
from dataclasses import dataclass
from typing import BinaryIO

from rulekeeper.engine.errors import BadInput, RulekeeperError

_BEAT = 0.1
_NICENESS = 5
_LARGEST = 32 * 2**20


@dataclass
class _Progress:
    latest: tuple[int, int] | None = None

    def __call__(self, done: int, of: int) -> None:
        self.latest = done, of


progress = _Progress()
"""For the work to say how much is done, and of how much."""


def main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    parent, sys.stdout = sys.stdout.buffer, sys.stderr
    ended = threading.Event()
    heart = threading.Thread(target=_beat, args=(parent, ended))
    heart.start()
    try:
        outcome = _outcome()
    finally:
        ended.set()
        heart.join()
    _tell(parent, outcome)


def _outcome() -> bytes:
    try:
        outcome = pickle.dumps(pickle.load(sys.stdin.buffer)())
    except RulekeeperError as error:
        # Not every kind of ours can be made again from its message, as unpickling would.
        return pickle.dumps((BadInput if isinstance(error, BadInput) else RulekeeperError)(str(error)))
    if len(outcome) > _LARGEST:
        return pickle.dumps(BadInput("the answer is too large to send: ask for less, or use the command line"))
    return outcome


def _beat(parent: BinaryIO, ended: threading.Event) -> None:
    while not ended.wait(_BEAT):
        _tell(parent, progress.latest)


def _tell(parent: BinaryIO, message: object) -> None:
    try:
        pickle.dump(message, parent)
        parent.flush()
    except OSError:
        os._exit(1)
