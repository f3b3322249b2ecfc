"""Each Act as one seat sees it, with its place on the timeline. These field names are public."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from rulekeeper.engine.walk import odds
from rulekeeper.engine.words import percent
from rulekeeper.rulebooks.syscards.play.board import Board, LiveAct
from rulekeeper.rulebooks.syscards.play.keeping import ROUNDS_KEPT
from rulekeeper.rulebooks.syscards.play.pieces import ActTiming, Numbers, Ordering
from rulekeeper.rulebooks.syscards.rules.act import Commitment, Result, Stop
from rulekeeper.rulebooks.syscards.rules.amounts import written
from rulekeeper.rulebooks.syscards.rules.beats import MIDDLE
from rulekeeper.rulebooks.syscards.rules.facts import Announced, Resolved, Stopped
from rulekeeper.rulebooks.syscards.rules.rate import RateThrow
from rulekeeper.rulebooks.syscards.rules.record import Fate
from rulekeeper.rulebooks.syscards.rules.timeline import Bar, Doing, timeline

State = Literal["draft", "coming", "standing", "cooling", "over"]


@dataclass(frozen=True, kw_only=True)
class TermsShown:
    rated: bool
    """Whether the Master has set them, and the Act has not changed since."""
    rate: int | None
    chance: str
    """Of meeting the Rate."""
    value: str | None
    power: str | None
    """What it holds, or would if the Round started now."""
    beat: int | None
    velocity: int | None
    due: int
    using: str
    prepare: int
    cool: int
    needs: Sequence[str]
    disrupts: str
    tale: bool
    """Whether it is known to this seat to be in Tale Mode."""


@dataclass(frozen=True)
class OrderShown:
    order: Ordering
    power: str | None


@dataclass(frozen=True)
class SpanShown:
    doing: Doing
    start: float
    end: float


@dataclass(frozen=True, kw_only=True)
class Place:
    """In Rounds since the scene began. An Act whose numbers are hidden is drawn as if its Velocity were 1."""

    row: int
    """In its Entity's lane, from 0. Acts that overlap are in different rows."""
    start: float
    spans: Sequence[SpanShown]
    action: float | None
    stopped: float | None


@dataclass(frozen=True, kw_only=True)
class ActShown:
    id: str
    name: str
    does: str
    state: State
    secret: bool
    """Whether only the Master and its player know of it."""
    at: str
    against: str
    helps: str
    """These three are in words."""
    continuous: bool
    rounds_to_win: int | None
    result: Result
    result_round: int | None
    stop: Stop | None
    stop_round: int | None
    impact: str
    refusal: str
    """Why the rules would not allow a draft, or an order about it, if the Round started now."""
    orders: Sequence[OrderShown]
    terms: TermsShown | None
    """None if they are hidden from this seat."""
    place: Place | None


