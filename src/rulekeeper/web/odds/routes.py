"""The routes under /odds. They need no table and no key, and the address is the whole question."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from rulekeeper import rulebooks
from rulekeeper.analysis.questions import SAMPLES, Question
from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import match
from rulekeeper.files.text import decode
from rulekeeper.web import RULE
from rulekeeper.web.odds import fairness, work
from rulekeeper.web.odds.bookmarks import Bookmarks, lasts
from rulekeeper.web.odds.form import VERSUS, Query, TestForm, address_of, form_for, rule_controls
from rulekeeper.web.odds.jobs import Job, Jobs
from rulekeeper.web.odds.waiting import SoFar, jobs_of, show, so_far, to_the_end
from rulekeeper.web.pages.assets import assets_of, every_game, serve
from rulekeeper.web.pages.forms import Posted

Topic = type[Test[Any]] | Question

_STATIC = Path(__file__).parent / "static"
_SECOND_TEST = "vs-test"
_LONGEST_SHOWN = 100_000
"""Bytes of a file that are worth putting in a box to edit."""


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
    yield {"jobs": Jobs(app.state.workers), "bookmarks": Bookmarks()}


router = APIRouter(prefix="/odds", lifespan=_lifespan)


def install(app: FastAPI) -> None:
    for part in (router, fairness.router):
        app.include_router(part, include_in_schema=False)


@router.get("/static/{name}")
async def odds_file(request: Request, name: str) -> Response:
    return serve(request, _STATIC, name)


@router.get("")
@router.get("/{rulebook}")
async def first_test(request: Request) -> Response:
    book = _rulebook(request.path_params.get("rulebook", rulebooks.PLAIN_DICE))
    return RedirectResponse(f"/odds/{book.name}/{book.tests[0].name}?{request.url.query}".rstrip("?"))


@router.get("/{rulebook}/{name}")
async def odds_page(request: Request, rulebook: str, name: str) -> Response:
    book, topic = _topic(rulebook, name)
    query = _query(request)
    if isinstance(topic, Question):
        return await _question_page(request, book, topic, query)
    forms = own, *second = _forms(book, topic, query)
    asked = [each.asked for each in forms]
    try:
        answer = await so_far(jobs_of(request).ask(repr(asked), partial(work.show_surveys, asked)))
    except RulekeeperError as error:
        answer = SoFar.refused(error)
    others = [(key, value) for key, value in _house_rules(request) if key not in {each.key for each in own.rules}]
    controls = [control for each in forms for control in each.controls]
    address = urlencode([*((_SECOND_TEST, each.id) for each in second), *address_of(controls), *others])
    shown = {"own": own, "second": second[0] if second else None, "other_rules": others}
    return await _page(request, "odds/test.html", book, topic, answer, address=address, **shown)


def _forms(book: Rulebook, test: type[Test[Any]], query: Query) -> list[TestForm]:
    """The page's own test, and any that is set beside it."""
    forms = [form_for(book.name, test, query)]
    if chosen := query.get(_SECOND_TEST, [""])[0]:
        other_book, second = _topic(*chosen.partition("/")[::2])
        if isinstance(second, Question):
            raise HTTPException(404, f"{second.title} cannot be set beside a test")
        # A table's house rules hold for both, unless the second is given its own.
        shared = {VERSUS + key: query[key] for key in query if key.startswith(RULE) and other_book is book}
        forms.append(form_for(other_book.name, second, {**shared, **query}, VERSUS))
    return forms


@router.post("/{rulebook}/{name}")
async def pose(request: Request, form: Posted, rulebook: str, name: str) -> Response:
    """Turn a file, chosen or pasted, into an address."""
    book, question = _topic(rulebook, name)
    if not isinstance(question, Question):
        raise HTTPException(405)
    content = form.uploads["file"].content if "file" in form.uploads else form["text"].encode(errors="replace")
    mark = request.state.bookmarks.mark(content) if content.strip() or not form["kept"] else form["kept"]
    query = [*address_of(rule_controls(question.switches, form.lists)), ("samples", form["samples"]), ("file", mark)]
    address = urlencode([(key, value) for key, value in query if value])
    return RedirectResponse(f"/odds/{book.name}/{question.name}?{address}#answer", 303)


