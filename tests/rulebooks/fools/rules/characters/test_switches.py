import json

import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.fools import RULEBOOK
from rulekeeper.rulebooks.fools.rules.characters.switches import SWITCHES


@pytest.mark.parametrize("switch", SWITCHES, ids=lambda switch: switch.name)
def test_a_switch_takes_back_its_setting_in_every_form(switch):
    for form in (switch.default, switch.kind.write(switch.default), json.loads(json.dumps(switch.default))):
        assert switch.kind.read(form, switch.name) == switch.default


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("attribute_dots", "7/5"),
        ("attribute_dots", 7),
        ("skills", ["a, b"]),
        ("health_levels", "Hurt"),
        ("freebies", -1),
    ],
)
def test_a_setting_that_makes_no_sense_is_refused(name, value):
    with pytest.raises(BadInput, match="must be"):
        RULEBOOK.house_rules({name: value})


@pytest.mark.parametrize("typed", ["Hurt: -1", "Hurt -1", "Hurt (−1)", "Hurt=1", "Hurt 1", {"Hurt": -1}])
def test_a_health_level_may_be_written_as_a_sheet_prints_it(typed):
    assert RULEBOOK.house_rules({"health_levels": typed}) == {"health_levels": (("Hurt", 1),)}
