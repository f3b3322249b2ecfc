"""The story and how it was argued, read back from the record. It holds only what is public, whoever asks for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rulekeeper.authoring.features import counters, handouts, reports
from rulekeeper.authoring.state import Entry, Group, Settings, TestRecord, Value, VisibleState
from rulekeeper.authoring.words import percent

from ..rules.verdict import Verdict
from ..rules.weighing import Weighing
from ..state.facts import (
    Argued,
    ArgumentStep,
    Concluded,
    Dismissed,
    Happened,
    Introduced,
    Judged,
    Reasoned,
    Rerolled,
    step_in,
)
from ..state.pieces import Assessment, Ending, Reason, Setup, Sort
from ..state.turn_order import order_of
from ..state.wording import SORTS, cause_line, signed_anew
from .shapes import Ballot

_ENDINGS = {
    "": "not settled yet",
    Ending.SKIPPED: "no argument",
    Ending.WITHDRAWN: "withdrawn",
    Ending.LODGED: "lodged a secret argument",
}


@dataclass
class ArgumentReport:
    """One argument, put together from its steps."""

    id: str
    actor: str
    who: str
    sort: Sort
    cause: str
    text: str = ""
    given: dict[str, Reason] = field(default_factory=dict)
    way: str = ""
    judgement: Judged | None = None
    ending: Concluded | None = None
    test: TestRecord | None = None
    dismissed: set[str] = field(default_factory=set)
    set_aside: Sequence[Sequence[str]] = ()
    """The rolls that a chit replaced."""
    rivals: Sequence["ArgumentReport"] = ()
    """All that were rolled together, itself too, in the order in which they rolled."""

    def take(self, step: ArgumentStep, entry: Entry, test: TestRecord | None) -> None:
        match step:
            case Argued():
                self.text, self.way = step.text, step.way
                reasons = signed_anew(step.reasons, step.who, self.who)
                self.given = {str(place): reason for place, reason in enumerate(reasons, 1)}
            case Reasoned():
                self.given[step.id] = Reason(step.text, step.by, step.against, amount=step.amount)
            case Judged():
                self.judgement, self.way = step, step.way
            case Concluded():
                self.ending, self.test = step, None if step.result in _ENDINGS else test
                self.text = step.text if isinstance(step, Happened) and entry.corrected else self.text
            case Rerolled():
                self.set_aside, self.ending, self.test = [*self.set_aside, step.faces], None, None
            case Dismissed():
                self.dismissed.add(step.brings)

    @property
    def title(self) -> str:
        return SORTS[self.sort]

    @property
    def reasons(self) -> list[Reason]:
        counted = self.judgement.counted if self.judgement else ()
        return [replace(reason, counts=key in counted) for key, reason in self.given.items()]

    @property
    def judged(self) -> str:
        return self.judgement.judged if self.judgement else ""

    @property
    def votes(self) -> Sequence[int]:
        return self.judgement.votes if self.judgement else ()

    @property
    def poll(self) -> Ballot | None:
        return Ballot.shown(self.votes) if self.votes else None

    @property
    def result(self) -> str:
        return self.ending.result if self.ending else ""

    @property
    def faces(self) -> Sequence[str]:
        return self.ending.faces if self.ending else ()

    @property
    def odds(self) -> str:
        return percent(Fraction(self.ending.chance)) if self.ending and self.ending.chance else ""

    @property
    def ruled(self) -> str:
        """Whether the GM decided it, in place of the dice."""
        return ("overruled" if self.test.answers else "ruled") if self.test and self.test.overruled else ""

    @property
    def outcome(self) -> str:
        return (_ENDINGS.get(self.result) or Verdict(self.result).meaning) + f", {self.ruled} by the GM" * bool(
            self.ruled
        )

    @property
    def sum(self) -> tuple[int, int] | None:
        """A weighing's total, and its margin."""
        if self.test and self.test.name == Weighing.name and self.faces[1:]:
            test = Weighing.build(self.test.terms, self.test.rulings)
            return test.total(self.faces), test.margin(self.faces)
        return None

    @property
    def rank(self) -> int:
        """In a fight."""
        return [each.id for each in self.rivals].index(self.id) + 1 if self.sort is Sort.SIDE and self.rivals else 0

    @property
    def against(self) -> list[str]:
        return [each.who for each in self.rivals if each is not self]

    @property
    def followed(self) -> list[str]:
        brings = self.ending.brings if self.ending else ()
        fallout = (f"No {each} came of it." if each in self.dismissed else f"It brings {each}." for each in brings)
        chits = (f"A chit bought another roll, in place of {', '.join(faces)}." for faces in self.set_aside)
        return [*chits, *(self.ending.followed if self.ending else ()), *fallout]


