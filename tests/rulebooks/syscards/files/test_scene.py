from fractions import Fraction

import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.syscards.files.scene import read_scene

ANN = '[[entity]]\nname = "Zoë’s Ann"\nabilities = { "Flash step" = 3 }\n'
ACT = ANN + '[[round]]\n[[round]]\n[[round.act]]\nid = "hit"\nby = "zoë\'s ann"\n'


def only_act(keys):
    return read_scene((ACT + keys).encode()).rounds[1].acts[0]


def test_names_and_keys_match_whatever_their_case_and_are_kept_as_declared():
    act = only_act('Using = "flash-step"\nrounds-to-win = 2')
    assert (act.by, act.using, act.rounds_to_win) == ("Zoë’s Ann", "Flash step", 2)


@pytest.mark.parametrize(("text", "power"), [("0.1", "1/10"), ('"10/3"', "10/3"), ("1e3", "1000"), ("1_000", "1000")])
def test_decimals_are_read_exactly(text, power):
    assert only_act(f"power = {text}").power == Fraction(power)


def test_throws_and_rates_may_be_written_as_at_the_table():
    act = only_act('rate = "60%"\nthrow = "00"\nchallenge = ["30+7", 5]\nneeds = "wand"\ncool = 2.0')
    assert (act.rate, act.throw, act.challenge, act.needs, act.cool) == (60, 100, (37, 5), ("wand",), 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_windows_saved_it(encoding):
    saved, plain = read_scene(ACT.replace("\n", "\r\n").encode(encoding)), read_scene(ACT.encode())
    assert (saved.opening, saved.rounds) == (plain.opening, plain.rounds)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "there is no scene here"),
        ("title = ", "not valid TOML"),
        ("round_second = 1", "unknown key 'round_second': did you mean 'round_seconds'?"),
        ("round_seconds = 0\n" + ANN, "round_seconds must be a number above 0"),
        ("entity = [3]", "entity 1: expected a table"),
        ("[[entity]]\npower = 1", "entity 1: it needs a name"),
        ('[[entity]]\nname = " "', "entity 1: it needs a name"),
        (f'[[entity]]\nname = "{"n" * 81}"', "the limit is 80"),
        (ANN + ANN.upper().replace("ENTITY", "entity"), "entity 2 ('ZOË’S ANN'): an earlier entity has the same name"),
        (ANN + "velocty = 2", "entity 1 ('Zoë’s Ann'): unknown key 'velocty': did you mean 'velocity'?"),
        (ANN + "velocity = 1001", "velocity must be from 1 to 1,000, not '1001'"),
        (ANN + "velocity = 1.5", "velocity must be a whole number"),
        (ANN + "velocity = true", "velocity must be a whole number"),
        (ANN.replace("3", "0"), "abilities: 'Flash step' must be from 1 to 1,000"),
        ('[[entity]]\nname = "A"\nabilities = ["x"]', "entity 1 ('A'): abilities must be a table"),
        *((ANN + f"power = {bad}", "power must be a number from 0 up") for bad in ("-1", "nan", "inf", "1e999999")),
        (ANN + 'power = "1/0"', "power must be a number from 0 up"),
        (ANN + "power = 1e-40", "the limit is 30 digits"),
        (ANN + '[[round]]\n[[round.act]]\nid = "hit"', "round 1: act 1 ('hit'): it needs the key 'by'"),
        (ACT + "rate = 101", "round 2: act 1 ('hit'): rate must be from 0 to 100"),
        (ACT + "throw = 0", "round 2: act 1 ('hit'): throw: '0' is not a result"),
        (ACT + "challenge = [1, 101]", "challenge: '101' is not a result"),
        (ACT + 'continuous = "maybe"', "continuous must be true or false"),
        (ACT + "rate = 1\nRate = 2", "given twice"),
        (ACT + 'at = "Zoes Ann"', "round 2: act 1 ('hit'): at: unknown Entity 'Zoes Ann': did you mean 'Zoë’s Ann'?"),
        (ACT + 'using = "Flash"', "using: unknown ability 'Flash': did you mean 'Flash step'?"),
        (ACT + 'against = "hat"', "against: unknown act 'hat': did you mean 'hit'?"),
        (ACT + "beat = 2", "there is no beat 2: Velocity 1 has 1 Action Time"),
        (ACT + 'helps = "hit"', "cannot name itself"),
        (ACT + 'helps = "hit"\nagainst = "hit"', "both 'helps' and 'against'"),
        (ACT + 'end = ["hit"]', "'end' belongs to the round"),
        (ACT + '[[round]]\nend = ["hut"]', "round 3: end: unknown act 'hut'"),
        (ACT + "[[round]]\npower = { hit = -1 }", "round 3: power: 'hit' must be a number"),
        (ACT + '[[round]]\nact = [{ id = "hit", by = "x" }]', "round 3: the id 'hit' is repeated from round 2"),
        (ACT + 'helps = "b"\n[[round]]\nact = [{ id = "b", by = "x" }]', "not announced until round 3"),
        ("[[round]]\n" * 10_001, "10,001 Rounds are too many: the limit is 10,000"),
        ("[[entity]]\n" * 501, "501 Entities are too many: the limit is 500"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_in_the_file_is_named_with_its_place(text, says):
    with pytest.raises(BadInput) as error:
        read_scene(text.encode())
    assert says in str(error.value)
