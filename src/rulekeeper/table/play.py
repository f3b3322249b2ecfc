"""What a rulebook brings to the table. One that brings nothing can still be played, test by test."""

import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any

from rulekeeper.table.move import AnyMove
from rulekeeper.table.pieces import Piece
from rulekeeper.table.transaction import Hook
from rulekeeper.table.visible import Customs, VisibleState


@dataclass(frozen=True)
class Cue:
    """One move of a sample game: the seat's name, the move, and its values."""

    seat: str
    move: str
    values: Mapping[str, object] = field(default_factory=dict)
    label: str = ""
    """Part of the offer's label, where the move has several offers."""


@dataclass(frozen=True)
class Sample:
    """A ready-made table to learn on alone. In its cues the GM's seat is called ""."""

    name: str
    players: Sequence[str]
    cues: Sequence[Cue]


@dataclass(frozen=True, kw_only=True, eq=False)
class Play(Customs):
    parts: Sequence[ModuleType | str] = ()
    """The modules, or their names, that declare its pieces, moves and hooks; and the features that it switches on.

    A move that is a subclass of another, under the same name, takes its place. A module's `MENU` heads its moves.
    """
    picture: Callable[[VisibleState], object] | None = None
    """Frozen dataclasses of its own, for bots' views. Their field names are public."""
    sample: Sample | None = None
    announced: Collection[str] = ("test", "round", "game-over", "handout", "void", "correction")
    """The kinds of public entry that a chat channel is told of."""

    @cached_property
    def kinds(self) -> Mapping[str, type[Piece]]:
        return {each.kind: each for each in self._declared if isinstance(each, type) and issubclass(each, Piece)}

    @cached_property
    def hooks(self) -> Sequence[Hook[Any]]:
        return [each for each in self._declared if isinstance(each, Hook)]

    @cached_property
    def moves(self) -> Mapping[str, Sequence[type[AnyMove]]]:
        """By name. Several classes may share one, for different subjects."""
        moves: dict[str, list[type[AnyMove]]] = {}
        for each in self._declared:
            if isinstance(each, type) and issubclass(each, AnyMove) and (name := each.spec.name):
                moves[name] = [*(other for other in moves.get(name, ()) if not issubclass(each, other)), each]
        return moves

    @cached_property
    def _declared(self) -> Sequence[object]:
        modules = [sys.modules[part] if isinstance(part, str) else part for part in self.parts]
        return [each for module in modules for each in vars(module).values() if _is_from(each, module)]


def _is_from(thing: object, module: ModuleType) -> bool:
    """A package's own are those of its modules that it imports."""
    home = getattr(thing.run if isinstance(thing, Hook) else thing, "__module__", None)
    return f"{home}.".startswith(f"{module.__name__}.")
