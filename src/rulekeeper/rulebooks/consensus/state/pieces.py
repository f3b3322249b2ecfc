"""What is open in a matrix game. Kinds and field names are stored in table files for good."""

from dataclasses import field
from enum import StrEnum
from typing import Annotated

from rulekeeper.authoring.state import GM_ONLY, PUBLIC, Audience, Merge, Piece, Pieces, Value, group_reader, with_gm

from ..rules.style import Style, Way
from ..rules.weighing import WEIGH_TARGET

REFEREE = ""
"""Stands in place of an actor for the GM or, with no GM, whoever is in the chair."""
GM_NOTES = "gm"
"""The id of the brief that is the GM's own."""
CONFLICT, TROUBLE = "conflict", "trouble"


def privy_to(actor: str) -> Audience:
    """Who reads an actor's secrets."""
    return GM_ONLY if actor == GM_NOTES else with_gm(group_reader(actor))


class Setup(Piece, kind="consensus.setup", audience=PUBLIC, optional=True):
    style: Annotated[Style, Merge.LATEST] = field(default_factory=Style)
    briefing: Annotated[str, Merge.LATEST] = ""
    title: Annotated[str, Merge.LATEST] = ""
    """The scenario's."""
    facts: Annotated[tuple[str, ...], Merge.LATEST] = ()
    """What is true at the start."""
    round_names: Annotated[tuple[str, ...], Merge.LATEST] = ()
    by_post: Annotated[bool, Merge.LATEST] = False
    """Rolls are drawn once all is judged, and the next round opens by itself."""

    def round_name(self, number: int) -> str:
        return self.round_names[number - 1] if 0 < number <= len(self.round_names) else ""


class Actor(Piece, kind="consensus.actor", audience=PUBLIC):
    """Whoever makes one argument a round. The `Group` with its id has its name and its seats, and outlives it."""

    about: Annotated[str, Merge.LATEST] = ""
    seat: str = ""
    """The seat that it merely stands for, until it is given a name of its own."""


class Brief(Piece, kind="consensus.brief", optional=True):
    """What only an actor's players and the GM are told. It has the actor's id."""

    text: Annotated[str, Merge.LATEST] = ""
    objectives: Annotated[tuple[str, ...], Merge.LATEST] = ()


class Draft(Piece, kind="consensus.draft", incidental=True):
    """The argument that a side is working on, or that was taken back. It has the actor's id."""

    text: str
    reasons: str
    by: str
    towards: str = ""
    rater: str = ""

    def known_to(self) -> Audience:
        return privy_to(self.id)


class Sort(StrEnum):
    """Why an argument is made."""

    ARGUMENT = "argument"
    """It is an actor's one for the round."""
    EVENT = "event"
    SIDE = "side"
    """It says how a fight ends."""
    SAVING = "saving"
    SECRET = "secret"
    EXTRA = "extra"


class Ending(StrEnum):
    """How an argument ends when no roll gives it a verdict."""

    SKIPPED = "skipped"
    WITHDRAWN = "withdrawn"
    LODGED = "lodged"


class Reason(Value):
    text: str
    by: str
    against: bool = False
    counts: bool = False
    amount: int = 0
    """What it adds to the dice, if it is a modifier. Any other reason is worth 1."""


class OpenArgument(Piece, kind="consensus.argument", kw_only=True, audience=PUBLIC):
    """An argument of this round, from when it is called for until the round ends."""

    actor: str
    who: str
    sort: Sort = Sort.ARGUMENT
    text: str = ""
    """Empty until it is made."""
    cause: str = ""
    """What called for it: a twist, a fight, a threat of trouble or a trigger."""
    reasons: tuple[Reason, ...] = ()
    """Those that it was made with."""
    towards: str = ""
    """The project that it furthers, or the trouble that it lifts."""
    way: Way = Way.STRENGTH
    rater: str = ""
    """The seat that the arguer named, if there is no GM."""
    strength: str = ""
    weighed: bool = False
    by_side: bool = False
    voted: Annotated[tuple[str, ...], Merge.ITEMS] = ()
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
    target: int = WEIGH_TARGET.default
    """What a weighing had to reach, at that time."""
    die: str = ""
    faces: tuple[str, ...] = ()
    result: str = ""
    """A `Verdict` or an `Ending`."""

    @property
    def open(self) -> bool:
        """Whether it has neither ended nor gone to the dice."""
        return not (self.result or self.test)

    @property
    def lot(self) -> str:
        """Shared by all that one test settles."""
        return self.rivals or self.id


class AddedReason(Piece, kind="consensus.reason", audience=PUBLIC):
    """A piece of its own, so that one can be undone from among others."""

    argument: str
    reason: Reason


class StandingModifier(Piece, kind="consensus.modifier", audience=PUBLIC, limit=(200, "standing modifiers")):
    actor: str
    reason: Reason


class Chits(Piece, kind="consensus.chits", audience=PUBLIC, optional=True):
    """Each buys a re-roll. It has the actor's id."""

    left: Annotated[int, Merge.SUM] = 0


class Attainment(StrEnum):
    MET = "met"
    PARTLY_MET = "partly-met"
    MISSED = "missed"
    UNMARKED = "unmarked"

    @property
    def words(self) -> str:
        return self.value.replace("-", " ")


class Finding(Value):
    objective: str
    mark: Attainment
    comment: str

    def __str__(self) -> str:
        return f"{self.mark.words.capitalize()}: {self.objective}" + f" — {self.comment}" * bool(self.comment)


class Assessment(Piece, kind="consensus.assessment"):
    """How an actor did by its objectives. It has its brief's id and audience."""

    findings: tuple[Finding, ...] = ()


class Wording(Piece, kind="consensus.wording", audience=PUBLIC, incidental=True):
    """The corrected text of the argument or added reason with its id."""

    text: str


def worded(pieces: Pieces, id: str, text: str) -> str:
    return wording.text if (wording := pieces.find(Wording, id)) else text


class Vote(Piece, kind="consensus.vote"):
    """Sealed: known to its voter alone."""

    value: Annotated[str, Merge.LATEST]


def vote_id(argument: OpenArgument, voter: str) -> str:
    return f"{argument.id}.{voter}"


class Fallout(Piece, kind="consensus.fallout", audience=PUBLIC):
    """A conflict or trouble that an argument has brought, until the GM says whom it falls on."""

    brings: str
    actor: str
    cause: str

    @property
    def argument(self) -> str:
        return self.id.removesuffix(f".{self.brings}")


class Trouble(Piece, kind="consensus.trouble", audience=PUBLIC):
    actor: str
    text: str


class Project(Piece, kind="consensus.project", audience=PUBLIC):
    name: str
    who: str
    needs: int
    done: Annotated[int, Merge.SUM] = 0


class SecretArgument(Piece, kind="consensus.secret"):
    actor: str
    text: str
    reasons: str
    trigger: str


class StoryLine(Piece, kind="consensus.fact", audience=PUBLIC):
    """One of the latest things to happen. The whole story is in the record."""

    round: int
    who: str
    text: str


def latest_story(pieces: Pieces) -> list[StoryLine]:
    """Oldest first."""
    return sorted(pieces.all(StoryLine), key=lambda line: line.round)
