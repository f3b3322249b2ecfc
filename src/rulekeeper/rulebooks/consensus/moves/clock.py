"""The time to argue, and what happens when it runs out."""

from rulekeeper.authoring.features import deadlines
from rulekeeper.authoring.hooks import on_deadline
from rulekeeper.authoring.moves import Form, Move
from rulekeeper.authoring.state import Deadline, Transaction, VisibleState

from ..state.pieces import REFEREE
from ..state.turn_order import TurnOrder, order_of
from .arguments import let_go, show_votes, skip
from .flow import move_on, throw_for_all

MENU = deadlines.MENU
_MINUTES_IN_A_DAY = 24 * 60


class _InDaysByPost(Move):
    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        """A table whose rounds take days thinks in days."""
        if order_of(seen).style.minutes >= _MINUTES_IN_A_DAY:
            form.start_from({"length": "1 day", "unit": "days"})


class SetDeadline(deadlines.StartClock, _InDaysByPost):
    pass


class PutBackDeadline(deadlines.ExtendClock, _InDaysByPost):
    pass


@on_deadline(deadlines.TIME_UP)
def _go_on_without_the_late(table: Transaction, _: Deadline) -> None:
    """Without their arguments or, if those are in, without their votes and rolls."""
    order = TurnOrder(table)
    table.say("clock", "Time is up")
    if order.style.at_deadline == "wait":
        return
    for actor in order.up:
        skip(table, actor.id)
    for argument in [] if order.up else order.arguments:
        if argument.voted:
            show_votes(table, argument)
        elif argument.open and not argument.text and argument.actor != REFEREE:
            table.begin_action(argument.id)
            let_go(table, argument)
    move_on(table)
    if not order.up:
        throw_for_all(table)
