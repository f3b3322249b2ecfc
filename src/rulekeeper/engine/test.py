"""A test is a value: its terms and its house rules, checked once."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar, Generic, Self, get_type_hints

from rulekeeper.engine.answers import Answer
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
    """What its results count, if they are amounts that have a mean: `successes`."""

    def __post_init__(self) -> None:
        for name, switch in _switch_fields(type(self)).items():
            object.__setattr__(self, name, switch.kind.read(getattr(self, name), switch.name))
        for name, term in self.terms().items():
            kind = term.kind.under(self.rulings)
            object.__setattr__(self, name, kind.read(getattr(self, name), name.replace("_", " ")))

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
        return {switch.name: getattr(self, name) for name, switch in _switch_fields(type(self)).items()}

    @property
    def plain_terms(self) -> dict[str, Any]:
        """As JSON can hold them, and as `build` takes them back."""
        return {name: term.kind.plain(getattr(self, name)) for name, term in self.terms().items()}

    @property
    def plain_rulings(self) -> dict[str, Any]:
        return {switch.name: switch.kind.plain(self.rulings[switch.name]) for switch in self.switches()}

    @classmethod
    def terms(cls) -> Mapping[str, Term]:
        return {name: mark for name, mark in _marks(cls).items() if isinstance(mark, Term)}

    @classmethod
    def switches(cls) -> Sequence[Switch]:
        return list(_switch_fields(cls).values())

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """The terms that may be left out."""
        terms = cls.terms()
        return {each.name: each.default for each in fields(cls) if each.name in terms and each.default is not MISSING}

    @classmethod
    def build(cls, terms: Mapping[str, object], rules: HouseRules) -> Self:
        """The test with these terms, under those of the house rules that concern it."""
        given = {match(name, cls.terms(), "term"): value for name, value in terms.items() if value is not None}
        if missing := [name for name in cls.terms() if name not in given and name not in cls.defaults()]:
            raise BadInput(f"{cls.title} needs its {missing[0].replace('_', ' ')}")
        return cls(**given, **{name: switch.setting(rules) for name, switch in _switch_fields(cls).items()})


def _switch_fields(test: type) -> dict[str, Switch]:
    """A switch's field bears its name, unless a term has taken that."""
    return {name: mark for name, mark in _marks(test).items() if isinstance(mark, Switch)}


@cache
def _marks(test: type) -> dict[str, Term | Switch]:
    hints: dict[str, Any] = {each.name: each.type for each in fields(test)}
    # Resolving annotations takes longer than some odds do, and only postponed ones need it.
    resolved = get_type_hints(test, include_extras=True) if str in map(type, hints.values()) else hints
    return {name: resolved[name].__metadata__[0] for name in hints}
