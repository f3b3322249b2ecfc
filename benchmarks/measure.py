"""Taking a row's samples, each in a fresh process."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pkgutil import resolve_name

from benchmarks.rows import Contender, Row, Sample


class Disagreement(Exception):
    """Contenders gave different answers, so their times say nothing."""


@dataclass(frozen=True)
class Measured:
    """The best sample of each contender."""

    row: Row
    ours: Sample
    against: Sequence[Sample]

    @property
    def theirs(self) -> float:
        return min(sample.cost for sample in self.against)

    @property
    def met(self) -> bool:
        return self.row.target.met(self.ours.cost, self.theirs)


def measure(row: Row, samples: int) -> Measured:
    """The contenders take turns, so that a busy spell falls on all of them."""
    contenders = [row.ours, *row.against]
    turns = [[_fresh_sample(contender) for contender in contenders] for _ in range(samples)]
    best = []
    for contender, taken in zip(contenders, zip(*turns, strict=True), strict=True):
        if any(sample.answer != turns[0][0].answer for sample in taken):
            raise Disagreement(f"{row.name}: the answer from {contender.label} is not the one from {row.ours.label}")
        best.append(min(taken, key=lambda sample: sample.cost))
    return Measured(row, best[0], best[1:])


def _fresh_sample(contender: Contender) -> Sample:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_sample, contender).result()


def _sample(contender: Contender) -> Sample:
    return resolve_name(contender.function)(*contender.arguments)
