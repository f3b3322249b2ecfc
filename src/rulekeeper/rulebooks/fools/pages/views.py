"""What the templates know as `views`."""

from collections.abc import Sequence
from itertools import groupby

from rulekeeper.authoring import HouseRules
from rulekeeper.authoring.moves import Field
from rulekeeper.authoring.state import CHAPTER, ROUND, Entry, VisibleState, players

from ..moves.by_hand import POOLS, SMALL_NUMBERS, HandRoutine, attack_of, opponents
from ..moves.combat.actions import defender
from ..moves.pools import ChopFields, rolled_traits
from ..rules.characters.changes import changes
from ..rules.characters.health import UNHURT, health_levels
from ..rules.characters.pools import NamedPool
from ..rules.characters.sheet import Sheet, Trait
from ..rules.til_lose import ThrowTilYouLose
from ..rules.til_win import ThrowTilYouWin
from ..state.attendance import here_tonight, is_over
from ..state.characters import Character, character_of, health_of, own_character
from ..state.combat import Fight, FightAction, Fighter, is_in, within, yet_to_act
from ..state.facts import Wounded
from ..state.scenes import Botch, CallForGM, Ritual, WoundClaim
from ..state.terms import TIL_WIN
from ..view.table import character_view, fight_view, pool_view, proposals, rituals

__all__ = [
    "POOLS",
    "SMALL_NUMBERS",
    "UNHURT",
    "Botch",
    "CallForGM",
    "Character",
    "Fight",
    "FightAction",
    "Fighter",
    "HandRoutine",
    "Ritual",
    "ThrowTilYouWin",
    "WoundClaim",
    "attack_of",
    "changes",
    "character_of",
    "character_view",
    "defender",
    "fight_view",
    "health_levels",
    "health_of",
    "here_tonight",
    "is_in",
    "is_over",
    "opponents",
    "own_character",
    "players",
    "pool_view",
    "proposals",
    "rituals",
    "within",
    "yet_to_act",
]  # fmt: skip
_POOLS_ON_A_CARD = range(1, 14)


def usual_pool(seen: VisibleState, character: str, fields: Sequence[Field]) -> NamedPool:
    """What a form's pool comes to, if it is sent as it stands."""
    return ChopFields.given({each.name: each.default for each in fields}).named_pool(
        seen, character_of(seen, character)
    )


def blocks(sheet: Sheet, rules: HouseRules) -> dict[str, list[tuple[str, Trait]]]:
    """A sheet's traits under the headings of a printed one, each with the name by which a move knows it."""
    priced = [(trait.name, trait) for trait in sheet.traits if not trait.kind.rolled]
    named = groupby([*rolled_traits(sheet, rules).items(), *priced], lambda each: each[1].heading)
    return {title: list(traits) for title, traits in named}


def last_losses(rules: HouseRules) -> list[tuple[list[int], int]]:
    """For a pocket card: runs of pools, each with the loss at which a count of successes stops."""
    runs = groupby(_POOLS_ON_A_CARD, lambda pool: ThrowTilYouLose.build({"pool": pool}, rules).last_loss)
    return [(list(pools), losses) for losses, pools in runs]


def gist(entries: Sequence[Entry]) -> Sequence[Entry]:
    """A card shows how its action came out: an attack's test and the wound, and not the dodge or the damage."""

    def of(*kinds: str) -> list[Entry]:
        return [entry for entry in entries if entry.kind in kinds]

    tests, wounds = of("test") or of("hidden-test"), [entry for entry in entries if entry.fact(Wounded)]
    tests = tests[max((at for at, each in enumerate(tests) if each.test and each.test.name == TIL_WIN), default=0) :]
    outcome = [*(tests[:-1] if wounds else tests), *of("answered-for"), *wounds, *of("unmarked", "botch", "ritual")]
    news = (
        of(CHAPTER, "roster", "call", "night")[-1:]
        or outcome
        or of("fight")
        or [each for each in entries if each.kind != ROUND]
    )
    return [*of(ROUND)[-1:], *news[:4]]
