"""Passing the Rounds in which there is nothing to decide."""

from .facts import RoundOpened, Weighed
from .round import SceneRound
from .scene import Scene


def run_on(scene: Scene, most: int) -> tuple[Scene, tuple[Weighed, ...]]:
    """The scene after so many quiet Rounds, and the last weighing of its Confrontations.

    It stops short of a Round in which an Act is due or a Confrontation would be won, since someone may want to answer
    that, and as soon as an Entity has cooled or is no longer inactive.
    """
    weighed: tuple[Weighed, ...] = ()
    for _ in range(most):
        play = SceneRound(scene).begin()
        if play.play_on() or not all(isinstance(fact, RoundOpened | Weighed) for fact in play.facts):
            break
        before, scene = scene, play.next_scene()
        weighed = tuple(fact for fact in play.facts if isinstance(fact, Weighed))
        if (scene.cooling, scene.forfeits) != (before.cooling, before.forfeits):
            break
    return scene, weighed
