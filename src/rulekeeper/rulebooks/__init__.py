"""The rulebooks: four built in, and any that other packages register under `rulekeeper.rulebooks`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import fold, match

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

__all__ = ["find", "names"]

PLAIN_DICE = "dice"
"""The rulebook that every table has beside its own, and that is meant where none is named."""
BUILT_IN = ("fools", "consensus", "syscards", PLAIN_DICE)


def names() -> list[str]:
    """The name of every rulebook that is installed."""
    return [*BUILT_IN, *sorted(_registered().keys() - BUILT_IN)]


def find(name: str) -> Rulebook:
    """The rulebook of this name. Other packages are looked through only if it is not built in."""
    if fold(name) in BUILT_IN:
        built_in: Rulebook = import_module(f"{__name__}.{fold(name)}").RULEBOOK
        return built_in
    entry_point = _registered()[match(name, names(), "rulebook")]
    try:
        rulebook: Rulebook = entry_point.load()
    except Exception as error:
        raise RulekeeperError(f"the rulebook '{entry_point.name}' is installed but does not load: {error}") from error
    return rulebook


@cache
def _registered() -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points

    return {entry_point.name: entry_point for entry_point in entry_points(group="rulekeeper.rulebooks")}
