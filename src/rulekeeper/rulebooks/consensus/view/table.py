"""The table, from what a seat may know. Each part reads only what it needs, so that a page can draw it by itself."""

from dataclasses import replace

from rulekeeper.authoring.features import board, counters, deadlines, groups, handouts
from rulekeeper.authoring.state import Deadline, Group, VisibleState

from ..state.pieces import (
    GM_NOTES,
    Actor,
    Brief,
    Draft,
    Fallout,
    Project,
    SecretArgument,
    StoryLine,
    Trouble,
    latest_story,
    worded,
)
from ..state.turn_order import order_of
from .lots import lot_view
from .shapes import ActorView, MatrixView, Phase, SecretView


def whole_view(seen: VisibleState) -> MatrixView:
    order, deadline = order_of(seen), seen.find(Deadline)
    return MatrixView(
        round=order.round.number,
        round_name=order.setup.round_name(order.round.number),
        phase=phase(seen),
        style=order.style,
        opened=order.round.opened,
        has_gm=order.has_gm,
        solo=order.solo,
        chair=order.chair.name if order.chair else "",
        due=deadline.due if deadline else None,
        paused_at=deadlines.timer_of(seen).paused_at,
        briefing=order.setup.briefing,
        facts=order.setup.facts,
        gm_notes=gm_notes(seen),
        actors=[actor_view(seen, actor) for actor in order.actors],
        lots=[lot_view(seen, lot) for lot in order.lots.values()],
        fallout=seen.all(Fallout),
        projects=seen.all(Project),
        secrets=secrets(seen),
        tracks=[counters.track_of(seen, counter) for counter in seen.all(counters.Counter)],
        markers=seen.all(board.Marker),
        handouts=seen.all(handouts.Handout),
        story=story(seen),
    )


def phase(seen: VisibleState) -> Phase:
    order = order_of(seen)
    if not order.round.under_way:
        return "over" if order.round.over else "setting-up"
    if order.up or not (order.arguments or order.round.called):
        return "arguing"
    if any(argument.test for argument in order.arguments):
        return "rolling"
    return "judging" if order.unsettled else "settled"


def actor_view(seen: VisibleState, actor: Group) -> ActorView:
    order = order_of(seen)
    return ActorView(
        id=actor.id,
        name=actor.name,
        about=seen.get(Actor, actor.id).about,
        side=actor.joinable,
        own=order.speaks_for(seen, actor.id),
        players=[seat.name for seat in order.players_of(actor.id)],
        up=actor in order.up,
        heard=order.round.under_way and actor not in order.unheard,
        brief=seen.find(Brief, actor.id),
        draft=seen.find(Draft, actor.id),
        channel=channel.latest if (channel := seen.find(groups.Channel, actor.id)) else (),
        troubles=[trouble.text for trouble in seen.all(Trouble) if trouble.actor == actor.id],
        chits=order.chits(actor.id),
    )


def gm_notes(seen: VisibleState) -> str:
    return notes.text if (notes := seen.find(Brief, GM_NOTES)) else ""


def secrets(seen: VisibleState) -> list[SecretView]:
    return [
        SecretView(each.id, seen.get(Group, each.actor).name, each.text, each.trigger)
        for each in seen.all(SecretArgument)
    ]


def story(seen: VisibleState) -> list[StoryLine]:
    return [replace(line, text=worded(seen, line.id, line.text)) for line in latest_story(seen)]
