"""An Entity leaves a scene between Rounds."""

from fractions import Fraction

from .act import Commitment, Result, Stop
from .entity import SceneCast
from .facts import Resolved, SceneFact, Stopped
from .scene import Cooling, Scene


def retire(scene: Scene, name: str) -> tuple[Scene, tuple[SceneFact, ...]]:
    """Ruling: its Acts still to come are cancelled, and its standing ones end at once, with those that help them."""
    own = {each.act.id for each in scene.acts if each.act.by == name}
    gone = {
        each.act.id: each for each in scene.acts if each.act.id in own or (each.act.helps in own and scene.stands(each))
    }

    def fact(each: Commitment) -> SceneFact:
        if not scene.stands(each):
            return Resolved(each.act.id, Result.CANCELLED, scene.round)
        return Stopped(
            each.act.id, Stop.ENDED, scene.round, Fraction(0), None if each.act.id in own else each.act.helps
        )

    cooling = [Cooling(id, each.act.by, scene.round - 1 + each.act.cool) for id, each in gone.items() if each.act.cool]
    after = scene._replace(
        cast=SceneCast(tuple(entity for entity in scene.cast.entities if entity.name != name)),
        acts=tuple(each for each in scene.acts if each.act.id not in gone),
        cooling=tuple(each for each in (*scene.cooling, *cooling) if each.by != name),
        forfeits=tuple(each for each in scene.forfeits if each.by != name),
        leads=tuple(lead for lead in scene.leads if lead.leader not in gone and lead.over not in gone),
        past=(*scene.past, *(each.past() for each in gone.values())),
    )
    return after, tuple(map(fact, gone.values()))
