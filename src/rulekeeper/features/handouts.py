"""Texts and pictures that the GM hands out, at once or as injects. It needs `pictures` switched on too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.engine.dice import Die
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.terms import Number
from rulekeeper.features import counters, pictures
from rulekeeper.features.rounds import Round, RoundBegan, round_of
from rulekeeper.files.pictures import Bitmap
from rulekeeper.table.amendments import Corrected, Revealed, Undone
from rulekeeper.table.audience import GM, GM_ONLY, PUBLIC, Audience, with_gm
from rulekeeper.table.entries import Fact
from rulekeeper.table.forms import PROSE, Ask, Fields, Form
from rulekeeper.table.merging import Merge
from rulekeeper.table.move import By, Move, MoveOn, Offer
from rulekeeper.table.moves.seating import SeatChanged
from rulekeeper.table.pieces import ONLY, Party, Piece, Pieces
from rulekeeper.table.seats import Role, has_gm, seated
from rulekeeper.table.transaction import Transaction, on
from rulekeeper.table.visible import VisibleState

MENU = "Handouts"
INJECT_LIMIT = 200


class Handout(Piece, kind="handout", limit=(500, "handouts")):
    name: Annotated[str, Merge.LATEST]
    text: str = ""
    picture: str = ""
    round: int = 0
    """That in which it was handed out."""


class Inject(Piece, kind="inject", audience=GM_ONLY, limit=(INJECT_LIMIT, "injects")):
    """A handout that waits for the GM's tap, for its `round`, or to be drawn from the `deck`."""

    name: str
    text: str = ""
    picture: str = ""
    to: tuple[Party, ...] = ()
    """With nobody named, it is for everyone."""
    round: int = 0
    deck: bool = False
    counter: str = ""
    by: int = 0
    """How far it moves that counter."""


class InjectDeck(Piece, kind="inject-deck", incidental=True):
    """Lets whoever keeps a table with no GM draw from the deck, though they cannot look through it."""

    size: int


class HandedOut(Fact, kind="handout", words="name"):
    handout: str
    name: str
    text: str
    picture: str

    def headline(self, table: Pieces) -> str:
        return f"Handout: {self.name}"

    def details(self, table: Pieces) -> Sequence[str]:
        return [self.text]


def hand_out(table: Transaction, name: str, text: str, picture: Bitmap | None, to: Sequence[Party] = ()) -> None:
    audience: Audience = with_gm(*(party.reader for party in to)) if to else PUBLIC
    id = table.new_id(" ".join(["handout", *sorted(audience)]))
    handout = table.put(
        Handout(id, name, text, pictures.store(table, picture, audience), round_of(table).number), audience
    )
    table.log(HandedOut(id, name, text, handout.picture), audience)


def prepare(table: Transaction, inject: Inject, picture: Bitmap | None) -> None:
    table.put(replace(inject, picture=pictures.store(table, picture, GM_ONLY)))
    count_deck(table)


def release(table: Transaction, inject: Inject) -> None:
    """It moves its counter no further than that can go. Those who may not read it are not told why."""
    table.drop(inject)
    hand_out(table, inject.name, inject.text, pictures.bitmap_of(table, inject.picture), inject.to)
    if counter := table.find(counters.Counter, inject.counter):
        by = replace(counter, value=counter.value + inject.by).value - counter.value
        counters.count(table, counter, by, "" if inject.to else inject.name)
    count_deck(table)


def count_deck(table: Transaction) -> None:
    if size := sum(inject.deck for inject in table.all(Inject)):
        table.put(InjectDeck(ONLY, size), frozenset(seat.reader for seat in seated(table, Role.GM)))
    else:
        table.drop(table.find(InjectDeck))


@on(Undone, SeatChanged)
def _count_again(table: Transaction, _: object) -> None:
    count_deck(table)


@on(RoundBegan)
def _release_those_due(table: Transaction, began: RoundBegan) -> None:
    """Each is an action of its own, which goes if the round is undone."""
    action = table.action
    for inject in (each for each in table.all(Inject) if each.round == began.round):
        table.begin_action(inject.id + ".released")
        table.rely_on(table.get(Round))
        release(table, inject)
    table.begin_action(action)


@on(Revealed)
def _show_to_all(table: Transaction, revealed: Revealed) -> None:
    if (told := revealed.entry.fact(HandedOut)) and (handout := table.find(Handout, told.handout)):
        picture = pictures.store(table, pictures.bitmap_of(table, handout.picture), PUBLIC)
        table.put(replace(handout, picture=picture), PUBLIC)


