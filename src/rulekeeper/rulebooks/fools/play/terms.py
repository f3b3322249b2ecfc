"""A character's terms for a test: the fields that ask for them, and the pool that they come to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import quoted
from rulekeeper.rulebooks.fools.play.characters import Character, Habits, condition_of
from rulekeeper.rulebooks.fools.rules.characters.catalogue import catalogue
from rulekeeper.rulebooks.fools.rules.characters.health import HealthLevel, health
from rulekeeper.rulebooks.fools.rules.characters.pools import NamedPool, Part, PartKind
from rulekeeper.rulebooks.fools.rules.characters.sheet import Sheet, Trait, TraitKind
from rulekeeper.rulebooks.fools.rules.chops import POOL, POOL_LIMIT
from rulekeeper.rulebooks.fools.rules.til_lose import ThrowTilYouLose
from rulekeeper.rulebooks.fools.rules.til_win import ThrowTilYouWin
from rulekeeper.table.fields import Choice, Field
from rulekeeper.table.refusals import Refused
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

TIL_WIN = ThrowTilYouWin.name
TIL_LOSE = ThrowTilYouLose.name
MAGIC = "magic"
DRAWN = "drawn"

DIFFICULTY = Field("difficulty", "number", "Difficulty", default=1, least=1, most=POOL_LIMIT)
CHOPS = Field(
    "chops",
    "choice",
    "Chops",
    default=DRAWN,
    choices=[Choice(DRAWN, "Throw for me"), Choice("hands", "We chop", "On two phones, or by hand.")],
)
_TESTS = [
    Choice(TIL_WIN, "Pass or fail", ThrowTilYouWin.title),
    Choice(TIL_LOSE, "Count successes", ThrowTilYouLose.title),
    Choice(MAGIC, "True magic", "Arete alone, which wounds spare."),
]
_POOL = Field("pool", "number", "Pool", default=4, least=0, most=POOL_LIMIT, help="Before wounds.")
_MODIFIER = Field("modifier", "number", "Extra chops", default=0, least=-POOL_LIMIT, most=POOL_LIMIT, folded=True)
_FIRST = (TraitKind.ATTRIBUTE, TraitKind.WILLPOWER)
_SECOND = (TraitKind.ABILITY, TraitKind.PATH, TraitKind.BACKGROUND)


@dataclass(frozen=True)
class Terms:
    """A test that is declared and not yet thrown."""

    test: str
    pool: int
    difficulty: int = 1
    traits: str = ""
    """How the pool was made, in words that give away no dots."""

    def opposed_by(self, successes: int) -> "Terms":
        """Ruling: each success of an opposing action adds 1 to the difficulty."""
        return replace(self, difficulty=min(self.difficulty + successes, POOL_LIMIT))

    def build(self, rules: HouseRules) -> Test[Any]:
        if self.test == TIL_LOSE:
            return ThrowTilYouLose.build({"pool": self.pool}, rules)
        return ThrowTilYouWin.build({"pool": self.pool, "difficulty": self.difficulty}, rules)

    def purpose(self, what_for: str) -> str:
        return f"{what_for} ({self.traits})" if what_for and self.traits else what_for or self.traits


def health_of(seen: VisibleState | Transaction, character: Character) -> HealthLevel:
    return health(condition_of(seen, character).wounds, seen.rules)


def kind_field(sheets: Iterable[Sheet | None], default: str = TIL_WIN) -> Field:
    """Which test it is. A hedge mage has no true magic, and makes a test of skill instead."""
    choices = _TESTS if any(sheet is None or not sheet.hedge for sheet in sheets) else _TESTS[:-1]
    known = any(choice.value == default for choice in choices)
    return Field("test", "choice", "Test", default=default if known else TIL_WIN, choices=choices)


def pool_fields(sheet: Sheet | None, rules: HouseRules, skill: str = "") -> list[Field]:
    """A plain number, or with a sheet an attribute and a skill."""
    if sheet is None:
        return [_POOL]
    choices = [
        (trait, Choice(name, name, str(trait.dots), trait.heading)) for name, trait in rolled_traits(sheet, rules)
    ]
    return _trait_fields(choices, skill)


def shared_pool_fields(sheets: Iterable[Sheet], rules: HouseRules) -> list[Field]:
    """For asking the same of several sheets."""
    traits = {trait.name: trait for trait in (*catalogue(rules).traits, *(t for sheet in sheets for t in sheet.traits))}
    return _trait_fields([(trait, Choice(name, name, group=trait.heading)) for name, trait in traits.items()], "")


def _trait_fields(choices: Sequence[tuple[Trait, Choice]], skill: str) -> list[Field]:
    first, second = ([choice for trait, choice in choices if trait.kind in kinds] for kinds in (_FIRST, _SECOND))
    fields = [
        Field("attribute", "choice", "Attribute", default=first[0].value, choices=first),
        Field("skill", "choice", "Skill", required=False, choices=second),
        _MODIFIER,
    ]
    return with_defaults(fields, {"attribute": "Dexterity", "skill": skill})


def rolled_traits(sheet: Sheet, rules: HouseRules) -> list[tuple[str, Trait]]:
    """What a sheet can roll, listed abilities at 0 too. Two traits of one name are told apart by speciality."""
    own = [trait for trait in sheet.traits if trait.kind.rolled]
    times = Counter(trait.name for trait in own)
    known = catalogue(rules)
    untrained = [trait for trait in known.traits if trait.kind is TraitKind.ABILITY and trait.name not in times]
    named = {trait.label if times[trait.name] > 1 else trait.name: trait for trait in known.in_order(own + untrained)}
    return list(named.items())


def read_terms(
    turn: Transaction,
    character: Character,
    *,
    test: str = TIL_WIN,
    difficulty: int = 1,
    pool: int = 0,
    attribute: str = "",
    skill: str = "",
    modifier: int = 0,
) -> Terms:
    """From the values of this module's fields."""
    level, sheet = health_of(turn, character), character.sheet
    if not level.can_act:
        raise Refused(f"{quoted(character.name)} is {level.name}, and cannot act")
    if test == MAGIC:
        parts = [Part("Arete", sheet.dots("Arete") if sheet else pool, PartKind.ARETE)]
    elif sheet:
        dots = {name: trait.dots for name, trait in rolled_traits(sheet, turn.rules)}
        parts = [Part(name, dots.get(name, sheet.dots(name)), PartKind.TRAIT) for name in (attribute, skill) if name]
    else:
        parts = [Part("", pool)]
    named = NamedPool((*parts, Part("", modifier)) if modifier else tuple(parts)).wounded(level)
    return Terms(TIL_LOSE if test == MAGIC else test, POOL.read(named.total, "the pool"), difficulty, named.announce())


def with_defaults(fields: Iterable[Field], values: Mapping[str, object]) -> list[Field]:
    """Passes over a choice that is no longer there: the sheet may have changed."""

    def fits(field: Field) -> bool:
        choices = [*(choice.value for choice in field.choices), *([] if field.required else [""])]
        return field.name in values and (field.kind != "choice" or values[field.name] in choices)

    return [replace(field, default=values[field.name]) if fits(field) else field for field in fields]


def habit(sight: VisibleState, character: Character, move: str) -> Mapping[str, int | str]:
    return habits.values.get(move, {}) if (habits := sight.find(Habits, character.id)) else {}


def remember(turn: Transaction, character: Character, move: str, values: Mapping[str, Any]) -> None:
    """Extra chops and difficulty belong to one moment, and are not kept."""
    kept = {name: value for name, value in values.items() if name not in (_MODIFIER.name, DIFFICULTY.name)}
    habits = turn.find(Habits, character.id) or Habits(character.id)
    turn.put(replace(habits, values={**habits.values, move: kept}), character.audience)
