"""Arguments in words, and as the data that the report reads back from the record."""

from collections.abc import Sequence
from textwrap import shorten

from rulekeeper.engine.words import NAME_LIMIT
from rulekeeper.rulebooks.consensus.play.pieces import Case, Reason, Round, Sort
from rulekeeper.rulebooks.consensus.rules.ladder import in_words
from rulekeeper.rulebooks.consensus.rules.poll import Poll
from rulekeeper.rulebooks.consensus.rules.style import Way
from rulekeeper.rulebooks.consensus.rules.weighing import Weighing
from rulekeeper.table.entries import Entry
from rulekeeper.table.transaction import Transaction

MADE, STORY, FAILED = "argument", "story", "failed"
"""The kinds of the entries that end with an argument's whole text: as it is made, and as it comes true."""

SORTS = {
    Sort.ARGUMENT: "Argument",
    Sort.EVENT: "Unexpected event",
    Sort.SIDE: "How the fight ends",
    Sort.SAVING: "Saving argument",
    Sort.SECRET: "Secret argument",
}
_CAUSES = {Sort.SIDE: "The fight: ", Sort.SAVING: "To escape: ", Sort.SECRET: "Set off by: "}


def gist(text: str) -> str:
    """Enough of a text to know it by."""
    short = shorten(text, NAME_LIMIT, placeholder="…")
    return text[: NAME_LIMIT - 1] + "…" if short == "…" else short


def named(case: Case) -> str:
    return f"{case.who}: {gist(case.text or SORTS[case.sort])}"


def cause_line(sort: Sort, cause: str) -> str:
    return _CAUSES.get(sort, "") + cause


def reworded(entry: Entry) -> str:
    """The text that an entry's correction gives its argument; nothing if it gives none."""
    if entry.kind not in (MADE, STORY):
        return ""
    return entry.corrected.removeprefix(entry.text.removesuffix(entry.data["text"]))


def reason_line(reason: Reason) -> str:
    return f"{'Against' if reason.against else 'For'}: {reason.text}"


def weighing(case: Case) -> Weighing:
    counted = [reason.against for reason in case.reasons if reason.counts]
    return Weighing(pros=counted.count(False), cons=counted.count(True))


def judgement(case: Case) -> str:
    """How it was judged, in a few words; nothing if it has not been."""
    if case.weighed:
        return weighing(case).describe()
    if case.votes:
        return Poll(case.votes).describe()
    if case.strength and case.way is Way.UNOPPOSED:
        return "passed unopposed"
    return in_words(case.strength) + (", by vote" if case.strength and case.way is Way.VOTE else "")


def tell(
    turn: Transaction, kind: str, text: str, case: Case, lines: Sequence[str] = (), followed: Sequence[str] = ()
) -> Entry:
    """Write an entry about an argument. The latest that is not void says how the argument stands."""
    data = {
        "argument": case.id,
        "round": turn.get(Round).number,
        "who": case.who,
        "sort": case.sort.value,
        "text": case.text,
        "cause": case.cause,
        "reasons": [vars(reason) for reason in case.reasons],
        "way": case.way.value,
        "judged": judgement(case),
        "votes": list(case.votes),
        "rivals": case.rivals,
        "chance": case.chance,
        "die": case.die,
        "faces": list(case.faces),
        "result": case.result,
        "followed": list(followed),
    }
    return turn.say(kind, text, lines=[*lines, *followed], data=data, signed=kind not in (STORY, FAILED))
