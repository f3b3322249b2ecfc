"""What can befall an argument, whichever move brings it about."""

from dataclasses import replace
from typing import Any

from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.pieces import Case, Ending, Reason, Sort, Trouble, Vote, vote_id
from rulekeeper.rulebooks.consensus.play.telling import MADE, SORTS, gist, judgement, named, reason_line, tell
from rulekeeper.rulebooks.consensus.rules.ladder import in_words, middle_strength, strengths
from rulekeeper.rulebooks.consensus.rules.style import Way
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.refusals import Refused
from rulekeeper.table.transaction import Transaction

REASON_LIMIT = 40


def call_for(turn: Transaction, actor: str, sort: Sort = Sort.ARGUMENT, **more: Any) -> Case:
    """Put down an argument that is still to be made."""
    who = Floor(turn).party(actor).name
    return turn.put(Case(turn.new_id("argument"), actor=actor, who=who, sort=sort, **more), PUBLIC)


def make(turn: Transaction, case: Case, text: str, reasons: str, way: Way | None = None) -> Case:
    """`reasons` has one to a line. Its maker may have changed name, or the chair hands, since it was called for."""
    case = replace(case, who=Floor(turn).party(case.actor).name)
    given = tuple(Reason(line, case.who) for line in lines_of(reasons))
    case = judge_by(turn, with_reasons(replace(case, text=text), *given), way or Way(Floor(turn).style.judging))
    headings = {Sort.ARGUMENT: f"{case.who} argues", Sort.EVENT: SORTS[Sort.EVENT]}
    heading = headings.get(case.sort) or f"{SORTS[case.sort]}, from {case.who}"
    tell(turn, MADE, f"{heading}: {text}", case, [*map(reason_line, given)])
    return case


def lines_of(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


def with_reasons(case: Case, *reasons: Reason) -> Case:
    within_reason(len(case.reasons) + len(reasons))
    return replace(case, reasons=(*case.reasons, *reasons))


def within_reason(count: int) -> None:
    if count > REASON_LIMIT:
        raise Refused(f"that makes {count} reasons: the limit for one argument is {REASON_LIMIT}")


def judge_by(turn: Transaction, case: Case, way: Way) -> Case:
    """Begin judging it afresh: this way if it can be, or else by its strength."""
    floor = Floor(turn)
    _discard_votes(turn, case)
    case = replace(case, by_side=floor.style.polls_by == "side")
    return turn.put(
        replace(
            case,
            way=way if floor.allows(case, way) else Way.STRENGTH,
            reasons=tuple(replace(reason, counts=False) for reason in case.reasons),
            strength="",
            weighed=False,
            voted=(),
            votes=(),
            test="",
            chance="",
        )
    )


def rate(turn: Transaction, case: Case, strength: str, way: Way = Way.STRENGTH) -> Case:
    return announce(turn, replace(judge_by(turn, case, way), strength=strength))


def announce(turn: Transaction, case: Case, spread: str = "") -> Case:
    tell(turn, "judged", f"{judgement(case).capitalize()} — {named(case)}", case, [spread])
    return turn.put(case)


def show_votes(turn: Transaction, case: Case) -> None:
    """Turn over the votes that are in. They are shown without their voters' names."""
    turn.begin_changeset()  # What has been seen cannot be sealed again.
    ladder = Floor(turn).ladder
    values = [turn.get(Vote, vote_id(case, voter)).value for voter in case.voted]
    _discard_votes(turn, case)
    case = replace(case, voted=())
    if case.way is Way.POLL:
        votes = tuple(sorted(map(int, values)))
        announce(turn, replace(case, votes=votes), f"The votes: {', '.join(map(str, votes))}.")
    elif cast := [strength for strength in strengths(ladder) for value in values if value == strength]:
        spread = f"The votes: {', '.join(map(in_words, cast))}."
        announce(turn, replace(case, strength=middle_strength(cast, ladder)), spread)
    else:
        tell(turn, "judged", f"The ladder has changed, so vote again — {named(case)}", turn.put(case))


def _discard_votes(turn: Transaction, case: Case) -> None:
    for voter in case.voted:
        turn.drop(turn.get(Vote, vote_id(case, voter)))


def skip(turn: Transaction, actor: str, news: str = "is skipped") -> None:
    turn.begin_changeset()  # Each by itself, so that the GM can let one of them back in.
    case = call_for(turn, actor, result=Ending.SKIPPED.value)
    tell(turn, "skipped", f"{case.who} {news} this round", case)


def let_go(turn: Transaction, case: Case) -> None:
    """End an argument with no roll. Trouble stands unless it is saved against."""
    _discard_votes(turn, case)
    ending = Ending.WITHDRAWN if case.text else Ending.SKIPPED
    case = turn.put(replace(case, result=ending.value, voted=()))
    followed = [suffer(turn, case)] if case.sort is Sort.SAVING else []
    tell(turn, ending.value, f"{ending.capitalize()} — {named(case)}", case, followed=followed)


def suffer(turn: Transaction, saving: Case) -> str:
    turn.put(Trouble(saving.id, saving.actor, saving.cause), PUBLIC)
    return f"The trouble stands for {saving.who}: {gist(saving.cause)}"
