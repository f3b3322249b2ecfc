"""Moves on counters."""

from collections.abc import Iterator, Mapping
from functools import partial

from rulekeeper.table.audience import GM_ONLY, PUBLIC, with_gm
from rulekeeper.table.counters import Counter, set_counter
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.seats import Party
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn

moves = Moves()
MENU = "Counters"
_TABLE = "table"


@moves.for_gm("add-counter")
def _offer_add(sight: Sight) -> Iterator[Offer]:
    gm = sight.rulebook.gm
    parties = {party.id: party for party in sight.play.parties(sight)}
    owners = [Choice(_TABLE, "The table"), *named_choices(parties.values())]
    seers = [Choice("everyone", "Everyone"), Choice("owner", f"Its owner and the {gm}"), Choice("gm", f"Only the {gm}")]
    fields = [
        Field("name", "text", "Name"),
        Field("value", "number", "Starts at", default=0),
        Field("owner", "choice", "Belongs to", default=_TABLE, choices=owners),
        Field("seen_by", "choice", "Seen by", default="everyone", choices=seers),
    ]
    yield Offer("Add a counter", partial(_add, parties), fields, menu=MENU, undoable=True)


def _add(parties: Mapping[str, Party], turn: Turn, name: str, value: int, owner: str, seen_by: str) -> None:
    party = parties.get(owner)
    audience = {"everyone": PUBLIC, "owner": with_gm(party.reader) if party else GM_ONLY, "gm": GM_ONLY}[seen_by]
    counter = turn.put(Counter(turn.new_id(), name, value, party), audience)
    turn.say("counter", f"{counter.title} starts at {value:,}", audience, data={"counter": counter.id, "to": value})


@moves.add("count")
def _offer_count(sight: Sight) -> Iterator[Offer]:
    for counter in sight.all(Counter):
        if sight.is_gm or (sight.plays and counter.owner and sight.is_(counter.owner.reader)):
            yield offer_to_count(counter)


def offer_to_count(counter: Counter) -> Offer:
    fields = [
        Field("by", "number", "Change by", default=1),
        Field("reason", "text", "Why", required=False),
    ]
    do = partial(_count, counter)
    return Offer(f"Change {counter.title}", do, fields, subject=counter.id, menu=MENU, undoable=True)


def _count(counter: Counter, turn: Turn, by: int, reason: str) -> None:
    set_counter(turn, counter, counter.value + by, reason)


@moves.for_gm("show-counter")
def _offer_show(sight: Sight) -> Iterator[Offer]:
    for counter in sight.all(Counter):
        if sight.audience_of(counter) != PUBLIC:
            label = f"Show {counter.title} to everyone"
            yield Offer(label, partial(_show, counter), subject=counter.id, menu=MENU, undoable=True)


def _show(counter: Counter, turn: Turn) -> None:
    turn.put(counter, PUBLIC)
    turn.say("counter", f"{counter.title} is {counter.value:,}", data={"counter": counter.id, "to": counter.value})


@moves.for_gm("remove-counter")
def _offer_remove(sight: Sight) -> Iterator[Offer]:
    for counter in sight.all(Counter):
        yield Offer(f"Remove {counter.title}", partial(_remove, counter), subject=counter.id, menu=MENU, undoable=True)


def _remove(counter: Counter, turn: Turn) -> None:
    turn.say("counter", f"{counter.title} is put away, at {counter.value:,}", turn.audience_of(counter))
    turn.drop(counter)
