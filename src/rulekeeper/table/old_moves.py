"""Moves, and the offers of them. A command is accepted only through an offer, so the two share one guard."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from rulekeeper.table.audience import *
from rulekeeper.table.commands import TableOpened
from rulekeeper.table.fields import Choice, Field
from rulekeeper.table.moves.seating import SeatChanged
from rulekeeper.table.open_tests import Settled
from rulekeeper.table.play import Play
from rulekeeper.table.seats import Deadline
from rulekeeper.table.transaction import Hook
from rulekeeper.table.visible import VisibleState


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


Move = Callable[[VisibleState], Iterable[Offer]]
"""Gives the offers of one move that a seat has now."""


class Moves(dict[str, Move]):
    """Moves by name. Names are public: bots depend on them."""

    def add(self, name: str) -> Callable[[Move], Move]:
        return lambda move: self.setdefault(name, move)

    def for_gm(self, name: str) -> Callable[[Move], Move]:
        """Add a move that only a GM is offered."""
        return lambda move: self.setdefault(name, lambda sight: move(sight) if sight.is_gm else ())


PURPOSE = Field("purpose", "text", "What for", required=False)


def seen_by_field(sight: VisibleState) -> Field:
    choices = [Choice("everyone", "Everyone"), Choice("parties", f"Only those in it and the {sight.rulebook.gm}")]
    return Field("seen_by", "choice", "Seen by", default=choices[sight.customs.private_tests].value, choices=choices)


def audience_named(seen_by: str) -> Audience:
    return PUBLIC if seen_by == "everyone" else GM_ONLY


def old_play(
    package, *, moves, sequels={}, after_test=None, alarms={}, set_up=None, seat_changed=None, parts=(), **more
):
    hooks = [Hook((Settled,), run, name) for name, run in sequels.items()]
    hooks += [Hook((Deadline,), run, name) for name, run in alarms.items()]
    hooks += [Hook((Settled,), after_test)] if after_test else []
    hooks += [Hook((TableOpened,), lambda table, _: set_up(table))] if set_up else []
    hooks += [Hook((SeatChanged,), lambda table, event: seat_changed(table, event.seat))] if seat_changed else []
    own = [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]
    return Play(parts=[*own, *parts], old=moves, old_hooks=hooks, **more)
