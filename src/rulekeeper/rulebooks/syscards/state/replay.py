"""Playing the Round under way from its throws, as far as they go."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from rulekeeper.authoring import Call, Done, Emit, Roll, Run, State

from ..rules.facts import Fact
from ..rules.rate import RateThrow
from ..rules.round import Round
from ..rules.scene import Scene
from ..rules.side_throw import SideThrow
from ..rules.throws import ActThrow, GroupChallenge
from .pieces import LiveEntity, MadeThrow
from .scene import LiveScene


@dataclass(frozen=True)
class DueThrow:
    """A throw whose Action Time has come."""

    entity: LiveEntity
    act: str
    test: RateThrow | SideThrow
    purpose: str
    """No two of an Entity's throws in a Round have the same, so one that is undone can be known again."""


class RoundReplay:
    """`draw` gives a face for a throw beyond those that were `given`, or None to have the Round wait for it."""

    def __init__(self, scene: LiveScene, given: Sequence[MadeThrow], draw: Callable[[DueThrow], int | None]) -> None:
        self._scene, self._left, self._draw = scene, deque(given), draw
        self._occasions: Counter[tuple[str, str]] = Counter()
        self.facts: list[Fact] = []
        self.drawn: list[MadeThrow] = []
        self.told = 0
        """How many of the facts were known before the last of the given throws."""

    def play(self) -> Scene | DueThrow:
        state: State[Scene] = Round(self._scene.before, self._scene.announcements)
        while not isinstance(step := state.step(), Done):
            if isinstance(step, Emit):
                self.facts += cast("tuple[Fact, ...]", step.facts)
                state = step.then
                continue
            assert isinstance(step, Call)
            if isinstance(result := self._settle(cast("ActThrow | GroupChallenge", step.test)), DueThrow):
                return result
            state = step.after(result)
        return step.result

    def _settle(self, called: ActThrow | GroupChallenge) -> object:
        """Its result, or the throw that it is waiting for."""
        run = Run(cast("State[object]", called.start()))
        while isinstance(run.step, Roll):
            due = self._due(called, run.step.side)
            if self._left:
                throw, self.told = self._left.popleft(), len(self.facts)
            elif (face := self._draw(due)) is None:
                return due
            else:
                self.drawn.append(throw := MadeThrow(face))
            if throw.face is None:
                return throw.success
            run.throw(throw.face)
        assert isinstance(run.step, Done)
        self.facts += cast("list[Fact]", run.facts)
        return run.step.result

    def _due(self, called: ActThrow | GroupChallenge, side: int) -> DueThrow:
        test: RateThrow | SideThrow
        if isinstance(called, ActThrow):
            # An Efficiency that is not added would be explained away at every throw.
            act, test = self._scene.acts[called.act.id], replace(called.test, efficiency=called.test.bonus)
        else:
            act, test = self._scene.acts[called.acts[side].id], SideThrow(called.bonuses[side])
        purpose = act.outline.name if isinstance(called, ActThrow) else f"Priority for {act.outline.name}"
        self._occasions[act.by, purpose] += 1
        if (number := self._occasions[act.by, purpose]) > 1:
            purpose += f" (throw {number})"
        return DueThrow(self._scene.entities[act.by], act.id, test, purpose)
