import pytest

from tests.support.command_line import process, rulekeeper

HALF_WAY = "fools til-win --pool 6 --ask --json"


def test_a_result_tells_its_story():
    assert rulekeeper("fools til-win --pool 4 --difficulty 2 --rolls w,l,w").out.splitlines() == [
        "Throw 'til you Win: pool 4, difficulty 2",
        "  2 chops: win, loss.",
        "  Half-way, with 1 win: pressed on.",
        "  1 chop: win.",
        "  2 wins overcame difficulty 2.",
        "Result: success",
    ]


def test_json_has_the_result_the_rolls_the_terms_and_the_rulings():
    found = rulekeeper("fools til-win --pool '3 - 1' --rolls rock/paper,t --json").json
    assert (found["result"], found["rolls"], found["choices"]) == ("botch", ["loss", "tie"], ["press"])
    assert found["terms"] == {"pool": 2, "difficulty": 1, "at_half": "ask"}
    assert found["rules"] == {"overcome_difficulty": "reach", "ties": "neither"}


@pytest.mark.parametrize(
    "line", ["fools til-lose --pool 20", "consensus compete strong weak", "syscards challenge 1 2"]
)
def test_drawn_rolls_can_be_given_back(line):
    drawn = rulekeeper(f"{line} --json").json
    assert rulekeeper(f"{line} --json --rolls", ",".join(map(str, drawn["rolls"]))).json == drawn


def test_a_seed_gives_the_same_faces_and_another_seed_others():
    first, again, other = (rulekeeper(f"fools til-lose --pool 60 --seed {seed}").out for seed in (0, 0, -1))
    assert first == again != other


def test_words_match_however_they_are_written():
    assert rulekeeper("Consensus ARGUE 'Very Strong' --die D6 --rolls 2 --json").json["result"] == "yes"
    assert rulekeeper("fools til_win --pool 0 --json").json["result"] == "failure"


@pytest.mark.parametrize(
    "line", ["-5 -20 --rolls 50,60", "--rolls 50,60 -5 -20", "--rolls 50,60 -- -5 -20", "-5,-20 --rolls 50,60"]
)
def test_a_negative_number_is_no_flag(line):
    found = rulekeeper(f"syscards challenge --json {line}").json
    assert (found["terms"]["efficiencies"], found["result"]) == ([-5, -20], 1)


def test_a_mistyped_face_is_asked_for_again():
    ran = rulekeeper(HALF_WAY, typed="tie\nwun\n\nwin\n")
    assert ran.json["rolls"] == ["tie", "win"]
    assert "'wun' is not a result of a chop" in ran.err
    assert ran.err.count("Chop 2 of 6:") == 3


def test_input_that_ends_early_says_what_was_needed():
    ran = rulekeeper(HALF_WAY, typed="tie\n")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.endswith("Error: the input ended, but a chop is needed (chop 2 of 6)\n")


def test_the_half_way_choice_shows_the_exact_odds():
    ran = rulekeeper(HALF_WAY, typed="t\nl\nt\nmaybe\nq\n", terminal=True)
    assert "3 chops, no win: quit now, or press on?\n  press  70% success, 30% botch\n  quit   100% failure" in ran.err
    assert "unknown answer 'maybe'" in ran.err
    assert (ran.json["result"], ran.json["choices"]) == ("failure", ["quit"])


def test_enter_alone_presses_on():
    assert rulekeeper(HALF_WAY, typed="t\nl\nt\n\nw\n", terminal=True).json["result"] == "success"


def test_drawn_dice_ask_at_a_terminal_and_nowhere_else():
    line = "fools til-win --pool 1 --seed 1 --json"
    assert rulekeeper(line, typed="quit\n", terminal=True).json["choices"] == ["quit"]
    piped = rulekeeper(line, typed="quit\n")
    assert (piped.json["choices"], piped.err) == (["press"], "")


def test_given_rolls_ask_nothing_even_at_a_terminal():
    ran = rulekeeper("fools til-win --pool 2 --rolls l,w --json", terminal=True)
    assert (ran.json["result"], ran.err) == ("success", "")


@pytest.mark.parametrize(
    ("typed", "result"),
    [("t\nl\nt\nw\n", "success"), ("t\nl\nt\npress\nw", "success"), ("t\r\nl\r\nt\r\nquit\r\n", "failure")],
)
def test_piped_results_may_answer_the_choice_or_pass_it_by(typed, result):
    assert rulekeeper(HALF_WAY, typed=typed).json["result"] == result


def test_a_consequence_cannot_command_the_terminal():
    for start in ("syscards destiny --rolls 5", "odds syscards destiny"):
        ran = rulekeeper(start, "1-30: [red]x\x1b[2J:smile:", terminal=True, env={"NO_COLOR": "1"})
        assert "[red]x" in ran.out + ran.err
        assert "\x1b" not in ran.out + ran.err


@pytest.mark.parametrize("votes", ["60,40,70", "60, 40, 70", "'60% 40% 70%'", "60 40 70"])
def test_a_list_may_be_one_word_or_several(votes):
    assert rulekeeper(f"consensus poll {votes} --json").json["terms"] == {"votes": [60, 40, 70]}


@pytest.mark.parametrize(("pool", "size"), [("Dex 3 + Firearms 1", 4), ("3 + -1", 2), ("2-5", 0)])
def test_a_pool_that_gives_its_own_numbers_needs_no_sheet(pool, size):
    assert rulekeeper(f"fools til-win --pool '{pool}' --json").json["terms"]["pool"] == size


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_may_be_piped_from_windows(encoding):
    out, _ = process("fools til-win --pool 4 --ask --json").communicate("tie\r\nwin\r\n".encode(encoding))
    assert out.startswith(b'{"result": "success", "rolls": ["tie", "win"]')
