"""Opening a round, calling for its rolls, and ending the game."""

from collections.abc import Iterator
from dataclasses import replace

from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import keep_time, move_on, throw_for_all
from rulekeeper.rulebooks.consensus.play.pieces import REFEREE, Case, Fact, Project, Round, Wording, latest_facts
from rulekeeper.rulebooks.consensus.play.tracks import note_tracks
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.entries import ROUND
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.pieces import ONLY
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()
MENU = "The round"
FACTS_KEPT = 12


def open_round(turn: Transaction) -> None:
    floor = Floor(turn)
    turn.begin_changeset()
    _clear_away(turn)
    note_tracks(turn)
    number, lines = floor.round.number + 1, []
    chair = ""
    if floor.chair:
        chair = (floor.player_after(floor.round.chair or floor.chair.id) if number > 1 else floor.chair).id
        lines = [] if floor.solo else [f"{floor.players[chair].name} is in the chair."]
    turn.put(Round(ONLY, number, chair), PUBLIC)
    planned = f" of {floor.style.rounds}" if number <= floor.style.rounds else ""
    turn.say(ROUND, f"Round {number}{planned}", lines=lines, data={"round": number})
    turn.begin_changeset()  # Apart from the heading, which a paused clock must not keep from being voided.
    keep_time(turn)


def _clear_away(turn: Transaction) -> None:
    finished = [project for project in turn.all(Project) if project.done == project.needs]
    for piece in [*turn.all(Case), *latest_facts(turn)[:-FACTS_KEPT], *finished]:
        turn.drop(piece)
    for wording in turn.all(Wording):
        if not turn.find(Fact, wording.id):
            turn.drop(wording)


def _last(floor: Floor) -> bool:
    return 0 < floor.style.rounds <= floor.round.number


@moves.add("next-round")
def _offer_next(sight: VisibleState) -> Iterator[Offer]:
    """With no GM any player may, so that nobody has to wait for the chair."""
    floor = sight.once(Floor)
    if floor.finished and (sight.is_gm or (sight.plays and not floor.has_gm)):
        extra = _last(floor) or floor.round.over
        label = "Play one more round" if extra else f"Begin round {floor.round.number + 1}"
        wanted = floor.presides(sight) and not (extra or floor.solo)
        yield Offer(label, open_round, step=str(floor.round.number), wanted=wanted, menu=MENU)


@moves.add("end-game")
def _offer_end(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    if floor.under_way and not floor.unsettled and floor.may_preside(sight):
        wanted = _last(floor) and floor.finished and floor.presides(sight)
        yield Offer("End the game", _end, step=str(floor.round.number), wanted=wanted, menu=MENU, undoable=True)


def _end(turn: Transaction) -> None:
    ended = turn.put(replace(turn.get(Round), over=True))
    turn.say("game-over", f"The game ends after round {ended.number}")
    keep_time(turn)


def _may_call(floor: Floor) -> bool:
    return any(floor.due(lot) or not floor.awaited for lot in floor.ready)


@moves.add("call-rolls")
def _offer_call(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    if floor.may_preside(sight) and _may_call(floor):
        wanted = floor.presides(sight) and all(map(floor.judged, floor.made))
        help = "Mark any that compete first. Each player then rolls their own."
        yield Offer("Call for the rolls", _call, step=str(floor.round.number), wanted=wanted, menu=MENU, help=help)


def _call(turn: Transaction) -> None:
    floor = Floor(turn)
    if not (floor.round.called or all(map(floor.due, floor.ready)) or floor.awaited):
        turn.put(replace(floor.round, called=True))
        turn.say("called", "The arguments are in: roll for them")
    move_on(turn)


@moves.add("roll-all")
def _offer_roll_all(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    if floor.may_preside(sight) and (_may_call(floor) or any(case.test for case in floor.cases)):
        unplayed = any(case.test and not floor.players_of(case.actor) for case in floor.cases if case.actor != REFEREE)
        wanted = unplayed and floor.presides(sight)
        yield Offer("Roll all that is left", _roll_all, step=str(floor.round.number), wanted=wanted, menu=MENU)


def _roll_all(turn: Transaction) -> None:
    _call(turn)
    throw_for_all(turn)
