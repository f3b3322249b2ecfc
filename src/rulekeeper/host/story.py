"""A table as Markdown that reads as the story of the game."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from rulekeeper.engine.answers import Answer, Source
from rulekeeper.files.markdown import escaped
from rulekeeper.host.faults import StorageFault
from rulekeeper.host.folder import name_of
from rulekeeper.host.game import rulebook_of
from rulekeeper.host.record import Record
from rulekeeper.table.entries import CHAPTER, ROUND, Entry, TestRecord
from rulekeeper.table.visible import VisibleState

_HEADINGS = {CHAPTER: "##", ROUND: "###"}
_WHOLE = "in full, with every secret"
_SOURCES = {
    Source.DRAWN: "drawn",
    Source.TYPED: "thrown for real",
    Source.HANDS: "two hands",
    Source.CHOSEN: "chosen",
}


def story(record: Record, seen: VisibleState | None) -> Iterator[str]:
    """Times are those of the host's clock."""
    reader = f"as {escaped(seen.seat.name) if seen.seat.id else 'everyone'} may see it" if seen else _WHOLE
    yield f"# {escaped(name_of(record))}\n\n{escaped(_title(record))}. This is the record {reader}.\n"
    day, readers = None, ""
    for said in record.read(seen.readers if seen else None):
        if seen and not seen.sees(said.audience):
            continue
        entry, at = said.entry, said.entry.at.astimezone()
        if entry.seen_by and entry.seen_by == readers and entry.kind not in _HEADINGS:
            entry = replace(entry, seen_by="the same")
        readers = said.entry.seen_by
        if entry.kind in _HEADINGS:
            yield f"\n{_HEADINGS[entry.kind]} {_headline(entry, ' ')}\n\n"
            yield "".join(f"- {line}\n" for line in _details(entry, "  "))
            continue
        if at.date() != day:
            day = at.date()
            yield f"\n**{at:%A} {at.day} {at:%B %Y}** (UTC{at:%z})\n\n"
        yield f"- {at:%H:%M} " + _headline(entry, "\\\n  ") + "\n"
        yield "".join(f"  - {line}\n" for line in _details(entry, "    "))


def spoken(entry: Entry) -> bool:
    """Whether its text is someone's own words."""
    return entry.kind in ("note", "whisper")


def asides(entry: Entry) -> str:
    """Who made an entry, where its text does not say, and who can read it."""
    said = []
    if entry.through:
        said.append(f"{entry.through} acting for {entry.by}")
    elif entry.by and entry.by not in entry.text and not (entry.kind in _HEADINGS or spoken(entry) or _drawn(entry)):
        said.append(f"by {entry.by}")
    if entry.played:
        played = entry.played.astimezone()
        said.append(f"played with no signal, on {played.day} {played:%B} at {played:%H:%M}")
    if entry.seen_by:
        said.append(f"seen by {entry.seen_by}" + (", and revealed later" if entry.revealed else ""))
    return "; ".join(said)


def details(entry: Entry) -> list[str]:
    """The lines beneath an entry: a test's terms and throws, and then its own."""
    return [*(_facts(entry.test) if entry.test else ()), *entry.lines]


def _drawn(entry: Entry) -> bool:
    """Whether the program threw it all, in which case it hardly matters whose tap set it off."""
    test = entry.test
    return test is not None and not test.overruled and {answer.source for answer in test.answers} == {Source.DRAWN}


def _title(record: Record) -> str:
    try:
        return rulebook_of(record).title
    except StorageFault:  # A table can still be read when its rulebook is gone.
        return record.meta("rulebook")


def _headline(entry: Entry, line_break: str) -> str:
    text = _struck(escaped(entry.text, line_break), bool(entry.voided or entry.corrected))
    if entry.corrected:
        text += " " + _struck(escaped(entry.corrected, line_break), bool(entry.voided))
    if spoken(entry):
        text = f"**{escaped(entry.by)}:** {text}"
    return f"{text} *({escaped(said)})*" if (said := asides(entry)) else text


def _details(entry: Entry, indent: str) -> Iterator[str]:
    for line in details(entry):
        yield _struck(escaped(line, f"\\\n{indent}"), bool(entry.voided))
    if entry.voided:
        yield f"**Void:** {escaped(entry.voided)}"


def _facts(test: TestRecord) -> Iterator[str]:
    yield f"{test.title}: {test.described}" if test.described else test.title
    runs = groupby(test.answers, key=lambda answer: answer.source)
    if thrown := "; ".join(f"{', '.join(map(_face, run))} ({_SOURCES[source]})" for source, run in runs):
        yield f"Throws: {thrown}"
    if test.reported:
        yield "Thrown away from the table, and reported."


def _face(answer: Answer) -> str:
    return f"{answer.value} with {' against '.join(answer.hands)}" if answer.hands else str(answer.value)


def _struck(text: str, through: bool) -> str:
    return f"~~{text}~~" if through and text else text
