"""A sheet's traits in the blocks of a printed one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.rulebooks.fools.play.terms import rolled_traits
from rulekeeper.rulebooks.fools.rules.characters.sheet import Sheet, Trait


@dataclass(frozen=True)
class Block:
    title: str
    traits: Sequence[tuple[str, Trait]]
    """Each with the name by which a move knows it."""


def blocks(sheet: Sheet, rules: HouseRules) -> list[Block]:
    priced = [(trait.name, trait) for trait in sheet.traits if not trait.kind.rolled]
    named = groupby([*rolled_traits(sheet, rules), *priced], lambda each: each[1].heading)
    return [Block(title, list(traits)) for title, traits in named]
