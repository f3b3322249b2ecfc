"""Who is here tonight."""

from rulekeeper.authoring.state import PUBLIC, Audience, Fact, Piece, Pieces, Seat, players, seat_reader, with_gm


class Night(Piece, kind="fools.night", audience=PUBLIC, incidental=True):
    """A table's first night has none until it ends."""

    arrivals: str
    """The action whose card in the record has those who check in."""
    over: bool = False


class Attendance(Piece, kind="fools.attendance", incidental=True):
    """It has the seat's id."""

    def known_to(self) -> Audience:
        return with_gm(seat_reader(self.id))


class Arrived(Fact, kind="arrival"):
    seat: str

    def headline(self, table: Pieces) -> str:
        return f"{table.get(Seat, self.seat).name} is here tonight"


def is_over(pieces: Pieces) -> bool:
    return bool((night := pieces.find(Night)) and night.over)


def here_tonight(pieces: Pieces) -> list[Seat]:
    return [seat for seat in players(pieces) if pieces.find(Attendance, seat.id)]
