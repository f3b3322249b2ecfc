"""What a rule may do next. A rule never learns where a face or an answer came from."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, Protocol, Self, TypeVar

from rulekeeper.engine.dice import Die

R = TypeVar("R")


class State(Protocol[R]):
    """A moment in a test: frozen, hashable, and equal to any other that has the same future.

    Odds merge equal states, so keep history out of them.
    """

    def step(self) -> "Step[R]": ...


class Procedure(Protocol[R]):
    """Anything hashable that can be played from its start: a test, or a whole scene."""

    def start(self) -> State[R]: ...

    def closed_form(self) -> Mapping[R, Fraction] | None:
        """The odds by a shortcut, or None to have them walked."""


@dataclass(frozen=True)
class Done(Generic[R]):
    """The end, which also serves as a state."""

    result: R

    def step(self) -> Self:
        return self


# No state holds a step, so those below need no comparing or hashing, and are quicker to make and to import without.
@dataclass(eq=False, repr=False)
class Roll(Generic[R]):
    """Throw a die. `side` is the place, from 0, of the party who throws it."""

    die: Die[Any]
    after: Callable[[Any], State[R]]
    why: str = ""
    side: int = 0


@dataclass(frozen=True)
class Option(Generic[R]):
    """One answer to a choice."""

    label: str
    then: State[R]


@dataclass(eq=False, repr=False)
class Choose(Generic[R]):
    """Ask a party. `default` is the answer in odds, and when there is nobody to ask."""

    question: str
    options: Mapping[str, Option[R]]
    default: str
    side: int = 0


@dataclass(eq=False, repr=False)
class Emit(Generic[R]):
    """Establish facts along the way. Drivers collect them, and the walk gives each one's chance."""

    facts: tuple[Hashable, ...]
    then: State[R]


@dataclass(eq=False, repr=False)
class Call(Generic[R]):
    """Play another test, and go on from its result. `about` tells a driver what it is for."""

    test: Procedure[Any]
    after: Callable[[Any], State[R]]
    about: Hashable = None


Step = Done[R] | Roll[R] | Choose[R] | Emit[R] | Call[R]
