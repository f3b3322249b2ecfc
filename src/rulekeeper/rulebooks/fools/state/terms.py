"""The terms of a test that is declared and not yet thrown."""

from dataclasses import replace

from rulekeeper.authoring import HouseRules
from rulekeeper.authoring.state import Value

from ..rules.chops import POOL_LIMIT
from ..rules.til_lose import ThrowTilYouLose
from ..rules.til_win import ThrowTilYouWin

TIL_WIN = ThrowTilYouWin.name
TIL_LOSE = ThrowTilYouLose.name


class ChopTerms(Value):
    test: str
    pool: int
    difficulty: int = 1
    traits: str = ""
    """How the pool was made, in words that give away no dots."""

    def opposed_by(self, successes: int) -> "ChopTerms":
        """Ruling: each success of an opposing action adds 1 to the difficulty."""
        return replace(self, difficulty=min(self.difficulty + successes, POOL_LIMIT))

    def build(self, rules: HouseRules) -> ThrowTilYouWin | ThrowTilYouLose:
        if self.test == TIL_LOSE:
            return ThrowTilYouLose.build({"pool": self.pool}, rules)
        return ThrowTilYouWin.build({"pool": self.pool, "difficulty": self.difficulty}, rules)

    def purpose(self, what_for: str) -> str:
        return f"{what_for} ({self.traits})" if what_for and self.traits else what_for or self.traits
