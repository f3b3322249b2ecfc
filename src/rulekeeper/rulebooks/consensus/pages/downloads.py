"""The report as Markdown, and its arguments as a spreadsheet."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.words import listed
from rulekeeper.files.markdown import escaped
from rulekeeper.files.spreadsheets import write_csv
from rulekeeper.rulebooks.consensus.play.pieces import Sort
from rulekeeper.rulebooks.consensus.play.report import Chapter, Report, Told
from rulekeeper.rulebooks.consensus.play.telling import reason_line

_COLUMNS = (
    "round",
    "actor",
    "sort",
    "argument",
    "reasons for",
    "reasons against",
    "way",
    "judged",
    "votes",
    "rivals",
    "odds",
    "roll",
    "result",
    "followed",
)


def as_csv(report: Report) -> bytes:
    rows = [
        (
            chapter.number,
            told.who,
            told.sort.value,
            told.text,
            *("\n".join(each.text for each in told.reasons if each.against == against) for against in (False, True)),
            told.way if told.text else "",
            told.judged,
            " ".join(map(str, told.votes)),
            "\n".join(told.against),
            told.odds,
            " ".join(told.faces),
            told.result,
            "\n".join(told.followed),
        )
        for chapter in report.rounds
        for told in chapter.arguments.values()
    ]
    return write_csv([_COLUMNS, *rows])


def as_markdown(report: Report) -> bytes:
    return ("\n\n".join(filter(None, _blocks(report))) + "\n").encode()


def _blocks(report: Report) -> Iterator[str]:
    yield f"# {escaped(report.title)}"
    yield escaped(report.briefing, "\n\n")
    yield "\n".join(
        f"- **{escaped(actor.name)}**" + (f": {escaped(listed(actor.players))}" if actor.players else "")
        for actor in report.actors
    )
    for chapter in report.rounds:
        yield f"## Round {chapter.number}"
        yield from _round(chapter)
    if report.tracks:
        yield "## Tracks\n\nWhere each stood as each round began, and at the end."
        yield _bullets(f"{each.name}: {' → '.join(map(str, each.history))}" for each in report.tracks)
    if report.secrets:
        yield "## The secrets"
    for entry in report.secrets:
        yield f"### {escaped(entry.corrected or entry.text)}"
        yield from (escaped(line, "\n\n") for line in entry.lines)


def _round(chapter: Chapter) -> Iterator[str]:
    if not chapter.arguments:
        yield "No arguments."
    for told in chapter.arguments.values():
        sort = "" if told.sort is Sort.ARGUMENT else f" ({told.title.lower()})"
        yield f"### {escaped(told.who)}{sort}: {told.outcome}"
        yield escaped(told.cause)
        yield escaped(told.text, "\n\n")
        yield _bullets(_details(told))
    if chapter.shifts:
        yield "### Tracks"
        yield _bullets(f"{shift.text}. {' '.join(shift.reasons)}".strip() for shift in chapter.shifts.values())


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)


def _details(told: Told) -> Iterator[str]:
    for reason in told.reasons:
        by = "" if reason.by == told.who else f" — {reason.by}"
        yield reason_line(reason) + by + (" (counted)" if reason.counts else "")
    facts = {
        "Judged": told.judged,
        "Votes": ", ".join(map(str, told.votes)),
        "Rolled against": listed(told.against),
        "Odds": told.odds,
        "Roll": ", ".join(told.faces),
    }
    yield from (f"{name}: {fact}" for name, fact in facts.items() if fact)
    yield from told.followed
