import pytest

from rulekeeper import rulebooks
from tests.support.command_line import rulekeeper


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    package = tmp_path / "coins-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: coins\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text(
        "[rulekeeper.rulebooks]\ncoins = tests.support.coins:RULEBOOK\nbroken = tests.support.coins:NOTHING\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    rulebooks._registered.cache_clear()
    yield
    rulebooks._registered.cache_clear()


def test_a_fourth_rulebook_gets_its_commands_with_no_edit_here():
    assert rulekeeper("coins toss 2 --rolls heads,tails --json").json["result"] == 1
    assert rulekeeper("odds coins toss 2 --json").json["odds"] == {"0": "1/4", "1": "1/2", "2": "1/4"}
    assert [case["mean"] for case in rulekeeper("odds coins toss 1..3 --json").json["cases"]] == ["1/2", "1", "3/2"]
    assert "It has no switches." in rulekeeper("rules coins").out
    assert "did you mean 'coins'?" in rulekeeper("coin toss 2").complaint


def test_a_broken_rulebook_spoils_only_itself():
    listing = rulekeeper("--help")
    assert "Coins" in listing.out
    assert "'broken' is installed but does not load" in listing.err
    assert "does not load" in rulekeeper("broken toss").complaint


def test_a_rules_file_may_have_a_section_for_it(tmp_path):
    (tmp_path / "rules.toml").write_text("[coins]\n")
    assert rulekeeper("fools til-win --pool 0 --json --rules", tmp_path / "rules.toml").json["result"] == "failure"
