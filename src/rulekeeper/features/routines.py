"""Tests that are thrown by hand on one phone, which may have no signal.

A game says once which tests a form leads to. The phone is given that as a graph to walk, and the table follows the
same routine when the faces arrive.
"""

import json
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Protocol, TypeVar

from rulekeeper.engine.errors import BadInput, RulekeeperError, TooLarge
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Choose, Done, Roll, State
from rulekeeper.engine.test import Test
from rulekeeper.engine.walk import prospects, summary
from rulekeeper.engine.words import quoted
from rulekeeper.table.forms import PROSE, Ask, Fields, Throws
from rulekeeper.table.lifecycle import carry_on, settle
from rulekeeper.table.open_tests import OpenTest
from rulekeeper.table.prompts import quick_odds
from rulekeeper.table.transaction import Transaction

T = TypeVar("T")
_MOST_STATES = 2000


@dataclass(frozen=True, eq=False)
class Lookup:
    """Go on by the value of one of the form's fields. The phone is told the way from each of `values`.

    Where two ways meet, give the same object, and it is worked out and sent once.
    """

    field: str
    values: Iterable[Any]
    then: Callable[[Any], "Stage"]


@dataclass(frozen=True, eq=False)
class HandTest:
    """Throw a test, and go on by its result. `name` says which of the routine's it is: `Dodge`."""

    test: Test[Any]
    name: str = ""
    then: Callable[[Any], "Stage"] = lambda _: None


Stage = Lookup | HandTest | None


class Routine(Hashable, Protocol):
    """A frozen value. A phone fetches its graph again only when its `repr` changes."""

    def start(self) -> Stage: ...


@dataclass(frozen=True)
class HandThrow:
    name: str
    test: Test[Any]
    run: Run[Any]
    result: Any

    def record(self, table: Transaction, asked: OpenTest) -> None:
        """`asked` is from `lay_out`. It is put down for a moment, so that it can be mended like any other."""
        asked = table.put(replace(asked, action=table.action))
        settle(table, replace(asked, answers=tuple(self.run.answers)), self.result)


class HandThrows(Fields):
    """The fields that a phone fills in as it walks."""

    rolls: Annotated[str, Ask("Each throw and choice", Throws(), help="In order, with commas between.")] = ""
    results: Annotated[str, Ask("How each test came out", PROSE, help="If given, they are checked.", folded=True)] = ""

    def follow(self, routine: Routine, values: Mapping[str, object]) -> list[HandThrow]:
        thrown, left, stage = [], self._answers(), routine.start()
        while stage:
            if isinstance(stage, Lookup):
                stage = stage.then(values[stage.field])
            else:
                run = Run(stage.test.start())
                thrown.append(HandThrow(stage.name, stage.test, run, result := _finish(run, left)))
                stage = stage.then(result)
        self._check(left, [each.result for each in thrown])
        return thrown

    def finish(self, table: Transaction, asked: OpenTest, following: Callable[[], OpenTest | None]) -> None:
        """Finish an open test, from its first throw on; then any that is `following` it, while there are throws."""
        left, results = self._answers(), []
        next_test: OpenTest | None = asked
        if [left.popleft() for _ in asked.answers if left] != [str(each.value) for each in asked.answers]:
            raise BadInput("the table has other throws for this test")
        while next_test:
            carry_on(table, replace(next_test, drawing=False), lambda run: results.append(_finish(run, left)))
            next_test = following() if left else None
        self._check(left, results, whole=False)

    def _answers(self) -> deque[str]:
        return deque(filter(None, map(str.strip, self.rolls.split(","))))

    def _check(self, left: deque[str], results: list[Any], *, whole: bool = True) -> None:
        """The house rules may have changed since the phone last heard of them."""
        if left:
            raise BadInput(f"by the table's rules it was over before {quoted(', '.join(left))}")
        found, told = ", ".join(map(str, results)), self.results
        if told and found != told and (whole or not told.startswith(f"{found}, ")):
            raise BadInput(f"by the table's rules those throws give {found}, not {quoted(told)}")


def _finish(run: Run[Any], left: deque[str]) -> Any:
    while not isinstance(run.step, Done):
        if not left:
            raise BadInput("by the table's rules those throws do not finish the test")
        (run.throw if isinstance(run.step, Roll) else run.choose)(left.popleft())
    return run.step.result


def graph(routine: Routine) -> str:
    """JSON: its `stages`, of which the first is the start, and the steps of its `tests`. Each names others by place.

    A way that the game refuses leads to that refusal.
    """
    stages, tests = _Numbering[Stage | str](routine.start()), _Numbering[Test[Any]]()

    def after(then: Callable[[Any], Stage], value: object) -> int:
        try:
            if isinstance(stage := then(value), HandTest):
                _steps(stage.test)
        except RulekeeperError as refusal:
            return stages.place(str(refusal))
        return stages.place(stage)

    def node(stage: Stage | str) -> object:
        match stage:
            case Lookup(field, values, then):
                return {"field": field, "next": {_as_sent(each): after(then, each) for each in values}}
            case HandTest(test, name, then):
                ways = {str(each): after(then, each) for each in test.results()}
                return {"test": tests.place(test), "name": name, "next": ways}
        return stage and {"refusal": stage}

    return f'{{"stages":{_json([*map(node, stages)])},"tests":[{",".join(map(_steps, tests))}]}}'


@lru_cache(maxsize=1024)
def _steps(test: Test[Any]) -> str:
    """The first step is the start."""
    states = _Numbering[State[Any]](test.start())

    def node(state: State[Any]) -> object:
        match step := state.step():
            case Done(result):
                return {"result": str(result), "label": test.label(result)}
            case Roll(die, after, why) if len(states.items) < _MOST_STATES:
                return {"ask": why or die.noun, "faces": {face: states.place(after(face)) for face in die.faces}}
            case Choose(question, options) if not test.heavy:
                ahead = prospects(test, step)
                ways = {
                    key: [states.place(each.then), each.label, summary(test, ahead[key])]
                    for key, each in options.items()
                }
                return {"ask": question, "options": ways}
        raise TooLarge(f"{test.title}, {test.describe()}, is too long for a phone to follow")

    steps = [*map(node, states)]
    return _json({"title": test.title, "terms": test.describe(), "odds": quick_odds(test), "steps": steps})


class _Numbering(Iterable[T]):
    """Gives each distinct thing a place. It may grow while it is read."""

    def __init__(self, *first: T) -> None:
        self.items = list(first)
        self._places = {each: place for place, each in enumerate(first)}

    def place(self, item: T) -> int:
        if (place := self._places.setdefault(item, len(self.items))) == len(self.items):
            self.items.append(item)
        return place

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)


def _as_sent(value: object) -> str:
    """As a browser's form gives it."""
    return "on" * value if isinstance(value, bool) else "" if value is None else str(value)


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)
