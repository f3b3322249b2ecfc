"""What a rulebook brings to the table. One that brings nothing can still be played, test by test."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rulekeeper.table.offers import Move
from rulekeeper.table.open_tests import Settled
from rulekeeper.table.seats import Deadline, Party, Role, Seat, seated
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn


def seats_as_parties(sight: Sight) -> list[Party]:
    return [seat.party for seat in seated(sight, Role.PLAYER) + seated(sight, Role.GM)]


@dataclass(frozen=True)
class Cue:
    """One move of a sample game: the seat's name, the move, and its values."""

    seat: str
    move: str
    values: Mapping[str, object] = field(default_factory=dict)
    label: str = ""
    """Part of the offer's label, where the move has several offers."""


@dataclass(frozen=True)
class Sample:
    """A ready-made table to learn on alone. In its cues the GM's seat is called ""."""

    name: str
    players: Sequence[str]
    cues: Sequence[Cue]


@dataclass(frozen=True, kw_only=True)
class Play:
    moves: Mapping[str, Move] = field(default_factory=dict)
    """Added to those of every table; one with the same name replaces it."""
    sequels: Mapping[str, Callable[[Turn, Settled], object]] = field(default_factory=dict)
    """What follows a test that was opened with that name as its `then`, once it is settled or withdrawn."""
    after_test: Callable[[Turn, Settled], object] | None = None
    """Follows every test that is settled or withdrawn, whoever asked for it, before its own sequel."""
    alarms: Mapping[str, Callable[[Turn, Deadline], object]] = field(default_factory=dict)
    set_up: Callable[[Turn], object] | None = None
    """Lays out a new table."""
    seat_changed: Callable[[Turn, Seat], object] | None = None
    """Follows a seat's joining, renaming, change of role or removal."""
    picture: Callable[[Sight], object] | None = None
    """Frozen dataclasses of its own, for the view. Their field names are public."""
    parties: Callable[[Sight], Sequence[Party]] = seats_as_parties
    """Who can be asked for a test, or own a counter."""
    unasked: bool = True
    """Whether a player may make a test that the GM has not called for."""
    private_tests: bool = False
    """Whether a test is by default seen only by those in it and the GM."""
    sample: Sample | None = None
