"""What may be announced about an Act that is standing or being prepared."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, ClassVar

from rulekeeper.authoring.moves import Ask, By, Form, MoveOn, Offer, Refused
from rulekeeper.authoring.state import Transaction, VisibleState

from ..rules.amounts import Amount
from ..state.pieces import ActOrder, Clock, Ordering
from ..state.scene import LiveAct, LiveScene, own_acts, scene_of
from .bookkeeping import put_order, stamp
from .drafts import MoveOnAct

MENU = "Acts"
_DROPPING = {
    "end": "Do not end",
    "power": "Keep the Power of",
    "cancel": "Do not withdraw",
    "interrupt": "Do not interrupt",
}


def order_for(act: str, order: Ordering, round: int, power: Fraction | None = None) -> ActOrder:
    return ActOrder(f"{act}.{order}.{round}", order, act, round, power)


def _give(table: Transaction, act: LiveAct, order: ActOrder) -> None:
    table.rely_on(act.status)
    put_order(table, order)


class GiveOrder(MoveOnAct, subjects=own_acts):
    order: ClassVar[Ordering]

    @classmethod
    def fits(cls, seen: VisibleState, act: LiveAct) -> bool:
        given = seen.find(ActOrder, order_for(act.id, cls.order, seen.get(Clock).round).id)
        return bool(act.detail.held) and act.stands == (cls.order != "cancel") and not given

    def apply(self, table: Transaction, act: LiveAct) -> None:
        _give(table, act, order_for(act.id, self.order, table.get(Clock).round))


class EndAct(GiveOrder, name="end-act", label="End {}"):
    """This Round is its last. Its Power is free for new Acts."""

    order = "end"


class CancelAct(GiveOrder, name="cancel-act", label="Withdraw {}"):
    """The Entity forfeits the Round in which it was due."""

    order = "cancel"


class InterruptAct(GiveOrder, name="interrupt", label="Interrupt {}", by=By.GM):
    """It stops in this Round. Only you know until then."""

    order = "interrupt"


class SetPower(MoveOnAct, name="set-power", label="Change the Power of {}", subjects=own_acts):
    power: Annotated[Fraction, Ask("Power", Amount())]

    @classmethod
    def fits(cls, seen: VisibleState, act: LiveAct) -> bool:
        return act.stands

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, act: LiveAct) -> None:
        form.set("power", default=act.held.power)

    def apply(self, table: Transaction, act: LiveAct) -> None:
        order = order_for(act.id, "power", table.get(Clock).round, self.power)
        if reason := LiveScene(table.seen, [order]).refusals.get(act.id):
            raise Refused(reason)
        _give(table, act, order)


class DropOrder(MoveOn[LiveAct], name="drop-order", label="Take back a change to an Act under way", subjects=own_acts):
    @classmethod
    def offers(cls, seen: VisibleState, act: LiveAct) -> Iterator[Offer]:
        for order in (each for each in scene_of(seen).orders if each.act == act.id):
            yield Offer(f"{_DROPPING[order.order]} {scene_of(seen).called(act)}", f"{order.order}.{order.round}")

    def apply(self, table: Transaction, act: LiveAct) -> None:
        table.drop(table.get(ActOrder, f"{act.id}.{self.step}"))
        stamp(table, act.by)
