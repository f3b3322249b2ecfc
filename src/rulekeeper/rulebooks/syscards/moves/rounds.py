"""Starting a Round, calling its throws as their Action Times come, and closing it. All of it is one action."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated
from zlib import crc32

from rulekeeper.authoring import Number
from rulekeeper.authoring.hooks import draw_in_passing, draw_on, on_result, open_test
from rulekeeper.authoring.moves import Ask, By, Move, MoveOn, Offer
from rulekeeper.authoring.state import (
    GM_ONLY,
    ONLY,
    PUBLIC,
    Audience,
    OpenTest,
    Pieces,
    Settled,
    TestRecord,
    Transaction,
    VisibleState,
)

from ..rules.amounts import in_seconds
from ..rules.facts import Announced
from ..rules.rate import RateThrow
from ..rules.running_on import run_on
from ..rules.scene import Scene
from ..state.facts import ActsSettled, RoundStarted
from ..state.pieces import ActOrder, ActStatus, Clock, Drawn, LastActs, LiveEntity, MadeThrow, RoundInPlay, Stamp
from ..state.replay import DueThrow, RoundReplay
from ..state.scene import LiveScene, at_hand, is_drafting, scene_of
from .bookkeeping import go_ahead, keep_facts, keep_scene, stamp
from .drafts import MoveForRound
from .impacts import check_health
from .log_text import RoundLog
from .repeats import ready, repeat
from .terms import WithRates

MENU = "The Round"


class StartRound(WithRates, name="start-round", label="Start the Round"):
    """Each throw is called as its Action Time comes. An Entity that has announced nothing does nothing."""

    repeat_npcs: Annotated[bool, Ask("First, NPCs that have announced nothing repeat their last Acts")] = False
    repeat_players: Annotated[bool, Ask("So do the players who are still deciding")] = False

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if (scene := scene_of(seen)).entities:
            # A draft that comes in just before the tap makes the offer stale, or it would go ahead with no Rate.
            unrated = crc32(" ".join(draft.id for draft in scene.drafts if not draft.terms.rated).encode())
            yield Offer(f"Start Round {scene.clock.round:,}", f"{scene.clock.round}.{unrated:x}")

    def apply(self, table: Transaction) -> None:
        super().apply(table)
        repeat(table, ready(table.seen, npcs=False) * self.repeat_players)
        repeat(table, ready(table.seen, npcs=True) * self.repeat_npcs)
        table.begin_action()  # Undoing the Round leaves its drafts, with their Rates.
        scene = LiveScene(table)
        clock, rulings, facts = scene.clock, scene.before.rulings, scene.opening.facts
        go_ahead(table, scene)
        keep_facts(table, scene, facts)
        last = defaultdict(list)
        for act in (scene.acts[fact.commitment.act.id] for fact in facts if isinstance(fact, Announced)):
            # The Master has let it go ahead, so its repeat need not wait for a Rate.
            last[act.by].append(replace(scene.plan_of(act), terms=replace(act.terms, rated=True)))
        for by, plans in last.items():
            table.put(LastActs(by, tuple(plans)), scene.entities[by].keepers)
        for draft in scene.drafts:
            table.put(replace(table.get(ActStatus, draft.id), outline=scene.bound(draft)))
        table.put(replace(clock, under_way=True))
        table.put(RoundInPlay(ONLY, rulings.efficiency, rulings.tale_ratio, clock.drawn, action=table.action))
        RoundLog(table, scene, facts).tell(RoundStarted, f"Round {clock.round:,}, at {in_seconds(clock.seconds)}")
        _play_on(table, 1 + len(facts))


def _play_on(table: Transaction, announced: int = 0) -> None:
    """As far as the next throw that someone must make. `announced` counts the facts that its start has told."""
    scene, playing = LiveScene(table), table.get(RoundInPlay)
    drawn: defaultdict[Audience, list[TestRecord]] = defaultdict(list)

    def draw(due: DueThrow) -> int | None:
        if not _is_drawn(due.entity, playing.drawn):
            return None
        record = draw_in_passing(table, due.test, [due.entity.as_party()], due.purpose, due.entity.know_numbers)
        drawn[due.entity.know_numbers].append(record)
        return int(record.answers[0].value)

    reached = (replay := RoundReplay(scene, playing.throws, draw)).play()
    facts, told, round = replay.facts, max(announced, replay.told), scene.clock.round
    keep_facts(table, scene, facts[told:])
    log = RoundLog(table, scene, facts, told)
    RoundLog(table, scene, facts, replay.told).confide(round, drawn.pop(GM_ONLY, []))
    openly = drawn.pop(PUBLIC, []) if log.public else []
    for audience, throws in drawn.items():
        log.tell_throws(throws, audience)
    if isinstance(reached, Scene):
        log.tell(ActsSettled, f"Round {round:,} ends, at {in_seconds(reached.seconds)}", openly)
        table.drop(playing)
        keep_scene(table, reached, facts)
        check_health(table)
        return
    if log.public:
        log.tell(ActsSettled, drawn=openly)
    table.put(replace(playing, throws=(*playing.throws, *replay.drawn)))
    _call(table, reached, keep_faces=True)


def _is_drawn(entity: LiveEntity, drawn: Drawn) -> bool:
    return drawn is Drawn.EVERYONE or (entity.drawn if entity.seat else drawn is Drawn.NPCS)


def _call(table: Transaction, due: DueThrow, *, keep_faces: bool) -> None:
    asked = due.test, [due.entity.as_party()], due.purpose, due.entity.know_numbers
    open_test(table, *asked, then=_thrown, about=[due.act], action=table.action, keep_faces=keep_faces)


@on_result("syscards.throw")
def _thrown(table: Transaction, settled: Settled) -> None:
    """If it was withdrawn the Round waits, for the Master to call it again or to have it drawn."""
    if settled.result is None:
        stamp(table, ONLY)
        return
    throw = MadeThrow(settled.count)
    if isinstance(settled.test, RateThrow):
        success, faces = settled.result == "success", [int(answer.value) for answer in settled.asked.answers]
        as_thrown = faces and success != bool(settled.test.shortfall(faces[0]))
        throw = MadeThrow(faces[0]) if as_thrown else MadeThrow(success=success)
    playing = table.get(RoundInPlay)
    table.put(replace(playing, throws=(*playing.throws, throw)))
    _play_on(table)


def _open_throw(pieces: Pieces) -> OpenTest | None:
    return next((asked for asked in pieces.all(OpenTest) if asked.then == _thrown.name), None)


class CallThrow(Move, name="call-throw", label="Call for the throw again", by=By.GM, wanted=True):
    """The Round is waiting for the throw that was withdrawn."""

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if (playing := seen.find(RoundInPlay)) and not _open_throw(seen):
            yield Offer(step=f"{seen.get(Clock).round}.{len(playing.throws)}")

    def apply(self, table: Transaction) -> None:
        table.begin_action(table.get(RoundInPlay).action)
        _call_again(table)


def _call_again(table: Transaction) -> OpenTest:
    due = RoundReplay(LiveScene(table), table.get(RoundInPlay).throws, lambda _: None).play()
    assert isinstance(due, DueThrow)
    table.drop(table.find(Stamp))
    _call(table, due, keep_faces=False)
    return next(asked for asked in table.all(OpenTest) if asked.then == _thrown.name)


class FinishRound(Move, name="finish-round", label="Throw for everyone who is left", by=By.GM):
    """For when someone is away from their phone. It finishes the Round."""

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if playing := seen.find(RoundInPlay):
            yield Offer(step=f"{seen.get(Clock).round}.{len(playing.throws)}")

    def apply(self, table: Transaction) -> None:
        table.begin_action((playing := table.get(RoundInPlay)).action)
        table.put(replace(playing, drawn=Drawn.EVERYONE))
        asked = _open_throw(table) or _call_again(table)
        draw_on(table, asked if table.seen.is_(asked.party(0).reader) else replace(asked, stand_ins=(table.seat.name,)))


class LeaveDice(
    MoveOn[LiveEntity],
    name="leave-dice",
    label="Leave your dice to the program, or take them back",
    by=By.PLAYER,
    subjects=at_hand,
):
    """Each throw is still made at its Action Time."""

    @classmethod
    def offers(cls, seen: VisibleState, entity: LiveEntity) -> Iterator[Offer]:
        if seen.get(Clock).drawn is not Drawn.EVERYONE:
            label = f"Ask me for {entity.name}'s throws" if entity.drawn else f"Throw for {entity.name} from now on"
            yield Offer(label, "ask" if entity.drawn else "draw")

    def apply(self, table: Transaction, entity: LiveEntity) -> None:
        table.put(replace(entity, drawn=not entity.drawn))
        if not entity.drawn and (asked := _open_throw(table)) and asked.party(0).id == entity.id:
            draw_on(table, asked)


def _is_quiet(seen: VisibleState) -> bool:
    scene = scene_of(seen)
    return is_drafting(seen) and not (scene.drafts or scene.orders) and run_on(scene.before, 1)[0] is not scene.before


class RunOn(MoveForRound, name="run-on", label="Skip the Rounds in which nothing happens", by=By.GM, when=_is_quiet):
    """It stops before a Round in which an Act is due or a Confrontation would be won, and when an Entity has cooled."""

    rounds: Annotated[int, Ask("Rounds at most", Number(1, 200))] = 10

    def apply(self, table: Transaction) -> None:
        first = (scene := scene_of(table.seen)).clock.round
        waiting: list[ActStatus | ActOrder] = [*table.all(ActStatus), *table.all(ActOrder)]
        most = min([self.rounds, *(each.round - first for each in waiting if each.round > first)])
        after, weighed = run_on(scene.before, most)
        last = after.round - 1
        passed = f"Round {first:,} passes" if last == first else f"Rounds {first:,} to {last:,} pass"
        go_ahead(table, scene)
        log = RoundLog(table, scene, weighed)
        log.tell(RoundStarted, f"{passed}, until {in_seconds(after.seconds)}")
        log.confide(last)
        keep_scene(table, after)
