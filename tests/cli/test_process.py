import os
import signal
import sys
from pathlib import Path

import pytest

from rulekeeper import __version__
from tests.support.command_line import process, rulekeeper

HEAVY = {"fastapi", "starlette", "uvicorn", "jinja2", "openpyxl", "csv", "pydantic", "rich", "sqlite3"}


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("fool til-win", "unknown command 'fool': did you mean 'fools'?"),
        ("ods", "did you mean 'odds'?"),
        ("odds sycards act", "unknown rulebook 'sycards': did you mean 'syscards'?"),
        ("rules consenus", "did you mean 'consensus'?"),
        ("fools til-wim", "did you mean 'til-win'?"),
        ("--verison", "unknown option '--verison': did you mean '--version'?"),
        ("fools til-win --pol 3", "unknown option '--pol': did you mean '--pool'?"),
        ("syscards challenge 1 2 --sed=3", "unknown option '--sed': did you mean '--seed'?"),
        ("consensus argue --jsn strong", "did you mean '--json'?"),
        ("consensus argue avrage", "did you mean 'average'?"),
        ("consensus argue", "needs STRENGTH"),
        ("consensus argue very strong", "'very strong'"),
        ("fools til-win", "needs --pool"),
        ("fools til-win 6", "'6' was not expected: put a flag such as --pool in front"),
        ("fools til-win --pool 3 + 2", "'3 + 2' is more than one word"),
        ("fools til-win --rolls w, l --pool 3", "'w, l' is more than one word"),
        ("syscards destiny below 40", "'below 40' is more than one word"),
        ("til-win --pool 3", "`rulekeeper fools til-win`"),
        ("odds scene duel.toml", "`rulekeeper odds syscards scene`"),
        ("fools odds til-win", "odds goes before the rulebook"),
        ("--json fools til-win", "a command's options go after its name"),
        ("odds fools til-win --pool 3 --seed 1", "none are thrown"),
        ("fools til-win --pool", "'--pool' requires an argument"),
        ("fools til-win --pool 201", "200"),
        ("fools til-win --pool 1..3", "a range works only in odds"),
        ("fools til-win --pool 3 --seed x", "'x' is not a valid integer"),
        ("fools til-win --pool 3 --json=yes", "does not take a value"),
        ("fools til-win --pool 3 --seed 0 --ask", "not --seed and --ask"),
        ("fools til-win --pool 3 --rolls ''", "a chop is needed"),
        ("fools til-win --pool 3 --rolls w,l", "leaving 'l'"),
        ("fools til-win --pool 3 --rolls 'a\nb\x1b'", "roll 1"),
    ],
)
def test_bad_input_gets_one_plain_message(line, says):
    assert says in rulekeeper(line).complaint


def test_help_may_be_asked_for_as_a_word():
    assert rulekeeper("help fools til-win") == rulekeeper("fools til-win --help")


def test_the_version_is_told():
    assert rulekeeper("--version").out == f"rulekeeper {__version__}\n"


@pytest.mark.parametrize("line", ["fools til-lose --pool 5", "odds fools til-lose --pool 5", "rules fools"])
def test_only_a_terminal_that_wants_colour_gets_it(line):
    assert "\x1b[" in rulekeeper(line, terminal=True).out
    assert "\x1b" not in rulekeeper(line, terminal=True, env={"NO_COLOR": "1"}).out
    assert "\x1b" not in rulekeeper(line).out


def test_a_pipe_on_windows_has_the_same_width_as_anywhere(monkeypatch):
    line = "odds fools til-lose --pool 1..3"
    elsewhere = rulekeeper(line, env={"COLUMNS": "50"})
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    assert rulekeeper(line, env={"COLUMNS": "50"}) == elsewhere


def test_a_terminal_gets_lines_of_its_width():
    ran = rulekeeper("fools til-lose --pool 99 --seed 1", terminal=True, env={"COLUMNS": "40", "NO_COLOR": "1"})
    assert 30 < max(map(len, ran.out.splitlines())) <= 40


def test_a_complaint_is_wrapped_between_words_at_a_terminal_and_is_one_line_in_a_pipe():
    line = "fools til-win --pool 2 --rolls banana"
    shown = rulekeeper(line, terminal=True, env={"COLUMNS": "40"}).err.splitlines()
    assert max(map(len, shown)) <= 40
    assert " ".join(shown) == f"Error: {rulekeeper(line).complaint}"


@pytest.mark.parametrize(
    "line", ["2d6+1", "fools til-win --pool 6", "consensus argue strong", "syscards challenge 1 2"]
)
def test_odds_as_json_load_no_heavy_library(line):
    started = process(f"odds {line} --json", python=["-X", "importtime"], text=True)
    out, err = started.communicate()
    loaded = {row.split("|")[-1].strip() for row in err.splitlines()}
    assert out.startswith('{"odds"')
    assert "click" in loaded
    assert not loaded & {*HEAVY, "importlib.metadata"}


def test_importing_the_library_loads_only_the_standard_library():
    listing = "import sys; before = set(sys.modules); import rulekeeper; print(*set(sys.modules) - before)"
    out, _ = process("", python=["-c", listing], text=True).communicate()
    loaded = {name.partition(".")[0] for name in out.split()}
    assert loaded - sys.stdlib_module_names == {"rulekeeper"}
    assert not loaded & HEAVY


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_old_code_page_gets_plain_bars_and_no_crash(encoding):
    started = process("odds syscards destiny '1-50: 眠い − x'", env={"PYTHONIOENCODING": encoding})
    out, err = started.communicate()
    assert (started.returncode, err) == (0, b"")
    assert b"?? - x" in out
    assert b"50.0%  ###############" in out


@pytest.mark.skipif(os.name != "posix", reason="Pipes close, and Ctrl+C arrives, in other ways on Windows.")
class TestOnPosix:
    @pytest.mark.parametrize("form", ["", "--json", "--csv"])
    def test_a_closed_pipe_ends_it_quietly(self, form):
        reading, writing = os.pipe()
        os.close(reading)
        started = process(f"odds fools til-lose --pool 9 {form}", stdout=writing)
        os.close(writing)
        assert started.communicate()[1] == b""
        assert started.returncode == 141

    @pytest.mark.skipif(not Path("/dev/full").exists(), reason="Only Linux has a disk that is always full.")
    def test_a_full_disk_is_named(self):
        with Path("/dev/full").open("w") as full:
            started = process("rules", stdout=full)
            assert started.communicate()[1] == b"Error: the output cannot be written: the disk is full\n"
        assert started.returncode == 2

    def test_ctrl_c_at_a_prompt_leaves_no_traceback(self):
        # A shell's background job, as a test run may be, inherits an order to ignore the signal.
        heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
        with process("fools til-win --pool 6 --ask", preexec_fn=heed) as started:
            assert started.stderr.readline().startswith(b"For a chop")
            started.send_signal(signal.SIGINT)
            assert started.wait() == 130
            assert started.stderr.read().endswith(b"\nStopped.\n")
