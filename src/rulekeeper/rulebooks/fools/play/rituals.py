"""Several players' successes adding up towards one target."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rulekeeper.engine.words import counted, listed
from rulekeeper.rulebooks.fools.play.characters import Character, own_character, player_choices
from rulekeeper.rulebooks.fools.play.terms import (
    CHOPS,
    DIFFICULTY,
    DRAWN,
    MAGIC,
    habit,
    health_of,
    kind_field,
    pool_fields,
    read_terms,
    remember,
    with_defaults,
)
from rulekeeper.rulebooks.fools.rules.til_win import Verdict
from rulekeeper.table.audience import Audience, seat_reader, with_gm
from rulekeeper.table.fields import Field
from rulekeeper.table.lifecycle import open_test
from rulekeeper.table.old_moves import Moves, Offer, audience_named, seen_by_field
from rulekeeper.table.open_tests import Prompt, Settled
from rulekeeper.table.pieces import Piece
from rulekeeper.table.seats import Seat
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MENU = "Rituals"
SEQUEL = "fools.ritual"
_TARGET_LIMIT = 10_000


@dataclass(frozen=True)
class Share:
    """What one character has given."""

    name: str
    successes: int = 0
    tests: int = 0


class Ritual(Piece, kind="fools.ritual"):
    name: str
    target: int
    leader: str
    seats: tuple[str, ...]
    seen_by: str
    shares: Mapping[str, Share] = field(default_factory=dict)
    """By character."""

    @property
    def successes(self) -> int:
        return sum(share.successes for share in self.shares.values())

    @property
    def audience(self) -> Audience:
        return with_gm(*audience_named(self.seen_by), *map(seat_reader, self.seats))


def _others_field(sight: VisibleState, but: Sequence[str], *, required: bool) -> Field:
    return Field("who", "several", "With", required=required, choices=player_choices(sight, but))


@moves.add("start-ritual")
def _offer_start(sight: VisibleState) -> Iterator[Offer]:
    who = _others_field(sight, [sight.seat.id], required=sight.is_gm)
    if sight.plays and (who.choices or not who.required):
        fields = [
            Field("name", "text", "What it is", default="The ritual"),
            Field("target", "number", "Successes needed", default=10, least=1, most=_TARGET_LIMIT),
            who,
            replace(seen_by_field(sight), folded=True),
        ]
        yield Offer("Begin a ritual", _start, fields, menu=MENU, help="Everyone's successes add up towards one target.")


def _start(turn: Transaction, name: str, target: int, who: tuple[str, ...], seen_by: str) -> None:
    seats = who if turn.seen.is_gm else (turn.seat.id, *who)
    ritual = Ritual(turn.new_id(), name, target, turn.seat.id, seats, seen_by)
    turn.put(ritual, ritual.audience)
    text = f"{name} begins, and needs {counted(target, 'success', 'successes')}"
    turn.say("ritual", text, ritual.audience, lines=[f"With {_names(turn, seats)}."])


def _led(sight: VisibleState) -> list[Ritual]:
    return [each for each in sight.all(Ritual) if sight.is_gm or (sight.plays and each.leader == sight.seat.id)]


@moves.add("add-to-ritual")
def _offer_add(sight: VisibleState) -> Iterator[Offer]:
    for ritual in _led(sight):
        if (who := _others_field(sight, ritual.seats, required=True)).choices:
            yield Offer("Bring someone in", partial(_add, ritual), [who], subject=ritual.id, menu=MENU)


def _add(ritual: Ritual, turn: Transaction, who: tuple[str, ...]) -> None:
    ritual = replace(ritual, seats=(*ritual.seats, *who))
    turn.put(ritual, ritual.audience)
    turn.say("ritual", f"{ritual.name} is joined by {_names(turn, who)}", ritual.audience)


@moves.add("contribute")
def _offer_contribute(sight: VisibleState) -> Iterator[Offer]:
    own = own_character(sight)
    if own is None or not health_of(sight, own).can_act:
        return
    for ritual in sight.all(Ritual):
        if own.id in ritual.seats and not any(prompt.about == (ritual.id, own.id) for prompt in sight.all(Prompt)):
            fields = [kind_field([own.sheet], MAGIC), *pool_fields(own.sheet, sight.rules), CHOPS]
            fields = with_defaults([*fields, replace(DIFFICULTY, folded=True)], habit(sight, own, "contribute"))
            step = str(ritual.shares.get(own.id, Share(own.name)).tests)
            yield Offer("Add to it", partial(_contribute, ritual, own), fields, subject=ritual.id, step=step, menu=MENU)


def _contribute(ritual: Ritual, own: Character, turn: Transaction, *, chops: str, **values: Any) -> None:
    terms = read_terms(turn, own, **values)
    remember(turn, own, "contribute", {**values, "chops": chops})
    test, purpose = terms.build(turn.rules), terms.purpose(ritual.name)
    about = (ritual.id, own.id)
    open_test(turn, test, [own.party], purpose, ritual.audience, then=SEQUEL, about=about, draw=chops == DRAWN)


def add_successes(turn: Transaction, settled: Settled) -> None:
    ritual, giver = turn.find(Ritual, settled.asked.about[0]), settled.asked.party(0)
    if ritual is None or settled.result is None:
        return
    # Ruling: a test that can only pass or fail, as hedge magic does, is worth one success.
    won = settled.result if isinstance(settled.result, int) else int(settled.result == Verdict.SUCCESS)
    before = ritual.shares.get(giver.id, Share(giver.name))
    share = Share(giver.name, before.successes + won, before.tests + 1)
    ritual = turn.put(replace(ritual, shares={**ritual.shares, giver.id: share}))
    if ritual.successes >= ritual.target:
        _close(ritual, turn, "is complete")
    elif won:
        turn.say("ritual", f"{ritual.name} has {ritual.successes} of {ritual.target}", ritual.audience)


@moves.add("end-ritual")
def _offer_end(sight: VisibleState) -> Iterator[Offer]:
    for ritual in _led(sight):
        do = partial(_close, ritual, how="is broken off")
        yield Offer("Break it off", do, subject=ritual.id, menu=MENU, undoable=True)


def _close(ritual: Ritual, turn: Transaction, how: str) -> None:
    turn.drop(ritual)
    shares = ", ".join(f"{share.name} {share.successes}" for share in ritual.shares.values())
    text = f"{ritual.name} {how}, with {ritual.successes} of {counted(ritual.target, 'success', 'successes')}"
    data = {"ritual": ritual.id, "successes": ritual.successes, "target": ritual.target}
    turn.say("ritual", text, ritual.audience, lines=[shares], data=data)


def _names(turn: Transaction, seats: Sequence[str]) -> str:
    return listed(turn.get(Seat, seat).name for seat in seats)
