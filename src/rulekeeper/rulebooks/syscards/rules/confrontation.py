"""A Confrontation: two standing Acts, one of them against the other."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from .act import Act, Commitment
from .facts import Weighed
from .scene import Scene


def confrontations(scene: Scene) -> Iterator[tuple[Commitment, Commitment]]:
    """Those that began in an earlier Round, and so are weighed in this one. Each pair comes once."""
    if not (opposing := [each for each in scene.acts if each.act.against and scene.stands(each)]):
        return
    standing = {each.act.id: each for each in scene.acts if scene.stands(each)}
    met = set()
    for one in opposing:
        other = standing.get(one.act.against or "")
        if other and (other.act.id, one.act.id) not in met:
            met.add((one.act.id, other.act.id))
            yield one, other


def rounds_to_win(one: Act, other: Act) -> int:
    """Ruling: 1 unless either names a number, and the larger if both do."""
    return max(one.rounds_to_win or 1, other.rounds_to_win or 1)


def weigh(one: Act, other: Act, powers: Mapping[str, Fraction], led: Mapping[tuple[str, str], int]) -> Weighed:
    """Ruling: equal Power leads for nobody, and resets the count."""
    first, second = (other.id, one.id) if powers[other.id] > powers[one.id] else (one.id, other.id)
    rounds = led.get((first, second), 0) + 1 if powers[first] > powers[second] else 0
    return Weighed((first, second), (powers[first], powers[second]), rounds, rounds_to_win(one, other))
