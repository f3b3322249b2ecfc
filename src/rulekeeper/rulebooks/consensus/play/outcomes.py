"""What follows a roll: the story grows, and twists, fights and trouble call for more arguments."""

from collections.abc import Iterator
from dataclasses import replace

from rulekeeper.engine.words import counted
from rulekeeper.rulebooks.consensus.play.cases import call_for, judge_by, suffer
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import keep_time
from rulekeeper.rulebooks.consensus.play.pieces import REFEREE, Case, Fact, Fallout, Project, Sort, Trouble, worded
from rulekeeper.rulebooks.consensus.play.telling import FAILED, STORY, gist, tell
from rulekeeper.rulebooks.consensus.rules.rivals import Rivals
from rulekeeper.rulebooks.consensus.rules.verdict import Verdict
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.open_tests import Settled
from rulekeeper.table.transaction import Transaction


def after_the_roll(turn: Transaction, settled: Settled) -> None:
    """A roll that is withdrawn leaves its arguments to be judged again."""
    for side, id in enumerate(settled.asked.about):
        case = turn.get(Case, id)
        case = replace(case, text=worded(turn, case))
        if settled.result is None:
            judge_by(turn, case, case.way)
            continue
        verdict = Verdict.plain(settled.result == side + 1) if isinstance(settled.test, Rivals) else settled.result
        thrown = [answer for answer in settled.asked.answers if answer.side == side]
        case = replace(case, die=thrown[0].die if thrown else "", faces=tuple(str(each.value) for each in thrown))
        _settle(turn, turn.put(replace(case, test="", result=verdict.value)), verdict)
    keep_time(turn)


def _settle(turn: Transaction, case: Case, verdict: Verdict) -> None:
    followed = list(_happen(turn, case)) if verdict.succeeded else []
    if case.sort is Sort.SAVING:
        followed.append(f"{case.who} escapes the trouble." if verdict.succeeded else suffer(turn, case))
    if verdict.twisted:
        call_for(turn, REFEREE, Sort.EVENT, cause=f"“{gist(case.text)}” {verdict.meaning.capitalize()}.")
        followed.append(f"A twist: {verdict.meaning}. An unexpected event will say what.")
    if verdict.succeeded:
        tell(turn, STORY, f"It happens: {case.text}", case, followed=followed)
    else:
        tell(turn, FAILED, f"It does not happen: {gist(case.text)}", case, followed=followed)


def _happen(turn: Transaction, case: Case) -> Iterator[str]:
    turn.put(Fact(case.id, Floor(turn).round.number, case.who, case.text), PUBLIC)
    if (project := turn.find(Project, case.towards)) and project.done < project.needs:
        project = turn.put(replace(project, done=project.done + 1))
        left = counted(project.needs - project.done, "more success", "more successes")
        yield f"The project “{project.name}” {'is finished' if project.done == project.needs else f'needs {left}'}."
    if trouble := turn.find(Trouble, case.towards):
        turn.drop(trouble)
        yield f"The trouble is over: {gist(trouble.text)}"
    for brings in case.brings:
        turn.put(Fallout(f"{case.id}.{brings}", brings, case.actor, gist(case.text)), PUBLIC)
        yield f"It brings {brings}."
