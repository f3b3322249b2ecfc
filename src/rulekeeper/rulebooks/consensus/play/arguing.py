"""Making an argument, or making none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeeper.rulebooks.consensus.play.cases import call_for, let_go, make, rate, skip
from rulekeeper.rulebooks.consensus.play.fields import argument_fields, strength_field
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import move_on
from rulekeeper.rulebooks.consensus.play.pieces import REFEREE, Case, Draft, Project, Sort, Trouble, privy_to
from rulekeeper.rulebooks.consensus.play.rounds import MENU, open_round
from rulekeeper.rulebooks.consensus.play.telling import gist
from rulekeeper.rulebooks.consensus.rules.ladder import ALWAYS
from rulekeeper.rulebooks.consensus.rules.style import Way
from rulekeeper.table.lifecycle import draw_on
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.open_tests import OpenTest
from rulekeeper.table.seats import Group
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()
_LATER = Choice("later", "Judge it later", "To set a rival against it, or to throw a real die.")
_ASKED = {
    Sort.EVENT: ("Say what the twist means", "What happens as well?"),
    Sort.SIDE: ("Argue how the fight ends", "How does the fight end?"),
    Sort.SAVING: ("Argue your way out", "How do you escape it?"),
}


def own_turns(floor: Floor, sight: VisibleState) -> list[Group]:
    """The actors for which this seat may now make the round's argument."""
    return [actor for actor in (floor.unheard if floor.solo else floor.up) if floor.speaks_for(sight, actor.id)]


def drafted(sight: VisibleState, actor: str) -> list[Field]:
    draft = sight.find(Draft, actor)
    return argument_fields(draft.text, draft.reasons) if draft else argument_fields()


def own_argument(floor: Floor, sight: VisibleState, actor: str) -> list[Field]:
    """The whole form, as the side's draft has it."""
    draft = sight.find(Draft, actor)

    def as_drafted(field: Field) -> Field:
        value = getattr(draft, field.name, None)
        return replace(field, default=value) if any(choice.value == value for choice in field.choices) else field

    return [*drafted(sight, actor), *map(as_drafted, [*_towards(sight), *_judging(floor, actor)])]


def spend_draft(turn: Transaction, actor: str) -> None:
    if draft := turn.find(Draft, actor):
        turn.drop(draft)


