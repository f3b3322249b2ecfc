"""Play in numbered rounds, to an end. With no GM, the chair passes round the table with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.entries import ROUND, Fact
from rulekeeper.table.move import By, Move, Offer
from rulekeeper.table.pieces import ONLY, Piece, Pieces
from rulekeeper.table.seats import Seat, has_gm, players
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "The round"


class Round(Piece, kind="round", audience=PUBLIC, optional=True):
    number: int = 0
    """0 until the game begins."""
    chair: str = ""
    """The seat that has the GM's duties, if there is no GM."""
    called: bool = False
    """The players have had their say, and what is left is to settle it."""
    over: bool = False
    opened: bool = False
    """The GM has shown the secrets, after the end."""

    @property
    def under_way(self) -> bool:
        return self.number > 0 and not self.over


class RoundBegan(Fact, kind=ROUND):
    round: int
    of: int = 0
    """How many are planned, if this is one of them."""
    name: str = ""
    """Such as its date in the story."""

    def headline(self, table: Pieces) -> str:
        return f"Round {self.round}" + f" of {self.of}" * bool(self.of) + f": {self.name}" * bool(self.name)

    def details(self, table: Pieces) -> Sequence[str]:
        chair = chair_of(table)
        return [f"{chair.name} is in the chair."] if chair and players(table)[1:] else []


class GameEnded(Fact, kind="game-over"):
    def headline(self, table: Pieces) -> str:
        return f"The game ends after round {round_of(table).number}"


@dataclass(frozen=True)
class RoundEnding:
    """For hooks: clear away what belongs to the round that is over."""


def round_of(pieces: Pieces) -> Round:
    return pieces.find(Round) or Round(ONLY)


def under_way(pieces: Pieces) -> bool:
    return round_of(pieces).under_way


def chair_of(pieces: Pieces) -> Seat | None:
    """The player who has the GM's duties this round; None if there is a GM."""
    if has_gm(pieces):
        return None
    chair = round_of(pieces).chair
    return next((seat for seat in players(pieces) if seat.id == chair), None) or _player_after(pieces, chair)


def is_chair(seen: VisibleState) -> bool:
    """For `Play.chairs`."""
    return (chair := chair_of(seen)) is not None and seen.is_(chair.reader)


def _player_after(pieces: Pieces, seat: str) -> Seat:
    """The next round the table, from a seat that may have left it. From no seat, the first."""
    order, playing = pieces.all(Seat), players(pieces)
    start = next((place for place, each in enumerate(order, 1) if each.id == seat), 0)
    return next(each for each in order[start:] + order[:start] if each in playing)


def begin_round(table: Transaction, planned: int = 0, name: str = "") -> None:
    last, chair = round_of(table), chair_of(table)
    if chair and last.number:
        chair = _player_after(table, last.chair or chair.id)
    table.emit(RoundEnding())
    round = table.put(Round(ONLY, last.number + 1, chair.id if chair else ""))
    table.log(RoundBegan(round.number, planned if round.number <= planned else 0, name))


class NextRound(Move, name="next-round", label="Begin the next round", by=By.CHAIR, wanted=True):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        round = round_of(seen)
        label = "Play one more round" if round.over else f"Begin round {round.number + 1}"
        yield Offer(label, round.number, wanted=not round.number)

    def apply(self, table: Transaction) -> None:
        begin_round(table)


class EndGame(Move, name="end-game", label="End the game", by=By.CHAIR, when=under_way):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        yield Offer(step=round_of(seen).number)

    def apply(self, table: Transaction) -> None:
        table.put(replace(round_of(table), over=True))
        table.log(GameEnded())
