"""The ranges of a scene's numbers, and its lengths of time in words."""

from fractions import Fraction

from rulekeeper.authoring import Number
from rulekeeper.authoring.words import counted

from .files.deck_values import FOCUS, VELOCITY
from .rules.act import ROUNDS_AHEAD_LIMIT
from .rules.amounts import written

__all__ = ["FOCUS", "ROUNDS_AHEAD", "ROUNDS_TO_WIN", "VELOCITY", "in_a_row", "in_seconds"]
ROUNDS_AHEAD, ROUNDS_TO_WIN = Number(0, ROUNDS_AHEAD_LIMIT), Number(1, ROUNDS_AHEAD_LIMIT)


def in_seconds(seconds: Fraction) -> str:
    minutes, rest = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    parts = [f"{hours:,} h" * bool(hours), f"{minutes} min" * bool(minutes), f"{written(rest)} s" * bool(rest)]
    return " ".join(filter(None, parts)) or "0 s"


def in_a_row(rounds: int) -> str:
    return counted(rounds, "Round", "Rounds in a row")
