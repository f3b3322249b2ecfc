"""The game as a seat sees it. These field names are public: bots read them."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from rulekeeper.authoring.features import board, counters, handouts
from rulekeeper.authoring.state import Value

from ..rules.poll import Poll
from ..rules.style import Style, Way
from ..state.pieces import Brief, Draft, Fallout, Project, Reason, Sort, StoryLine

Phase = Literal["setting-up", "arguing", "judging", "rolling", "settled", "over"]
Stage = Literal["arguing", "judging", "voting", "judged", "rolling", "ended"]


class Ballot(Value, kw_only=True):
    """A vote or a poll on one argument."""

    cast: int
    awaited: Sequence[str] = ()
    own: Sequence[str] = ()
    """What this seat has voted, while it is sealed."""
    spread: Sequence[tuple[int, int]] = ()
    """Each chance that was given, and by how many, once a poll is shown."""
    median: int | None = None

    @classmethod
    def shown(cls, votes: Sequence[int]) -> "Ballot":
        return cls(cast=len(votes), spread=sorted(Counter(votes).items()), median=Poll(votes).median)


class ArgumentView(Value, kw_only=True):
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


class LotView(Value):
    """What one test settles: an argument by itself, or rivals in the order in which they roll."""

    id: str
    contest: Literal["", "competition", "conflict"]
    test: str
    """The id of its prompt, while it is being rolled."""
    arguments: Sequence[ArgumentView]


class ActorView(Value, kw_only=True):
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
    chits: int


class SecretView(Value):
    id: str
    who: str
    text: str
    trigger: str


class MatrixView(Value, kw_only=True):
    round: int
    round_name: str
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
    facts: Sequence[str]
    """What was true at the start."""
    gm_notes: str
    actors: Sequence[ActorView]
    lots: Sequence[LotView]
    fallout: Sequence[Fallout]
    projects: Sequence[Project]
    secrets: Sequence[SecretView]
    tracks: Sequence[counters.Track]
    markers: Sequence[board.Marker]
    handouts: Sequence[handouts.Handout]
    story: Sequence[StoryLine]
    """The latest things to have happened, oldest first."""
