"""What the templates know as `views`."""

from collections.abc import Sequence
from dataclasses import replace

from rulekeeper.authoring.pages import Shown, Visit
from rulekeeper.authoring.state import ROUND, Entry, Seat, VisibleState, players

from ..moves.confrontations import contests_seen
from ..moves.entities import health_of
from ..moves.repeats import has_lost_target, last_acts, ready
from ..moves.terms import needing
from ..rules.act import Result
from ..rules.amounts import in_seconds
from ..state.cards import TableCard, may_change, piles
from ..state.facts import ActsSettled
from ..state.pieces import Clock, LiveEntity, Mode
from ..state.scene import LiveAct, own_acts, plays, scene_of
from ..view.table import SceneView, scene_view

__all__ = [
    "LiveEntity", "TableCard", "contests_seen", "has_lost_target", "health_of", "in_seconds", "last_acts", "needing",
    "own_acts", "plays", "ready", "scene_of",
]  # fmt: skip
_FEW = 3


def scene(seen: VisibleState) -> SceneView:
    return seen.once(scene_view)


def show_entity(visit: Visit) -> Shown:
    entity = next((each for each in scene(visit.seen).entities if each.id == visit.form.get("id")), None)
    return Shown("syscards/entity.html", {"entity": entity}, entity.name if entity else "")


def without_entity(seen: VisibleState) -> list[Seat]:
    playing = {entity.seat for entity in scene_of(seen).entities.values()}
    return [seat for seat in players(seen) if seat.id not in playing]


def is_setting_up(seen: VisibleState) -> bool:
    """Whether the next step is to add an Entity."""
    entities = scene_of(seen).entities.values()
    lacking = without_entity(seen) or all(entity.seat for entity in entities)
    return not entities or (seen.get(Clock).mode is Mode.TALE and bool(lacking))


def hits(seen: VisibleState) -> list[LiveAct]:
    """The latest Acts that were done to an Entity which has health left, and whose Impact is still to be noted."""
    live = scene_of(seen)
    round = live.clock.round - (not live.clock.under_way)
    done = (act for act in live.acts.values() if (act.status.result, act.status.result_round) == (Result.DONE, round))
    return [act for act in done if not act.status.impact and (left := health_of(seen, act.outline.at)) and left.value]


def cards_near(seen: VisibleState) -> list[TableCard]:
    """For the Master, those that are shown. For others, their own come first."""
    cards = [card for card in seen.all(TableCard) if card.shown] if seen.is_gm else seen.all(TableCard)
    return sorted((pile.top for pile in piles(cards).values()), key=lambda card: not may_change(seen, card))


def gist(entries: Sequence[Entry]) -> Sequence[Entry]:
    """A Round's card shows its heading and what has come of its Acts, and opens for the announcements and throws."""
    first, lines = entries[0], list[str]()
    for entry in entries:
        if news := entry.fact(ActsSettled):
            lines += entry.lines if news.closing else [f"{entry.wording}.", *entry.lines]
            first = replace(
                first, text=entry.wording if news.closing else first.text, lines=tuple(lines) or first.lines
            )
    if first.kind == ROUND:
        return [first]
    return entries[:1] if entries[_FEW:] or entries[0].about else entries
