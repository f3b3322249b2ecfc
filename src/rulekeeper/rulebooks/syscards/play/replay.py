"""Playing the Round under way from its throws, as far as they go."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Call, Done, Emit, Roll, State
from rulekeeper.rulebooks.syscards.play.pieces import Throw
from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.facts import Fact
from rulekeeper.rulebooks.syscards.rules.rate import RateThrow
from rulekeeper.rulebooks.syscards.rules.round import Round
from rulekeeper.rulebooks.syscards.rules.scene import Scene
from rulekeeper.rulebooks.syscards.rules.side_throw import SideThrow
from rulekeeper.rulebooks.syscards.rules.throws import ActThrow, GroupChallenge


@dataclass(frozen=True)
class Wanted:
    """A throw whose Action Time has come."""

    act: Act
    test: RateThrow | SideThrow


@dataclass
class Replay:
    """`draw` gives a face for a throw beyond those that were `given`, or None to have the Round wait for it."""

    given: Sequence[Throw]
    draw: Callable[[Wanted], int | None]
    facts: list[Fact] = field(default_factory=list)
    drawn: list[Throw] = field(default_factory=list)
    told: int = 0
    """How many of the facts were known before the last of the given throws."""

    def play(self, round: Round) -> Scene | Wanted:
        left = deque(self.given)
        state: State[Scene] = round
        while not isinstance(step := state.step(), Done):
            if isinstance(step, Emit):
                self.facts += cast("tuple[Fact, ...]", step.facts)
                state = step.then
                continue
            assert isinstance(step, Call)
            if isinstance(result := self._settle(cast("ActThrow | GroupChallenge", step.test), left), Wanted):
                return result
            state = step.after(result)
        return step.result

    def _settle(self, called: ActThrow | GroupChallenge, left: deque[Throw]) -> Any:
        """Its result, or the throw that it is waiting for."""
        run: Run[Any] = Run(called.start())
        while isinstance(run.step, Roll):
            wanted = _wanted(called, run.step.side)
            if left:
                throw, self.told = left.popleft(), len(self.facts)
            elif (face := self.draw(wanted)) is None:
                return wanted
            else:
                self.drawn.append(throw := Throw(face))
            if throw.face is None:
                return throw.success
            run.throw(throw.face)
        assert isinstance(run.step, Done)
        self.facts += cast("list[Fact]", run.facts)
        return run.step.result


def _wanted(called: ActThrow | GroupChallenge, side: int) -> Wanted:
    if isinstance(called, ActThrow):
        # An Efficiency that is not added would be explained away at every throw.
        return Wanted(called.act, replace(called.test, efficiency=called.test.bonus))
    return Wanted(called.acts[side], SideThrow(called.bonuses[side]))
