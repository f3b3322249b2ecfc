"""How a table runs its game: what groups differ on, beyond the dice."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from rulekeeper.authoring import Kind, Number, Word
from rulekeeper.authoring.words import Duration

from .scale import DEFAULT_DIE, DIE

ROUND_LIMIT = 1000
MINUTE_LIMIT = 60 * 24 * 60
SUCCESSES = Number(2, 3)
"""What a long project may need."""


class _Minutes(Number):
    """A number of minutes, or a length of time that comes to one: `1.5 hours`."""

    def read(self, value: object, name: str) -> int:
        if isinstance(value, str) and any(map(str.isalpha, value)):
            value = Duration(timedelta(), timedelta(minutes=self.most)).read(value, name) / timedelta(minutes=1)
        return super().read(value, name)


class Way(StrEnum):
    """A way to judge an argument."""

    STRENGTH = "strength"
    WEIGH = "weigh"
    POLL = "poll"
    UNOPPOSED = "unopposed"
    VOTE = "vote"
    """The others vote on its strength."""


@dataclass(frozen=True)
class Style:
    """Stored in table files, and spelt the same in scenarios."""

    judging: str = Way.STRENGTH.value
    die: str = DEFAULT_DIE
    order: str = "together"
    polls_by: str = "seat"
    rounds: int = 0
    """How many are planned; 0 for no end."""
    minutes: int = 0
    """The time to argue, for each round or turn; 0 for no clock."""
    at_deadline: str = "skip"

    @property
    def in_turn(self) -> bool:
        return self.order == "in-turn"


STYLE_KINDS: dict[str, Kind] = {
    "judging": Word(tuple(way.value for way in Way)),
    "die": DIE.kind,
    "order": Word(("together", "in-turn")),
    "polls_by": Word(("seat", "side")),
    "rounds": Number(0, ROUND_LIMIT),
    "minutes": _Minutes(0, MINUTE_LIMIT),
    "at_deadline": Word(("skip", "wait")),
}
