"""When in a Round things happen."""

from fractions import Fraction
from functools import lru_cache

VELOCITY_LIMIT = 1000
MIDDLE = Fraction(1, 2)
TICKS = 100 * VELOCITY_LIMIT**2
"""To a Round: so fine that no two different Action Times share a tick."""


@lru_cache(maxsize=4096)
def action_time(beat: int, velocity: int) -> Fraction:
    """Ruling: half-way through the beat. It is given as a part of the Round."""
    return Fraction(2 * beat - 1, 2 * velocity)


def tick(beat: int, velocity: int) -> int:
    """A whole number that sorts and compares exactly as the Action Time does, and far faster."""
    return (2 * beat - 1) * TICKS // (2 * velocity)
