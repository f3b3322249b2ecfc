"""Declaring a move. A command is accepted only through an offer, so what is shown is what is allowed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from inspect import cleandoc
from typing import Any, ClassVar, Generic, TypedDict, TypeVar, Unpack, get_args

from rulekeeper.table.fields import Identified
from rulekeeper.table.forms import Fields, Form
from rulekeeper.table.pieces import Piece
from rulekeeper.table.seats import Role
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

S = TypeVar("S", bound=Identified)


class By(Enum):
    """Who is offered a move."""

    ANYONE = "anyone"
    """Observers too."""
    PARTICIPANT = "participant"
    """Players and GMs."""
    PLAYER = "player"
    GM = "gm"
    CHAIR = "chair"
    """A GM, or whoever has the GM's duties in a game with none."""

    def admits(self, seen: VisibleState) -> bool:
        match self:
            case By.ANYONE:
                return not seen.is_projector
            case By.PARTICIPANT:
                return seen.plays
            case By.PLAYER:
                return seen.role is Role.PLAYER
            case By.GM:
                return seen.is_gm
            case By.CHAIR:
                return seen.is_gm or (seen.plays and seen.customs.chairs(seen))


@dataclass(frozen=True)
class Offer:
    """That a seat may make a move now. What it leaves out is as the move's class says."""

    label: str = ""
    step: str | int = ""
    """What else tells it from the move's other offers, past ones too: this is what makes a second tap harmless."""
    wanted: bool | None = None
    """Only for a move that is declared as `wanted`."""
    help: str = ""


@dataclass(frozen=True)
class MoveSpec:
    name: str = ""
    """Public: bots depend on it. A class with none is only a base for others."""
    label: str = ""
    by: By = By.PARTICIPANT
    when: Callable[[VisibleState], object] = lambda _: True
    wanted: bool = False
    """The game waits for whoever is offered it, unless the offer says not."""
    edits: bool = False
    """Its defaults are what stands now. A page's form then changes only what its user changed, and shows a clash."""
    listed: bool = True
    """Whether it is in the list of all moves. One that has a subject is not: a page draws it beside that."""
    subjects: Callable[[VisibleState], Iterable[Any]] | None = None
    """What a `MoveOn` may concern, if that is not simply every piece of its class."""
    help: str = ""
    """Its docstring."""


class _MoveOptions(TypedDict, total=False):
    name: str
    label: str
    by: By
    when: Callable[[VisibleState], object]
    wanted: bool
    edits: bool
    listed: bool
    subjects: Callable[[VisibleState], Iterable[Identified]]


class AnyMove(Fields):
    """What `Move` and `MoveOn` share. `step` is that of the offer that was taken."""

    spec: ClassVar[MoveSpec] = MoveSpec()
    step: str = ""

    def __init_subclass__(cls, **options: Unpack[_MoveOptions]) -> None:
        help = " ".join(cleandoc(cls.__doc__).split()) if cls.__doc__ and options.get("name") else cls.spec.help
        super().__init_subclass__()
        cls.spec = replace(cls.spec, help=help, **options)


class Move(AnyMove):
    """Declare one as `class CallGM(Move, name="call-gm", label="Call a GM")`, with any of a `MoveSpec`'s options.

    Its fields are marked with `Ask`, and its docstring is the help that players see.
    """

    @classmethod
    def offers(cls, seen: VisibleState, /) -> Iterator[Offer]:
        yield Offer()

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, /) -> None:
        """Give the fields the choices and defaults that they have now."""

    def apply(self, table: Transaction, /) -> None:
        raise NotImplementedError


class MoveOn(AnyMove, Generic[S], listed=False):
    """A move that concerns something, its subject: `class Claim(MoveOn[Call], name="claim-call")`."""

    @classmethod
    def offers(cls, seen: VisibleState, subject: S, /) -> Iterator[Offer]:
        yield Offer()

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, subject: S, /) -> None:
        """Give the fields the choices and defaults that they have now."""

    def apply(self, table: Transaction, subject: S, /) -> None:
        raise NotImplementedError


def subjects_of(move: type[MoveOn[Any]], seen: VisibleState, id: str | None) -> Iterable[Identified]:
    """All that a move may concern, or the one with this id."""
    if move.spec.subjects:
        return [each for each in seen.once(_Listed(move.spec.subjects)) if id in (None, each.id)]
    piece: type[Piece] = subject_class(move)
    return seen.all(piece) if id is None else filter(None, [seen.find(piece, id)])


def subject_class(move: type[MoveOn[Any]]) -> type:
    bases = (base for cls in move.__mro__ for base in vars(cls).get("__orig_bases__", ()))
    return next(held for base in bases for held in get_args(base) if isinstance(held, type))


@dataclass(frozen=True)
class _Listed:
    find: Callable[[VisibleState], Iterable[Identified]]

    def __call__(self, seen: VisibleState) -> list[Identified]:
        return list(self.find(seen))
