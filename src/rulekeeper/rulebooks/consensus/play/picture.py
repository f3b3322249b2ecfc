"""The game as a seat sees it. These field names are public: bots read them."""

from collections import Counter as Tally
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from rulekeeper.rulebooks.consensus.play.pieces import (
    Brief,
    Draft,
    Fact,
    Fallout,
    Project,
    Reason,
    Sort,
)
from rulekeeper.rulebooks.consensus.rules.poll import Poll
from rulekeeper.rulebooks.consensus.rules.style import Style, Way

Phase = Literal["setting-up", "arguing", "judging", "rolling", "settled", "over"]
Stage = Literal["arguing", "judging", "voting", "judged", "rolling", "ended"]


@dataclass(frozen=True, kw_only=True)
class Ballot:
    """A vote or a poll on one argument."""

    cast: int
    awaited: Sequence[str]
    own: Sequence[str]
    """What this seat has voted, while it is sealed."""
    spread: Sequence[tuple[int, int]]
    """Each chance that was given, and by how many, once a poll is shown."""
    median: int | None

    @classmethod
    def shown(cls, votes: Sequence[int]) -> "Ballot":
        return cls(cast=len(votes), awaited=(), own=(), spread=sorted(Tally(votes).items()), median=Poll(votes).median)


@dataclass(frozen=True, kw_only=True)
class Card:
    id: str
    actor: str
    who: str
    own: bool
    sort: Sort
    title: str
    stage: Stage
    text: str
    cause: str
    reasons: Sequence[Reason]
    towards: str
    brings: Sequence[str]
    way: Way
    judge: str
    strength: str
    judged: str
    ballot: Ballot | None
    odds: str
    """That it happens, once it is judged."""
    die: str
    faces: Sequence[str]
    result: str


@dataclass(frozen=True)
class Lot:
    """What one test settles: an argument by itself, or rivals in the order in which they roll."""

    id: str
    contest: Literal["", "competition", "conflict"]
    test: str
    """The id of its prompt, while it is being rolled."""
    arguments: Sequence[Card]


@dataclass(frozen=True, kw_only=True)
class Part:
    """An actor, and who plays it."""

    id: str
    name: str
    about: str
    side: bool
    own: bool
    players: Sequence[str]
    up: bool
    """The round is waiting for its argument now."""
    heard: bool
    brief: Brief | None
    draft: Draft | None
    channel: Sequence[str]
    """The ids of its latest messages."""
    troubles: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Track:
    id: str
    name: str
    value: int
    least: int
    most: int
    secret: bool
    history: Sequence[int]
    """Where it stood as each round began, and last of all now."""


@dataclass(frozen=True)
class Secret:
    id: str
    who: str
    text: str
    trigger: str


@dataclass(frozen=True, kw_only=True)
class Picture:
    round: int
    phase: Phase
    style: Style
    opened: bool
    """The GM has shown the secrets."""
    has_gm: bool
    solo: bool
    chair: str
    due: datetime | None
    paused_at: int | None
    """The seconds that are left on a paused clock."""
    briefing: str
    gm_notes: str
    actors: Sequence[Part]
    lots: Sequence[Lot]
    fallout: Sequence[Fallout]
    projects: Sequence[Project]
    secrets: Sequence[Secret]
    tracks: Sequence[Track]
    story: Sequence[Fact]
    """The latest things to have happened, oldest first."""
