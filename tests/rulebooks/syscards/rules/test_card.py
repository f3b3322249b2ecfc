from dataclasses import replace
from fractions import Fraction

import pytest

from rulekeeper.engine.errors import BadInput
from rulekeeper.rulebooks.syscards.rules.card import PART_LIMIT, Attribute, Card, Stack, Zone, free_name
from rulekeeper.rulebooks.syscards.rules.entity import Ability, Entity

KNIGHT = Card("Knight", power=Fraction(40), focus=2, efficiency=5, zones=(Zone("Head"), Zone("Arm", velocity=2)))


def test_an_entity_has_the_velocities_of_its_zones_and_of_what_it_owns():
    owned = (Card("Flurry", velocity=3), Card("Shield"), Card("Hawk", zones=(Zone("Beak", velocity=4),)))
    abilities = (Ability("Arm", 2), Ability("Flurry", 3), Ability("Hawk: Beak", 4))
    assert Stack(KNIGHT, owned).entity() == Entity("Knight", Fraction(40), 1, 2, 5, abilities)


def test_a_skill_with_the_name_of_a_zone_keeps_its_own_velocity():
    assert Stack(KNIGHT, (Card("arm", velocity=7),)).entity().abilities == (Ability("Arm", 2), Ability("arm 2", 7))


def test_a_zone_that_is_set_again_or_renamed_keeps_its_place():
    assert KNIGHT.with_zone(Zone("HEAD", Fraction(9))).zones == (Zone("HEAD", Fraction(9)), KNIGHT.zones[1])
    assert KNIGHT.with_zone(Zone("Helm"), replacing="head").zones == (Zone("Helm"), KNIGHT.zones[1])


def test_renaming_a_zone_never_overwrites_another():
    with pytest.raises(BadInput, match="another Zone called 'Arm'"):
        KNIGHT.with_zone(Zone("Arm"), replacing="Head")


def test_a_zone_that_is_not_there_is_named_with_the_likely_one():
    with pytest.raises(BadInput, match="no Zone called 'Haed': did you mean 'Head'"):
        KNIGHT.without_zone("Haed")


def test_a_full_card_can_be_changed_but_not_added_to():
    full = Card("Full", attributes=tuple(Attribute(str(number)) for number in range(PART_LIMIT)))
    assert full.with_attribute(Attribute("0", "new")).attributes[0].value == "new"
    with pytest.raises(BadInput, match=f"the limit is {PART_LIMIT}"):
        full.with_attribute(Attribute("One more"))


def test_changes_are_told_in_the_cards_own_words():
    changed = replace(KNIGHT, power=Fraction(5, 2)).without_zone("Head").with_attribute(Attribute("Power", "High"))
    assert changed.changes_from(KNIGHT) == ["Power: 40 → 2.5", "Head is taken off", "Power: High"]


def test_a_numbered_name_is_still_short_enough():
    assert free_name("x" * 80, {"x" * 80}) == "x" * 75 + " 2"


def test_a_copy_of_a_copy_goes_on_with_the_series():
    assert free_name("Goblin 2", {"goblin", "goblin-2"}) == "Goblin 3"
