"""Tale Mode: the Acts of the very fast just happen."""

from rulekeeper.rulebooks.syscards.rules.act import Act, Past
from rulekeeper.rulebooks.syscards.rules.scene import Scene


def in_tale_mode(scene: Scene, act: Act, velocity: int, against: Past | None) -> bool:
    """Ruling: it faces the Act that it is against, else the Entity that it is at, else the fastest other Entity."""
    faced = against or (scene.cast[act.at] if act.at else scene.cast.fastest_but(act.by))
    return faced is not None and velocity > faced.velocity and velocity >= faced.velocity * scene.rulings.tale_ratio
