"""What a benchmark is made of.

A module lists its `ROWS`, and is named in `suite.py`. Each row sets our contender beside one or more others. A
contender names a function, which is called in a fresh process and returns a `Sample`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import process_time


@dataclass(frozen=True)
class Sample:
    cost: float
    """In the row's unit."""
    answer: object = None
    """What the work came to, on which all of a row's samples must agree."""
    note: str = ""
    """Anything else to report, such as the memory used."""


@dataclass(frozen=True)
class Contender:
    label: str
    function: str
    """As `module:name`, so that only the process that runs it loads its libraries."""
    arguments: tuple[object, ...] = ()


@dataclass(frozen=True)
class Faster:
    times: float

    def __str__(self) -> str:
        return f"{self.times:g} times faster"

    def met(self, ours: float, theirs: float) -> bool:
        return ours * self.times <= theirs


@dataclass(frozen=True)
class AtMost:
    times: float

    def __str__(self) -> str:
        return f"at most {self.times:g} times"

    def met(self, ours: float, theirs: float) -> bool:
        return ours <= theirs * self.times


@dataclass(frozen=True)
class Under:
    """A bound on our own cost, whatever the others'."""

    most: float
    unit: str = "ms"

    def __str__(self) -> str:
        return f"under {self.most:g} {self.unit}"

    def met(self, ours: float, theirs: float) -> bool:
        return ours < self.most


@dataclass(frozen=True)
class Row:
    name: str
    """What picks it on the command line."""
    work: str
    ours: Contender
    against: Sequence[Contender]
    """The ratio is taken against the best of these."""
    target: Faster | AtMost | Under
    samples: int = 5
    unit: str = "ms"


def timed(work: Callable[[], object], clock: Callable[[], float] = process_time) -> Sample:
    """The milliseconds that the work takes. CPU time is the default, since a busy machine disturbs it least."""
    start = clock()
    answer = work()
    return Sample((clock() - start) * 1000, answer)
