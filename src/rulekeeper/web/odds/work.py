"""What a worker does for the odds pages. It words the figures too, since fractions can run past 10,000 digits.

Each worker imports this module, so keep it clear of the web's libraries.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulekeeper.analysis.chart import chart
from rulekeeper.analysis.grids import Grid, footnote, grids, heading
from rulekeeper.analysis.measures import rows
from rulekeeper.analysis.pairs import paired
from rulekeeper.analysis.questions import Findings, Question
from rulekeeper.analysis.survey import Survey, survey
from rulekeeper.analysis.svg import NARROW
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import exact, percent
from rulekeeper.files.spreadsheets import write_csv
from rulekeeper.web.odds.jobs import progress

MEDIA_TYPES = {"csv": "text/csv; charset=utf-8", "json": "application/json", "svg": "image/svg+xml"}
_MOST_SUBJECTS = 200


@dataclass(frozen=True)
class Asked:
    """A test's odds, in the command line's words."""

    rulebook: str
    test: type[Test[Any]]
    terms: Mapping[str, str]
    rules: HouseRules
    compare: Sequence[str]

    def survey(self) -> Survey:
        return survey(self.test, self.terms, self.rules, self.compare, _with_progress)


@dataclass(frozen=True)
class Surveyed:
    heading: str
    grids: Sequence[Grid]
    footnote: str
    along_a_range: bool
    wide_chart: str = ""
    narrow_chart: str = ""
    no_chart: str = ""
    """Why none can be drawn."""


@dataclass(frozen=True)
class Worded:
    """A `Subject`, with each ending's words, percentage and length of bar."""

    name: str
    group: str
    endings: Sequence[tuple[str, str, float]]


@dataclass(frozen=True)
class Found:
    title: str
    subjects: Sequence[Worded]
    left_out: int
    sampling: str
    downloads: Mapping[str, bytes]


def show_surveys(asked: Sequence[Asked]) -> list[Surveyed]:
    return list(map(_shown, _surveys(asked)))


def _surveys(asked: Sequence[Asked]) -> list[Survey]:
    """Two come as one, where they can share a table."""
    found = [each.survey() for each in asked]
    return [both] if found[1:] and (both := paired(*found)) else found


def _shown(found: Survey) -> Surveyed:
    tables = heading(found), grids(found), footnote(found), any(axis.is_range for axis in found.axes)
    try:
        return Surveyed(*tables, chart(found), chart(found, width=NARROW)) if found.axes else Surveyed(*tables)
    except BadInput as error:
        return Surveyed(*tables, no_chart=str(error))


def save_survey(asked: Sequence[Asked], format: str) -> bytes:
    """The same bytes as the command line writes."""
    writers: dict[str, Callable[[Survey], bytes]] = {
        "csv": lambda found: write_csv(rows(found)),
        "json": lambda found: _json(found.as_json(asked[0].rulebook)),
        "svg": lambda found: f"{chart(found, standalone=True)}\n".encode(),
    }
    if (found := _surveys(asked))[1:]:
        raise BadInput("these two tests cannot share a table: download each by itself")
    return writers[format](found[0])


def answer(question: Question, content: bytes, rules: HouseRules, samples: int | None) -> Found:
    findings = question.answer(content, rules, samples, progress)
    shown = [
        Worded(
            subject.name,
            subject.group,
            [
                (end, "~" * subject.sampled + percent(chance, 1), float(chance))
                for end, chance in subject.chances.items()
            ],
        )
        for subject in findings.subjects[:_MOST_SUBJECTS]
    ]
    downloads = {"csv": write_csv(_rows(findings)), "json": _json(findings.json)}
    return Found(findings.title, shown, len(findings.subjects) - len(shown), findings.sampling, downloads)


def _rows(findings: Findings) -> Iterator[list[object]]:
    yield ["group", "name", "result", "chance", "found"]
    for each in findings.subjects:
        for ending, chance in each.chances.items():
            yield [each.group, each.name, ending.strip(), float(chance), "sampled" if each.sampled else "exact"]


def _json(content: object) -> bytes:
    return f"{json.dumps(content, default=exact)}\n".encode()


def _with_progress(tests: Sequence[Test[Any]]) -> Iterator[Test[Any]]:
    for done, test in enumerate(tests):
        if done:
            progress(done, len(tests))
        yield test
