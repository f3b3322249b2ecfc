"""A test under way: it waits at each roll and choice for whoever is driving it."""

from collections.abc import Hashable, Iterable
from typing import Any, Generic

from rulekeeper.engine.answers import Answer, Source
from rulekeeper.engine.draws import Draw
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.steps import Call, Choose, Done, Emit, R, Roll, State
from rulekeeper.engine.words import match


class Run(Generic[R]):
    """Plays on from a state. Given recorded answers, it resumes where they leave off."""

    def __init__(self, state: State[R], answers: Iterable[Answer] = ()) -> None:
        self.answers: list[Answer] = []
        self.facts: list[Hashable] = []
        self.calls: list[Call[Any]] = []
        """The called tests that are under way, the innermost last."""
        self.step: Roll[Any] | Choose[Any] | Done[R] = self._reach(state)
        for answer in answers:
            self.take(answer)

    def take(self, answer: Answer) -> None:
        match self.step:
            case Roll(die, after) if answer.die == die.name and answer.value in die.faces:
                state = after(answer.value)
            case Choose(options=options) if not answer.die and answer.value in options:
                state = options[str(answer.value)].then
            case _:
                raise BadInput(f"the test has no use for '{answer.value}' at this point")
        self.answers.append(answer)
        self.step = self._reach(state)

    def throw(self, typed: object, source: Source = Source.TYPED, hands: tuple[str, ...] = ()) -> None:
        """Answer the waiting roll with a face, however it is spelt."""
        assert isinstance(self.step, Roll)
        self.take(Answer(self.step.die.read(typed), source, self.step.die.name, self.step.side, hands))

    def draw(self, draw: Draw) -> None:
        assert isinstance(self.step, Roll)
        self.take(Answer(draw(self.step.die), Source.DRAWN, self.step.die.name, self.step.side))

    def choose(self, typed: object) -> None:
        assert isinstance(self.step, Choose)
        self.take(Answer(match(typed, self.step.options, "answer"), Source.CHOSEN, side=self.step.side))

    def _reach(self, state: State[Any]) -> Roll[Any] | Choose[Any] | Done[R]:
        while True:
            match step := state.step():
                case Emit():
                    self.facts.extend(step.facts)
                    state = step.then
                case Call():
                    self.calls.append(step)
                    state = step.test.start()
                case Done() if self.calls:
                    state = self.calls.pop().after(step.result)
                case _:
                    return step
