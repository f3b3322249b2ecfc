"""Health levels, and what wounds take off a pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulekeeper.authoring import HouseRules

from .switches import HEALTH_LEVELS


@dataclass(frozen=True)
class HealthLevel:
    name: str
    penalty: int = 0
    can_act: bool = True


UNHURT = HealthLevel("Unhurt")
INCAPACITATED = HealthLevel("Incapacitated", can_act=False)


def health_levels(rules: HouseRules | None = None) -> Sequence[HealthLevel]:
    """The boxes on a sheet, in the order that damage marks them."""
    return [*(HealthLevel(name, penalty) for name, penalty in HEALTH_LEVELS.setting(rules or {})), INCAPACITATED]


def health(wounds: int, rules: HouseRules | None = None) -> HealthLevel:
    """How a character is with so many health levels marked."""
    levels = health_levels(rules)
    return levels[min(wounds, len(levels)) - 1] if wounds > 0 else UNHURT
