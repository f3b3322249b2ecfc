import json

import pytest

from tests.support.command_line import process, rulekeeper
from tests.support.sheets import EXAMPLES

INES, ROSTER = EXAMPLES / "ines.md", EXAMPLES / "roster.csv"


def test_one_sheet_is_shown_with_its_account():
    ran = rulekeeper("fools sheet", INES)
    assert ran.status == 0
    assert "Medicine (trauma)  ●●●●○" in ran.out
    assert "A legal starting character: 16 of 16 freebies spent (1 from flaws)." in ran.out


def test_a_roster_with_one_illegal_sheet_exits_with_1():
    ran = rulekeeper("fools sheet --json", ROSTER)
    assert (ran.status, [each["legal"] for each in json.loads(ran.out)["characters"]]) == (1, [True, True, False])
    assert "Forces 3 is above Arete 2" in rulekeeper("fools sheet", ROSTER).out
    assert rulekeeper("fools sheet --character wen", ROSTER).status == 0


def test_dots_that_were_not_understood_make_a_sheet_not_legal():
    ran = rulekeeper("fools sheet - --json", typed="Hacking 3\n" + INES.read_text(encoding="utf-8"))
    (ines,) = json.loads(ran.out)["characters"]
    assert (ran.status, [each.startswith("Line 1: 'Hacking 3'") for each in ines["problems"]]) == (1, [True])
    assert ines["unused"] == [{"line": 1, "text": "Hacking 3", "name": "Hacking", "dots": 3}]


def test_house_rules_reach_the_check():
    (ines,) = rulekeeper("fools sheet --json --rule freebies=20", INES).json["characters"]
    assert ines["freebies"] == {"spent": 16, "allowed": 21}


def test_a_sheets_text_cannot_command_the_terminal():
    out = rulekeeper("fools sheet -", typed="Name: [red]Zoë\x1b[2J\nWits 2\nSkills\n\x1b]0;x\x07 2").out
    assert "[red]Zoë" in out
    assert "\x1b" not in out


@pytest.mark.parametrize("name", ["copy.md", "copy.csv"])
def test_an_export_checks_as_the_original_does_and_is_never_written_over(tmp_path, name):
    original = rulekeeper("fools sheet --json", ROSTER, "--export", tmp_path / name)
    assert rulekeeper("fools sheet --json", tmp_path / name).out == original.out
    assert "there already" in rulekeeper("fools sheet", INES, "--export", tmp_path / name).complaint


@pytest.mark.parametrize("test", ["til-win", "til-lose"])
def test_a_named_pool_has_the_odds_of_its_size(test):
    named = rulekeeper(f"odds fools {test} --json --pool 'Wits + Hacking' --character noor --sheet", ROSTER)
    assert named.json["odds"] == rulekeeper(f"odds fools {test} --json --pool 5").json["odds"]
    assert named.err == "Noor Haddad: Wits 2 + Hacking 3 = 5\n"


@pytest.mark.parametrize(
    ("typed", "plain"), [("Wits + 0..3", "2..5"), ("Wits + Hacking - 0..7", "0..5"), ("1..3", "1..3")]
)
def test_a_named_pool_may_have_a_range(typed, plain):
    named = rulekeeper(f"odds fools til-win --pool '{typed}' --character noor --sheet", ROSTER)
    assert named.out == rulekeeper(f"odds fools til-win --pool {plain}").out
    assert (
        "one range" in rulekeeper("odds fools til-win --pool Wits+0..6..2 --character noor --sheet", ROSTER).complaint
    )


def test_a_pool_of_names_says_what_else_it_needs():
    assert "--sheet" in rulekeeper("fools til-win --pool Wits").complaint
    assert "--sheet" in rulekeeper("fools til-win --pool 3 --character Noor").complaint
    assert "--character" in rulekeeper("fools til-win --pool Wits --sheet", ROSTER).complaint


def test_odds_without_a_sheet_load_no_reader():
    _, imports = process("odds fools til-win --pool 6 --json", python=("-X", "importtime")).communicate()
    assert b"rulekeeper.engine.walk" in imports
    assert b"fools.files" not in imports
    assert b"openpyxl" not in imports
