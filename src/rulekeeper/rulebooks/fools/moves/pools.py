"""The fields that ask for a character's test, the pool that they come to, and what is remembered of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Self

from rulekeeper.authoring import HouseRules, Number
from rulekeeper.authoring.moves import Ask, Choice, Fields, Form, Refused, SeenBy, pick
from rulekeeper.authoring.state import GM, Party, Pieces, Transaction, VisibleState, house_rules
from rulekeeper.authoring.words import quoted

from ..rules.characters.catalogue import catalogue
from ..rules.characters.health import HealthLevel
from ..rules.characters.pools import NamedPool, Part, PartKind
from ..rules.characters.sheet import Sheet, Trait, TraitKind
from ..rules.chops import POOL, POOL_LIMIT
from ..rules.til_lose import ThrowTilYouLose
from ..rules.til_win import ThrowTilYouWin
from ..state.characters import Character, Habits, health_of
from ..state.terms import TIL_LOSE, TIL_WIN, ChopTerms

MAGIC, DRAWN = "magic", "drawn"
DIFFICULTY = Number(1, POOL_LIMIT)
Habit = Mapping[str, int | str]
TakeWounds = Annotated[bool, Ask("Take wounds off the pool", help="They spare Arete, Willpower and damage.")]
_AUDIENCES = [pick(SeenBy.EVERYONE), pick(SeenBy.PARTIES, "Only those in it and the GM")]
Privacy = Annotated[SeenBy, Ask("Seen by", among=_AUDIENCES, folded=True)]
SecondHand = Annotated[Party | None, Ask("Second hand", required=True)]

TESTS = [
    Choice(TIL_WIN, "Pass or fail", ThrowTilYouWin.title),
    Choice(TIL_LOSE, "Count successes", ThrowTilYouLose.title),
    Choice(MAGIC, "True magic", "Arete alone, which wounds spare."),
]
_CHOPS = [Choice(DRAWN, "Throw for me"), Choice("hands", "We chop")]
_FIRST = (TraitKind.ATTRIBUTE, TraitKind.WILLPOWER)
_SECOND = (TraitKind.ABILITY, TraitKind.PATH, TraitKind.BACKGROUND)


class ChopFields(Fields):
    """The pool is a plain number, or with a sheet an attribute and a skill."""

    test: Annotated[str, Ask("Test", among=TESTS)] = TIL_WIN
    pool: Annotated[int, Ask("Pool", POOL, help="Before wounds.")] = 4
    attribute: Annotated[str, Ask("Attribute", required=True)] = ""
    skill: Annotated[str, Ask("Skill")] = ""
    modifier: Annotated[int, Ask("Extra chops", Number(-POOL_LIMIT, POOL_LIMIT), folded=True)] = 0
    difficulty: Annotated[int, Ask("Difficulty", DIFFICULTY)] = 1
    wounds: TakeWounds = True
    chops: Annotated[str, Ask("Chops", among=_CHOPS)] = DRAWN

    @classmethod
    def given(cls, values: Habit) -> Self:
        test, attribute, skill = (str(values.get(name) or "") for name in ("test", "attribute", "skill"))
        return cls(test=test or TIL_WIN, pool=int(values.get("pool") or 0), attribute=attribute, skill=skill)

    @property
    def drawn(self) -> bool:
        return self.chops == DRAWN

    def named_pool(self, pieces: Pieces, character: Character) -> NamedPool:
        sheet = character.sheet
        if self.test == MAGIC:
            parts = [Part("Arete", sheet.dots("Arete") if sheet else self.pool, PartKind.ARETE)]
        elif sheet:
            dots = {name: trait.dots for name, trait in rolled_traits(sheet, house_rules(pieces)).items()}
            names = filter(None, [self.attribute, self.skill])
            parts = [Part(name, dots.get(name, sheet.dots(name)), PartKind.TRAIT) for name in names]
        else:
            parts = [Part("", self.pool)]
        pool = NamedPool((*parts, Part("", self.modifier)) if self.modifier else tuple(parts))
        return pool.wounded(health_of(pieces, character.id)) if self.wounds else pool

    def terms(self, table: Transaction, character: Character) -> ChopTerms:
        health_to_act(table, character.as_party())
        pool, test = self.named_pool(table, character), TIL_LOSE if self.test == MAGIC else self.test
        return ChopTerms(test, POOL.read(pool.total, "the pool"), self.difficulty, pool.announce())

    def opposing(self, table: Transaction, character: Character) -> ChopTerms:
        """Ruling: an action that opposes another counts its successes."""
        return replace(self, test=TIL_LOSE).terms(table, character)

    def remember(self, table: Transaction, character: Character, *moves: str, **more: int | str) -> None:
        """Extra chops and difficulty belong to one moment, and are not kept."""
        names = ("test", "chops", *(("attribute", "skill") if character.sheet else ("pool",)))
        kept = {name: getattr(self, name) for name in names} | more
        habits = table.find(Habits, character.id) or Habits(character.id)
        table.put(replace(habits, values={**habits.values, **dict.fromkeys(moves, kept)}), character.known_to())


def health_to_act(pieces: Pieces, party: Party) -> HealthLevel:
    if not (level := health_of(pieces, party.id)).can_act:
        raise Refused(f"{quoted(party.name)} is {level.name}, and cannot act")
    return level


def habit(pieces: Pieces, id: str, move: str) -> Habit:
    return habits.values.get(move, {}) if (habits := pieces.find(Habits, id)) else {}


def ask_pool(form: Form, seen: VisibleState, sheet: Sheet | None, *unasked: str, usual: Habit | None = None) -> None:
    """Fill in a move's `ChopFields`. A hedge mage has no true magic, and makes a test of skill instead."""
    if sheet:
        ask_traits(form, rolled_traits(sheet, seen.rules), dots=True)
        form.set("test", among=TESTS[:-1] if sheet.hedge else TESTS)
    form.set("wounds", folded=True)
    form.start_from(usual)
    form.omit(*unasked, *(("pool", "wounds") if sheet else ("attribute", "skill", "modifier")))


