"""Counting the faces in a table's record, as far as one seat may see them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rulekeeper.analysis.fairness import Fairness, judge
from rulekeeper.engine.answers import Source
from rulekeeper.engine.dice import Die, Face
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Roll
from rulekeeper.host import storage
from rulekeeper.host.game import Game, rulebook_of
from rulekeeper.table.audience import GM, Reader
from rulekeeper.table.entries import TestRecord
from rulekeeper.table.open_tests import UNFINISHED, UnfinishedTest
from rulekeeper.table.seats import Seat
from rulekeeper.table.values import adapter
from rulekeeper.table.visible import VisibleState

_Tallies = defaultdict[tuple[Die[Any], Source], defaultdict[Reader, Counter[Face]]]


def fairness_in(path: Path, seat: str | None, acting_for: str = "") -> Fairness:
    """It reads the whole record, so a server should call this in another process."""
    with closing(storage.for_reading(path)) as record:
        game = Game(record, rulebook_of(record))
        return fairness_at(game, game.sight(seat, acting_for))


def fairness_at(game: Game, seen: VisibleState) -> Fairness:
    dice: dict[str, Die[Any]] = {}
    names: dict[Reader, str] = {}
    tallies: _Tallies = defaultdict(lambda: defaultdict(Counter))
    for test in _thrown(game, seen):
        if any(answer.die and answer.die not in dice for answer in test.answers):
            dice |= _dice_in(seen.rulebook, test)
        for answer in test.answers:
            if (die := dice.get(answer.die)) and test.parties:
                party = test.parties[min(answer.side, len(test.parties) - 1)]
                names[party.reader] = party.name
                tallies[die, answer.source][party.reader][answer.value] += 1
    names |= {GM: seen.get(Seat, game.gm).name, **{seat.reader: seat.name for seat in seen.all(Seat)}}
    return judge({key: _by_name(by_reader, names) for key, by_reader in tallies.items()})


def _thrown(game: Game, seen: VisibleState) -> Iterator[TestRecord | UnfinishedTest]:
    """Each once, though revealing or overruling it wrote it again. A voided throw was thrown, and so it counts."""
    counted = set()
    for entry in (said.entry for said in game.record.with_throws() if seen.sees(said.audience)):
        for test in entry.tests:
            if test.throw not in counted:
                counted.add(test.throw)
                yield test
        if UNFINISHED in entry.data and (original := (*entry.about, entry.id)[0]) not in counted:
            counted.add(original)
            # Undoing a withdrawal gives the test its throws back, and they count when it ends.
            if (marked := game.record.said(original)) and not marked.entry.voided:
                with suppress(ValidationError):  # A game's own fact may use the same key.
                    yield adapter(UnfinishedTest).validate_python(entry.data[UNFINISHED])


def _dice_in(rulebook: Rulebook, test: TestRecord | UnfinishedTest) -> dict[str, Die[Any]]:
    """The record names a die, and only the rule knows its faces. A rule since changed may not get to the end."""
    dice = {}
    with suppress(BadInput):
        run = Run(rulebook.stored_test(test.name).build(test.terms, test.rulings).start())
        for answer in test.answers:
            if isinstance(run.step, Roll):
                dice[run.step.die.name] = run.step.die
            run.take(answer)
    return dice


def _by_name(by_reader: Mapping[Reader, Counter[Face]], names: Mapping[Reader, str]) -> dict[str, Counter[Face]]:
    """A GM throws both as a seat and as whoever is the GM."""
    merged: defaultdict[str, Counter[Face]] = defaultdict(Counter)
    for reader, faces in by_reader.items():
        merged[names[reader]] += faces
    return merged
