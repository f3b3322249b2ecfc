import pytest

from rulekeeper import BadInput
from rulekeeper.engine.terms import Flag, Many, Number, Pool, Text, Word
from tests.support.coins import Toss

RATE = Number(-100, 100, "%")
POOL = Pool(0, 200)
SIZE = Word(("very-big", "small"))
RATES = Many(RATE, "rate", 2, 3)


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        (RATE, " 60 % ", 60),
        (RATE, "−5", -5),
        (RATE, "+100", 100),
        (POOL, "3 + 2 - 1", 4),
        (POOL, "2-5", 0),
        *((POOL, typed, 2) for typed in ("3 + -1", "3+(-1)", "-1 + 3", "3 – 1 for Hurt = 2", "Wits 3 + Hurt: -1")),
        *((POOL, typed, 4) for typed in ("Dex 3 + Firearms 1", "Dex3+Herb Lore (1)", "3 (Dex) + 1 Melee", "4 chops")),
        *((RATE, typed, 4) for typed in ("4.0", "4,00 %", "４")),
        *((Flag(), typed, True) for typed in (True, "Yes", "ON", 1)),
        (Flag(), "no", False),
        (RATES, "1 2%; -3", (1, 2, -3)),
        (SIZE, "Very_Big", "very-big"),
        (Text(5), " a b ", "a b"),
        (RATES, "1, 2%\n-3", (1, 2, -3)),
        (RATES, [1, "2"], (1, 2)),
    ],
)
def test_a_value_has_one_form_which_reads_back(kind, typed, value):
    assert kind.read(typed, "it") == value == kind.read(kind.write(value), "it")


@pytest.mark.parametrize(
    ("kind", "typed", "says"),
    [
        (RATE, 101, "from -100 to 100, not '101'"),
        (RATE, "1.5", "whole number"),
        (RATE, True, "whole number"),
        pytest.param(RATE, 10**5000, "a huge number", id="huge"),
        pytest.param(RATE, "9" * 5000, "whole number", id="long"),
        (POOL, "150 + 51", "0 to 200"),
        *((POOL, typed, "whole number") for typed in ("3 +", "Wits - 1", "Wits -1", "AK-47", "2d6", "d10", "3 x 2")),
        *((POOL, typed, "whole number") for typed in ("3 - -1", "Dex 3 Melee 1", "3 + 1 = 5", "Dex + 2", "3 4")),
        (RATE, "4.000", "whole number"),
        (Flag(), "maybe", "true or false"),
        (SIZE, "smal", "did you mean 'small'"),
        (Text(5), "sixsix", "the limit is 5"),
        (Text(5), 5, "must be text"),
        (RATES, "1", "at least 2"),
        (RATES, "1,2,3,4", "the limit is 3"),
        (RATES, {"a": 1}, "must be a list"),
        (RATES, "1,x", "rate must be a whole number"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(kind, typed, says):
    with pytest.raises(BadInput, match=says):
        kind.read(typed, "it")


def test_a_test_is_built_from_typed_terms():
    assert Toss.build({"Coins": " 3"}, {"another_tests_rule": 1}) == Toss(3)
    with pytest.raises(BadInput, match="Toss needs its coins"):
        Toss.build({"coins": None}, {})
    with pytest.raises(BadInput, match="did you mean 'coins'"):
        Toss.build({"coin": 3}, {})
