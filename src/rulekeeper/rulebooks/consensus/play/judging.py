"""Judging an argument: by its strength, by its reasons, by sealed votes, or by letting it pass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.rulebooks.consensus.play.cases import (
    REASON_LIMIT,
    announce,
    judge_by,
    rate,
    show_votes,
    with_reasons,
)
from rulekeeper.rulebooks.consensus.play.fields import WAYS, strength_field
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import move_on
from rulekeeper.rulebooks.consensus.play.pieces import Case, Reason, Vote, vote_id
from rulekeeper.rulebooks.consensus.play.telling import named, reason_line, tell
from rulekeeper.rulebooks.consensus.rules.ladder import ALWAYS
from rulekeeper.rulebooks.consensus.rules.poll import USUAL_CARDS, VOTE
from rulekeeper.rulebooks.consensus.rules.style import Way
from rulekeeper.table.fields import Choice, Field, prose
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.seats import Party
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()
MENU = "Judging"
_CHANCE = Field(
    "chance",
    "number",
    "How likely is it, in percent?",
    least=VOTE.least,
    most=VOTE.most,
    choices=[Choice(str(card), f"{card}%") for card in USUAL_CARDS],
)
_STANCES = [Choice("for", "For"), Choice("against", "Against")]


def to_judge(floor: Floor, sight: VisibleState, *ways: Way) -> list[Case]:
    return [case for case in floor.made if (not ways or case.way in ways) and floor.judges(sight, case)]


@moves.add("rate")
def _offer_rate(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    fields = [strength_field(floor)]
    for case in to_judge(floor, sight, Way.STRENGTH):
        wanted = not floor.judged(case)
        label, do = "Rate it" if wanted else "Change the rating", partial(_rate, case)
        yield Offer(label, do, fields, subject=case.id, step=case.strength, wanted=wanted, menu=MENU, undoable=True)


def _rate(case: Case, turn: Transaction, strength: str, way: Way = Way.STRENGTH) -> None:
    rate(turn, case, strength, way)
    move_on(turn)


@moves.add("pass")
def _offer_pass(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for case in to_judge(floor, sight):
        if not floor.judged(case) and floor.allows(case, Way.UNOPPOSED):
            do = partial(_rate, case, strength=ALWAYS, way=Way.UNOPPOSED)
            wanted = case.way is Way.UNOPPOSED
            yield Offer("Pass it unopposed", do, subject=case.id, wanted=wanted, menu=MENU, undoable=True)


@moves.add("judge-by")
def _offer_way(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for case in floor.made if floor.may_preside(sight) else to_judge(floor, sight):
        if ways := [WAYS[way] for way in WAYS if way not in (case.way, Way.UNOPPOSED) and floor.allows(case, way)]:
            fields = [Field("way", "choice", "Judge it another way", choices=ways)]
            do = partial(_change_way, case)
            yield Offer("Judge it another way", do, fields, subject=case.id, step=case.way, menu=MENU, undoable=True)


def _change_way(case: Case, turn: Transaction, way: str) -> None:
    tell(turn, "judged", f"{WAYS[Way(way)].label} — {named(case)}", judge_by(turn, case, Way(way)))


@moves.add("reason")
def _offer_reason(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    backing, objecting = _reason_fields("for"), _reason_fields("against")
    for case in floor.made if sight.plays else ():
        if not floor.judged(case) and len(case.reasons) < REASON_LIMIT:
            fields = backing if floor.speaks_for(sight, case.actor) else objecting
            yield Offer("Add a reason", partial(_reason, case), fields, subject=case.id, menu=MENU, undoable=True)


def _reason_fields(stance: str) -> list[Field]:
    return [prose("text", "Reason"), Field("stance", "choice", "For it, or against?", choices=_STANCES, default=stance)]


def _reason(case: Case, turn: Transaction, text: str, stance: str) -> None:
    reason = Reason(text, turn.seat.name, against=stance == "against")
    case = turn.put(with_reasons(case, reason))
    if case.way is Way.UNOPPOSED and case.opposed:
        case = judge_by(turn, case, Way.WEIGH)
    tell(turn, "reason", f"{turn.seat.name}, {stance}: {text}", case, [named(case)])


@moves.add("weigh")
def _offer_weigh(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for case in to_judge(floor, sight, Way.WEIGH):
        reasons = [Choice(str(place), reason_line(each), each.by) for place, each in enumerate(case.reasons, 1)]
        marked = [str(place) for place, each in enumerate(case.reasons, 1) if each.counts or not case.weighed]
        counts = Field("counts", "several", "Which reasons count?", choices=reasons, default=marked, required=False)
        yield Offer(
            "Weigh it again" if case.weighed else "Weigh it",
            partial(_weigh, case),
            [counts] if reasons else [],
            subject=case.id,
            step="again" if case.weighed else "",
            wanted=not case.weighed,
            menu=MENU,
            undoable=True,
        )


def _weigh(case: Case, turn: Transaction, counts: Sequence[str] = ()) -> None:
    reasons = tuple(replace(each, counts=str(place) in counts) for place, each in enumerate(case.reasons, 1))
    announce(turn, replace(case, reasons=reasons, weighed=True))
    move_on(turn)


@moves.add("vote")
def _offer_vote(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for case in filter(floor.voting, floor.made if sight.seat.id in floor.players else ()):
        for voter in floor.voters(case):
            if sight.is_(voter.reader):
                wanted = voter.id not in case.voted
                yield Offer(
                    ("Vote" if wanted else "Change the vote") + (f" for {voter.name}" if case.by_side else ""),
                    partial(_vote, case, voter),
                    [_CHANCE if case.way is Way.POLL else strength_field(floor)],
                    subject=case.id,
                    step=voter.id,
                    wanted=wanted,
                    menu=MENU,
                    help="Sealed, even from the GM, until all are shown together without names.",
                )


def _vote(case: Case, voter: Party, turn: Transaction, chance: int = 0, strength: str = "") -> None:
    turn.put(Vote(vote_id(case, voter.id), strength or str(chance)), frozenset({voter.reader}))
    turn.put(replace(case, voted=tuple(dict.fromkeys([*case.voted, voter.id]))))
    move_on(turn)


@moves.add("close-vote")
def _offer_close(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    begun = [case for case in floor.made if case.voted] if floor.may_preside(sight) else []
    for case in begun:
        yield Offer("Show the votes now", partial(_close, [case]), subject=case.id, menu=MENU)
    if begun[1:]:
        yield Offer("Show all the votes", partial(_close, begun), step=str(floor.round.number), menu=MENU)


def _close(cases: Sequence[Case], turn: Transaction) -> None:
    for case in cases:
        show_votes(turn, case)
    move_on(turn)
