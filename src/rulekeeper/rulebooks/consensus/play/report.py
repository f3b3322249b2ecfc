"""The report afterwards, read back from the record. It holds only what is public, whoever asks for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from rulekeeper.engine.words import percent
from rulekeeper.rulebooks.consensus.play.picture import Ballot, Part, Picture, Track
from rulekeeper.rulebooks.consensus.play.pieces import Ending, Reason, Sort
from rulekeeper.rulebooks.consensus.play.secrets import OPENED
from rulekeeper.rulebooks.consensus.play.telling import SORTS, STORY, cause_line, reworded
from rulekeeper.rulebooks.consensus.rules.verdict import Verdict
from rulekeeper.table.entries import ROUND, Entry

_ENDINGS = {
    "": "not settled yet",
    Ending.SKIPPED: "no argument",
    Ending.WITHDRAWN: "withdrawn",
    Ending.LODGED: "lodged a secret argument",
}


@dataclass(frozen=True, kw_only=True)
class Told:
    """An argument, as it stood at its last entry."""

    who: str
    sort: Sort
    text: str
    cause: str
    reasons: Sequence[Reason]
    way: str
    die: str
    judged: str
    votes: Sequence[int]
    rivals: str
    against: Sequence[str] = ()
    """Whose arguments it was rolled against."""
    odds: str
    faces: Sequence[str]
    result: str
    followed: Sequence[str]

    @property
    def title(self) -> str:
        return SORTS[self.sort]

    @property
    def poll(self) -> Ballot | None:
        return Ballot.shown(self.votes) if self.votes else None

    @property
    def outcome(self) -> str:
        return _ENDINGS.get(self.result) or Verdict(self.result).meaning


@dataclass(frozen=True)
class Shift:
    """All that one round did to a track, however many taps it took."""

    track: str
    start: int
    end: int
    reasons: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.track}: {self.start:,} → {self.end:,}"


@dataclass(frozen=True)
class Chapter:
    """One round."""

    number: int
    arguments: dict[str, Told] = field(default_factory=dict)
    story: list[Told] = field(default_factory=list)
    """Those that happened, in the order in which they did."""
    shifts: dict[str, Shift] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str
    briefing: str
    actors: Sequence[Part]
    rounds: Sequence[Chapter]
    tracks: Sequence[Track]
    secrets: Sequence[Entry]


def report(title: str, picture: Picture, entries: Iterable[Entry]) -> Report:
    rounds, secrets = [Chapter(0)], []
    texts: dict[str, str] = {}
    for entry in entries:
        if entry.seen_by or entry.voided:
            continue
        if entry.kind == ROUND:
            rounds.append(Chapter(entry.data["round"]))
        elif entry.kind in (OPENED, "reveal"):
            secrets.append(entry)
        elif "from" in entry.data:
            _shift(rounds[-1].shifts, entry)
        elif id := entry.data.get("argument"):
            texts[id] = reworded(entry) or texts.get(id) or entry.data["text"]
            rounds[-1].arguments[id] = told = _told({**entry.data, "text": texts[id]})
            rounds[-1].story.extend([told] if entry.kind == STORY else [])
    for chapter in rounds:
        _name_rivals(chapter.arguments)
    return Report(
        title=title,
        briefing=picture.briefing,
        actors=[replace(actor, brief=None, draft=None, channel=()) for actor in picture.actors],
        rounds=rounds[1:],
        tracks=[track for track in picture.tracks if not track.secret],
        secrets=secrets,
    )


def _shift(shifts: dict[str, Shift], entry: Entry) -> None:
    id, start, end = entry.data["counter"], entry.data["from"], entry.data["to"]
    so_far = shifts.get(id) or Shift(entry.text.rpartition(":")[0], start, end)
    shifts[id] = replace(so_far, end=end, reasons=(*so_far.reasons, *entry.lines))


def _told(data: Mapping[str, Any]) -> Told:
    same = ("who", "text", "way", "die", "judged", "votes", "rivals", "faces", "result", "followed")
    return Told(
        **{key: data[key] for key in same},
        sort=Sort(data["sort"]),
        cause=cause_line(Sort(data["sort"]), data["cause"]),
        reasons=[Reason(**reason) for reason in data["reasons"]],
        odds=percent(Fraction(data["chance"])) if data["chance"] else "",
    )


def _name_rivals(arguments: dict[str, Told]) -> None:
    rolled = {id: told for id, told in arguments.items() if told.rivals and told.result not in _ENDINGS}
    for id, told in rolled.items():
        others = [rival.who for other, rival in rolled.items() if rival.rivals == told.rivals and other != id]
        arguments[id] = replace(told, against=others)
