"""Every kind of data file reads its keys and values alike."""

import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.consensus.files.scenario_file import read_scenario
from rulekeeper.rulebooks.syscards.files.deck import read_deck
from rulekeeper.rulebooks.syscards.files.scene import read_scene
from tests.support.command_line import rulekeeper

ACT = '[[Entities]]\nname = "A"\n[[rounds]]\n[[rounds.acts]]\nid = 1\nby = "A"\n'
TRACK = 'title = "A"\n[[Tracks]]\nname = 1\n'


@pytest.fixture
def read_number(tmp_path):
    def from_rules(typed):
        (path := tmp_path / "rules.toml").write_text(f"[syscards]\nTale-Ratio = {typed}")
        if (ran := rulekeeper("rules syscards --json --rules", path)).status:
            raise BadInput(ran.complaint)
        return ran.json["rulebooks"]["syscards"]["switches"]["tale_ratio"]["value"]

    return {
        "scene": lambda typed: read_scene(f"{ACT}Cool = {typed}".encode()).rounds[0].acts[0].cool,
        "scenario": lambda typed: read_scenario(f"{TRACK}Start = {typed}".encode()).tracks[0].start,
        "deck": lambda typed: read_deck(f"[[cards]]\nname = 1\nFocus = {typed}".encode()).stacks[0].card.focus,
        "rules": from_rules,
    }


@pytest.mark.parametrize("file", ["scene", "scenario", "deck", "rules"])
def test_a_number_is_read_alike_in_every_file(read_number, file):
    assert [read_number[file](typed) for typed in ("4", "4.000", '"4"', '" 4,0 "')] == [4] * 4
    with pytest.raises(BadInput, match=r"'1,500' could be 1\.5 or 1500"):
        read_number[file]('"1,500"')


@pytest.mark.parametrize(("typed", "meant"), [("true", True), ('"yes"', True), ("1", True), ('"No"', False)])
def test_a_flag_is_read_alike_in_every_file(typed, meant):
    assert read_scene(f"{ACT}continuous = {typed}".encode()).rounds[0].acts[0].continuous is meant
    assert read_scenario(f"{TRACK}secret = {typed}".encode()).tracks[0].secret is meant


def test_a_command_says_which_encoding_it_took_a_file_for(tmp_path):
    (path := tmp_path / "scene.toml").write_text(ACT.replace('"A"', '"Michał"'), "cp1250")
    ran = rulekeeper("syscards scene", path)
    assert ("Michał" in ran.out, "was read as Windows-1250" in ran.err) == (True, True)
