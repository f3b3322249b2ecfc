"""What happens by itself after a move: votes turn over, judged arguments go to the dice, and the clock keeps step."""

from dataclasses import replace

from rulekeeper.authoring.features import rounds
from rulekeeper.authoring.hooks import draw_on, open_test
from rulekeeper.authoring.state import PUBLIC, OpenTest, Transaction
from rulekeeper.authoring.words import listed

from ..rules.style import Way
from ..rules.weighing import WEIGH_TARGET
from ..state.pieces import OpenArgument, worded
from ..state.rolls import chances, clashing, test_for
from ..state.turn_order import Lot, TurnOrder
from ..state.wording import gist
from .arguments import judge_by, show_votes
from .outcomes import after_the_roll, keep_time


def move_on(table: Transaction) -> None:
    """The last thing that a move does."""
    keep_in_step(table)
    if TurnOrder(table).setup.by_post:
        _spare_the_waits(table)


def _spare_the_waits(table: Transaction) -> None:
    """A round in which nobody argued waits for the GM, and so does one in which a chit might yet be spent."""
    order = TurnOrder(table)
    if order.round.under_way and not (order.awaited or order.unplayed) and all(map(order.judged, order.made)):
        for lot in order.ready:
            send_to_the_dice(table, lot)
    for id in dict.fromkeys(each.test for each in table.all(OpenArgument) if each.test):
        draw_on(table, table.get(OpenTest, id))
    order = TurnOrder(table)
    played = any(each.text for each in order.arguments) and not any(map(order.may_roll_again, order.arguments))
    if (
        played
        and order.round.under_way
        and order.finished
        and not (order.unplayed or order.solo or order.is_last_round)
    ):
        table.begin_action()
        begin_round(table)


def keep_in_step(table: Transaction) -> None:
    """Only what must follow, since after an undo nothing may hurry on."""
    order, action = TurnOrder(table), table.action
    for argument in filter(order.voting, order.made):
        if all(voter.id in argument.voted for voter in order.voters(argument)):
            if argument.voted:
                show_votes(table, argument)
            else:
                judge_by(table, argument, Way.STRENGTH, "Nobody is left to vote")
    order = TurnOrder(table)
    for lot in list(filter(order.due, order.ready)):
        send_to_the_dice(table, lot)
    table.begin_action(action)
    keep_time(table)


def begin_round(table: Transaction) -> None:
    order = TurnOrder(table)
    rounds.begin_round(table, order.style.rounds, order.setup.round_name(order.round.number + 1))


def throw_for_all(table: Transaction) -> None:
    for id in dict.fromkeys(each.test for each in table.all(OpenArgument) if each.test):
        asked = table.get(OpenTest, id)
        own = all(table.seen.is_(party.reader) for party in asked.parties)
        draw_on(table, asked if own else replace(asked, stand_ins=(table.seat.name if table.seat.id else "the clock",)))


def send_to_the_dice(table: Transaction, lot: Lot) -> None:
    order = TurnOrder(table)
    table.begin_action(lot[0].lot)
    table.rely_on(order.round)
    if certain := clashing(lot):
        for argument in certain:
            judge_by(table, argument, argument.way)
        table.say("judged", f"{listed(each.who for each in certain)} cannot all be certain: rate them again")
        return
    test = test_for(order, lot)
    for argument, chance in zip(lot, chances(test), strict=False):
        table.put(replace(argument, chance=str(chance), target=WEIGH_TARGET.setting(table.rules)))
    purpose = "" if lot[1:] else gist(worded(table, lot[0].id, lot[0].text)).rstrip(".")
    parties, about = [order.party(each.actor) for each in lot], [each.id for each in lot]
    id = open_test(table, test, parties, purpose, PUBLIC, then=after_the_roll, about=about, action=table.action)
    if table.find(OpenTest, id):
        for argument in lot:
            table.put(replace(table.get(OpenArgument, argument.id), test=id))
