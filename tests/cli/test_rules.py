from pathlib import Path

import pytest

from rulekeeper import rulebooks
from tests.support.command_line import rulekeeper

EXAMPLE = Path(__file__).parents[2] / "examples" / "house-rules.toml"
ONE_WIN = "fools til-win --pool 1 --rolls w --json"
EXCEED = '[fools]\novercome_difficulty = "exceed"  # é\n'


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "rules.toml").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("name", rulebooks.BUILT_IN)
def test_every_switch_is_listed_with_a_default_that_can_be_typed_back(name):
    shown, found = rulekeeper("rules").out, rulekeeper("rules --json").json["rulebooks"][name]["switches"]
    for switch in rulebooks.find(name).switches:
        assert f"  {switch.name} = " in shown
        assert switch.kind.read(found[switch.name]["default"], switch.name) == switch.default


def test_a_switch_says_whose_it_is():
    assert "overcome_difficulty = reach  (our ruling)" in rulekeeper("rules fools").out
    found = rulekeeper("rules fools --json --rule overcome_difficulty=exceed").json
    switch = found["rulebooks"]["fools"]["switches"]["overcome_difficulty"]
    assert [switch[key] for key in ("value", "default", "values", "origin")] == [
        "exceed",
        "reach",
        ["reach", "exceed"],
        "ruling",
    ]


def test_the_example_file_changes_a_rule_of_each_rulebook():
    shown = rulekeeper("rules --rules", EXAMPLE).out
    assert "overcome_difficulty = exceed  (your house rule; our ruling is reach)" in shown
    for name in (name for name in rulebooks.BUILT_IN if rulebooks.find(name).switches):
        assert "your house rule" in rulekeeper(f"rules {name} --rules", EXAMPLE).out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(saved, encoding):
    path = saved(EXCEED.replace("\n", "\r\n").replace("fools", "Fools"), encoding)
    assert rulekeeper(f"{ONE_WIN} --rules", path).json["result"] == "failure"


def test_a_rule_on_the_command_line_wins_over_the_file(saved):
    assert (
        rulekeeper(f"{ONE_WIN} --rule 'Overcome Difficulty=REACH' --rules", saved(EXCEED)).json["result"] == "success"
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[fool]\n", "unknown section 'fool': did you mean 'fools'?"),
        ("[concensus]\n", "did you mean 'consensus'?"),
        ('overcome_difficulty = "exceed"\n', "'overcome_difficulty' is outside any section: put it under [fools]"),
        ('all_miss = "nothing"\n', "'all_miss' is outside any section: put it under [consensus]"),
        ("fools = 3\n", "'fools' must be a section"),
        ("[[fools]]\n", "'fools' must be a section"),
        ("[fools]\n[Fools]\n", "two sections for fools"),
        ('[fools]\novercome_dificulty = "exceed"\n', "[fools]: unknown house rule 'overcome_dificulty': did you mean"),
        ('[fools]\novercome_difficulty = "excede"\n', "did you mean 'exceed'?"),
        ('[fools]\novercome_degree = "reach"\novercome-degree = "exceed"\n', "overcome_degree is given twice"),
        ('[fools]\nall_miss = "nothing"\n', "'all_miss' is a rule of consensus: put it under [consensus]"),
        ('[consensus]\novercome_difficulty = "exceed"\n', "is a rule of fools: put it under [fools]"),
        ("[fools]\novercome_difficulty = exceed\n", "line 2"),
    ],
)
def test_a_fault_in_the_file_is_named_with_its_place(saved, text, says):
    complaint = rulekeeper(f"{ONE_WIN} --rules", path := saved(text)).complaint
    assert complaint.startswith(f"{path}: ")
    assert says in complaint


def test_a_missing_file_and_a_rule_with_no_value_are_refused():
    assert rulekeeper(f"{ONE_WIN} --rules nowhere.toml").complaint.startswith("nowhere.toml: cannot be read")
    assert "name=value" in rulekeeper(f"{ONE_WIN} --rule overcome_difficulty").complaint
