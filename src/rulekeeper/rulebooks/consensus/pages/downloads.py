"""The report as Markdown, and its arguments as a spreadsheet."""

from collections.abc import Iterable, Iterator

from rulekeeper.authoring.files import escaped, paragraphs, write_csv
from rulekeeper.authoring.words import listed

from ..state.pieces import Sort
from ..state.wording import reason_line
from ..view.report import ArgumentReport, GameReport, RoundReport, round_title


def _row(round: int, told: ArgumentReport) -> dict[str, str | int]:
    total, margin = told.sum or ("", "")
    return {
        "round": round,
        "actor": told.who,
        "sort": told.sort.value,
        "argument": told.text,
        "reasons for": "\n".join(each.text for each in told.reasons if not each.against),
        "reasons against": "\n".join(each.text for each in told.reasons if each.against),
        "way": str(told.way),
        "judged": told.judged,
        "votes": " ".join(map(str, told.votes)),
        "rivals": "\n".join(told.against),
        "odds": told.odds,
        "roll": " ".join(told.faces),
        "result": told.result,
        "followed": "\n".join(told.followed),
        "reasons that counted": "\n".join(reason_line(each) for each in told.reasons if each.counts),
        "total": total,
        "margin": margin,
        "rank": told.rank or "",
        "ruling": told.ruled,
    }


def as_csv(report: GameReport) -> bytes:
    columns = [*_row(0, ArgumentReport("", "", "", Sort.ARGUMENT, ""))]
    rows = ([*_row(round.number, told).values()] for round in report.rounds for told in round.arguments)
    return write_csv([columns, *rows])


def as_markdown(report: GameReport) -> bytes:
    return ("\n\n".join(filter(None, _blocks(report))) + "\n").encode()


def _blocks(report: GameReport) -> Iterator[str]:
    yield f"# {escaped(report.title)}"
    yield paragraphs(report.setup.briefing)
    yield "\n".join(
        f"- **{escaped(name)}**" + f": {escaped(listed(players))}" * bool(players) for name, players in report.cast
    )
    if report.setup.facts:
        yield "## True at the start"
        yield _bullets(report.setup.facts)
    for round in report.rounds:
        yield f"## {escaped(round_title(report.setup, round.number))}"
        yield from _round(round)
    if report.tracks:
        yield "## Tracks\n\nWhere each stood as each round began, and at the end."
        yield _bullets(f"{each.name}: {' → '.join(map(str, each.history))}" for each in report.tracks)
    if report.debrief:
        yield "## The debrief"
    for name, assessment in report.debrief:
        yield f"### {escaped(name)}"
        yield _bullets(map(str, assessment.findings))
    if secrets := [entry for round in report.rounds for entry in round.secrets]:
        yield "## The secrets"
    for entry in secrets:
        yield f"### {escaped(entry.wording)}"
        yield from (paragraphs(line) for line in entry.lines)


def _round(round: RoundReport) -> Iterator[str]:
    for handout in round.handouts:
        yield f"### Handout: {escaped(handout.name)}"
        yield paragraphs(handout.text)
    if round.number and not round.arguments:
        yield "No arguments."
    for told in round.arguments:
        sort = "" if told.sort is Sort.ARGUMENT else f" ({told.title.lower()})"
        yield f"### {escaped(told.who)}{sort}: {told.outcome}"
        yield escaped(told.cause)
        yield paragraphs(told.text)
        yield _bullets(_details(told))
    if round.shifts:
        yield "### Tracks"
        yield _bullets(map(str, round.shifts))


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)


def _details(told: ArgumentReport) -> Iterator[str]:
    for reason in told.reasons:
        yield reason_line(reason) + f" — {reason.by}" * (reason.by != told.who) + " (counted)" * reason.counts
    facts = {
        "Judged": told.judged,
        "Votes": ", ".join(map(str, told.votes)),
        "Rank": told.rank,
        "Rolled against": listed(told.against),
        "Odds": told.odds,
        "Roll, which was overruled" if told.ruled else "Roll": ", ".join(told.faces),
        "Total": told.sum and f"{told.sum[0]}, a margin of {told.sum[1]:+}",
    }
    yield from (f"{name}: {fact}" for name, fact in facts.items() if fact)
    yield from told.followed
