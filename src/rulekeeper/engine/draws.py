"""Where drawn faces come from."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from rulekeeper.engine.dice import Die, Face

Draw = Callable[[Die[Any]], Face]

_SPAN = 2**64


def secure() -> Draw:
    """Faces from the system's secure source."""
    import secrets

    return lambda die: secrets.choice(die.faces)


def seeded(seed: int | str) -> Draw:
    """The same faces on every machine and in every release, which `random` does not promise.

    Draw n is the first eight bytes of SHA-256 of "seed:n". One in the uneven remainder at the top is passed over.
    """
    from hashlib import sha256

    numbers: Iterator[int] = (int.from_bytes(sha256(f"{seed}:{n}".encode()).digest()[:8]) for n in count())

    def draw(die: Die[Face]) -> Face:
        sides = len(die.faces)
        return die.faces[next(number for number in numbers if number < _SPAN - _SPAN % sides) % sides]

    return draw
