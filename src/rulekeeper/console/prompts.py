"""Asking a person for real results and choices. All of it goes to standard error, which leaves `--json` clean."""

import io
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TextIO, TypeVar

import click

from rulekeeper.console.output import say
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Choose, Roll
from rulekeeper.engine.test import Test
from rulekeeper.engine.walk import prospects, summary
from rulekeeper.engine.words import TEXT_LIMIT, fold, match, printable

T = TypeVar("T")


def at_terminal() -> bool:
    """Whether there is a person who can both see a question and answer it."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


class Prompts:
    def __init__(self, test: Test[Any] | None = None) -> None:
        """Only choices need the test, to show their odds."""
        self._test = test
        self._spelt: set[str] = set()
        self._held: list[str] = []
        """A line that was read in case it answered a choice, and did not."""

    def throw(self, run: Run[Any], roll: Roll[Any]) -> None:
        die = roll.die
        if die.name not in self._spelt:
            self._spelt.add(die.name)
            say(f"For {die.noun}, type {die.spelling}.", err=True)
        purpose = roll.why or die.noun
        needed = f"{die.noun} is needed" + (f" ({roll.why})" if roll.why else "")
        run.throw(self._ask(f"{purpose[:1].upper()}{purpose[1:]}: ", die.read, needed))

    def choose(self, choice: Choose[Any]) -> str:
        if not at_terminal():
            return self._piped_answer(choice)
        assert self._test is not None
        say(choice.question, err=True)
        width = max(map(len, choice.options))
        for answer, chances in prospects(self._test, choice).items():
            say(f"{answer:<{width}}  {summary(self._test, chances)}", indent=2, err=True)
        prompt = f"{'/'.join(choice.options)} [{choice.default}]: "
        return self._ask(prompt, lambda typed: _answer(typed, choice), "an answer is needed")

    def _piped_answer(self, choice: Choose[Any]) -> str:
        """Nobody is asked, so a choice takes its default unless the next line is one of its answers."""
        line = self._line()
        if fold(line) in map(fold, choice.options):
            return line
        self._held.append(line)
        return choice.default

    def _ask(self, prompt: str, read: Callable[[str], T], needed: str) -> T:
        while True:
            click.echo(printable(prompt), nl=False, err=True)
            line = self._line()
            if not at_terminal() or not line:  # No key was pressed to end the prompt's line.
                say(line.strip(), err=True)
            if not line:
                raise BadInput(f"the input ended, but {needed}")
            try:
                return read(line.strip())
            except BadInput as error:
                say(str(error), indent=2, err=True)

    def _line(self) -> str:
        if self._held:
            return self._held.pop()
        return _input(sys.stdin).readline(TEXT_LIMIT) if sys.stdin else ""


@cache
def _input(stream: TextIO) -> TextIO:
    """A terminal knows its own encoding. A pipe carries whatever its writer chose: UTF-16, if that is PowerShell."""
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader) and not stream.isatty():
        from rulekeeper.files.encodings import encoding_of

        stream.reconfigure(encoding=encoding_of(stream.buffer.peek(), whole=False), errors="replace")
    return stream


def _answer(typed: str, choice: Choose[Any]) -> str:
    """An answer's first letters are enough, and none at all take the default."""
    if not typed:
        return choice.default
    begun = [answer for answer in choice.options if fold(answer).startswith(fold(typed))]
    return begun[0] if len(begun) == 1 else match(typed, choice.options, "answer")
