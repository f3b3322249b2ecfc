from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekeeper.rulebooks.fools.rules.characters.catalogue import catalogue
from rulekeeper.rulebooks.fools.rules.characters.check import Fault, check
from rulekeeper.rulebooks.fools.rules.characters.sheet import GROUPS, Trait, TraitKind
from tests.support.sheets import mage

NO_DYNAMIC_MAGIC = dict.fromkeys([*catalogue().names(TraitKind.SPHERE), "Arete"])


def faults(sheet, rules=None):
    return [(problem.fault, problem.trait) for problem in check(sheet, rules).problems]


def test_free_dots_alone_leave_every_freebie():
    checked = check(mage())
    assert (checked.legal, checked.spent, checked.notes) == (True, 0, ("15 freebies still to spend.",))


@pytest.mark.parametrize(
    ("dots", "cost"),
    [
        ({"Strength": 3}, 5),
        ({"Brawl": 1}, 2),
        ({"Allies": 2}, 2),
        ({"Time": 1}, 7),
        ({"Arete": 3}, 8),
        ({"Willpower": 9}, 4),
    ],
)
def test_each_kind_of_dot_has_its_price(dots, cost):
    assert check(mage(**dots)).spent == cost


def test_a_fourth_ability_dot_is_never_free():
    (skills,) = (line for line in check(mage(Drive=5, Firearms=0)).spending if line.title == "Skills")
    assert (skills.left, skills.bought, skills.freebies) == (2, 2, 4)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.data())
def test_no_order_of_the_groups_is_cheaper_than_the_one_found(data):
    dots, cheapest = {}, 0
    for kind, shares, cost in ((TraitKind.ATTRIBUTE, (6, 4, 3), 5), (TraitKind.ABILITY, (13, 9, 5), 2)):
        given_dot, most_free = (1, 5) if kind is TraitKind.ATTRIBUTE else (0, 3)
        groups = []
        for group in GROUPS[kind]:
            names = [trait.name for trait in catalogue().traits if trait.group is group]
            dots |= {name: data.draw(st.sampled_from([given_dot, given_dot, 1, 2, 3, 4, 5])) for name in names}
            groups.append([dots[name] for name in names])
        cheapest += cost * min(
            sum(
                sum(each - given_dot for each in group)
                - min(share, sum(min(each, most_free) - given_dot for each in group))
                for group, share in zip(groups, order, strict=True)
            )
            for order in permutations(shares)
        )
    assert check(mage(**dots)).spent == cheapest


@pytest.mark.parametrize(
    ("tradition", "spent"),
    [("Verbena", 0), ("Order of Hermes", 7), ("the virtual adept", 7), ("Hermes", 7), ("Hollow Ones", 0), ("", 0)],
)
def test_the_sixth_sphere_dot_is_free_with_the_traditions_sphere_or_with_no_tradition(tradition, spent):
    assert check(mage(tradition=tradition)).spent == spent


def test_flaws_give_back_seven_at_most_and_merits_cost_their_rating():
    checked = check(mage(Trait("Enemy", TraitKind.FLAW, 9), Trait("Luck", TraitKind.MERIT, 3)))
    assert (checked.spent, checked.allowed) == (3, 22)
    assert "Flaws come to 9, and give back only 7." in checked.notes


@pytest.mark.parametrize(("quintessence", "spent"), [(None, 0), (1, 0), (3, 0), (4, 1), (7, 1), (8, 2)])
def test_a_freebie_buys_four_quintessence_beyond_avatar(quintessence, spent):
    assert check(replace(mage(), quintessence=quintessence)).spent == spent


@pytest.mark.parametrize(
    ("dots", "fault", "trait"),
    [
        ({"Wits": None}, Fault.MISSING, "Wits"),
        ({"Wits": 0}, Fault.OUT_OF_RANGE, "Wits"),
        ({"Avatar": 6}, Fault.OUT_OF_RANGE, "Avatar"),
        ({"Willpower": 11}, Fault.OUT_OF_RANGE, "Willpower"),
        ({"Arete": 4}, Fault.TOO_HIGH_TO_START, "Arete"),
        ({"Life": 2}, Fault.ABOVE_ARETE, "Life"),
        ({"Arete": 3, "Willpower": 6, "Time": 1}, Fault.OVERSPENT, ""),
    ],
)
def test_each_problem_names_its_trait(dots, fault, trait):
    assert faults(mage(**dots)) == [(fault, trait)]


def test_missing_arete_is_one_and_missing_willpower_five():
    assert check(mage(Arete=None, Willpower=None)) == check(mage())


def test_a_hedge_mage_has_fewer_free_dots_and_more_freebies():
    checked = check(mage(Trait("Alchemy", TraitKind.PATH, 5), Trait("Healing", TraitKind.PATH, 1), **NO_DYNAMIC_MAGIC))
    costs = {line.title: line.freebies for line in checked.spending if line.freebies}
    assert costs == {"Talents": 4, "Skills": 2, "Knowledges": 4, "Backgrounds": 2, "Paths": 7}
    assert (checked.allowed, checked.legal) == (21, True)


def test_nobody_has_both_paths_and_spheres():
    assert faults(mage(Trait("Alchemy", TraitKind.PATH, 1))) == [(Fault.TWO_MAGICS, "")]


def test_an_ability_in_no_group_takes_the_free_dots_that_are_left():
    hacking = Trait("Hacking", TraitKind.ABILITY, 3)
    assert [check(mage(hacking, Firearms=dots)).spent for dots in (0, 2)] == [2, 6]


def test_house_rules_change_the_numbers_and_the_lists():
    assert check(mage(Wits=4, Strength=3), {"attribute_dots": "7/5/3"}).spent == 0
    assert faults(mage(), {"mental": "Perception, Intelligence, Wits, Resolve"}) == [(Fault.MISSING, "Resolve")]
    assert check(mage(), {"traditions": {"Verbena": "Time"}}).spent == 7
