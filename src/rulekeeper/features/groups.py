"""Sides: teams with secrets of their own. A side is a `Group` that has a join code, and a channel."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.engine.words import listed
from rulekeeper.features.rounds import round_of
from rulekeeper.table.audience import PUBLIC, with_gm
from rulekeeper.table.entries import Entry, Fact
from rulekeeper.table.fields import Choice, pick
from rulekeeper.table.forms import PROSE, Ask, Form
from rulekeeper.table.move import By, Move, MoveOn, Offer
from rulekeeper.table.pieces import Piece, Pieces
from rulekeeper.table.seats import Group, Seat, has_gm, players
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "Sides"
_MESSAGES_SHOWN = 4


class Channel(Piece, kind="channel", incidental=True):
    """The ids of the latest entries in a side's channel. It has the side's id."""

    latest: tuple[str, ...]


class SideRequest(Piece, kind="side-request", audience=PUBLIC):
    """A player's asking to join a side. It has the seat's id."""

    side: str


class SideTaken(Fact, kind="side"):
    seat: str
    side: str

    def headline(self, table: Pieces) -> str:
        return f"{table.get(Seat, self.seat).name} joins {table.get(Group, self.side).name}"


class Letter(Fact, kind="letter", words="text"):
    sender: str
    to: str
    text: str

    def headline(self, table: Pieces) -> str:
        return f"{table.get(Group, self.sender).name} to {table.get(Group, self.to).name}: {self.text}"


def sides(pieces: Pieces) -> list[Group]:
    return [group for group in pieces.all(Group) if group.joinable]


def players_in(pieces: Pieces, group: Group) -> list[Seat]:
    playing = {seat.id: seat for seat in players(pieces)}
    return [playing[seat] for seat in group.seats if seat in playing]


def is_solo(pieces: Pieces) -> bool:
    """One who plays alone has no secret to keep."""
    return not has_gm(pieces) and len(players(pieces)) == 1


def is_guarded(pieces: Pieces, side: Group) -> bool:
    """Whether it may have secrets by now that a newcomer has no right to: it takes its own code, or a yes."""
    return not is_solo(pieces) and bool(round_of(pieces).number or players_in(pieces, side))


def who_reads(pieces: Pieces, group: Group) -> str:
    return f"Only {group.name}{' and the GM' if has_gm(pieces) else ''} will see it."


def _open_to(seen: VisibleState) -> list[Group]:
    """Once only, since a side's players read its secrets."""
    others = [side for side in sides(seen) if not seen.is_(side.reader)]
    plays = not (seen.is_gm and has_gm(seen))
    return others if plays and (is_solo(seen) or others == sides(seen)) else []


class TakeSide(Move, name="take-side", label="Take a side", wanted=True):
    side: Annotated[Group, Ask("Which side are you on?", among=_open_to)]

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if not seen.find(SideRequest, seen.seat.id):
            yield Offer(wanted=cls.is_unplaced(seen))

    @classmethod
    def is_unplaced(cls, seen: VisibleState) -> bool:
        return not any(seen.is_(group.reader) for group in sides(seen))

    @classmethod
    def about(cls, seen: VisibleState, side: Group) -> str:
        """Override it to say what everyone knows of a side."""
        return ""

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        def choice(side: Group) -> Choice:
            playing = listed(seat.name for seat in players_in(seen, side))
            notes = [
                cls.about(seen, side),
                playing and f"With {playing}.",
                "You must be let in." * is_guarded(seen, side),
            ]
            return pick(side, note=" ".join(filter(None, notes)))

        form.set("side", among=[*map(choice, _open_to(seen))])

    def apply(self, table: Transaction) -> None:
        if is_guarded(table, self.side):
            table.put(SideRequest(table.seat.id, self.side.id))
        else:
            _admit(table, table.seat.id, self.side)


def _admit(table: Transaction, seat: str, side: Group) -> None:
    table.put(replace(side, seats=(*side.seats, seat)))
    table.log(SideTaken(seat, side.id))