@moves.add("argue")
def _offer_argue(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    if not sight.plays:
        return
    yield from _for_own_actors(floor, sight)
    yield from _called_for(floor, sight)
    if sight.is_gm and floor.has_gm and floor.unheard:
        who = Field("actor", "choice", "Who argues", choices=named_choices(floor.unheard), default=floor.unheard[0].id)
        fields = [who, *argument_fields(), *_towards(sight)]
        help = "For an actor with no phone, or one that you play."
        step = str(floor.round.number)
        yield Offer("Argue for an actor", _argue, fields, step=step, menu=MENU, help=help, undoable=True)


def _for_own_actors(floor: Floor, sight: VisibleState) -> Iterator[Offer]:
    """Alone, an actor's next argument opens the next round."""
    now = own_turns(floor, sight)
    runs_on = floor.solo and floor.finished and not floor.round.over
    for actor in floor.actors if runs_on else now:
        early = actor not in now
        if floor.speaks_for(sight, actor.id) and not (early and 0 < floor.style.rounds <= floor.round.number):
            yield Offer(
                "Argue" if actor.name == sight.seat.name else f"Argue for {actor.name}",
                partial(_argue_anew if early else _argue, actor=actor.id),
                own_argument(floor, sight, actor.id),
                subject=actor.id,
                step=str(floor.round.number + early),
                wanted=not (floor.solo and floor.unsettled),
                menu=MENU,
                undoable=True,
            )


def _called_for(floor: Floor, sight: VisibleState) -> Iterator[Offer]:
    for case in floor.cases:
        if case.open and not case.text:
            own = floor.speaks_for(sight, case.actor)
            unplayed = case.actor != REFEREE and not floor.players_of(case.actor) and floor.presides(sight)
            if own or unplayed or (sight.is_gm and floor.has_gm):
                label, question = _ASKED[case.sort]
                fields = [*argument_fields(label=question), *_judging(floor, case.actor, case.sort)]
                do = partial(_make, case=case)
                yield Offer(label, do, fields, subject=case.id, wanted=own or unplayed, menu=MENU, undoable=True)


def _towards(sight: VisibleState) -> list[Field]:
    aims = [Choice(each.id, f"The project: {each.name}") for each in sight.all(Project) if each.done < each.needs]
    aims += [
        Choice(each.id, f"Ending trouble for {sight.get(Group, each.actor).name}: {gist(each.text)}")
        for each in sight.all(Trouble)
    ]
    return [Field("towards", "choice", "It works towards", choices=aims, required=False)] if aims else []


def _judging(floor: Floor, actor: str, sort: Sort = Sort.ARGUMENT) -> list[Field]:
    """Whoever is their own judge rates it in the same move. With no GM, the arguer says who shall."""
    if floor.solo or (floor.has_gm and actor == REFEREE):
        return [strength_field(floor, _LATER, default=ALWAYS if sort is Sort.EVENT else _LATER.value)]
    if floor.has_gm or floor.style.judging in (Way.POLL, Way.VOTE) or not (others := floor.others(actor)):
        return []
    choices = [*named_choices(others), *([Choice(Way.VOTE.value, "Everyone else, by vote")] if others[1:] else [])]
    return [
        Field("rater", "choice", "Judged by", choices=choices, default=floor.judge(actor).id, folded=not others[1:])
    ]


def _argue_anew(turn: Transaction, **values: Any) -> None:
    open_round(turn)
    turn.begin_changeset()
    _argue(turn, **values)


def _argue(turn: Transaction, actor: str, towards: str = "", **values: Any) -> None:
    spend_draft(turn, actor)
    _make(turn, call_for(turn, actor, towards=towards), **values)


def _make(turn: Transaction, case: Case, text: str, reasons: str, rater: str = "", strength: str = _LATER.value) -> None:
    by_vote = rater == Way.VOTE
    case = make(turn, replace(case, rater="" if by_vote else rater), text, reasons, Way.VOTE if by_vote else None)
    if rated := strength != _LATER.value:
        rate(turn, case, strength)
    move_on(turn)
    asked = turn.find(OpenTest, turn.get(Case, case.id).test)
    if rated and asked and all(turn.seen.is_(party.reader) for party in asked.parties):
        draw_on(turn, asked)


@moves.add("event")
def _offer_event(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    if floor.under_way and floor.presides(sight):
        fields = [*argument_fields(), *_judging(floor, REFEREE, Sort.EVENT)]
        yield Offer("Add an event", _event, fields, menu=MENU, help="Something that no actor does.", undoable=True)


def _event(turn: Transaction, **values: Any) -> None:
    _make(turn, call_for(turn, REFEREE, Sort.EVENT), **values)


@moves.add("sit-out")
def _offer_sit_out(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for actor in [] if floor.solo else own_turns(floor, sight):
        do = partial(_skip, who=[actor.id], news="sits out")
        help = f"{actor.name} will make no argument this round."
        yield Offer("Sit this round out", do, subject=actor.id, step=str(floor.round.number), menu=MENU, help=help)


@moves.add("skip")
def _offer_skip(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    if floor.may_preside(sight) and floor.up:
        who = Field("who", "several", "Who", choices=named_choices(floor.up), default=[actor.id for actor in floor.up])
        step = f"{floor.round.number}.{len(floor.awaited)}"
        yield Offer("Skip the absent", _skip, [who], step=step, menu=MENU)


def _skip(turn: Transaction, who: Sequence[str], news: str = "is skipped") -> None:
    for actor in who:
        skip(turn, actor, news)
    move_on(turn)


@moves.add("retract")
def _offer_retract(sight: VisibleState) -> Iterator[Offer]:
    """Once an argument is judged, only the GM can take it off the table."""
    floor = sight.once(Floor)
    for case in floor.cases:
        if case.open and (floor.may_preside(sight) or (floor.speaks_for(sight, case.actor) and not floor.judged(case))):
            label = "Withdraw it" if case.text else "Skip it"
            yield Offer(label, partial(_retract, case), subject=case.id, menu=MENU, undoable=True)


def _retract(case: Case, turn: Transaction) -> None:
    """Whoever may argue again finds their words in the form, to mend."""
    let_go(turn, case)
    if any(actor.id == case.actor for actor in Floor(turn).unheard) and case.sort is Sort.ARGUMENT:
        reasons = "\n".join(reason.text for reason in case.reasons if reason.by == case.who and not reason.against)
        taken_back = Draft(case.actor, case.text, reasons, turn.seat.name, case.towards, case.rater)
        turn.put(turn.find(Draft, case.actor) or taken_back, privy_to(case.actor))
    move_on(turn)
