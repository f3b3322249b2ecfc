"""A map, with markers that are moved about on it. A game that switches it on must switch on `pictures` too."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from rulekeeper.engine.terms import Number
from rulekeeper.features import pictures, reports
from rulekeeper.files.pictures import Bitmap
from rulekeeper.table.audience import GM, GM_ONLY, PUBLIC, Audience, with_gm
from rulekeeper.table.entries import Entry, Fact
from rulekeeper.table.forms import Ask, Fields, Form
from rulekeeper.table.merging import Merge
from rulekeeper.table.move import By, Move, MoveOn, Offer
from rulekeeper.table.pieces import ONLY, Party, Piece, Pieces
from rulekeeper.table.seats import Group, Seat
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "The board"
SPAN = 1000
PLACE = Number(0, SPAN)
"""In thousandths of the board, from its left or its top."""
NUMBER = Number(-999, 9999)
MARKER_LIMIT = 200
_LONGEST_RUN = 50
_COLOURS = 8


class Board(Piece, kind="board", audience=PUBLIC, optional=True):
    picture: Annotated[str, Merge.LATEST] = ""
    players_move: Annotated[bool, Merge.LATEST] = False
    """Whether each side moves its own markers."""


class Marker(Piece, kind="marker", limit=(MARKER_LIMIT, "markers")):
    name: Annotated[str, Merge.LATEST]
    at: Annotated[tuple[int, int], Merge.LATEST]
    """Across, and down."""
    number: Annotated[int | None, Merge.LATEST] = None
    owner: Party | None = None
    """None for the GM's own."""
    hidden: bool = False
    """From all but its owner and the GM."""

    def known_to(self) -> Audience:
        return PUBLIC if not self.hidden else with_gm(self.owner.reader) if self.owner else GM_ONLY


class BoardSet(Fact, kind="board"):
    picture: str

    def headline(self, table: Pieces) -> str:
        return "The board has a new map" if self.picture else "The map is taken off the board"


class MarkerPlaced(Fact, kind="marker"):
    marker: Marker

    def headline(self, table: Pieces) -> str:
        number = "" if self.marker.number is None else f", at {self.marker.number:,}"
        return f"{self.marker.name} is on the board{number}"


class MarkerMoved(Fact, kind="marker-moved"):
    marker: str
    to: tuple[int, int]
    heading: str

    def headline(self, table: Pieces) -> str:
        return f"{table.get(Marker, self.marker).name} moves {self.heading}"


class MarkerRemoved(Fact, kind="marker-removed"):
    """It is gone, or hidden: those who are told cannot tell which."""

    marker: str
    name: str

    def headline(self, table: Pieces) -> str:
        return f"{self.name} leaves the board"


@dataclass(frozen=True)
class Position:
    """The board as it stands, or as it stood."""

    picture: str = ""
    markers: Mapping[str, Marker] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.picture or self.markers)

    def after(self, entries: Iterable[Entry]) -> "Position":
        picture, markers = self.picture, dict(self.markers)
        for entry in entries:
            if board := entry.fact(BoardSet):
                picture = board.picture
            elif placed := entry.fact(MarkerPlaced):
                markers[placed.marker.id] = placed.marker
            elif (moved := entry.fact(MarkerMoved)) and moved.marker in markers:
                markers[moved.marker] = replace(markers[moved.marker], at=moved.to)
            elif removed := entry.fact(MarkerRemoved):
                markers.pop(removed.marker, None)
        return Position(picture, markers)


def board_of(pieces: Pieces) -> Board:
    return pieces.find(Board) or Board(ONLY)


def position_of(pieces: Pieces) -> Position:
    return Position(board_of(pieces).picture, {marker.id: marker for marker in pieces.all(Marker)})


def after_each_round(seen: VisibleState, before: str) -> dict[int, Position]:
    """As everyone knew it, by round, up to an entry."""
    positions, position = {}, Position()
    for chapter in reports.chapters(seen.public().entries(before=before)):
        position = positions[chapter.number] = position.after(chapter.entries)
    return positions


def colour_of(pieces: Pieces, owner: Party | None) -> int:
    """From 1, with a shape to match; 0 for the GM's. Groups and seats are never taken away, so each keeps its own."""
    readers = [group.reader for group in pieces.all(Group)] + [seat.reader for seat in pieces.all(Seat)]
    return readers.index(owner.reader) % _COLOURS + 1 if owner and owner.reader in readers else 0


def set_map(table: Transaction, bitmap: Bitmap | None) -> None:
    if (picture := pictures.store(table, bitmap, PUBLIC)) != board_of(table).picture:
        table.put(replace(board_of(table), picture=picture))
        table.log(BoardSet(picture))


def place(table: Transaction, marker: Marker) -> None:
    """Put down a new one, or change one. Whoever could see it, and now cannot, is told only that it has gone."""
    old = table.find(Marker, marker.id)
    if old and marker.hidden and old.known_to() != marker.known_to():
        remove(table, old)
        old, marker = None, replace(marker, id=table.new_id("hidden marker"))
    if marker != old:
        table.log(MarkerPlaced(table.put(marker)), marker.known_to())


