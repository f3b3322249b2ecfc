"""Tracks: counters such as morale or funds, whose history is kept round by round."""

from collections.abc import Iterator

from rulekeeper.rulebooks.consensus.files.scenario import Track
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.pieces import History
from rulekeeper.table.audience import GM_ONLY, PUBLIC
from rulekeeper.features.counters import Counter
from rulekeeper.table.fields import Field
from rulekeeper.features.counters import MENU
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()
ROUNDS_KEPT = 100


def lay_track(turn: Transaction, track: Track) -> None:
    audience = GM_ONLY if track.secret else PUBLIC
    id = turn.new_id("secret track" if track.secret else "track")
    turn.put(Counter(id, track.name, track.start, least=track.least, most=track.most), audience)
    turn.say("counter", f"{track.name} starts at {track.start:,}", audience, data={"counter": id, "to": track.start})


def note_tracks(turn: Transaction) -> None:
    for old in turn.all(History):
        if not turn.find(Counter, old.id):
            turn.drop(old)
    for counter in turn.all(Counter):
        earlier = history.values if (history := turn.find(History, counter.id)) else ()
        turn.put(History(counter.id, (*earlier, counter.value)[-ROUNDS_KEPT:]), turn.audience_of(counter))


@moves.for_gm("add-track")
def _offer_add(sight: VisibleState) -> Iterator[Offer]:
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
