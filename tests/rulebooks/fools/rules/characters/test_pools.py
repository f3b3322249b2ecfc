from dataclasses import replace

import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.fools.rules.characters.health import health
from rulekeeper.rulebooks.fools.rules.characters.pools import named_pool
from rulekeeper.rulebooks.fools.rules.characters.sheet import Trait, TraitKind, Weapon
from tests.support.sheets import mage

PRESS = Trait("Contacts", TraitKind.BACKGROUND, 1, specialities=("press",))
SHEET = replace(mage(PRESS, Trait("Luck", TraitKind.MERIT, 3), Wits=None), weapons=(Weapon("AK-47", 7),))


@pytest.mark.parametrize(
    ("typed", "described"),
    [
        ("dexterity + FIREARMS - 1", "Dexterity 3 + Firearms 2 - 1 = 4"),
        ("dex+brawl", "Dexterity 3 + Brawl 0 = 3"),
        ("-4 + Strength", "- 4 + Strength 2 = 0"),
        ("ak-47-1", "AK-47 7 - 1 = 6"),
        ("Contacts (press)", "Contacts 1"),
        ("Dex 3 + Firearms + -1", "Dexterity 3 + Firearms 2 - 1 = 4"),
        ("Dex - Darkness 2", "Dexterity 3 - Darkness 2 = 1"),
    ],
)
def test_a_pool_shows_its_parts(typed, described):
    assert named_pool(SHEET, typed).describe() == described


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("Dexterty", "did you mean 'Dexterity'"),
        ("Intim", "did you mean 'Intimidation'"),
        ("knife", "unknown trait or weapon 'knife'$"),
        ("Dex 4 + Firearms", "has Dexterity 3, not 4"),
        ("Wits", "has no Wits"),
        ("Luck", "unknown trait"),
        ("Contacts", "could be"),
        ("Strength +", "each side"),
        ("Strength - - 1", "each side"),
        ("", "each side"),
    ],
)
def test_a_pool_that_is_not_plain_is_refused(typed, says):
    with pytest.raises(BadInput, match=says):
        named_pool(SHEET, typed)


def test_wounds_take_chops_off_a_pool():
    pool = named_pool(SHEET, "Dexterity + Drive")
    assert [pool.wounded(health(wounds)).total for wounds in range(7)] == [6, 6, 5, 5, 4, 4, 1]
    assert pool.wounded(health(2)).describe() == "Dexterity 3 + Drive 3 - Hurt 1 = 5"


def test_the_penalty_spares_arete_and_willpower():
    assert named_pool(SHEET, "Willpower + 1").wounded(health(6)).total == 6
    assert named_pool(SHEET, "Arete").wounded(health(6)).total == 1


def test_house_rules_change_the_health_levels():
    rules = {"health_levels": {"Grazed": 1}}
    assert [health(wounds, rules).name for wounds in range(3)] == ["Unhurt", "Grazed", "Incapacitated"]
