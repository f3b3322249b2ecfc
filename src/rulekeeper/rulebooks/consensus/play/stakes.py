"""What hangs on an argument: rivals, a long project, a fight, or trouble."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.engine.words import listed
from rulekeeper.rulebooks.consensus.play.cases import call_for, judge_by
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import move_on
from rulekeeper.rulebooks.consensus.play.judging import MENU, to_judge
from rulekeeper.rulebooks.consensus.play.pieces import CONFLICT, REFEREE, TROUBLE, Case, Fallout, Project, Sort
from rulekeeper.rulebooks.consensus.play.telling import gist, named
from rulekeeper.rulebooks.consensus.rules.rivals import ARGUMENT_LIMIT
from rulekeeper.rulebooks.consensus.rules.style import SUCCESSES
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()
_OPPOSITION = "opposition"


@moves.add("compete")
def _offer_compete(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    free = [case for case in floor.made if case.sort is Sort.ARGUMENT and not case.rivals]
    if free[1:] and floor.may_preside(sight):
        choices = [Choice(case.id, named(case)) for case in free]
        only_pair = None if free[2:] else [case.id for case in free]
        field = Field("arguments", "several", "These cannot all be true", choices=choices, default=only_pair)
        help = "At most one of them will happen. Each needs a strength."
        yield Offer("Mark as competing", _compete, [field], menu=MENU, help=help, undoable=True)


def _compete(turn: Transaction, arguments: Sequence[str]) -> None:
    _enough(arguments, "arguments to compete")
    rivals = turn.new_id("rivals")
    cases = [turn.put(replace(turn.get(Case, id), rivals=rivals)) for id in arguments]
    for case in cases:
        if not Floor(turn).allows(case, case.way):
            judge_by(turn, case, case.way)
    turn.say("compete", f"The arguments of {listed(case.who for case in cases)} compete", lines=[*map(named, cases)])


def _enough(rivals: Sequence[str], what: str) -> None:
    if not 1 < len(rivals) <= ARGUMENT_LIMIT:
        raise Refused(f"pick from 2 to {ARGUMENT_LIMIT} different {what}")


@moves.add("separate")
def _offer_separate(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    groups = dict.fromkeys(case.rivals for case in floor.made if case.rivals and case.sort is Sort.ARGUMENT)
    for rivals in groups if floor.may_preside(sight) else ():
        yield Offer("They do not compete", partial(_separate, rivals), subject=rivals, menu=MENU, undoable=True)


def _separate(rivals: str, turn: Transaction) -> None:
    cases = [turn.put(replace(case, rivals="")) for case in turn.all(Case) if case.rivals == rivals]
    turn.say("compete", f"The arguments of {listed(case.who for case in cases)} do not compete after all")
    move_on(turn)


@moves.add("foresee")
def _offer_foresee(sight: VisibleState) -> Iterator[Offer]:
    for case in to_judge(sight.once(Floor), sight):
        for brings in (CONFLICT, TROUBLE):
            step = f"no-{brings}" if brings in case.brings else brings
            label, do = f"It brings {step.replace('-', ' ')}", partial(_foresee, case, brings)
            yield Offer(label, do, subject=case.id, step=step, menu=MENU, undoable=True)


def _foresee(case: Case, brings: str, turn: Transaction) -> None:
    case = turn.put(replace(case, brings=tuple(sorted({*case.brings} ^ {brings}))))
    turn.say("foreseen", f"It will bring {'' if brings in case.brings else 'no '}{brings} — {named(case)}")


@moves.add("project")
def _offer_project(sight: VisibleState) -> Iterator[Offer]:
    for case in to_judge(sight.once(Floor), sight):
        if case.sort is Sort.ARGUMENT and not case.towards:
            fields = [
                Field("name", "text", "The project", default=gist(case.text)),
                Field("needs", "number", "Successes needed", default=3, least=SUCCESSES.least, most=SUCCESSES.most),
            ]
            do = partial(_project, case)
            yield Offer("Make it a long project", do, fields, subject=case.id, menu=MENU, undoable=True)


def _project(case: Case, turn: Transaction, name: str, needs: int) -> None:
    project = turn.put(Project(turn.new_id("project"), name, case.who, needs), PUBLIC)
    turn.put(replace(case, towards=project.id))
    turn.say("project", f"{case.who} begins a long project, which needs {needs} successes: {name}")


def _fallen(floor: Floor, sight: VisibleState, *sorts: str) -> list[Fallout]:
    return [each for each in sight.all(Fallout) if each.brings in sorts] if floor.may_preside(sight) else []


def _own(fallout: Fallout, choices: Sequence[Choice]) -> str:
    """The arguer, if they are still in the game."""
    return next((choice.value for choice in choices if choice.value == fallout.actor), choices[0].value)


@moves.add("rank")
def _offer_rank(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for fallout in _fallen(floor, sight, CONFLICT) if floor.actors else ():
        sides = [
            *named_choices(floor.actors),
            Choice(_OPPOSITION, "Someone else", f"{floor.party(REFEREE).name} argues."),
        ]
        fields = [
            Field("first", "choice", "Has the upper hand", choices=sides, default=_own(fallout, sides)),
            Field("second", "choice", "Against", choices=sides, default=_OPPOSITION),
            Field("others", "several", "Then, in this order", choices=sides, required=False, folded=True),
        ]
        do, wanted = partial(_rank, fallout), floor.presides(sight)
        yield Offer("Rank the sides", do, fields, subject=fallout.id, wanted=wanted, menu=MENU, undoable=True)


def _rank(fallout: Fallout, turn: Transaction, first: str, second: str, others: Sequence[str]) -> None:
    sides = [REFEREE if side == _OPPOSITION else side for side in dict.fromkeys([first, second, *others])]
    _enough(sides, "sides for a fight")
    turn.drop(fallout)
    cases = [call_for(turn, side, Sort.SIDE, cause=fallout.cause, rivals=fallout.id) for side in sides]
    turn.say("conflict", f"A fight, in order of rank: {', '.join(case.who for case in cases)}", lines=[fallout.cause])


@moves.add("trouble")
def _offer_trouble(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for fallout in _fallen(floor, sight, TROUBLE) if floor.actors else ():
        actors = named_choices(floor.actors)
        fields = [
            Field("text", "text", "What harm threatens?"),
            Field("actor", "choice", "It falls on", choices=actors, default=_own(fallout, actors)),
        ]
        do, wanted = partial(_trouble, fallout), floor.presides(sight)
        yield Offer("Name the trouble", do, fields, subject=fallout.id, wanted=wanted, menu=MENU, undoable=True)


def _trouble(fallout: Fallout, turn: Transaction, text: str, actor: str) -> None:
    turn.drop(fallout)
    case = call_for(turn, actor, Sort.SAVING, cause=text)
    turn.say("trouble", f"Trouble for {case.who}: {text}", lines=["One saving argument may avert it."])


@moves.add("dismiss")
def _offer_dismiss(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for fallout in _fallen(floor, sight, CONFLICT, TROUBLE):
        wanted = not floor.actors and floor.presides(sight)
        do = partial(_dismiss, fallout)
        yield Offer("Nothing comes of it", do, subject=fallout.id, wanted=wanted, menu=MENU, undoable=True)


def _dismiss(fallout: Fallout, turn: Transaction) -> None:
    turn.drop(fallout)
    turn.say(fallout.brings, f"No {fallout.brings} comes of it after all: {fallout.cause}")
    move_on(turn)
