"""The quick form of `scripts/fuzz`: the same input every time, and little of it."""

from contextlib import closing
from random import Random

import pytest

from tests.fuzz.caps import Capped
from tests.fuzz.inputs import odd_input
from tests.fuzz.targets import TARGETS
from tests.fuzz.worst_cases import worst_cases

_HEAVY = {"export": 10, "table-file": 10, "roster-xlsx": 15, "deck-xlsx": 15, "sheet": 30, "roster-csv": 20}


@pytest.fixture(scope="module")
def capped():
    with closing(Capped(seconds=10, megabytes=1024)) as capped:
        yield capped


@pytest.mark.parametrize("name", TARGETS)
def test_a_real_sample_is_read_and_odd_input_is_read_or_refused(capped, name):
    target, chance = TARGETS[name], Random(name)
    samples = target.samples()
    for sample in samples:
        trial = capped.give(name, sample)
        assert not (trial.refusal or trial.fault)
    for _ in range(_HEAVY.get(name, 60)):
        content = odd_input(samples, chance, 30_000)
        assert not capped.give(name, content).fault, content[:2000]


@pytest.mark.parametrize("name", ["house-rules", "pool", "condition", "chops", "range", "dice"])
def test_the_worst_cases_of_the_quick_parsers_are_read_or_refused(capped, name):
    assert not {
        about: fault for about, content in worst_cases(name, 200_000) if (fault := capped.give(name, content).fault)
    }


def test_a_traceback_and_a_hang_are_caught_and_the_next_input_is_still_tried():
    with closing(Capped(seconds=0.2, megabytes=1024)) as capped:
        assert capped.give("sheet", None).fault.startswith("TypeError")
        assert capped.give("house-rules", b"a = [" + b"1," * 2_500_000 + b"]").fault == "no answer in 0.2 s"
        assert "whole number" in capped.give("pool", b"x").refusal
