"""What is open in a matrix game. Kinds and field names are stored in table files for good."""

from dataclasses import dataclass, field
from enum import StrEnum

from rulekeeper.rulebooks.consensus.rules.style import Style, Way
from rulekeeper.features.counters import History
from rulekeeper.features.deadlines import Timer as Clock
from rulekeeper.features.rounds import Round
from rulekeeper.table.audience import GM_ONLY, Audience, group_reader, with_gm
from rulekeeper.table.pieces import Piece, Pieces

REFEREE = ""
"""Stands in place of an actor for the GM or, with no GM, whoever is in the chair."""
GM_NOTES = "gm"
"""The id of the brief that is the GM's own."""


def privy_to(actor: str) -> Audience:
    """Who reads an actor's secrets."""
    return GM_ONLY if actor == GM_NOTES else with_gm(group_reader(actor))


class Setup(Piece, kind="consensus.setup"):
    style: Style = field(default_factory=Style)
    briefing: str = ""


class Actor(Piece, kind="consensus.actor"):
    """Whoever makes one argument a round. The `Group` with its id has its name and its seats, and outlives it."""

    about: str = ""
    seat: str = ""
    """The seat that it merely stands for, until it is given a name of its own."""


class Brief(Piece, kind="consensus.brief"):
    """What only an actor's players and the GM are told. It has the actor's id."""

    text: str = ""
    objectives: tuple[str, ...] = ()


class Draft(Piece, kind="consensus.draft"):
    """The argument that a side is working on, or that was taken back. It has the actor's id."""

    text: str
    reasons: str
    by: str
    towards: str = ""
    rater: str = ""


class Channel(Piece, kind="consensus.channel"):
    """The ids of the latest entries in a side's channel. It has the actor's id."""

    latest: tuple[str, ...]


class Sort(StrEnum):
    """Why an argument is made."""

    ARGUMENT = "argument"
    """It is an actor's one for the round."""
    EVENT = "event"
    SIDE = "side"
    """It says how a fight ends."""
    SAVING = "saving"
    SECRET = "secret"


class Ending(StrEnum):
    """How an argument ends when no roll gives it a verdict."""

    SKIPPED = "skipped"
    WITHDRAWN = "withdrawn"
    LODGED = "lodged"


@dataclass(frozen=True)
class Reason:
    text: str
    by: str
    against: bool = False
    counts: bool = False


class Case(Piece, kind="consensus.argument", kw_only=True):
    """An argument of this round, from when it is called for until the round ends. It is always public."""

    actor: str
    who: str
    sort: Sort = Sort.ARGUMENT
    text: str = ""
    """Empty until it is made."""
    cause: str = ""
    """What called for it: a twist, a fight, a threat of trouble or a trigger."""
    reasons: tuple[Reason, ...] = ()
    towards: str = ""
    """The project that it furthers, or the trouble that it lifts."""
    way: Way = Way.STRENGTH
    rater: str = ""
    """The seat that the arguer named, if there is no GM."""
    strength: str = ""
    weighed: bool = False
    by_side: bool = False
    voted: tuple[str, ...] = ()
    """Whose sealed votes are in."""
    votes: tuple[int, ...] = ()
    """A poll's, once they are shown."""
    brings: tuple[str, ...] = ()
    """The fallout if it happens."""
    rivals: str = ""
    """Shared by the arguments of one competition or conflict."""
    test: str = ""
    """The open test in which it is being rolled."""
    chance: str = ""
    """That it happens, as a fraction, once its terms are frozen."""
    die: str = ""
    faces: tuple[str, ...] = ()
    result: str = ""
    """A `Verdict` or an `Ending`."""

    @property
    def open(self) -> bool:
        """Whether it has neither ended nor gone to the dice."""
        return not (self.result or self.test)

    @property
    def opposed(self) -> bool:
        return any(reason.against for reason in self.reasons)


class Wording(Piece, kind="consensus.wording"):
    """An argument's text, once corrected. It is kept apart, so that a correction stands in the way of no void."""

    text: str


def worded(pieces: Pieces, argument: "Case | Fact") -> str:
    return (pieces.find(Wording, argument.id) or argument).text


class Vote(Piece, kind="consensus.vote"):
    """Sealed: known to its voter alone."""

    value: str


def vote_id(case: Case, voter: str) -> str:
    return f"{case.id}.{voter}"


CONFLICT, TROUBLE = "conflict", "trouble"


class Fallout(Piece, kind="consensus.fallout"):
    """A conflict or trouble that an argument has brought, until the GM says whom it falls on."""

    brings: str
    actor: str
    cause: str


class Trouble(Piece, kind="consensus.trouble"):
    actor: str
    text: str


class Project(Piece, kind="consensus.project"):
    name: str
    who: str
    needs: int
    done: int = 0


class Lodged(Piece, kind="consensus.secret"):
    actor: str
    text: str
    reasons: str
    trigger: str


class Fact(Piece, kind="consensus.fact"):
    """One of the latest things to happen. The whole story is in the record."""

    round: int
    who: str
    text: str


def latest_facts(pieces: Pieces) -> list[Fact]:
    """Oldest first, even where a void has put an old one back."""
    return sorted(pieces.all(Fact), key=lambda fact: fact.round)


