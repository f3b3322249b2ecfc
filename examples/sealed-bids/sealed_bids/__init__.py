"""Sealed Bids: each round, everyone bids in secret for a crate, and the winner finds out what it is worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulekeeper.authoring import D6, Answer, Done, Roll, Rulebook, Step, Test


@dataclass(frozen=True)
class Crate(Test[int]):
    """Throw a die. The crate holds that many coins."""

    name = "crate"
    title = "Open the crate"
    counts = "coins"
    examples = ({},)

    def start(self) -> "Crate":
        return self

    def step(self) -> Step[int]:
        return Roll(D6, Done)

    def results(self) -> Sequence[int]:
        return range(1, 7)

    def describe(self) -> str:
        return "one die"

    def explain(self, result: int, answers: Sequence[Answer]) -> Sequence[str]:
        return [f"It holds {result} in coin."]


RULEBOOK = Rulebook(
    name="bids",
    title="Sealed Bids",
    blurb="Bid in secret for a crate that nobody has seen inside.",
    credit="An example.",
    tests=[Crate],
    play=f"{__name__}.game:PLAY",
    pages=f"{__name__}.game:PAGES",
)
