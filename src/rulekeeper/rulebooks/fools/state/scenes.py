"""What is open outside fights: proposed tests, botches, wounds that await a yes, rituals and calls for a GM."""

from collections.abc import Mapping
from dataclasses import field
from datetime import datetime
from typing import Annotated

from rulekeeper.authoring.moves import SeenBy
from rulekeeper.authoring.state import Audience, Merge, Party, Piece, Reader, Value, seat_reader, with_gm

from .terms import ChopTerms

RITUAL_LIMIT = 500


def _name_after(value: object, name: str, party: Party | None) -> None:
    """Format 1 stored only a name. It now follows a party's, which is kept up to date."""
    if party:
        object.__setattr__(value, name, party.name)


class Proposal(Piece, kind="fools.proposal", limit=(1000, "proposed tests")):
    """It has the id of its action in the record."""

    thrower: Party
    partner: Party
    terms: ChopTerms
    purpose: str
    seen_by: str
    amendments: int = 0
    opposed: bool = False
    """The partner has accepted the terms, and is throwing against them first."""

    @property
    def waiting_for(self) -> Party:
        """Whoever did not name the terms last."""
        return self.thrower if self.amendments % 2 else self.partner

    @property
    def title(self) -> str:
        return self.terms.purpose(self.purpose) or "a test"

    @property
    def test_audience(self) -> Audience:
        return with_gm(*SeenBy(self.seen_by).audience, *self.known_to())

    def known_to(self) -> Audience:
        """Until it is agreed, even a public test is between the two."""
        return with_gm(self.thrower.reader, self.partner.reader)


class Botch(Piece, kind="fools.botch"):
    """One that still lacks its line. It has the test's id."""

    who: str
    purpose: str
    tellers: Annotated[tuple[Reader, ...], Merge.ITEMS]
    """Those who may write the line. The game waits for the first."""
    thrower: Party | None = None
    action: str = ""

    def __post_init__(self) -> None:
        _name_after(self, "who", self.thrower)


class WoundClaim(Piece, kind="fools.wound-claim", limit=(1000, "wounds that await a yes")):
    """The damage of a hit that was thrown on the attacker's phone alone. It has that test's id."""

    attacker: Party
    target: Party
    levels: int
    action: str
    at: datetime


class Share(Value):
    """What one character has given to a ritual."""

    name: Annotated[str, Merge.LATEST]
    successes: Annotated[int, Merge.SUM] = 0
    tests: Annotated[int, Merge.SUM] = 0
    giver: Annotated[Party | None, Merge.LATEST] = None

    def __post_init__(self) -> None:
        _name_after(self, "name", self.giver)


class Ritual(Piece, kind="fools.ritual", limit=(RITUAL_LIMIT, "rituals")):
    name: str
    target: int
    leader: Annotated[str, Merge.LATEST]
    seats: Annotated[tuple[str, ...], Merge.ITEMS]
    seen_by: str
    shares: Annotated[Mapping[str, Share], Merge.ITEMS] = field(default_factory=dict)
    """By character."""
    complete: Annotated[bool, Merge.LATEST] = False
    """It is kept out of sight, and is open again if an undo leaves it short."""

    @property
    def successes(self) -> int:
        return sum(share.successes for share in self.shares.values())

    def known_to(self) -> Audience:
        return with_gm(*SeenBy(self.seen_by).audience, *map(seat_reader, self.seats))


class CallForGM(Piece, kind="fools.call", limit=(500, "calls")):
    """It has the id of its action in the record."""

    caller: Party
    place: str
    reason: str
    claimed_by: str = ""
    """The name of the GM who is on the way."""
    gm: Party | None = None

    def __post_init__(self) -> None:
        _name_after(self, "claimed_by", self.gm)

    def known_to(self) -> Audience:
        return with_gm(self.caller.reader)
