"""A test is a value: its terms and its house rules, checked once."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar, Generic, Self, get_type_hints

from rulekeeper.engine.answers import Answer
from rulekeeper.engine.chances import Odds
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import HouseRules, Switch
from rulekeeper.engine.steps import R, State
from rulekeeper.engine.terms import Term
from rulekeeper.engine.words import match


@dataclass(frozen=True)
class Test(ABC, Generic[R]):
    """Subclass as a frozen dataclass whose fields are each `Annotated` with a `Term` or a `Switch`.

    The subclass's docstring is its rules help. Results are whole numbers or strings.
    """

    __test__ = False  # Not one for pytest.

    name: ClassVar[str]
    """Its command: `til-win`."""
    title: ClassVar[str]
    examples: ClassVar[Sequence[Mapping[str, Any]]]
    """Terms worth trying. The first is shown in help, and the generic suite plays them all."""
    counts: ClassVar[str] = ""
    """What its results count, if they are amounts that have a mean: `successes`. An instance may have its own."""

    def __post_init__(self) -> None:
        terms, switches = _marks(type(self))
        rulings = {}
        for name, switch in switches.items():
            if (setting := getattr(self, name)) is not switch.default:
                object.__setattr__(self, name, setting := switch.kind.read(setting, switch.name))
            rulings[switch.name] = setting
        for name, term in terms.items():
            object.__setattr__(self, name, term.kind.under(rulings).read(getattr(self, name), name.replace("_", " ")))

    @abstractmethod
    def start(self) -> State[R]: ...

    @abstractmethod
    def results(self) -> Sequence[R]:
        """Every result that a test with these terms may have, in the order to show them."""

    @abstractmethod
    def explain(self, result: R, answers: Sequence[Answer]) -> Sequence[str]:
        """The story of how these throws and choices gave this result, a sentence or two to a line."""

    def describe(self) -> str:
        """The terms in a few words: `pool 6, difficulty 2`."""
        terms = self.terms().items()
        return ", ".join(f"{name.replace('_', ' ')} {term.kind.write(getattr(self, name))}" for name, term in terms)

    def label(self, result: R) -> str:
        """A result as a person would say it."""
        return str(result).replace("-", " ")

    def outlook(self, chances: Odds[R]) -> str:
        """Its odds in a few words, where a list of the likeliest results would not do."""
        return ""

    def closed_form(self) -> Mapping[R, Fraction] | None:
        """The odds by a shortcut, for the rare test that is too slow to walk."""
        return None

    @property
    def sides(self) -> int:
        """How many parties take part."""
        return 1

    @property
    def heavy(self) -> bool:
        """Whether its odds take long enough that a live table should not wait for them."""
        return False

    @property
    def given(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.terms()}

    @property
    def rulings(self) -> dict[str, Any]:
        return {switch.name: getattr(self, name) for name, switch in _marks(type(self))[1].items()}

    @property
    def plain_terms(self) -> dict[str, Any]:
        """As JSON can hold them, and as `build` takes them back."""
        return {name: term.kind.plain(getattr(self, name)) for name, term in self.terms().items()}

    @property
    def plain_rulings(self) -> dict[str, Any]:
        return {switch.name: switch.kind.plain(self.rulings[switch.name]) for switch in self.switches()}

    @classmethod
    def terms(cls) -> Mapping[str, Term]:
        return _marks(cls)[0]

    @classmethod
    def switches(cls) -> Sequence[Switch]:
        return list(_marks(cls)[1].values())

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """The terms that may be left out."""
        terms = cls.terms()
        return {each.name: each.default for each in fields(cls) if each.name in terms and each.default is not MISSING}

    @classmethod
    def showcase(cls, rules: HouseRules) -> Mapping[str, object]:
        """The terms that the odds page opens with, under these house rules. Bars part values to compare."""
        return cls.examples[0]

    @classmethod
    def build(cls, terms: Mapping[str, object], rules: HouseRules) -> Self:
        """The test with these terms, under those of the house rules that concern it."""
        given = {match(name, cls.terms(), "term"): value for name, value in terms.items() if value is not None}
        if missing := [name for name in cls.terms() if name not in given and name not in cls.defaults()]:
            raise BadInput(f"{cls.title} needs its {missing[0].replace('_', ' ')}")
        return cls(**given, **{name: switch.setting(rules) for name, switch in _marks(cls)[1].items()})


@cache
def _marks(test: type) -> tuple[Mapping[str, Term], Mapping[str, Switch]]:
    """By field. A switch's field bears its name, unless a term has taken that."""
    terms, switches = {}, {}
    for each in fields(test):
        # Resolving annotations takes longer than some odds do, and only postponed ones need it.
        hint: Any = get_type_hints(test, include_extras=True)[each.name] if isinstance(each.type, str) else each.type
        if isinstance(mark := hint.__metadata__[0], Term):
            terms[each.name] = mark
        elif isinstance(mark, Switch):
            switches[each.name] = mark
    return terms, switches
