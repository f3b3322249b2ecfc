"""The offers that a seat has now."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self

from rulekeeper.table.fields import Field, Identified
from rulekeeper.table.forms import Form, can_be_filled
from rulekeeper.table.move import AnyMove, Move, MoveOn, Offer, subjects_of
from rulekeeper.table.play import Play
from rulekeeper.table.refusals import NotOffered
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState


class OpenOffer:
    """An offer to one seat. Its form is filled only when it is wanted."""

    def __init__(self, seen: VisibleState, cls: type[AnyMove], offer: Offer, subject: Identified | None) -> None:
        assert cls.spec.wanted or offer.wanted is None, f"{cls.__name__} is not declared as wanted"
        self._seen = seen
        self._cls: Any = cls
        self._about = [subject] if subject else []
        self._step = str(offer.step)
        self.move = cls.spec.name
        self.label = offer.label or cls.spec.label
        self.help = offer.help or cls.spec.help
        self.subject = subject.id if subject else ""
        self.wanted = cls.spec.wanted and offer.wanted is not False
        self.edits = cls.spec.edits
        self.listed = cls.spec.listed
        self.menu: str = getattr(sys.modules[cls.__module__], "MENU", "")
        self.id = _offer_id(seen, self.move, self.subject, self._step)

    def form(self, given: Mapping[str, object]) -> Form:
        self._cls.fill_form(form := Form(self._cls, self._seen, self._step, given), self._seen, *self._about)
        return form

    @cached_property
    def fields(self) -> Sequence[Field]:
        return self.form({}).fields

    def given(self, values: Mapping[str, object]) -> Self:
        """The offer, with its fields as they are once these values are picked."""
        offer = copy(self)
        offer.fields = self.form(values).fields
        return offer

    def take(self, table: Transaction, values: Mapping[str, object]) -> None:
        self._cls(step=self._step, **self.form(values).read()).apply(table, *self._about)


def offers(
    play: Play,
    seen: VisibleState,
    moves: Iterable[str] | None = None,
    subject: str | None = None,
    *,
    wanted: bool = False,
) -> Iterator[OpenOffer]:
    """All of them, or only those of some moves, on one subject ("" for none), or that are wanted."""
    for name in play.moves if moves is None else moves:
        for cls in play.moves.get(name, ()):
            if cls.spec.wanted or not wanted:
                yield from (each for each in _offers_of(cls, seen, subject) if each.wanted or not wanted)


def find_offer(play: Play, seen: VisibleState, id: str) -> OpenOffer:
    name, subject, *_ = *id.rpartition("/")[2].split(":"), ""
    if found := next((offer for offer in offers(play, seen, [name], subject) if offer.id == id), None):
        return found
    raise NotOffered("that move is not open to you now: the game may have moved on")


def acted_for(id: str) -> str:
    """The seat for which a GM was acting, if they were, when this offer was made."""
    return id[1:].partition("/")[0] if id.startswith("@") else ""


def _offers_of(cls: type[AnyMove], seen: VisibleState, subject: str | None) -> Iterator[OpenOffer]:
    if subject is not None and issubclass(cls, MoveOn) != bool(subject):
        return
    if not (cls.spec.by.admits(seen) and cls.spec.when(seen) and can_be_filled(cls, seen)):
        return
    if issubclass(cls, Move):
        yield from (OpenOffer(seen, cls, offer, None) for offer in cls.offers(seen))
    elif issubclass(cls, MoveOn):
        for each in subjects_of(cls, seen, subject):
            yield from (OpenOffer(seen, cls, offer, each) for offer in cls.offers(seen, each))


def _offer_id(seen: VisibleState, move: str, subject: str, step: str) -> str:
    """An offer made to a GM who is acting for a seat names that seat, so a command needs nothing more."""
    own_id = ":".join([move, subject, step]).rstrip(":")
    return f"@{seen.seat.id}/{own_id}" if seen.through else own_id