@on(Corrected)
def _rename(table: Transaction, corrected: Corrected) -> None:
    if (told := corrected.entry.fact(HandedOut)) and (handout := table.find(Handout, told.handout)):
        table.put(replace(handout, name=told.name))


def _recipients(seen: VisibleState) -> list[Party]:
    own = {seat.reader for seat in seated(seen, Role.GM)} if has_gm(seen) else set()
    return [party for party in seen.customs.parties(seen) if party.reader not in {GM, *own}]


class Contents(Fields):
    name: Annotated[str, Ask("Title")]
    text: Annotated[str, Ask("Text", PROSE, help="You can use **bold**, lists and links.")] = ""
    picture: Annotated[Bitmap | None, Ask("A picture", file=pictures.uploaded)] = None
    to: Annotated[tuple[Party, ...], Ask("Only for", among=_recipients, help="With none, it is for everyone.")] = ()


class AddHandout(Move, name="add-handout", label="Hand something out", by=By.GM):
    contents: Contents

    def apply(self, table: Transaction) -> None:
        hand_out(table, self.contents.name, self.contents.text, self.contents.picture, self.contents.to)


class PutAwayHandout(MoveOn[Handout], name="put-away-handout", label="Put it away", by=By.GM):
    """It stays in the record."""

    def apply(self, table: Transaction, handout: Handout) -> None:
        table.drop(handout)


def _tables_counters(seen: VisibleState) -> list[counters.Counter]:
    return [each for each in seen.all(counters.Counter) if not each.owner]


class InjectTerms(Fields):
    round: Annotated[int | None, Ask("Release it as this round begins", Number(1, 1000))] = None
    deck: Annotated[bool, Ask("Put it in the deck, to be drawn at random")] = False
    counter: Annotated[counters.Counter | None, Ask("It moves", among=_tables_counters, folded=True)] = None
    by: Annotated[int, Ask("By", counters.VALUE, folded=True)] = 0

    def inject(self, table: Transaction, id: str, contents: Contents) -> Inject:
        if self.round and self.round <= round_of(table).number:
            raise BadInput(f"round {self.round} has begun already: give a later one, or leave it blank")
        counter = self.counter.id if self.counter else ""
        return Inject(id, contents.name, contents.text, "", contents.to, self.round or 0, self.deck, counter, self.by)


def _fill_terms(form: Form, seen: VisibleState) -> None:
    if not _tables_counters(seen):
        form.omit("counter", "by")


class PrepareInject(Move, name="prepare-inject", label="Prepare a handout for later", by=By.GM):
    """An inject: nobody sees it until you release it, its round begins, or it is drawn."""

    contents: Contents
    terms: InjectTerms

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        _fill_terms(form, seen)
        if not has_gm(seen):
            form.set("deck", default=True)

    def apply(self, table: Transaction) -> None:
        prepare(table, self.terms.inject(table, table.new_id("inject"), self.contents), self.contents.picture)
        table.say("inject", f"Prepared: {self.contents.name}", with_gm(table.seat.reader))


class EditInject(MoveOn[Inject], name="edit-inject", label="Change it", by=By.GM, edits=True):
    contents: Contents
    terms: InjectTerms

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, inject: Inject) -> None:
        form.start_from(replace(inject, picture=""), {"round": inject.round or None})
        _fill_terms(form, seen)

    def apply(self, table: Transaction, inject: Inject) -> None:
        picture = self.contents.picture or pictures.bitmap_of(table, inject.picture)
        prepare(table, self.terms.inject(table, inject.id, self.contents), picture)


class DiscardInject(MoveOn[Inject], name="discard-inject", label="Discard it", by=By.GM):
    def apply(self, table: Transaction, inject: Inject) -> None:
        table.drop(inject)
        table.say("inject", f"Discarded: {inject.name}", GM_ONLY)
        count_deck(table)


class ReleaseInject(MoveOn[Inject], name="release-inject", label="Release it", by=By.GM):
    def apply(self, table: Transaction, inject: Inject) -> None:
        release(table, inject)


class DrawInject(Move, name="draw-inject", label="Draw an inject from the deck", by=By.GM):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        size = sum(each.deck for each in seen.all(Inject)) or (deck.size if (deck := seen.find(InjectDeck)) else 0)
        if size:
            yield Offer(f"Draw {'an inject' if has_gm(seen) else 'a prompt'} ({size} left)", size)

    def apply(self, table: Transaction) -> None:
        deck = tuple(each.id for each in table.all(Inject) if each.deck)
        release(table, table.get(Inject, str(table.draw(Die("inject", "an inject", deck)))))