def remove(table: Transaction, marker: Marker) -> None:
    table.drop(marker)
    table.log(MarkerRemoved(marker.id, marker.name), marker.known_to())


def new_marker(table: Transaction, name: str, *, hidden: bool = False) -> Marker:
    """In a row along the top, for someone to drag."""
    neighbours = sum(each.hidden == hidden for each in table.all(Marker))
    x, y = SPAN // 10 * (1 + neighbours % 9), SPAN // 10 * (1 + hidden)
    return Marker(table.new_id("hidden marker" if hidden else "marker"), name, (x, y), hidden=hidden)


class SetBoard(Move, name="set-board", label="Put a map on the board", by=By.GM, edits=True):
    picture: Annotated[Bitmap | None, Ask("A picture", file=pictures.uploaded, help="A photo will do.")] = None
    players_move: Annotated[bool, Ask("Players move their own markers")] = False
    clear: Annotated[bool, Ask("Take the map away", folded=True)] = False

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.set("players_move", default=board_of(seen).players_move)

    def apply(self, table: Transaction) -> None:
        if self.picture or self.clear:
            set_map(table, self.picture)
        if self.players_move != board_of(table).players_move:
            table.put(replace(board_of(table), players_move=self.players_move))
            table.say("table", "Players move their own markers" if self.players_move else "Only the GM moves markers")


def _owners(seen: VisibleState) -> list[Party]:
    own = {seat.reader for seat in seen.all(Seat) if seat.role == "gm"} if seen.is_(GM) else set()
    return [party for party in seen.public().customs.parties(seen.public()) if party.reader not in {GM, *own}]


class MarkerFields(Fields):
    name: Annotated[str, Ask("Name")]
    owner: Annotated[Party | None, Ask("Whose it is", among=_owners, help="With none, it is yours.")] = None
    number: Annotated[int | None, Ask("A number to show on it", NUMBER)] = None
    hidden: Annotated[bool, Ask("Hidden from all but you and its owner")] = False

    def on(self, marker: Marker) -> Marker:
        return replace(marker, name=self.name, owner=self.owner, number=self.number, hidden=self.hidden)


def _fill_marking(form: Form, seen: VisibleState) -> None:
    """With no GM there is nobody to keep a hidden one."""
    if not seen.is_(GM):
        form.omit("hidden")


class AddMarker(Move, name="add-marker", label="Add a marker", by=By.GM):
    marking: MarkerFields

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        _fill_marking(form, seen)

    def apply(self, table: Transaction) -> None:
        place(table, self.marking.on(new_marker(table, self.marking.name, hidden=self.marking.hidden)))


class EditMarker(MoveOn[Marker], name="edit-marker", label="Change a marker", by=By.GM, edits=True):
    marking: MarkerFields

    @classmethod
    def offers(cls, seen: VisibleState, marker: Marker) -> Iterator[Offer]:
        yield Offer(f"Change {marker.name}")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, marker: Marker) -> None:
        form.start_from(marker)
        _fill_marking(form, seen)

    def apply(self, table: Transaction, marker: Marker) -> None:
        place(table, self.marking.on(marker if table.seen.is_(GM) else replace(marker, hidden=False)))


def movable(seen: VisibleState) -> Sequence[Marker]:
    if By.CHAIR.admits(seen):
        return seen.all(Marker)
    own = (each for each in seen.all(Marker) if each.owner and seen.is_(each.owner.reader))
    return list(own) if board_of(seen).players_move else []


class RemoveMarker(Move, name="remove-marker", label="Take a marker off the board", by=By.GM):
    marker: Annotated[Marker, Ask("Which", among=movable)]

    def apply(self, table: Transaction) -> None:
        remove(table, self.marker)


class MoveMarker(Move, name="move-marker", label="Move a marker", listed=False):
    marker: Annotated[Marker, Ask("Which", among=movable)]
    x: Annotated[int, Ask("Across, from 0 to 1,000", PLACE)]
    y: Annotated[int, Ask("Down, from 0 to 1,000", PLACE)]

    def apply(self, table: Transaction) -> None:
        """Moves that follow one another are one card in the record, from which each is undone by itself."""
        marker, audience = self.marker, self.marker.known_to()
        if (to := (self.x, self.y)) == marker.at:
            return
        last = next(table.past.read(audience - {GM} or audience, backwards=True), None)
        goes_on = last and last.audience == audience and last.entry.kind == MarkerMoved.kind
        if last and goes_on and len(table.entries_in(last.entry.action)) < _LONGEST_RUN:
            table.begin_action(last.entry.action)
        table.put(replace(marker, at=to))
        table.log(MarkerMoved(marker.id, to, _heading(marker.at, to)), audience, alone=True)


def _heading(start: tuple[int, int], end: tuple[int, int]) -> str:
    right, down = end[0] - start[0], end[1] - start[1]
    north_or_south = ("south" if down > 0 else "north") * (2 * abs(down) > abs(right))
    east_or_west = ("east" if right > 0 else "west") * (2 * abs(right) > abs(down))
    return "-".join(filter(None, [north_or_south, east_or_west]))
