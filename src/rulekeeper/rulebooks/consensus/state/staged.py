"""The table as a scenario, so far as it is known."""

from rulekeeper.authoring.features import board, counters, handouts, pictures
from rulekeeper.authoring.state import PUBLIC, Group, Pieces, Settings

from ..files.scenario import Scenario, ScenarioActor, ScenarioInject, ScenarioMarker, ScenarioTrack
from .pieces import GM_NOTES, Actor, Brief
from .turn_order import TurnOrder


def staged(pieces: Pieces) -> Scenario:
    order, laid = TurnOrder(pieces), board.board_of(pieces)
    return Scenario(
        title=order.setup.title or pieces.get(Settings).name,
        briefing=order.setup.briefing,
        facts=order.setup.facts,
        round_names=order.setup.round_names,
        gm_notes=_brief(pieces, GM_NOTES).text,
        map=pictures.bitmap_of(pieces, laid.picture),
        sides_move_markers=laid.players_move,
        style=order.style,
        rules=order.rules,
        actors=tuple(_actor(pieces, each) for each in pieces.all(Actor) if not each.seat),
        tracks=tuple(tracks(pieces).values()),
        markers=tuple(markers(pieces).values()),
        injects=tuple(injects(pieces).values()),
    )


def _brief(pieces: Pieces, id: str) -> Brief:
    return pieces.find(Brief, id) or Brief(id)


def _actor(pieces: Pieces, actor: Actor) -> ScenarioActor:
    name, brief = pieces.get(Group, actor.id).name, _brief(pieces, actor.id)
    return ScenarioActor(name, actor.about, brief.text, brief.objectives, TurnOrder(pieces).chits(actor.id))


def _side(pieces: Pieces, id: str) -> str:
    """Its name; nothing if it is no actor that a scenario could have."""
    return pieces.get(Group, id).name if (actor := pieces.find(Actor, id)) and not actor.seat else ""


def tracks(pieces: Pieces) -> dict[counters.Counter, ScenarioTrack]:
    def start(counter: counters.Counter) -> int:
        return history.values[0] if (history := pieces.find(counters.History, counter.id)) else counter.value

    return {
        each: ScenarioTrack(each.name, start(each), each.least, each.most, pieces.audience_of(each) != PUBLIC)
        for each in pieces.all(counters.Counter)
        if each.owner is None
    }


def markers(pieces: Pieces) -> dict[board.Marker, ScenarioMarker]:
    sides = {each: _side(pieces, each.owner.id) if each.owner else "" for each in pieces.all(board.Marker)}
    return {each: ScenarioMarker(each.name, sides[each], *each.at, each.number, each.hidden) for each in sides}


def injects(pieces: Pieces) -> dict[handouts.Inject, ScenarioInject]:
    """One whose readers are none of them sides is left out, since with no reader named it would be for everyone."""
    found = {}
    for each in pieces.all(handouts.Inject):
        to, counter = (
            tuple(filter(None, (_side(pieces, party.id) for party in each.to))),
            pieces.find(counters.Counter, each.counter),
        )
        if to or not each.to:
            picture, track = pictures.bitmap_of(pieces, each.picture), counter.name if counter else ""
            found[each] = ScenarioInject(each.name, each.text, picture, to, each.round, each.deck, track, each.by)
    return found
