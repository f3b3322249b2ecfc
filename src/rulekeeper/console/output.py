"""Printing, for programs and for people."""

import json
from typing import TYPE_CHECKING

import click

from rulekeeper.engine.words import printable

if TYPE_CHECKING:
    from rich.console import Console


def print_json(content: object) -> None:
    click.echo(json.dumps(content))


def warn(message: str) -> None:
    click.echo(f"Warning: {printable(message)}", err=True)


def console(*, stderr: bool = False) -> "Console":
    """A console that takes no string for markup. Pass users' text through `printable` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
