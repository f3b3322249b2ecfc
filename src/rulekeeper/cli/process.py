"""How a command starts and ends: its streams, its one message for bad input, and its exit status."""

import codecs
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click
from click.exceptions import NoArgsIsHelpError

from rulekeeper.cli.groups import installed
from rulekeeper.cli.root import root
from rulekeeper.console.options import INSTALLED
from rulekeeper.console.output import say
from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.engine.words import hint, quoted

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

_NOBODY_READS = errno.EINVAL if os.name == "nt" else errno.EIO
"""What Windows calls a closed pipe, and other systems a closed terminal."""
_LONGEST = 300
_DICE_FLAGS = ("--seed", "--rolls", "--ask")
_PLAIN = str.maketrans(
    {"…": "...", "—": "-", "–": "-", "−": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "×": "x", "►": "^"}
)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    gc.freeze()  # What has been imported is never garbage, and looking through it again takes a tenth of a short run.
    _tolerate_any_encoding()
    try:
        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except OSError as error:
        status = _unwritten(error)
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def _unwritten(error: OSError) -> int:
    """The exit status for output that could not be written."""
    if isinstance(error, BrokenPipeError) or (error.errno == _NOBODY_READS and not error.filename):
        return PIPE_CLOSED
    if error.errno != errno.ENOSPC:
        raise error
    click.echo("Error: the output cannot be written: the disk is full", err=True)
    return BAD_INPUT


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit status."""
    if arguments and arguments[0] == "help":
        arguments = [*arguments[1:], "--help"]
    try:
        with root.make_context("rulekeeper", list(arguments)) as context:
            context.meta[INSTALLED] = installed
            root.invoke(context)
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except NoArgsIsHelpError as asked:
        click.echo(asked.format_message())
    except (RulekeeperError, click.ClickException) as error:
        say(f"Error: {_complaint(error)}", err=True)
        return BAD_INPUT
    except (KeyboardInterrupt, click.Abort):
        click.echo("\nStopped.", err=True)
        return INTERRUPTED
    return 0


def _complaint(error: Exception) -> str:
    if isinstance(error, click.NoSuchOption) and error.ctx:
        flags = [flag for each in error.ctx.command.get_params(error.ctx) for flag in each.opts if flag[:2] == "--"]
        advice = hint(error.option_name, flags)
        if isinstance(error.ctx.command, click.Group) and "did you mean" not in advice:
            advice = ": a command's options go after its name"
        elif error.option_name in _DICE_FLAGS and error.ctx.find_root().invoked_subcommand == "odds":
            advice = ": odds take in every way that the dice can fall, so none are thrown"
        return f"unknown option {quoted(error.option_name)}{advice}"
    if isinstance(error, click.ClickException):
        from textwrap import shorten

        message = shorten(error.format_message(), _LONGEST, placeholder=" …").removesuffix(".")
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
