"""Playing the Round under way from its throws, as far as they go."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..rules.act import Act
from ..rules.rate import RateThrow
from ..rules.round import SceneRound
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


class _NoFace(Exception):
    """A throw is still to be made, or its result was settled by hand."""

    def __init__(self, outcome: DueThrow | bool) -> None:
        self.outcome = outcome


class RoundReplay:
    """`draw` gives a face for a throw beyond those that were `given`, or None to have the Round wait for it."""

    def __init__(self, scene: LiveScene, given: Sequence[MadeThrow], draw: Callable[[DueThrow], int | None]) -> None:
        self._scene, self._left, self._draw = scene, deque(given), draw
        self._occasions: Counter[tuple[str, str]] = Counter()
        self._round = SceneRound(scene.before, scene.announcements).begin()
        self.facts = self._round.facts
        self.drawn: list[MadeThrow] = []
        self.told = 0
        """How many of the facts were known before the last of the given throws."""

    def play(self) -> Scene | DueThrow:
        outcome = None
        while call := self._round.play_on(outcome):
            try:
                outcome = call.settle(partial(self._throw, call), self.facts)
            except _NoFace as instead:
                if isinstance(instead.outcome, DueThrow):
                    return instead.outcome
                outcome = instead.outcome
        return self._round.next_scene()

    def _throw(self, call: ActThrow | GroupChallenge, act: Act, _: str) -> int:
        due = self._due(call, act)
        if self._left:
            throw, self.told = self._left.popleft(), len(self.facts)
        elif (face := self._draw(due)) is None:
            raise _NoFace(due)
        else:
            self.drawn.append(throw := MadeThrow(face))
        if throw.face is None:
            raise _NoFace(bool(throw.success))
        return throw.face

    def _due(self, called: ActThrow | GroupChallenge, stated: Act) -> DueThrow:
        act = self._scene.acts[stated.id]
        test: RateThrow | SideThrow
        if isinstance(called, ActThrow):
            # An Efficiency that is not added would be explained away at every throw.
            test = replace(called.test, efficiency=called.test.bonus)
            may_be_too_weak = stated.value is not None or stated.against
            purpose = f"The Rate for {act.outline.name}" if may_be_too_weak else act.outline.name
        else:
            test, purpose = SideThrow(called.bonuses[called.acts.index(stated)]), f"Priority for {act.outline.name}"
        self._occasions[act.by, purpose] += 1
        if (number := self._occasions[act.by, purpose]) > 1:
            purpose += f" (throw {number})"
        return DueThrow(self._scene.entities[act.by], act.id, test, purpose)
