"""Starting a Round, calling its throws as their Action Times come, and closing it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from zlib import crc32

from rulekeeper.rulebooks.syscards.play.board import Board
from rulekeeper.rulebooks.syscards.play.keeping import keep_facts, keep_scene, stamp
from rulekeeper.rulebooks.syscards.play.pieces import ActSeen, Clock, Drawn, Figure, LastActs, Playing, Throw
from rulekeeper.rulebooks.syscards.play.rating import rate_fields, set_rates
from rulekeeper.rulebooks.syscards.play.repeating import ready_npcs, repeat
from rulekeeper.rulebooks.syscards.play.replay import Replay, Wanted
from rulekeeper.rulebooks.syscards.play.telling import Teller, in_seconds, told_alone
from rulekeeper.rulebooks.syscards.rules.facts import Announced
from rulekeeper.rulebooks.syscards.rules.rate import RateThrow
from rulekeeper.rulebooks.syscards.rules.round import Round
from rulekeeper.rulebooks.syscards.rules.running_on import run_on
from rulekeeper.rulebooks.syscards.rules.scene import Scene
from rulekeeper.table.audience import GM_ONLY, PUBLIC, Audience
from rulekeeper.table.entries import ROUND, TestRecord
from rulekeeper.table.fields import Field
from rulekeeper.table.lifecycle import draw_in_passing, draw_on, open_test
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.open_tests import OpenTest, Settled
from rulekeeper.table.pieces import ONLY, Pieces
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MENU = "The Round"
SEQUEL = "syscards.throw"
_MOST_TO_RUN_ON = 200


@moves.for_gm("start-round")
def _offer_start(sight: VisibleState) -> Iterator[Offer]:
    if (board := sight.once(Board)).drafting and board.figures:
        round = board.clock.round
        again = Field("repeat_npcs", "flag", "First, NPCs with no draft repeat their last Acts")
        rates = rate_fields(board)
        fields = [*rates, *([again] if ready_npcs(sight) else [])]
        # A draft that comes in just before the tap makes the offer stale, or it would go ahead with no Rate.
        step = f"{round}.{crc32(' '.join(rate.name for rate in rates).encode()):x}"
        help = "Every draft is announced, and each throw is called as its Action Time comes."
        yield Offer(f"Start Round {round:,}", _start, fields, step=step, menu=MENU, help=help, undoable=True)


def _start(turn: Transaction, /, repeat_npcs: bool = False, **rates: int | None) -> None:
    set_rates(turn, **rates)
    if repeat_npcs:
        repeat(turn, ready_npcs(turn.seen))
    turn.begin_changeset()  # Voiding the Round leaves its drafts, with their Rates.
    board = Board(turn)
    clock, rulings, facts = board.clock, board.scene.rulings, board.opening.facts
    keep_facts(turn, board, facts)
    last = defaultdict(list)
    for fact in facts:
        if isinstance(fact, Announced):
            act = board.acts[fact.commitment.act.id]
            # The Master has let it go ahead, so its repeat need not wait for a Rate.
            last[act.by].append(replace(board.plan_of(act), terms=replace(act.terms, rated=True)))
    for by, plans in last.items():
        turn.put(LastActs(by, tuple(plans)), board.figures[by].keepers)
    for draft in board.drafts:
        turn.put(replace(turn.get(ActSeen, draft.id), outline=board.bound(draft)))
    turn.put(replace(clock, under_way=True))
    turn.put(Playing(ONLY, rulings.efficiency, rulings.tale_ratio, clock.drawn), GM_ONLY)
    stamp(turn)
    Teller(board).say(turn, ROUND, f"Round {clock.round:,}, at {in_seconds(clock.seconds)}", facts)
    _play_on(turn, 1 + len(facts))


def _play_on(turn: Transaction, announced: int = 0) -> None:
    """As far as the next throw that someone must make. `announced` counts the facts that its start has told."""
    board, playing = Board(turn), turn.get(Playing)
    drawn: defaultdict[Audience, list[TestRecord]] = defaultdict(list)

    def draw(wanted: Wanted) -> int | None:
        figure, purpose = _occasion(board, wanted)
        if not playing.drawn.covers(npc=not figure.seat):
            return None
        record = draw_in_passing(turn, wanted.test, [figure.party], purpose, figure.know_numbers)
        drawn[figure.know_numbers].append(record)
        return int(record.answers[0].value)

    replay = Replay(playing.throws, draw)
    reached = replay.play(Round(board.scene, board.announcements))
    facts, told, teller = replay.facts, max(announced, replay.told), Teller(board)
    keep_facts(turn, board, facts[told:])
    name = f"Round {board.clock.round:,}"
    openly = drawn.pop(PUBLIC, [])
    teller.confide(turn, name, facts, replay.told, drawn.pop(GM_ONLY, []))
    for keepers, throws in drawn.items():
        turn.say("hidden-numbers", f"Drawn in {name}", keepers, lines=told_alone(throws), drawn=throws)
    if isinstance(reached, Scene):
        teller.say(turn, "results", f"{name} ends, at {in_seconds(reached.seconds)}", facts, told, openly)
        turn.drop(playing)
        keep_scene(turn, reached, facts)
        return
    teller.say_so_far(turn, facts, told, openly)
    turn.put(replace(playing, throws=(*playing.throws, *replay.drawn)))
    _call(turn, board, reached)


def _occasion(board: Board, wanted: Wanted) -> tuple[Figure, str]:
    """Who throws, and what for."""
    act = board.acts[wanted.act.id]
    name = act.outline.name
    return board.figures[act.by], name if isinstance(wanted.test, RateThrow) else f"a Challenge for {name}"


def _call(turn: Transaction, board: Board, wanted: Wanted) -> None:
    figure, purpose = _occasion(board, wanted)
    open_test(turn, wanted.test, [figure.party], purpose, figure.know_numbers, then=SEQUEL, about=[wanted.act.id])


def after_throw(turn: Transaction, settled: Settled) -> None:
    """If it was withdrawn the Round waits, for the Master to call it again or to have it drawn."""
    if settled.result is None:
        stamp(turn)
        return
    playing = turn.get(Playing)
    turn.put(replace(playing, throws=(*playing.throws, _thrown(settled))))
    _play_on(turn)


def _thrown(settled: Settled) -> Throw:
    if not isinstance(settled.test, RateThrow):
        return Throw(settled.result)
    success = settled.result == "success"
    faces = [int(answer.value) for answer in settled.asked.answers]
    return Throw(faces[0]) if faces and success != bool(settled.test.shortfall(faces[0])) else Throw(success=success)


def _open_throw(pieces: Pieces) -> OpenTest | None:
    return next((asked for asked in pieces.all(OpenTest) if asked.then == SEQUEL), None)


def _waiting_for(board: Board) -> Wanted:
    wanted = Replay(board.pieces.get(Playing).throws, lambda _: None).play(Round(board.scene, board.announcements))
    assert isinstance(wanted, Wanted)
    return wanted


def _mid_round(
    sight: VisibleState, label: str, do: Callable[[Transaction], None], help: str, *, wanted: bool = False
) -> Offer:
    step = f"{sight.get(Clock).round}.{len(sight.get(Playing).throws)}"
    return Offer(label, do, step=step, menu=MENU, help=help, wanted=wanted)


@moves.for_gm("call-throw")
def _offer_call(sight: VisibleState) -> Iterator[Offer]:
    if sight.find(Playing) and not _open_throw(sight):
        help = "The Round is waiting for the throw that was withdrawn."
        yield _mid_round(sight, "Call for the throw again", _call_again, help, wanted=True)


def _call_again(turn: Transaction) -> None:
    board = Board(turn)
    stamp(turn)
    _call(turn, board, _waiting_for(board))


@moves.for_gm("finish-round")
def _offer_finish(sight: VisibleState) -> Iterator[Offer]:
    if sight.find(Playing):
        yield _mid_round(sight, "Draw the rest of the Round", _finish, "For when someone is away from their phone.")


def _finish(turn: Transaction) -> None:
    turn.put(replace(turn.get(Playing), drawn=Drawn.EVERYONE))
    if not _open_throw(turn):
        _call_again(turn)
    asked = _open_throw(turn)
    assert asked
    own = turn.seen.is_(asked.party(0).reader)
    draw_on(turn, asked if own else replace(asked, stand_ins=(turn.seat.name,)))


@moves.for_gm("run-on")
def _offer_run_on(sight: VisibleState) -> Iterator[Offer]:
    board = sight.once(Board)
    if board.drafting and not board.drafts and not board.orders and run_on(board.scene, 1)[0] is not board.scene:
        fields = [Field("rounds", "number", "Rounds at most", default=10, least=1, most=_MOST_TO_RUN_ON)]
        help = "It stops before a Round in which an Act is due or a Confrontation would be won."
        step = str(board.clock.round)
        yield Offer("Run on", partial(_run_on, board), fields, step=step, menu=MENU, help=help, undoable=True)


def _run_on(board: Board, turn: Transaction, rounds: int) -> None:
    first = board.clock.round
    scene, weighed = run_on(board.scene, min(rounds, board.next_drafted - first) if board.next_drafted else rounds)
    passed = f"Round {first:,} passes" if scene.round == first + 1 else f"Rounds {first:,} to {scene.round - 1:,} pass"
    teller = Teller(board)
    teller.say(turn, ROUND, f"{passed}, until {in_seconds(scene.seconds)}", weighed)
    teller.confide(turn, f"Round {scene.round - 1:,}", weighed)
    keep_scene(turn, scene)
