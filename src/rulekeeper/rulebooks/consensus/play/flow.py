"""What happens by itself after a move: votes turn over, judged arguments go to the dice, and the clock keeps step."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from typing import Any

from rulekeeper.engine.test import Test
from rulekeeper.engine.walk import odds
from rulekeeper.engine.words import listed
from rulekeeper.rulebooks.consensus.play.cases import judge_by, show_votes
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.pieces import Case, Clock, Sort
from rulekeeper.rulebooks.consensus.play.telling import gist, weighing
from rulekeeper.rulebooks.consensus.rules.argument import Argument
from rulekeeper.rulebooks.consensus.rules.competition import Competition
from rulekeeper.rulebooks.consensus.rules.conflict import Conflict
from rulekeeper.rulebooks.consensus.rules.ladder import ALWAYS
from rulekeeper.rulebooks.consensus.rules.poll import Poll
from rulekeeper.rulebooks.consensus.rules.rivals import Rivals
from rulekeeper.rulebooks.consensus.rules.style import Way
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.lifecycle import draw_on, open_test
from rulekeeper.table.open_tests import OpenTest
from rulekeeper.table.pieces import ONLY
from rulekeeper.table.seats import Deadline
from rulekeeper.table.transaction import Transaction

ROLLED = "argument"
"""The sequel of every test in the round."""
TIME_UP = "time-up"


def move_on(turn: Transaction) -> None:
    """The last thing that a move does."""
    floor = Floor(turn)
    for case in filter(floor.voting, floor.made):
        if all(voter.id in case.voted for voter in floor.voters(case)):
            if case.voted:
                show_votes(turn, case)
            else:  # Its voters have all left.
                judge_by(turn, case, Way.STRENGTH)
    floor = Floor(turn)
    for lot in list(filter(floor.due, floor.ready)):
        _send_to_the_dice(turn, lot)
    keep_time(turn)


def throw_for_all(turn: Transaction) -> None:
    for id in dict.fromkeys(case.test for case in turn.all(Case) if case.test):
        asked = turn.get(OpenTest, id)
        own = all(turn.seen.is_(party.reader) for party in asked.parties)
        draw_on(turn, asked if own else replace(asked, stand_ins=(turn.seat.name if turn.seat.id else "the clock",)))


def test_for(floor: Floor, lot: Sequence[Case]) -> Test[Any]:
    """The test that settles a judged argument, or several rivals."""
    case = lot[0]
    if case.sort is Sort.SIDE or lot[1:]:
        rivals = Conflict if case.sort is Sort.SIDE else Competition
        return rivals.build({"strengths": [each.strength for each in lot], "die": floor.style.die}, floor.rules)
    if case.weighed:
        return weighing(case)
    return Poll(case.votes) if case.votes else Argument(case.strength, floor.style.die, ladder=floor.ladder)


def chances(test: Test[Any]) -> list[Fraction]:
    """That each of its arguments happens; none if working it out would keep the table waiting."""
    if test.heavy:
        return []
    found = odds(test)
    if isinstance(test, Rivals):
        return [found[side + 1] for side in range(test.sides)]
    return [sum((found[verdict] for verdict in found if verdict.succeeded), Fraction())]


def clashing(lot: Sequence[Case]) -> list[Case]:
    """The arguments that are each rated always, and so cannot compete."""
    certain = [case for case in lot if case.strength == ALWAYS and case.sort is not Sort.SIDE]
    return certain if certain[1:] else []


def _send_to_the_dice(turn: Transaction, lot: Sequence[Case]) -> None:
    if certain := clashing(lot):
        for case in certain:
            judge_by(turn, case, case.way)
        turn.say("judged", f"{listed(case.who for case in certain)} cannot all be certain: rate them again")
        return
    floor = Floor(turn)
    test = test_for(floor, lot)
    for case, chance in zip(lot, chances(test), strict=False):
        turn.put(replace(case, chance=str(chance)))
    purpose = "" if lot[1:] else gist(lot[0].text).rstrip(".")
    parties = [floor.party(case.actor) for case in lot]
    id = open_test(turn, test, parties, purpose, PUBLIC, then=ROLLED, about=[case.id for case in lot])
    if turn.find(OpenTest, id):
        for case in lot:
            turn.put(replace(turn.get(Case, case.id), test=id))


def keep_time(turn: Transaction) -> None:
    """Each round, or each turn, begins with a fresh clock, which stops once its arguments are in."""
    floor = Floor(turn)
    stage = f"{floor.round.number} {floor.up[0].id if floor.style.in_turn else ''}".strip() if floor.up else ""
    if stage != (turn.find(Clock) or Clock(ONLY)).stage:
        turn.put(Clock(ONLY, stage), PUBLIC)
        set_clock(turn, timedelta(minutes=floor.style.minutes) if stage else None)


def set_clock(turn: Transaction, left: timedelta | None) -> None:
    """With no time left, it stops."""
    turn.put(replace(turn.find(Clock) or Clock(ONLY), paused_at=None), PUBLIC)
    if left:
        turn.put(Deadline(ONLY, turn.now + left, TIME_UP), PUBLIC)
    elif deadline := turn.find(Deadline):
        turn.drop(deadline)
