"""The house rules of SysCards."""

from typing import NamedTuple, Self

from rulekeeper.authoring import HouseRules, Number, Switch, Word

EFFICIENCY = Switch(
    "efficiency",
    Word(("challenges", "all", "none")),
    "challenges",
    "Where Efficiency is added: in Challenges only, to throws against a Rate too, or nowhere.",
)
TALE_RATIO = Switch(
    "tale_ratio",
    Number(1, 1_000_000),
    10,
    "How many times as fast as what it faces an Act must be for Tale Mode. At 1, any lead is enough.",
)
AN_EFFICIENCY = Number(-1_000_000, 1_000_000, "%")


class Rulings(NamedTuple):
    """The switches, as a scene obeys them."""

    efficiency: str = EFFICIENCY.default
    tale_ratio: int = TALE_RATIO.default

    @classmethod
    def of(cls, rules: HouseRules) -> Self:
        return cls(EFFICIENCY.setting(rules), TALE_RATIO.setting(rules))


def challenge_bonus(efficiency: int, ruling: str) -> int:
    return 0 if ruling == "none" else efficiency


def sum_in_words(throw: int, bonus: int) -> str:
    return f"{throw} {'+' if bonus > 0 else '-'} {abs(bonus)} = {throw + bonus}" if bonus else str(throw)
