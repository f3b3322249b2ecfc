"""How a command starts and ends: its streams, its one message for bad input, and its exit status."""

import codecs
import io
import os
import sys
import textwrap
from collections.abc import Sequence
from typing import NoReturn

import click
from click.exceptions import NoArgsIsHelpError

from rulekeeper.cli.groups import installed
from rulekeeper.cli.root import root
from rulekeeper.console.options import INSTALLED
from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.engine.words import hint, printable, quoted

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

_LONGEST = 300
_PLAIN = str.maketrans({"…": "...", "—": "-", "–": "-", "−": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "×": "x"})


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    _tolerate_any_encoding()
    try:
        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = PIPE_CLOSED
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit status."""
    try:
        with root.make_context("rulekeeper", list(arguments)) as context:
            context.meta[INSTALLED] = installed
            root.invoke(context)
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except NoArgsIsHelpError as asked:
        click.echo(asked.format_message())
    except (RulekeeperError, click.ClickException) as error:
        click.echo(f"Error: {printable(_complaint(error))}", err=True)
        return BAD_INPUT
    except (KeyboardInterrupt, click.Abort):
        click.echo("\nStopped.", err=True)
        return INTERRUPTED
    return 0


def _complaint(error: Exception) -> str:
    if isinstance(error, click.NoSuchOption) and error.ctx:
        flags = [flag for each in error.ctx.command.get_params(error.ctx) for flag in each.opts if flag[:2] == "--"]
        return f"unknown option {quoted(error.option_name)}{hint(error.option_name, flags)}"
    if isinstance(error, click.ClickException):
        message = textwrap.shorten(error.format_message(), _LONGEST, placeholder=" …").removesuffix(".")
        return message[:1].lower() + message[1:]
    return str(error)


def _tolerate_any_encoding() -> None:
    """An old Windows code page lacks most characters, and a missing one must not end the command."""
    codecs.register_error("rulekeeper.plain", _plain)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "rulekeeper.plain"), (sys.stderr, "rulekeeper.plain")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _plain(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_PLAIN).encode("ascii", "replace"), error.end
