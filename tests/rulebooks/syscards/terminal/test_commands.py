import pytest
from rich.cells import cell_len

from tests.support.command_line import rulekeeper
from tests.support.scenes import EXAMPLES, act, scene_file, stand


@pytest.fixture
def saved(tmp_path):
    def save(*rounds, **entities):
        (path := tmp_path / "scene.toml").write_bytes(scene_file(*rounds, **entities))
        return path

    return save


def test_a_scene_tells_its_story_and_draws_its_timeline(saved):
    path = saved(
        [stand("shield", "Knight", rate=20, throw=55), act("shot", "Archer", against="shield", beat=2)],
        {"end": ["shield"]},
        Knight={"power": 40},
        Archer={"velocity": 2, "power": 30},
    )
    lines = rulekeeper("syscards scene", path).out.splitlines()
    assert "  0.25 s  Knight's shield is done, and stands: threw 55 against Rate 20." in lines
    assert lines[lines.index("Timeline") + 1 :][:6] == [
        "Round     1          2",
        "beat        1    2     1    2",
        "Knight   |-----o....|-----o....|",
        "  shield |-----*====|=====]    | ended",
        "Archer   |--o..--o..|--o..--o..|",
        "  shot   |     --x..|          | too weak",
    ]


def test_the_json_has_the_clock_the_order_and_each_act(saved):
    path = saved([stand("shield", "Knight", rate=20)], {"end": ["shield"]}, Knight={"power": 40})
    stopped = {"round": 2, "why": "ended"}
    assert rulekeeper("syscards scene --json --rolls 50+5", path).json == {
        "title": "",
        "seconds": 1,
        "beat_seconds": 0.5,
        "order": ["shield"],
        "acts": {"shield": {"result": "done", "round": 1, "beat": 1, "power": 40, "tale": False, "stopped": stopped}},
        "rolls": [55],
    }


def test_a_refusal_is_a_warning_and_the_scene_goes_on(saved):
    ran = rulekeeper("syscards scene --json", saved([act("a", "Ann"), act("b", "Ann")], {"end": ["a"]}))
    assert ran.json["acts"]["b"]["reason"] == "Ann's Focus of 1 is all taken in Round 1"
    assert ran.err.splitlines() == [
        "Warning: Round 1: Ann's b is refused: Ann's Focus of 1 is all taken in Round 1.",
        "Warning: Round 2: Ending Ann's a is passed over: it is not standing.",
    ]


def test_throws_can_be_asked_for_and_too_few_name_the_next(saved):
    path = saved([], [act("leap", "Ann", rate=50)])
    asked = rulekeeper("syscards scene --json --ask", path, typed="49\n")
    assert asked.json["acts"]["leap"]["result"] == "failed"
    assert "Round 2\n" in asked.err
    assert "Ann's leap, against Rate 50" in rulekeeper("syscards scene --rolls ''", path).complaint
    assert "one place only" in rulekeeper("syscards scene --ask --seed 1", path).complaint


def test_house_rules_reach_the_scene_and_its_odds(saved):
    path = saved([act("a", "Ann", rate=100)], Ann={"velocity": 2}, Bo={})
    assert rulekeeper("syscards scene --json --rule tale_ratio=2", path).json["acts"]["a"]["tale"]
    assert rulekeeper("odds syscards scene --json --rule tale_ratio=2", path).json["acts"] == {"a": {"done": "1"}}


@pytest.mark.parametrize("command", ["syscards scene --seed 1", "odds syscards scene"])
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_plays_without_a_warning_in_80_columns(command, path):
    ran = rulekeeper(command, path)
    assert (ran.status, ran.err) == (0, "")
    assert 40 < max(map(cell_len, ran.out.splitlines())) <= 80


@pytest.mark.parametrize("command", ["syscards scene --seed 1", "odds syscards scene"])
@pytest.mark.parametrize("velocity", [1, 7, 16, 49, 1000])
def test_any_velocity_and_the_longest_names_fit_80_columns_and_stay_text(saved, command, velocity):
    name, id = "龍" * 80, "[red]\x1b[31m" + "x" * 70
    acts = [stand(id, name, rate=50, does="word " * 99, beat=velocity), act("b", "Bo", prepare=10**15)]
    out = rulekeeper(command, saved(acts, {"interrupt": [id]}, **{name: {"velocity": velocity}})).out
    assert max(map(cell_len, out.splitlines())) <= 80
    assert "\x1b" not in out
    assert "[red]" in out or command.startswith("odds")


def test_quiet_rounds_are_told_once_and_left_out_of_the_timeline(saved):
    out = rulekeeper("syscards scene", saved([stand("s", "Ann")], *[[]] * 998, {"end": ["s"]})).out
    assert "Rounds 2 to 999\n  Nothing changes." in out
    assert out.count("|\n") + out.count("| ") < 20


def test_a_scene_too_large_says_so_with_its_margin_and_a_progress_bar_only_at_a_terminal(saved):
    path = saved([act("boss", "Boss"), *(act(f"m{n}", f"M{n}", against="boss") for n in range(7))])
    piped = rulekeeper("odds syscards scene --samples 100 --seed 1", path)
    assert "margin of error is 9.8 points" in " ".join(piped.out.split())
    assert piped.err == ""
    seen = rulekeeper("odds syscards scene --samples 100 --json", path, terminal=True)
    assert (seen.json["exact"], seen.json["samples"]) == (False, 100)
    assert "odds: sampling" in seen.err
