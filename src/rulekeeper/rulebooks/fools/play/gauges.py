"""Wounds, Willpower, Quintessence and Paradox: the counters on a sheet. Each change is an entry."""

from dataclasses import dataclass, replace
from typing import Any

from rulekeeper.engine.words import counted
from rulekeeper.rulebooks.fools.play.characters import Character, condition_of
from rulekeeper.rulebooks.fools.play.fights import show_in_fights
from rulekeeper.rulebooks.fools.rules.characters.catalogue import catalogue
from rulekeeper.rulebooks.fools.rules.characters.health import health, health_levels
from rulekeeper.rulebooks.fools.rules.characters.sheet import POINTS
from rulekeeper.table.audience import Audience, with_gm
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

WOUNDS, WILLPOWER, QUINTESSENCE, PARADOX = COUNTERS = ("wounds", "willpower", "quintessence", "paradox")


@dataclass(frozen=True)
class Gauge:
    value: int
    start: int
    most: int


def gauges(seen: VisibleState | Transaction, character: Character) -> dict[str, Gauge]:
    """Someone with no sheet starts with what every character does."""
    sheet = character.sheet or catalogue(seen.rules).blank(character.name)
    condition, willpower = condition_of(seen, character), sheet.dots("Willpower")
    ranges = {
        WOUNDS: (0, len(health_levels(seen.rules))),
        WILLPOWER: (willpower, willpower),
        QUINTESSENCE: (sheet.starting_quintessence, POINTS.most),
        PARADOX: (sheet.paradox, POINTS.most),
    }
    return {
        name: Gauge(start if (value := getattr(condition, name)) is None else min(value, most), start, most)
        for name, (start, most) in ranges.items()
    }


def set_counters(turn: Transaction, character: Character, **values: Any) -> None:
    turn.put(replace(condition_of(turn, character), **values), character.audience)
    show_in_fights(turn, character)


def wound(turn: Transaction, character: Character, levels: int, audience: Audience, reason: str = "") -> None:
    """Mark health levels, or with a negative number heal them. `audience` is who else sees it."""
    gauge = gauges(turn, character)[WOUNDS]
    after = max(0, min(gauge.value + levels, gauge.most))
    set_counters(turn, character, wounds=after)
    level = health(after, turn.rules)
    change = f"{'loses' if levels > 0 else 'heals'} {counted(abs(after - gauge.value), 'health level')}"
    penalty = f"{counted(level.penalty, 'chop')} off each pool." if level.penalty else ""
    text = f"{character.name} {f'{change}, and is' if after != gauge.value else 'is still'} {level.name}"
    data = {"character": character.id, "counter": WOUNDS, "from": gauge.value, "to": after}
    turn.say("wound", text, with_gm(character.reader, *audience), lines=[penalty, reason], data=data)