def side_requests(pieces: Pieces) -> list[SideRequest]:
    """Those that still make sense."""
    open_sides, placed = {side.id for side in sides(pieces)}, {seat for side in sides(pieces) for seat in side.seats}
    unplaced = {seat.id for seat in players(pieces)} - placed
    return [each for each in pieces.all(SideRequest) if each.side in open_sides and each.id in unplaced]


class AnswerSideRequest(
    MoveOn[SideRequest], name="answer-side", label="Let someone into a side, or turn them away", wanted=True
):
    """They will read all that the side has been told."""

    @classmethod
    def offers(cls, seen: VisibleState, request: SideRequest) -> Iterator[Offer]:
        """With no GM, the side's own players may say yes, and so may whoever keeps the table."""
        own = seen.is_(seen.get(Seat, request.id).reader)
        may_answer = seen.is_gm or (not has_gm(seen) and seen.is_(seen.get(Group, request.side).reader))
        if may_answer and not own and request in side_requests(seen):
            yield Offer("Let them in", "yes")
        if may_answer or own:
            yield Offer("Never mind" if own else "Turn them away", "no", wanted=False)

    def apply(self, table: Transaction, request: SideRequest) -> None:
        table.drop(request)
        if self.step == "yes":
            _admit(table, request.id, table.get(Group, request.side))


def teams_of(seen: VisibleState) -> list[Group]:
    """The groups in which this seat may have company."""
    own = [] if is_solo(seen) else [group for group in seen.all(Group) if seen.is_(group.reader)]
    return [group for group in own if group.joinable or group.seats[1:]]


def messages(seen: VisibleState, side: Group) -> list[Entry]:
    """The latest in its channel."""
    latest = channel.latest if (channel := seen.find(Channel, side.id)) else ()
    return [entry for id in latest if (entry := seen.entry(id)) and not entry.voided]


class TellOwnSide(MoveOn[Group], name="tell-side", label="Tell your side", subjects=teams_of):
    text: Annotated[str, Ask("Message", PROSE)]

    @classmethod
    def offers(cls, seen: VisibleState, side: Group) -> Iterator[Offer]:
        yield Offer(f"Tell {side.name}", help=who_reads(seen, side))

    def apply(self, table: Transaction, side: Group) -> None:
        _tell(table, side, self.text)


class TellSides(Move, name="tell-side", label="Tell a side", by=By.GM, when=has_gm):
    """No side will know which others were told."""

    sides: Annotated[tuple[Group, ...], Ask("To", among=sides)]
    text: Annotated[str, Ask("Message", PROSE)]

    def apply(self, table: Transaction) -> None:
        for side in self.sides:
            table.begin_action(table.new_id(side.id))
            _tell(table, side, self.text)


class WriteToSide(MoveOn[Group], name="write-to-side", label="Write to another side", subjects=teams_of):
    to: Annotated[Group, Ask("To")]
    text: Annotated[str, Ask("Message", PROSE)]

    @classmethod
    def offers(cls, seen: VisibleState, side: Group) -> Iterator[Offer]:
        if side.joinable and sides(seen)[1:]:
            yield Offer(help=f"Only your two sides{' and the GM' * has_gm(seen)} will see it.")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, side: Group) -> None:
        form.set("to", among=[other for other in sides(seen) if other != side])

    def apply(self, table: Transaction, side: Group) -> None:
        letter = table.log(Letter(side.id, self.to.id, self.text), with_gm(side.reader, self.to.reader))
        for each in (side, self.to):
            _post(table, each, letter)


def _tell(table: Transaction, side: Group, text: str) -> None:
    _post(table, side, table.say("whisper", text, with_gm(side.reader)))


def _post(table: Transaction, side: Group, message: Entry) -> None:
    earlier = channel.latest if (channel := table.find(Channel, side.id)) else ()
    table.put(Channel(side.id, (*earlier, message.id)[-_MESSAGES_SHOWN:]), with_gm(side.reader))
