"""Playing a test to its end, with drawn, given or prompted dice."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rulekeeper.engine.answers import Answer, faces
from rulekeeper.engine.dice import Face
from rulekeeper.engine.draws import Draw, secure, seeded
from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Choose, Done, R, Roll
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import counted, quoted

Thrower = Callable[[Run[Any], Roll[Any]], None]
"""Answers the roll at which a run waits."""
Chooser = Callable[[Choose[Any]], str]

_INITIALS = r"(?i)[wtld](?:[-/]?[wtld])++"


@dataclass(frozen=True)
class Outcome(Generic[R]):
    """How a test came out."""

    test: Test[R]
    result: R
    answers: tuple[Answer, ...]

    @property
    def rolls(self) -> tuple[Face, ...]:
        """The faces in the order thrown, as `resolve` takes them back."""
        return faces(self.answers)

    @property
    def story(self) -> tuple[str, ...]:
        """Why, in the game's words."""
        return tuple(self.test.explain(self.result, self.answers))


def resolve(
    test: Test[R],
    *,
    rolls: str | Iterable[object] | None = None,
    seed: int | None = None,
    choose: Chooser | None = None,
) -> Outcome[R]:
    """Play a test with real `rolls`, with dice from a `seed`, or else with the system's secure source.

    `choose` is handed each choice, and returns one of its `options`. Without it a choice takes its default.
    """
    if rolls is not None and seed is not None:
        raise BadInput("give rolls or a seed, not both")
    run = Run(test.start())
    if rolls is None:
        result = finish(run, drawing(secure() if seed is None else seeded(seed)), choose)
    else:
        result = finish_with(run, rolls, choose)
    return Outcome(test, result, tuple(run.answers))


def finish(run: Run[R], thrower: Thrower, choose: Chooser | None = None) -> R:
    while not isinstance(step := run.step, Done):
        if isinstance(step, Roll):
            thrower(run, step)
        else:
            run.choose(choose(step) if choose else step.default)
    return step.result


def drawing(draw: Draw) -> Thrower:
    return lambda run, _: run.draw(draw)


def finish_with(run: Run[R], rolls: str | Iterable[object], choose: Chooser | None = None) -> R:
    """Finish with real results, which must be exactly enough."""
    given = split_rolls(rolls) if isinstance(rolls, str) else list(rolls)
    left = deque(given)

    def throw(run: Run[Any], roll: Roll[Any]) -> None:
        if not left:
            purpose = f" ({roll.why})" if roll.why else ""
            thrown = counted(len(faces(run.answers)), "roll")
            raise BadInput(f"too few rolls: after {thrown}, {roll.die.noun} is needed{purpose}")
        with within(f"roll {len(given) - len(left) + 1}"):
            run.throw(left.popleft())

    result = finish(run, throw, choose)
    if left:
        used = counted(len(given) - len(left), "roll")
        raise BadInput(f"too many rolls: it was over after {used}, leaving {quoted(', '.join(map(str, left)))}")
    return result


def split_rolls(text: str) -> Sequence[str]:
    """Results parted by commas or spaces. `30 + 7` and `rock / paper` stay together, and `WTL` is three chops."""
    hands = re.sub(r"(?i) ?/ ?| vs?\.? ", "/", " ".join(text.split()))
    paired = re.sub(r"(?<=[0-9]) ?\+ ?(?=[0-9])", "+", hands)  # Any other plus is a face of a Fate die.
    rolls: list[str] = []
    for word in re.findall("[^ ,;]+", paired):
        if word.lower() not in ("and", "then"):
            rolls += re.findall("[^-/]", word) if re.fullmatch(_INITIALS, word) else [word]
    return rolls


def replay(test: Test[R], answers: Iterable[Answer]) -> R:
    """The result that recorded answers give."""
    run = Run(test.start(), answers)
    if not isinstance(run.step, Done):
        raise BadInput("the recorded throws do not finish the test")
    return run.step.result
