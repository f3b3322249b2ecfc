"""Each Act as one seat sees it, with its place on the timeline."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulekeeper.authoring.words import percent

from ..rules.act import Commitment, Result, Stop
from ..rules.amounts import written
from ..rules.beats import MIDDLE
from ..rules.facts import Announced, Resolved, Stopped
from ..rules.record import Fate
from ..rules.throws import chance_to_meet, rate_throw
from ..rules.timeline import Bar, Doing, timeline
from ..state.pieces import ActTiming, Numbers, Ordering
from ..state.scene import ROUNDS_KEPT, LiveAct, LiveScene

ActState = Literal["draft", "coming", "standing", "cooling", "over"]


@dataclass(frozen=True, kw_only=True)
class TermsView:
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
class OrderView:
    order: Ordering
    power: str | None


@dataclass(frozen=True)
class SpanView:
    doing: Doing
    start: float
    end: float


@dataclass(frozen=True)
class PlaceView:
    """In Rounds since the scene began. An Act whose numbers are hidden is drawn as if its Velocity were 1."""

    row: int
    """In its Entity's lane, from 0. Acts that overlap are in different rows."""
    start: float
    spans: Sequence[SpanView]
    action: float | None
    stopped: float | None


@dataclass(frozen=True, kw_only=True)
class ActView:
    id: str
    name: str
    does: str
    state: ActState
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
    orders: Sequence[OrderView]
    terms: TermsView | None
    """None if they are hidden from this seat."""
    place: PlaceView | None


class ActViews:
    def __init__(self, scene: LiveScene, on_timeline: Container[str], *, for_master: bool) -> None:
        self._scene, self._for_master = scene, for_master
        self.first_round = max(1, scene.clock.round - ROUNDS_KEPT)
        heard = () if scene.clock.under_way else scene.opening.facts
        self._taken = {fact.commitment.act.id: fact.commitment for fact in heard if isinstance(fact, Announced)}
        announced = (act for act in scene.acts.values() if self._state(act) != "draft")
        self._taken |= {act.id: scene.commitment(act) for act in announced if act.status.result is not Result.REFUSED}
        fates = [self._fate(act, each) for id, each in self._taken.items() if (act := scene.acts[id]).by in on_timeline]
        lanes = timeline(scene.before.cast, fates, self.first_round, scene.clock.round).lanes
        self._places = dict(place for lane in lanes for place in _places(lane.bars))
        self._orders = defaultdict(list)
        for order in scene.orders:
            self._orders[order.act].append(OrderView(order.order, _written(order.power)))

    def of(self, act: LiveAct) -> ActView:
        scene, status, outline, named = self._scene, act.status, self._scene.bound(act), self._named(act)
        return ActView(
            id=act.id,
            name=outline.name,
            does=outline.does,
            state=self._state(act),
            secret=not scene.is_open(act),
            at=scene.everyone[outline.at].name if outline.at else "",
            against="" if act.helper else named,
            helps=named if act.helper else "",
            continuous=outline.continuous,
            rounds_to_win=outline.rounds_to_win,
            result=status.result,
            result_round=status.result_round,
            stop=status.stop,
            stop_round=status.stop_round,
            impact=status.impact,
            refusal=scene.refusals.get(act.id, "") if act.known and not scene.clock.under_way else "",
            orders=self._orders[act.id],
            terms=self._terms(act) if act.known else None,
            place=self._places.get(act.id),
        )

    def _state(self, act: LiveAct) -> ActState:
        clock = self._scene.clock
        if act.status.round == clock.round and not clock.under_way:
            return "draft"
        if act.status.result is Result.PENDING:
            return "coming"
        if act.stands:
            return "standing"
        return "cooling" if act.detail.cools_until >= clock.round else "over"

    def _named(self, act: LiveAct) -> str:
        if named := self._scene.named_by(act):
            return self._scene.called(named)
        echo = act.outline.echo
        holder = self._scene.entities.get(echo.by) if echo else None
        return f"{holder.name}'s {echo.name}, if it comes" if echo and holder else ""

    def _terms(self, act: LiveAct) -> TermsView:
        scene, terms, taken = self._scene, act.terms, self._taken.get(act.id)
        efficiency = scene.pieces.get(Numbers, act.by).efficiency
        return TermsView(
            rated=terms.rated,
            rate=terms.rate,
            chance="" if terms.rate is None else _chance(terms.rate, efficiency, scene.before.rulings.efficiency),
            value=_written(terms.value),
            power=_written(taken.power if taken else terms.power),
            beat=taken.beat if taken else terms.beat,
            velocity=taken.velocity if taken else None,
            due=act.status.round + terms.prepare,
            using=terms.using,
            prepare=terms.prepare,
            cool=terms.cool,
            needs=terms.needs,
            disrupts=terms.disrupts,
            # For a draft it hangs on the Velocity of what it faces, for which a player may have only a stand-in.
            tale=bool(taken and taken.tale and (self._for_master or act.detail.held)),
        )

    def _fate(self, act: LiveAct, taken: Commitment) -> Fate:
        status, timing = act.status, self._scene.pieces.find(ActTiming, act.id)
        resolved = stopped = None
        if status.result_round:
            time = timing.result_time if timing else taken.time
            resolved = Resolved(act.id, status.result, status.result_round, time)
        if status.stop and status.stop_round:
            unknown = max(MIDDLE, taken.time) if status.stop_round == taken.due else MIDDLE
            time = unknown if timing is None or timing.stop_time is None else timing.stop_time
            stopped = Stopped(act.id, status.stop, status.stop_round, time)
        return Fate(taken.act, taken.due, taken, resolved=resolved, stopped=stopped)


def _places(bars: Sequence[Bar]) -> Iterator[tuple[str, PlaceView]]:
    def reach(bar: Bar) -> list[Fraction]:
        ends = [bar.action, bar.stopped, *(at for span in bar.spans for at in (span.start, span.end))]
        return sorted(at for at in ends if at is not None)

    rows: list[Fraction] = []
    for bar in sorted(bars, key=lambda bar: reach(bar)[0]):
        row = next((row for row, taken in enumerate(rows) if taken <= reach(bar)[0]), len(rows))
        rows[row : row + 1] = reach(bar)[-1:]
        spans = [SpanView(span.doing, _rounded(span.start), _rounded(span.end)) for span in bar.spans]
        action, stopped = (None if at is None else _rounded(at) for at in (bar.action, bar.stopped))
        yield bar.act, PlaceView(row, _rounded(reach(bar)[0]), spans, action, stopped)


def _rounded(place: Fraction) -> float:
    return round(float(place), 4)


def _written(amount: Fraction | None) -> str | None:
    return None if amount is None else written(amount)


def _chance(rate: int, efficiency: int, ruling: str) -> str:
    return percent(chance_to_meet(rate_throw(rate, efficiency, ruling)).get(True, Fraction(0)))
