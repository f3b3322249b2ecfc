"""What follows a roll: the story grows, and twists, fights and trouble call for more arguments."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from rulekeeper.authoring.features import deadlines, rounds
from rulekeeper.authoring.hooks import on_result
from rulekeeper.authoring.state import Settled, Transaction
from rulekeeper.authoring.words import counted

from ..rules.rivals import Rivals
from ..rules.verdict import Verdict
from ..state.facts import Failed, Happened
from ..state.pieces import REFEREE, Fallout, OpenArgument, Project, Sort, StoryLine, Trouble, worded
from ..state.turn_order import TurnOrder
from ..state.wording import gist
from .arguments import call_for, fact_of, judge_by, suffer


@on_result("argument")
def after_the_roll(table: Transaction, settled: Settled) -> None:
    """A roll that is withdrawn leaves its arguments to be judged again."""
    for side, id in enumerate(settled.asked.about):
        argument = table.get(OpenArgument, id)
        if settled.result is None:
            judge_by(table, argument, argument.way)
            continue
        verdict = Verdict.plain(settled.result == side + 1) if isinstance(settled.test, Rivals) else settled.result
        thrown = [answer for answer in settled.asked.answers if answer.side == side]
        argument = replace(
            argument, die=thrown[0].die if thrown else "", faces=tuple(str(each.value) for each in thrown)
        )
        table.put(argument := replace(argument, test="", result=verdict.value))
        _settle(table, replace(argument, text=worded(table, id, argument.text)), verdict)
    keep_time(table)


def _settle(table: Transaction, argument: OpenArgument, verdict: Verdict) -> None:
    followed = list(_happen(table, argument)) if verdict.succeeded else []
    if argument.sort is Sort.SAVING:
        followed.append(f"{argument.who} escapes the trouble." if verdict.succeeded else suffer(table, argument))
    if verdict.twisted:
        call_for(table, REFEREE, Sort.EVENT, f"“{gist(argument.text)}” {verdict.meaning.capitalize()}.")
        followed.append(f"A twist: {verdict.meaning}. An unexpected event will say what.")
    fact = fact_of(Happened, argument) if verdict.succeeded else replace(fact_of(Failed, argument), brings=())
    table.log(replace(fact, followed=tuple(followed)), signed=False)


def _happen(table: Transaction, argument: OpenArgument) -> Iterator[str]:
    made_with = table.get(OpenArgument, argument.id).text
    table.put(StoryLine(argument.id, rounds.round_of(table).number, argument.who, made_with))
    if (project := table.find(Project, argument.towards)) and project.done < project.needs:
        project = table.put(replace(project, done=project.done + 1))
        left = counted(project.needs - project.done, "more success", "more successes")
        yield f"The project “{project.name}” {'is finished' if project.done == project.needs else f'needs {left}'}."
    if trouble := table.find(Trouble, argument.towards):
        table.drop(trouble)
        yield f"The trouble is over: {gist(trouble.text)}"
    for brings in argument.brings:
        table.put(Fallout(f"{argument.id}.{brings}", brings, argument.actor, gist(argument.text)))


def keep_time(table: Transaction) -> None:
    """Each round, or each turn, begins with a fresh clock, which stops once its arguments are in."""
    order = TurnOrder(table)
    stage = f"{order.round.number} {order.up[0].id if order.style.in_turn else ''}".strip() if order.up else ""
    deadlines.time_stage(table, stage, timedelta(minutes=order.style.minutes))
