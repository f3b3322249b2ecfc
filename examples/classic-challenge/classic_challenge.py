"""The classic live-action challenge: a whole rulebook for rulekeeper, in a package of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from rulekeeper.authoring import (
    CHOP,
    Answer,
    Choose,
    Done,
    Number,
    Option,
    Roll,
    Rulebook,
    State,
    Step,
    Switch,
    Term,
    Test,
    Word,
)

SIDES = ("challenger", "defender")
TRAITS = Number(0, 99)
ABILITIES = Number(0, 5)
EQUAL_TRAITS = Switch("equal_traits", Word(SIDES), "defender", "Who takes a tie between equal trait counts.")


@dataclass(frozen=True)
class Challenge(Test[str]):
    """One throw between two players.

    A tie goes to the higher trait count. Whoever has lost may spend an ability for a retest, which replaces the throw.
    """

    name = "challenge"
    title = "Challenge"
    examples = ({"traits": 7, "against": 5, "their_abilities": 1}, {"traits": 4, "against": 4, "abilities": 2})

    traits: Annotated[int, Term(TRAITS, "The challenger's trait count.")]
    against: Annotated[int, Term(TRAITS, "The defender's trait count.")]
    abilities: Annotated[int, Term(ABILITIES, "Abilities that the challenger can spend.")] = 0
    their_abilities: Annotated[int, Term(ABILITIES, "Abilities that the defender can spend.")] = 0
    equal_traits: Annotated[str, EQUAL_TRAITS] = EQUAL_TRAITS.default

    @property
    def sides(self) -> int:
        return len(SIDES)

    def start(self) -> State[str]:
        return _Contest(self, (self.abilities, self.their_abilities))

    def results(self) -> Sequence[str]:
        return SIDES

    def label(self, result: str) -> str:
        return f"the {result} wins"

    def winner_of(self, chop: object) -> str:
        if chop != "tie":
            return SIDES[chop == "loss"]
        return self.equal_traits if self.traits == self.against else SIDES[self.against > self.traits]

    def explain(self, result: str, answers: Sequence[Answer]) -> Sequence[str]:
        return [self._tell(answer) for answer in answers]

    def _tell(self, answer: Answer) -> str:
        match answer.value:
            case "retest":
                return f"The {SIDES[answer.side]} spends an ability for a retest."
            case "yield":
                return f"The {SIDES[answer.side]} lets it stand."
            case "tie":
                return f"A tie, {self.traits} traits to {self.against}: it goes to the {self.winner_of('tie')}."
            case chop:
                return f"The {self.winner_of(chop)} wins the throw."


@dataclass(frozen=True)
class _Contest:
    test: Challenge
    unspent: tuple[int, ...]
    ahead: str = ""

    def step(self) -> Step[str]:
        if not self.ahead:
            return Roll(CHOP, lambda chop: replace(self, ahead=self.test.winner_of(chop)))
        loser = 1 - SIDES.index(self.ahead)
        if not self.unspent[loser]:
            return Done(self.ahead)
        left = tuple(count - (side == loser) for side, count in enumerate(self.unspent))
        options: dict[str, Option[str]] = {
            "retest": Option("Spend an ability", _Contest(self.test, left)),
            "yield": Option("Let it stand", Done(self.ahead)),
        }
        return Choose(f"The {SIDES[loser]} has lost the throw: retest?", options, default="retest", side=loser)


RULEBOOK = Rulebook(
    name="classic",
    title="Classic Challenge",
    blurb="Live action: one throw, traits for ties, and retests.",
    credit="An example for rulekeeper, after the challenge that many live-action games share.",
    tests=(Challenge,),
)
