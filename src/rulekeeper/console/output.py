"""Printing, for programs and for people."""

import json
import os
import re
import sys
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

import click

from rulekeeper.engine.words import exact, printable

if TYPE_CHECKING:
    from rich.console import Console


def print_json(content: object) -> None:
    """One line of JSON, in which a fraction is a string such as `665/729`."""
    click.echo(json.dumps(content, default=_fraction))


def _fraction(value: object) -> str:
    if not isinstance(value, Fraction):
        raise TypeError(f"JSON cannot hold {type(value).__name__}")
    return exact(value)


def say(text: str, *, indent: int = 0, bold: bool = False, struck: str = "", err: bool = False) -> None:
    """A line for a person: wrapped to a terminal's width, and left whole and plain in a pipe.

    `struck` is a regular expression for words to strike out.
    """
    margin = " " * indent
    text = margin + printable(text)
    if (stream := sys.stderr if err else sys.stdout) and stream.isatty():
        from shutil import get_terminal_size
        from textwrap import TextWrapper

        # A path or an address is left whole, so that it can be copied.
        wrapper = TextWrapper(
            get_terminal_size().columns, subsequent_indent=margin, break_on_hyphens=False, break_long_words=False
        )
        text = "\n".join(map(wrapper.fill, text.split("\n")))
    if not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = re.sub(struck, click.style(r"\g<0>", dim=True, strikethrough=True), text) if struck else text
        text = click.style(text, bold=True) if bold else text
    click.echo(text, err=err)


def warn(message: str) -> None:
    say(f"Warning: {message}", err=True)


def console(*, stderr: bool = False) -> "Console":
    """A console that takes no string for markup. Pass users' text through `printable` first."""
    from rich.console import Console

    class Piped(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with 1, which here means a sheet that is not legal.

    colours: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
    # Rich takes any pipe on Windows for an old console, whose last column it leaves empty.
    legacy = None if (stream := sys.stderr if stderr else sys.stdout) and stream.isatty() else False
    return Piped(stderr=stderr, color_system=colours, legacy_windows=legacy, markup=False, emoji=False, highlight=False)
