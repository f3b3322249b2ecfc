"""What is open at a table is a set of pieces, each with its audience."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from rulekeeper.table.audience import Audience

KINDS: dict[str, type["Piece"]] = {}
ONLY = "only"
"""The id of a piece of which a table has just one."""


@dataclass(frozen=True)
class Piece:
    """Subclass as a frozen dataclass: `class Fight(Piece, kind="fools.fight")`.

    The kind and the field names are stored in table files for good, so a field added later needs a default.
    A piece is known whole or not at all: what has two audiences is two pieces.
    """

    kind: ClassVar[str]
    id: str

    def __init_subclass__(cls, kind: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.kind = kind
        KINDS[kind] = cls


P = TypeVar("P", bound=Piece)


@dataclass(frozen=True)
class Placed:
    piece: Piece
    audience: Audience


class Pieces(ABC):
    """Somewhere to look pieces up: the whole table, a turn in progress, or what one seat may know."""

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
