"""What lets someone in at a table, and the ways of being turned away."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.engine.words import counted


class CodeKind(StrEnum):
    """What a code does."""

    JOIN = "join"
    """Seats a newcomer, in the group that is its subject if it has one."""
    WATCH = "watch"
    """Seats a newcomer as an observer."""
    PERSONAL = "personal"
    """Brings back the seat that is its subject."""
    PROJECTOR = "projector"
    """Shows what is public, with no seat."""


@dataclass(frozen=True)
class CodeTarget:
    """Where a code leads."""

    table: str
    way: CodeKind
    subject: str = ""
    """The seat of a personal code, or the group of a join code that has one."""

    @property
    def for_newcomers(self) -> bool:
        return self.way in (CodeKind.JOIN, CodeKind.WATCH)


@dataclass(frozen=True)
class Ticket:
    """A new token. Only its hash is kept, so this is the one time that it is told."""

    table: str
    seat: str | None
    """The seat's id. A projector has none."""
    token: str


class Unrecognised(RulekeeperError):
    """A token or the host key is missing, wrong, or ended."""


class Forbidden(RulekeeperError):
    """A code is wrong, or the seat may not do this."""


class NoSuchTable(RulekeeperError):
    pass


class Archived(NoSuchTable):
    """It is served again once its host brings it back."""


class TooFast(RulekeeperError):
    def __init__(self, why: str, wait: float) -> None:
        self.seconds = ceil(wait)
        super().__init__(f"{why}: try again in {counted(self.seconds, 'second')}")