class ActsShown:
    def __init__(self, board: Board, on_timeline: Container[str], *, for_master: bool) -> None:
        self._board = board
        self._for_master = for_master
        self.first_round = max(1, board.clock.round - ROUNDS_KEPT)
        heard = () if board.clock.under_way else board.opening.facts
        self._taken = {fact.commitment.act.id: fact.commitment for fact in heard if isinstance(fact, Announced)}
        announced = (act for act in board.acts.values() if self._state(act) != "draft")
        self._taken |= {act.id: board.commitment(act) for act in announced if act.seen.result is not Result.REFUSED}
        drawn = (act for id in self._taken if (act := board.acts[id]).by in on_timeline)
        fates = [self._fate(act, self._taken[act.id]) for act in drawn]
        lanes = timeline(board.scene.cast, fates, self.first_round, board.clock.round).lanes
        self._places = dict(place for lane in lanes for place in _places(lane.bars))
        self._orders = defaultdict(list)
        for each in board.orders:
            self._orders[each.act].append(OrderShown(each.order, _written(each.power)))

    def act(self, act: LiveAct) -> ActShown:
        board, seen, outline = self._board, act.seen, self._board.bound(act)
        named = self._named(act)
        return ActShown(
            id=act.id,
            name=outline.name,
            does=outline.does,
            state=self._state(act),
            secret=not board.is_open(act),
            at=board.everyone[outline.at].name if outline.at else "",
            against="" if act.helper else named,
            helps=named if act.helper else "",
            continuous=outline.continuous,
            rounds_to_win=outline.rounds_to_win,
            result=seen.result,
            result_round=seen.result_round,
            stop=seen.stop,
            stop_round=seen.stop_round,
            impact=seen.impact,
            refusal=board.refusals.get(act.id, "") if act.known and not board.clock.under_way else "",
            orders=self._orders[act.id],
            terms=self._terms(act) if act.known else None,
            place=self._places.get(act.id),
        )

    def _state(self, act: LiveAct) -> State:
        clock = self._board.clock
        if act.seen.round == clock.round and not clock.under_way:
            return "draft"
        if act.seen.result is Result.PENDING:
            return "coming"
        if act.stands:
            return "standing"
        return "cooling" if act.detail.cools_until >= clock.round else "over"

    def _named(self, act: LiveAct) -> str:
        if named := self._board.named_by(act):
            return self._board.called(named)
        echo = act.outline.echo
        holder = self._board.figures.get(echo.by) if echo else None
        return f"{holder.name}'s {echo.name}, if it comes" if echo and holder else ""

    def _terms(self, act: LiveAct) -> TermsShown:
        board, terms, taken = self._board, act.terms, self._taken.get(act.id)
        efficiency = board.pieces.get(Numbers, act.by).efficiency
        # For a draft it hangs on the Velocity of what it faces, which a player's board may have only a stand-in for.
        tale = bool(taken and taken.tale and (self._for_master or act.detail.held))
        return TermsShown(
            rated=terms.rated,
            rate=terms.rate,
            chance="" if terms.rate is None else _chance(terms.rate, efficiency, board.scene.rulings.efficiency),
            value=_written(terms.value),
            power=_written(taken.power if taken else terms.power),
            beat=taken.beat if taken else terms.beat,
            velocity=taken.velocity if taken else None,
            due=act.seen.round + terms.prepare,
            using=terms.using,
            prepare=terms.prepare,
            cool=terms.cool,
            needs=terms.needs,
            disrupts=terms.disrupts,
            tale=tale,
        )

    def _fate(self, act: LiveAct, taken: Commitment) -> Fate:
        seen, timing = act.seen, self._board.pieces.find(ActTiming, act.id)
        resolved = stopped = None
        if seen.result_round:
            resolved = Resolved(act.id, seen.result, seen.result_round, timing.result_time if timing else taken.time)
        if seen.stop and seen.stop_round:
            unknown = max(MIDDLE, taken.time) if seen.stop_round == taken.due else MIDDLE
            time = unknown if timing is None or timing.stop_time is None else timing.stop_time
            stopped = Stopped(act.id, seen.stop, seen.stop_round, time)
        return Fate(taken.act, taken.due, taken, resolved=resolved, stopped=stopped)


def _places(bars: Sequence[Bar]) -> Iterator[tuple[str, Place]]:
    places = []
    for bar in bars:
        spans = [SpanShown(span.doing, _rounded(span.start), _rounded(span.end)) for span in bar.spans]
        action, stopped = (None if at is None else _rounded(at) for at in (bar.action, bar.stopped))
        reach = [
            *(at for span in spans for at in (span.start, span.end)),
            *(at for at in (action, stopped) if at is not None),
        ]
        places.append((min(reach), max(reach), bar.act, spans, action, stopped))
    ends: list[float] = []
    for start, end, act, spans, action, stopped in sorted(places, key=lambda place: place[0]):
        row = next((row for row, taken in enumerate(ends) if taken <= start), len(ends))
        ends[row : row + 1] = [end]
        yield act, Place(row=row, start=start, spans=spans, action=action, stopped=stopped)


def _rounded(place: Fraction) -> float:
    return round(float(place), 4)


def _written(amount: Fraction | None) -> str | None:
    return None if amount is None else written(amount)


@lru_cache(maxsize=1024)
def _chance(rate: int, efficiency: int, ruling: str) -> str:
    return percent(odds(RateThrow(rate, efficiency, efficiency_rule=ruling))["success"])
