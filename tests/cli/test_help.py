import re
import shutil
from pathlib import Path

import click
import pytest

from rulekeeper import rulebooks
from rulekeeper.cli.commands import COMMANDS
from rulekeeper.cli.root import root
from tests.support.command_line import rulekeeper

# These wait for players, or need a table that has been played at.
NOT_RUN = COMMANDS.keys() - {"odds", "rules"}


def paths(command, path=""):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from paths(command.get_command(context, name), f"{path} {name}".strip())


@pytest.mark.parametrize("path", list(paths(root)))
def test_every_command_shows_an_example_that_works(path, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^ +rulekeeper (.+)$", rulekeeper(f"{path} --help").out.partition("Example:")[2], re.M)
    assert any(example.startswith(path) for example in examples)
    for example in examples:
        if example.split()[0] not in NOT_RUN:
            ran = rulekeeper(example)
            assert ran.status in (0, 1), f"{example}: {ran.err}"
            assert ran.out or ran.err


@pytest.mark.parametrize("name", rulebooks.BUILT_IN)
def test_a_rulebook_gives_its_credit_and_says_that_this_is_unofficial(name):
    shown = "".join(rulekeeper(f"{name} --help").out.split())
    assert "".join(rulebooks.find(name).credit.split()) in shown
    assert "unofficial" in shown


def test_no_command_at_all_gets_the_help():
    assert rulekeeper("") == rulekeeper("--help") == rulekeeper("-h")
