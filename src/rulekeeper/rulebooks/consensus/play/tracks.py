"""Tracks: counters such as morale or funds, whose history is kept round by round."""

from collections.abc import Iterator

from rulekeeper.rulebooks.consensus.files.scenario import Track
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.pieces import History
from rulekeeper.table.audience import GM_ONLY, PUBLIC
from rulekeeper.table.counters import Counter
from rulekeeper.table.fields import Field
from rulekeeper.table.moves import COMMON
from rulekeeper.table.moves.counting import MENU, offer_to_count
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn

moves = Moves()
ROUNDS_KEPT = 100


def lay_track(turn: Turn, track: Track) -> None:
    audience = GM_ONLY if track.secret else PUBLIC
    id = turn.new_id("secret track" if track.secret else "track")
    turn.put(Counter(id, track.name, track.start, least=track.least, most=track.most), audience)
    turn.say("counter", f"{track.name} starts at {track.start:,}", audience, data={"counter": id, "to": track.start})


def note_tracks(turn: Turn) -> None:
    for old in turn.all(History):
        if not turn.find(Counter, old.id):
            turn.drop(old)
    for counter in turn.all(Counter):
        earlier = history.values if (history := turn.find(History, counter.id)) else ()
        turn.put(History(counter.id, (*earlier, counter.value)[-ROUNDS_KEPT:]), turn.audience_of(counter))


@moves.for_gm("add-track")
def _offer_add(sight: Sight) -> Iterator[Offer]:
    usual = Track("")
    fields = [
        Field("name", "text", "Name"),
        Field("start", "number", "Starts at", default=usual.start),
        Field("least", "number", "Lowest", default=usual.least),
        Field("most", "number", "Highest", default=usual.most),
    ]
    if sight.once(Floor).has_gm:
        fields.append(Field("secret", "flag", "Only the GM sees it"))
    yield Offer("Add a track", lambda turn, **given: lay_track(turn, Track(**given)), fields, menu=MENU, undoable=True)


@moves.add("count")
def _offer_count(sight: Sight) -> Iterator[Offer]:
    """Moving the table's tracks is one of the duties that pass to the chair."""
    yield from COMMON["count"](sight)
    if not sight.is_gm and sight.once(Floor).presides(sight):
        yield from (offer_to_count(counter) for counter in sight.all(Counter) if counter.owner is None)
