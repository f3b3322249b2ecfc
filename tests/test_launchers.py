"""The repository's launchers. `scripts/wine` runs the one for Windows."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGE = "https://www.python.org/downloads/"
PYTHON = os.path.realpath(sys.executable)


class Mac:
    """It has only the programs that it is given. They write down what they are asked."""

    def __init__(self, folder):
        (scripts := folder / "my games" / "scripts").mkdir(parents=True)
        (scripts / "run").write_text("print('running')")
        self.launcher = shutil.copy(ROOT / "Start on macOS.command", scripts.parent)
        self.tools, self.asked = folder / "bin", folder / "asked"
        self.tools.mkdir()
        self.asked.touch()
        (self.tools / "dirname").symlink_to(shutil.which("dirname"))
        self.give("open")

    def give(self, name, then=""):
        (self.tools / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"{self.asked}"\n{then}\n')
        (self.tools / name).chmod(0o755)

    def launch(self, typed=""):
        """What it said, and what it asked of other programs."""
        where = {"env": {"PATH": str(self.tools)}, "cwd": self.tools}
        done = subprocess.run([self.launcher], input=typed, capture_output=True, text=True, **where)
        return done.stdout, self.asked.read_text().splitlines()


@pytest.fixture
def mac(tmp_path):
    if os.name == "nt":
        pytest.skip("it is a shell script")
    return Mac(tmp_path)


def test_it_runs_from_any_folder_and_passes_over_a_python_that_is_too_old(mac):
    mac.give("python3", "exit 1")
    (mac.tools / "python3.12").symlink_to(PYTHON)
    assert mac.launch()[0] == "running\n"


@pytest.mark.parametrize("typed", ["", "\n", "no\n"])
def test_with_no_python_it_says_what_to_do_and_does_nothing_without_a_yes(mac, typed):
    said, asked = mac.launch(typed)
    assert (PAGE in said.splitlines()[0], asked) == (True, [])
    mac.give("brew")
    assert mac.launch(typed)[1] == []


def test_it_offers_the_download_page(mac):
    assert mac.launch("y\n")[1] == [f"open {PAGE}"]


def test_it_offers_homebrew_and_then_runs(mac):
    mac.give("brew", f'"{shutil.which("ln")}" -s "{PYTHON}" "{mac.tools}/python3.13"')
    said, asked = mac.launch("Yes\n")
    assert (said.endswith("running\n"), asked) == (True, ["brew install python@3.13"])


def test_it_offers_the_page_if_homebrew_fails(mac):
    mac.give("brew", "exit 1")
    assert mac.launch("y\ny\n")[1] == ["brew install python@3.13", f"open {PAGE}"]


def test_the_windows_launcher_has_the_line_ends_that_its_labels_need():
    assert not re.search(rb"(?<!\r)\n", (ROOT / "Start on Windows.bat").read_bytes())