def trait_choices(traits: Mapping[str, Trait], *, dots: bool) -> list[list[Choice]]:
    """Those that may be a pool's attribute, and those that may be its skill."""
    return [
        [Choice(name, name, str(each.dots) * dots, each.heading) for name, each in traits.items() if each.kind in kinds]
        for kinds in (_FIRST, _SECOND)
    ]


def ask_traits(form: Form, traits: Mapping[str, Trait], *, dots: bool) -> None:
    first, second = trait_choices(traits, dots=dots)
    form.set("attribute", among=first, default="Dexterity" if "Dexterity" in traits else first[0].value)
    form.set("skill", among=second)


def ask_second_hand(form: Form, seen: VisibleState, present: Iterable[Party]) -> None:
    """Anyone else who is in the scene, players first. With nobody, the program shows the other hand."""
    one_each = {each.reader: each for each in present if not seen.is_(each.reader)}
    if others := sorted(one_each.values(), key=lambda each: each.reader == GM):
        form.set("partner", among=others, default=others[0])
    else:
        form.omit("partner")


def hands(thrower: Party, other: Party | None, *, drawn: bool) -> Sequence[Party]:
    """The other is the second hand, unless the chops are drawn or one person would be showing both."""
    return [thrower, other] if other and not drawn and other.reader != thrower.reader else [thrower]


def rolled_traits(sheet: Sheet, rules: HouseRules) -> dict[str, Trait]:
    """What a sheet can roll, listed abilities at 0 too. Two traits of one name are told apart by speciality."""
    own, known = [trait for trait in sheet.traits if trait.kind.rolled], catalogue(rules)
    times = Counter(trait.name for trait in own)
    untrained = [trait for trait in known.traits if trait.kind is TraitKind.ABILITY and trait.name not in times]
    return {trait.label if times[trait.name] > 1 else trait.name: trait for trait in known.in_order(own + untrained)}
