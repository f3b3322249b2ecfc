"""Moves, and the offers of them. A command is accepted only through an offer, so the two share one guard."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from rulekeeper.table.fields import Field
from rulekeeper.table.sight import Sight


@dataclass(frozen=True)
class Offer:
    """A move that a seat may make now. `do` is called with the turn, and each field's value by name."""

    label: str
    do: Callable[..., object]
    fields: Sequence[Field] = ()
    _: KW_ONLY
    subject: str = ""
    """The id of what it concerns. A page shows it beside that thing."""
    step: str = ""
    """What else tells it from the move's other offers, past ones too: this is what makes a second tap harmless."""
    wanted: bool = False
    """The game is waiting for this seat to do it."""
    menu: str = ""
    """The heading under which a page lists it, if no picture shows it."""
    help: str = ""
    undoable: bool = False
    """Whether a void may put back the pieces that it changed. Not so if later pieces may name one that it made."""


Move = Callable[[Sight], Iterable[Offer]]
"""Gives the offers of one move that a seat has now."""


class Moves(dict[str, Move]):
    """Moves by name. Names are public: bots depend on them."""

    def add(self, name: str) -> Callable[[Move], Move]:
        return lambda move: self.setdefault(name, move)

    def for_gm(self, name: str) -> Callable[[Move], Move]:
        """Add a move that only a GM is offered."""
        return lambda move: self.setdefault(name, lambda sight: move(sight) if sight.is_gm else ())