@router.get("/{rulebook}/{name}/{format}")
async def download(request: Request, rulebook: str, name: str, format: str) -> Response:
    book, topic = _topic(rulebook, name)
    query = _query(request)
    if format not in work.MEDIA_TYPES:
        raise HTTPException(404)
    if isinstance(topic, Question):
        found = await to_the_end(request, _ask(request, topic, query, _content(request, topic)))
        if (content := found.downloads.get(format)) is None:
            raise HTTPException(404)
    else:
        asked = [each.asked for each in _forms(book, topic, query)]
        job = jobs_of(request).ask((repr(asked), format), partial(work.save_survey, asked, format))
        content = await to_the_end(request, job)
    saved_as = {"Content-Disposition": f'attachment; filename="{book.name}-{topic.name}.{format}"'}
    return Response(content, headers=saved_as, media_type=work.MEDIA_TYPES[format])


async def _question_page(request: Request, book: Rulebook, question: Question, query: Query) -> Response:
    text = ""
    try:
        if len(content := _content(request, question)) <= _LONGEST_SHOWN:
            text = decode(content)
        answer = await so_far(_ask(request, question, query, content))
    except RulekeeperError as error:
        answer = SoFar.refused(error)
    mark = request.query_params.get("file", "")
    return await _page(
        request,
        "odds/question.html",
        book,
        question,
        answer,
        text=text,
        kept="" if text else mark,
        lasts=lasts(mark),
        samples=request.query_params.get("samples", ""),
        rules=rule_controls(question.switches, query),
        address=request.url.query,
    )


def _content(request: Request, question: Question) -> bytes:
    bookmarks: Bookmarks = request.state.bookmarks
    return bookmarks.content(mark) if (mark := request.query_params.get("file")) else question.example()


def _ask(request: Request, question: Question, query: Query, content: bytes) -> Job[work.Found]:
    rules = {each.name: each.kind.read(each.text, each.name) for each in rule_controls(question.switches, query)}
    typed = request.query_params.get("samples", "").replace(",", "").strip()
    samples = SAMPLES.read(typed, "samples") if typed else None
    key = (question.answer, request.query_params.get("file"), repr(rules), samples)
    return jobs_of(request).ask(key, partial(work.answer, question, content, rules, samples))


async def _page(
    request: Request, template: str, book: Rulebook, topic: Topic, answer: SoFar, **context: Any
) -> Response:
    games = sorted(every_game().values(), key=lambda each: each.rulebook.name != rulebooks.PLAIN_DICE)
    about: dict[str, object] = {"games": games, "topics": _topics(book).values(), "topic": topic}
    about["house_rules"] = urlencode(_house_rules(request))
    return await show(
        request, template, assets_of(book), answer, path=f"/odds/{book.name}/{topic.name}", **about, **context
    )


def _query(request: Request) -> Query:
    return {name: request.query_params.getlist(name) for name in request.query_params}


def _house_rules(request: Request) -> list[tuple[str, str]]:
    """A table's link gives them all, and they go along from one of its tests to another."""
    return [(key, value) for key, value in request.query_params.multi_items() if key.startswith(RULE)]


def _rulebook(name: str) -> Rulebook:
    try:
        return rulebooks.find(name)
    except BadInput as error:
        raise HTTPException(404, str(error)) from None


def _topics(book: Rulebook) -> dict[str, Topic]:
    return {test.name: test for test in book.tests} | {each.name: each for each in assets_of(book).pages.questions}


def _topic(rulebook: str, name: str) -> tuple[Rulebook, Topic]:
    topics = _topics(book := _rulebook(rulebook))
    try:
        return book, topics[match(name, topics, "test")]
    except BadInput as error:
        raise HTTPException(404, str(error)) from None