class RoundReport(Value):
    """Round 0 is all that came before the first."""

    number: int
    handouts: Sequence[handouts.HandedOut]
    arguments: Sequence[ArgumentReport]
    shifts: Sequence[reports.Shift]
    secrets: Sequence[Entry]


class GameReport(Value, kw_only=True):
    title: str
    setup: Setup
    cast: Sequence[tuple[str, Sequence[str]]]
    """Each actor's name, and its players'."""
    rounds: Sequence[RoundReport]
    tracks: Sequence[counters.Track]
    debrief: Sequence[tuple[str, Assessment]]


def game_report(seen: VisibleState) -> GameReport:
    seen = seen.public()
    return GameReport(
        title=seen.get(Settings).name,
        setup=order_of(seen).setup,
        cast=cast(seen),
        rounds=rounds_between(seen),
        tracks=[counters.track_of(seen, counter) for counter in seen.all(counters.Counter)],
        debrief=debrief(seen),
    )


def debrief(seen: VisibleState) -> list[tuple[str, Assessment]]:
    return [(group.name, found) for group in seen.all(Group) if (found := seen.public().find(Assessment, group.id))]


def round_title(setup: Setup, number: int) -> str:
    name = setup.round_name(number)
    return f"Round {number}" + f": {name}" * bool(name) if number else "Before the first round"


def cast(seen: VisibleState) -> list[tuple[str, Sequence[str]]]:
    """With any actor that argued and has since retired, and without anyone who came after the end."""
    order, late = order_of(seen), reports.latecomers(seen)
    cast = [group for group in order.actors if group.joinable or not late & set(group.seats)]
    retired = [group for group in seen.all(Group) if group not in order.actors and _ever_argued(seen, group)]
    return [
        (group.name, [seat.name for seat in order.players_of(group.id) if seat.id not in late])
        for group in (*cast, *retired)
    ]


def _ever_argued(seen: VisibleState, actor: Group) -> bool:
    steps = filter(None, (entry.fact(Argued) for entry in seen.entries()))
    return any(step.actor == actor.id or (not step.actor and step.who == actor.name) for step in steps)


def rounds_between(seen: VisibleState, after: str = "", before: str = "", first: int = 0) -> list[RoundReport]:
    """Between two entries, of which the first stands in the round with this number."""
    chapters = reports.chapters(seen.public().entries(after=after, before=before), first)
    found = (
        RoundReport(
            each.number,
            _handouts(each.entries),
            _arguments(seen, each.entries),
            [*each.shifts.values()],
            each.secrets,
        )
        for each in chapters
    )
    return [each for each in found if each.number or each.handouts or each.shifts or each.secrets]


def _handouts(entries: Iterable[Entry]) -> list[handouts.HandedOut]:
    return [fact for entry in entries if (fact := entry.fact(handouts.HandedOut))]


def _arguments(seen: VisibleState, entries: Iterable[Entry]) -> list[ArgumentReport]:
    found: dict[str, ArgumentReport] = {}
    lots: dict[str, list[ArgumentReport]] = {}
    test = None
    for entry in entries:
        test, step = entry.test or test, step_in(entry)
        if isinstance(step, Introduced) and step.argument not in found:
            who = group.name if (group := seen.find(Group, step.actor)) else step.who
            found[step.argument] = ArgumentReport(
                step.argument, step.actor, who, step.sort, cause_line(step.sort, step.cause)
            )
        if step and (report := found.get(step.argument)):
            report.take(step, entry, test)
            if isinstance(step, Concluded) and step.rivals and report.test:
                report.rivals = lots.setdefault(step.rivals, [])
                lots[step.rivals].append(report)
    return [*{rival.id: rival for each in found.values() for rival in each.rivals or [each]}.values()]
