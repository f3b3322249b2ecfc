"""What was thrown and chosen in a test, as the record keeps it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rulekeeper.engine.dice import Face


class Source(StrEnum):
    DRAWN = "drawn"
    """By the program."""
    TYPED = "typed"
    """Thrown for real, and typed in."""
    HANDS = "hands"
    """Made by two hands shown to the program."""
    CHOSEN = "chosen"
    """No throw: the answer to a choice."""


@dataclass(frozen=True)
class Answer:
    value: Face
    source: Source
    die: str = ""
    """The die's name; empty for a choice."""
    side: int = 0
    hands: tuple[str, ...] = ()


def faces(answers: Iterable[Answer]) -> tuple[Face, ...]:
    return tuple(answer.value for answer in answers if answer.die)
