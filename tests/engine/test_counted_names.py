import pytest

from rulekeeper import BadInput
from rulekeeper.engine.counted_names import CountedName, read_counted_names


@pytest.mark.parametrize(
    "typed",
    ["3x Thug", "3 x Thug", "3×Thug", "3xThug", "3 Thug", "Thug x3", "Thug X 3", "Thug*3", "Thug (3)", "Thug 3x"],
)
def test_a_count_may_stand_before_or_after_its_name(typed):
    assert read_counted_names(f"Guard dog,\n and {typed};", 9) == [CountedName("Guard dog"), CountedName("Thug", 3)]


@pytest.mark.parametrize("name", ["Thug 2", "Rex3", "Agent 47", "3rd Guard", "HIT Mark X"])
def test_a_number_that_belongs_to_a_name_is_no_count(name):
    assert read_counted_names(name, 9) == [CountedName(name)]


def test_a_name_that_begins_with_an_x_keeps_it():
    assert read_counted_names("2 Xenos, 3 xorn", 9) == [CountedName("Xenos", 2), CountedName("xorn", 3)]


def test_a_count_past_the_limit_is_refused():
    with pytest.raises(BadInput, match="the number of 'Thug' must be from 1 to 9"):
        read_counted_names("10x Thug", 9)
