"""What the two tests share: a pool of chops, and a number to overcome."""

from collections.abc import Sequence

from rulekeeper.authoring import Face, Origin, Pool, Switch, Word
from rulekeeper.authoring.words import counted

POOL_LIMIT = 200
POOL = Pool(0, POOL_LIMIT)
OVERCOME = Word(("reach", "exceed"))
TIES = Switch("ties", Word(("neither", "win", "loss")), "neither", "What a tied chop counts as.", Origin.BOOK)


def counts_as(chop: Face, ties: str) -> Face:
    return ties if chop == "tie" and ties != "neither" else chop


def number_of(outcome: str, chops: Sequence[Face], ties: str) -> int:
    return sum(counts_as(chop, ties) == outcome for chop in chops)


def to_overcome(number: int, ruling: str) -> int:
    return number + (ruling == "exceed")


def tally(chops: Sequence[Face], ties: str) -> str:
    ruling = f" A tie counts as a {ties}." if "tie" in chops and ties != "neither" else ""
    return f"{counted(len(chops), 'chop')}: {', '.join(map(str, chops))}.{ruling}"


def wins_in_words(wins: int) -> str:
    return counted(wins, "win") if wins else "no win"
