"""What the two tests share: a pool of chops, and a number to overcome."""

from collections.abc import Sequence

from rulekeeper.authoring import Face, Pool, Word
from rulekeeper.authoring.words import counted

POOL_LIMIT = 200
POOL = Pool(0, POOL_LIMIT)
OVERCOME = Word(("reach", "exceed"))


def to_overcome(number: int, ruling: str) -> int:
    return number + (ruling == "exceed")


def tally(chops: Sequence[Face]) -> str:
    return f"{counted(len(chops), 'chop')}: {', '.join(map(str, chops))}."


def wins_in_words(wins: int) -> str:
    return counted(wins, "win") if wins else "no win"
