"""Running `rulekeeper` as a user would, in this process or in one of its own."""

import io
import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from unittest import mock

from rulekeeper.cli.process import run


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def complaint(self):
        """The one plain message that bad input gets."""
        assert (self.status, self.out) == (2, "")
        (line,) = self.err.splitlines()
        assert line.startswith("Error: ")
        return line.removeprefix("Error: ")


class _Stream(io.TextIOWrapper):
    def __init__(self, text="", *, terminal):
        super().__init__(io.BytesIO(text.encode()), encoding="utf-8", newline="", write_through=True)
        self.terminal = terminal

    def isatty(self):
        return self.terminal

    @property
    def written(self):
        return self.buffer.getvalue().decode()


def rulekeeper(line, *more, typed="", terminal=False, env=None):
    """`line` is split as a shell would; each of `more`, such as a path, is one word."""
    stdin, stdout, stderr = (_Stream(text, terminal=terminal) for text in (typed, "", ""))
    with (
        mock.patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
        mock.patch.dict(os.environ, _environment(env), clear=True),
    ):
        status = run([*shlex.split(line), *map(str, more)])
    return Ran(status, stdout.written, stderr.written)


def process(line, *, python=(), env=None, **settings):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, *python, "-m", "rulekeeper", *shlex.split(line)]
    return subprocess.Popen(command, env=_environment(env), **pipes | settings)


def _environment(changes):
    kept = {name: value for name, value in os.environ.items() if "COLOR" not in name and "TTY_" not in name}
    return kept | {"COLUMNS": "80", "LINES": "24", "TERM": "xterm"} | (changes or {})
