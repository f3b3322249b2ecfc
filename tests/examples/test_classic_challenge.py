import importlib
import json
import subprocess
import sys
from fractions import Fraction

import pytest

from rulekeeper import odds, resolve
from rulekeeper.testing import check_table, check_test
from tests.support.fourth_rulebook import PACKAGE, environment_with_it
from tests.support.tables import sit_down


@pytest.fixture
def classic(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGE)
    return importlib.import_module("classic_challenge")


def test_its_entry_point_gives_it_a_command_and_odds(tmp_path):
    environment = environment_with_it(tmp_path)

    def run(line):
        command = [sys.executable, "-m", "rulekeeper", *line.split(), "--json"]
        return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

    assert run("classic challenge --traits 7 --against 5 --rolls tie")["result"] == "challenger"
    assert run("odds classic challenge --traits 7 --against 5")["odds"] == {"challenger": "2/3", "defender": "1/3"}


def test_it_passes_the_generic_suites(classic):
    check_test(classic.Challenge)
    assert check_table(classic.RULEBOOK).accepted["choose"]


def test_a_retest_gives_the_loser_a_second_chance(classic):
    assert odds(classic.Challenge(7, 5, their_abilities=1))["challenger"] == Fraction(4, 9)


def test_equal_traits_go_to_the_defender_unless_the_house_says_otherwise(classic):
    assert resolve(classic.Challenge(4, 4), rolls="tie").result == "defender"
    assert resolve(classic.Challenge(4, 4, equal_traits="challenger"), rolls="tie").result == "challenger"


def test_two_players_throw_it_at_a_table_and_the_loser_is_asked_about_the_retest(classic):
    table = sit_down(classic.RULEBOOK)
    table.move(table.ann, "test", traits=7, against=5, their_abilities=1, others=["Bo"])
    table.move(table.ann, "show-hand", hand="rock")
    table.move(table.bo, "show-hand", hand="rock")
    assert (table.wanted(table.ann), table.wanted(table.bo)) == (set(), {"choose"})
    table.move(table.bo, "choose", answer="retest")
    table.move(table.bo, "show-hand", hand="paper")
    assert table.move(table.ann, "show-hand", hand="rock")[0].test.result == "defender"
