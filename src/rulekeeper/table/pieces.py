"""What is open at a table is a set of pieces, each with its audience."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, TypedDict, TypeVar, Unpack

from rulekeeper.table.audience import Audience, Reader
from rulekeeper.table.values import Value

ONLY = "only"
"""The id of a piece of which a table has just one."""


@dataclass(frozen=True)
class Party:
    """Someone in the game (a seat, a character, a side), and the reader who throws and chooses for them.

    A piece may hold one. Its name there is kept up to date.
    """

    id: str
    name: str
    reader: Reader


@dataclass(frozen=True)
class PieceSpec:
    audience: Audience | None = None
    """Who knows it, if that is always the same."""
    limit: tuple[int, str] | None = None
    """The most that a table may have open, and what a refusal calls them: `(20, "fights")`."""
    optional: bool = False
    """Having none is the same as having one with its defaults, so no undo depends on who first put it down."""
    incidental: bool = False
    """A convenience, on which nothing hangs: an undo leaves it as the latest move that still stands left it."""


class _PieceOptions(TypedDict, total=False):
    audience: Audience
    limit: tuple[int, str]
    optional: bool
    incidental: bool


class Piece(Value):
    """Declare one as `class Fight(Piece, kind="fools.fight")`, with any of a `PieceSpec`'s options.

    The kind and the field names are stored in table files for good, so a field added later needs a default.
    A piece is known whole or not at all: what has two audiences is two pieces.
    """

    kind: ClassVar[str]
    spec: ClassVar[PieceSpec] = PieceSpec()
    id: str

    def __init_subclass__(cls, kind: str, *, kw_only: bool = False, **options: Unpack[_PieceOptions]) -> None:
        super().__init_subclass__(kw_only=kw_only)
        cls.kind, cls.spec = kind, replace(cls.spec, **options)

    def known_to(self) -> Audience | None:
        """Override it where the audience follows from the piece's fields. With None, `put` is told the audience."""
        return self.spec.audience

    def as_party(self) -> Party | None:
        """Override it in a piece that gives someone their name."""
        return None


P = TypeVar("P", bound=Piece)


@dataclass(frozen=True)
class Placed:
    piece: Piece
    audience: Audience


class Pieces(ABC):
    """Somewhere to look pieces up: the whole table, a transaction in progress, or what one seat may know."""

    @abstractmethod
    def placed(self, kind: str, id: str) -> Placed | None: ...

    @abstractmethod
    def every(self, kind: str) -> Iterable[Placed]:
        """In the order in which they were first put down."""

    def find(self, cls: type[P], id: str = ONLY) -> P | None:
        placed = self.placed(cls.kind, id)
        return placed.piece if placed and isinstance(placed.piece, cls) else None

    def get(self, cls: type[P], id: str = ONLY) -> P:
        if (piece := self.find(cls, id)) is None:
            raise LookupError(f"no {cls.kind} '{id}' is known here")
        return piece

    def all(self, cls: type[P]) -> list[P]:
        return [placed.piece for placed in self.every(cls.kind) if isinstance(placed.piece, cls)]

    def audience_of(self, piece: Piece) -> Audience:
        if (placed := self.placed(piece.kind, piece.id)) is None:
            raise LookupError(f"the {piece.kind} '{piece.id}' is new, and needs an audience")
        return placed.audience
