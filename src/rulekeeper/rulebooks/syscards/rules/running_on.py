"""Passing the Rounds in which there is nothing to decide."""

from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Done
from rulekeeper.rulebooks.syscards.rules.facts import RoundBegan, Weighed
from rulekeeper.rulebooks.syscards.rules.round import Round
from rulekeeper.rulebooks.syscards.rules.scene import Scene


def run_on(scene: Scene, most: int) -> tuple[Scene, tuple[Weighed, ...]]:
    """The scene after so many quiet Rounds, and the last weighing of its Confrontations.

    It stops short of a Round in which an Act is due or a Confrontation would be won, since someone may want to answer
    that, and as soon as an Entity has cooled or is no longer inactive.
    """
    weighed: tuple[Weighed, ...] = ()
    for _ in range(most):
        run = Run(Round(scene))
        if not isinstance(run.step, Done) or not all(isinstance(fact, RoundBegan | Weighed) for fact in run.facts):
            break
        before, scene = scene, run.step.result
        weighed = tuple(fact for fact in run.facts if isinstance(fact, Weighed))
        if (scene.cooling, scene.forfeits) != (before.cooling, before.forfeits):
            break
    return scene, weighed
