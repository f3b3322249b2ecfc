"""Arguments in a few words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from textwrap import shorten

from rulekeeper.authoring.words import NAME_LIMIT

from ..rules.ladder import in_words
from ..rules.poll import Poll
from ..rules.style import Way
from ..rules.weighing import MODIFIER, WEIGH_TARGET, Weighing
from .pieces import OpenArgument, Reason, Sort

SORTS = {
    Sort.ARGUMENT: "Argument",
    Sort.EVENT: "Unexpected event",
    Sort.SIDE: "How the fight ends",
    Sort.SAVING: "Saving argument",
    Sort.SECRET: "Secret argument",
    Sort.EXTRA: "Extra argument",
}
_CAUSES = {Sort.SIDE: "The fight: ", Sort.SAVING: "To escape: ", Sort.SECRET: "Set off by: "}


def gist(text: str) -> str:
    """Enough of a text to know it by."""
    short = shorten(text, NAME_LIMIT, placeholder="…")
    return text[: NAME_LIMIT - 1] + "…" if short == "…" else short


def lines_of(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


def cause_line(sort: Sort, cause: str) -> str:
    return _CAUSES.get(sort, "") + cause


def reason_line(reason: Reason) -> str:
    return f"{f'{reason.amount:+}' if reason.amount else 'Against' if reason.against else 'For'}: {reason.text}"


def signed_anew(reasons: Iterable[Reason], old: str, new: str) -> list[Reason]:
    """For an actor that has a new name."""
    return [replace(reason, by=new) if reason.by == old else reason for reason in reasons]


def weighing(reasons: Iterable[Reason], target: int = WEIGH_TARGET.default) -> Weighing:
    counted = [reason for reason in reasons if reason.counts]
    stances = [reason.against for reason in counted if not reason.amount]
    modifier = max(MODIFIER.least, min(sum(reason.amount for reason in counted), MODIFIER.most))
    return Weighing(stances.count(False), stances.count(True), modifier, weigh_target=target)


def judgement(argument: OpenArgument, reasons: Sequence[Reason]) -> str:
    """How it was judged; nothing if it has not been."""
    if argument.weighed:
        return weighing(reasons).describe()
    if argument.votes:
        return Poll(argument.votes).describe()
    if argument.strength and argument.way is Way.UNOPPOSED:
        return "passed unopposed"
    return in_words(argument.strength) + (", by vote" if argument.strength and argument.way is Way.VOTE else "")
