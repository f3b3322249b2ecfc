"""What every test must do, whatever its game."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from math import sqrt
from typing import Any

from rulekeeper.engine.dice import D100
from rulekeeper.engine.draws import Draw, seeded
from rulekeeper.engine.drivers import Chooser, Outcome, finish, replay, resolve
from rulekeeper.engine.errors import BadInput, TooLarge
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Choose, Roll
from rulekeeper.engine.terms import Word
from rulekeeper.engine.test import Test
from rulekeeper.engine.walk import Odds, odds, walk

_MOST_STATES = 50_000
_MOST_ROLLS = 10_000
_RETOLD = 25
_DEVIATIONS = 5


def check_test(test: type[Test[Any]], *, plays: int = 400) -> None:
    """Check each of a test's `examples`, and the first of them under every word that each of its switches takes.

    It must end; its odds must sum to 1, be among its `results`, and equal any closed form; its terms must read back
    as written; each play must explain itself and replay to the same result; and seeded plays must fit the odds.
    """
    _require(bool(getattr(test, "examples", ())), test.__name__, "has no examples")
    for example in _examples(test):
        chances = _check_odds(example)
        _check_terms(example)
        _check_stories(example)
        _check_frequencies(example, chances, plays)


def _examples(kind: type[Test[Any]]) -> list[Test[Any]]:
    examples = [kind(**terms) for terms in kind.examples]
    first = examples[0]
    for switch in kind.switches():
        for word in switch.kind.words if isinstance(switch.kind, Word) else ():
            with suppress(BadInput):  # A ruling may forbid these terms.
                examples.append(kind.build(first.given, {**first.rulings, switch.name: word}))
    return list(dict.fromkeys(examples))


def _check_odds(test: Test[Any]) -> Odds[Any]:
    try:
        walked = Odds(walk(test.start(), _MOST_STATES).results)
    except TooLarge:
        raise AssertionError(f"{test!r} never ends, or has over {_MOST_STATES:,} states that do not merge") from None
    except ValueError as error:
        raise AssertionError(f"{test!r} cannot be walked: {error}") from error
    chances, results = odds(test), list(test.results())
    _require(sum(chances.values()) == 1, test, f"has odds that sum to {sum(chances.values())}, not 1")
    _require(all(isinstance(chance, Fraction) for chance in chances.values()), test, "has odds that are not exact")
    _require(chances == walked, test, f"has a closed form, {chances}, that differs from its walk, {walked}")
    _require(len(set(results)) == len(results), test, "lists a result twice")
    for result in chances:
        _require(result in results, test, f"can end in {result!r}, which is not among its results")
        _require(isinstance(result, int | str), test, f"can end in {result!r}, which is no whole number or string")
        _require(bool(test.label(result)), test, f"has no label for {result!r}")
    return chances


def _check_terms(test: Test[Any]) -> None:
    """Commands and forms pass terms as text."""
    written = {name: term.kind.write(test.given[name]) for name, term in test.terms().items()}
    _require(test.build(written, test.rulings) == test, test, f"is another test once its terms are written: {written}")
    _require(bool(test.describe()), test, "does not describe its terms")


def _check_stories(test: Test[Any]) -> None:
    """Choices are made at random here, so that what follows each answer is tried."""
    draw = seeded("stories")

    def any_answer(choice: Choose[Any]) -> str:
        return list(choice.options)[int(draw(D100)) % len(choice.options)]

    for _ in range(_RETOLD):
        outcome = _play(test, draw, any_answer)
        played = f"after {[answer.value for answer in outcome.answers]}"
        _require(outcome.result in test.results(), test, f"ends in {outcome.result!r}, not among its results, {played}")
        told = outcome.story and all(isinstance(line, str) and len(line.strip()) > 1 for line in outcome.story)
        _require(bool(told), test, f"does not explain itself, a sentence or two to a line, {played}")
        _require(_replays(outcome), test, f"does not replay to {outcome.result!r} {played}")


def _replays(outcome: Outcome[Any]) -> bool:
    choices = (str(answer.value) for answer in outcome.answers if not answer.die)
    typed = ",".join(map(str, outcome.rolls))
    try:
        again = resolve(outcome.test, rolls=typed, choose=lambda choice: next(choices, choice.default))
        return bool(replay(outcome.test, outcome.answers) == outcome.result == again.result)
    except BadInput:
        return False


def _check_frequencies(test: Test[Any], chances: Odds[Any], plays: int) -> None:
    draw = seeded("frequencies")
    seen = Counter(_play(test, draw).result for _ in range(plays))
    for result in {*seen, *chances}:
        expected = float(chances[result]) * plays
        # The two more allow for a rare result, whose count is far from normally distributed.
        allowed = _DEVIATIONS * sqrt(expected * (1 - expected / plays)) + 2 if result in chances else 0
        complaint = f"gave {result!r} {seen[result]} times in {plays} plays, where its odds expect {expected:.1f}"
        _require(abs(seen[result] - expected) <= allowed, test, complaint)


def _play(test: Test[Any], draw: Draw, choose: Chooser | None = None) -> Outcome[Any]:
    def throw(run: Run[Any], _: Roll[Any]) -> None:
        _require(len(run.answers) < _MOST_ROLLS, test, f"has not ended after {_MOST_ROLLS:,} rolls")
        run.draw(draw)

    run = Run(test.start())
    return Outcome(test, finish(run, throw, choose), tuple(run.answers))


def _require(holds: bool, test: object, complaint: str) -> None:
    """Not `assert`, which `python -O` leaves out."""
    if not holds:
        raise AssertionError(f"{test!r} {complaint}")
