import json

import pytest

from rulekeeper.table.values import plain
from tests.support.fights import fight


def seen_by(table, seat):
    """All but the table's first entry, which bears the real time."""
    view = plain(table.game.view(seat))
    return json.dumps([{**view, "entries": view["entries"][1:]}, table.told(seat)])


def siege(power, velocity, efficiency, rate, element):
    """The same things happen, whatever the Ogre's numbers."""
    table = fight(power=power, velocity=velocity, efficiency=efficiency, focus=velocity, abilities=f"{element}: 9")
    looks = []

    def play(*rolls):
        looks.append(seen_by(table, table.ann))
        table.start()
        for roll in rolls:
            looks.append(seen_by(table, table.ann))
            table.master("enter", rolls=roll)

    table.npc("Ogre", "Wall", continuous=True, needs=element, rate=rate, value=velocity, cool=velocity)
    play(rate + 1)
    table.move(table.ann, "draft", name="Ram", against="Ogre's Wall")
    play()
    table.move(table.ann, "draft", name="Lean", against="Ogre's Wall", continuous=True)
    table.master("set-power", "Wall", power=velocity)
    table.master("set-terms", "Lean", rounds_to_win=2)
    for _ in range(4):
        play()
    assert (table.act("Wall").stop, table.act("Wall").state) == ("overcome", "cooling")
    return [*looks, seen_by(table, table.ann), seen_by(table, None)]


def test_two_fights_that_differ_only_in_an_npcs_numbers_look_the_same_to_a_player():
    assert siege(777, 3, 31, 23, "MARKER") == siege(55, 7, 0, 80, "staff")


def test_a_challenge_hides_the_npcs_throw_and_efficiency():
    def challenge(efficiency, throw):
        table = fight(efficiency=efficiency)
        table.npc("Ogre", "Club", at="Knight")
        table.npc("Knight", "Cut", at="Ogre")
        table.start(throw)
        waiting = seen_by(table, table.ann)
        table.move(table.ann, "enter", rolls=20)
        return waiting, seen_by(table, table.ann)

    assert challenge(50, 5) == challenge(0, 99)


def test_a_players_draft_does_not_tell_whether_it_would_be_in_tale_mode():
    def draft(velocity):
        table = fight(velocity=velocity)
        table.master("change-entity", "Archer", velocity=10)
        table.move(table.bo, "draft", name="Shoot", at="Ogre")
        return table.act("Shoot").terms.tale, seen_by(table, table.bo)

    (slow, seen), (fast, also_seen) = draft(1), draft(20)
    assert (slow, fast, seen) == (True, False, also_seen)


def test_an_npcs_draft_is_hidden_until_it_is_shown_and_its_numbers_even_then():
    table = fight()
    table.npc("Ogre", "MARKER", rate=77)
    assert "MARKER" not in seen_by(table, table.ann)
    table.master("show-draft")
    assert table.act("MARKER", table.ann).terms is None


def test_the_masters_edit_of_a_repeat_does_not_tell_that_what_it_opposes_has_been_drafted():
    table = fight()
    table.npc("Ogre", "Club")
    table.npc("Archer", "Parry", against="Ogre's Club")
    table.start()
    table.move(table.bo, "repeat")
    table.master("repeat-npcs")
    table.master("edit-draft", "Parry", power=5)
    assert table.act("Parry", table.bo).against == "Ogre's Club, if it comes"


def test_a_hidden_draft_that_is_refused_is_never_named():
    table = fight()
    table.npc("Ogre", "MARKER", power=50)
    table.npc("Knight", "Hold him", helps="Ogre's MARKER")
    table.master("change-entity", "Ogre", power=10)
    table.start()
    assert "Ogre's MARKER is refused" in table.told(table.gm)
    assert "MARKER" not in seen_by(table, table.ann)


def test_what_is_hidden_follows_an_entity_from_seat_to_seat():
    table = fight()
    table.npc("Ogre", "Club")
    table.master("save-act")
    table.master("give-entity", entities=["Ogre"], seat="Ann", hide="numbers-and-drafts")
    assert (table.drafts(table.ann), table.drafts(table.bo)) == (["Ogre: Club"], [])
    assert "use-saved" in table.moves(table.ann)
    table.master("give-entity", entities=["Ogre"], seat="Bo")
    assert table.entity("Ogre", table.ann).numbers.power == "60"
    table.master("give-entity", entities=["Ogre"])
    assert (table.drafts(table.bo), table.entity("Ogre", table.bo).numbers) == ([], None)


@pytest.mark.parametrize(
    ("hide", "knows_terms", "knows_throw", "knows_of_it"),
    [
        ("nothing", True, True, True),
        ("terms", False, True, True),
        ("throw", True, False, True),
        ("everything", False, False, False),
    ],
)
def test_a_destiny_check_can_hide_its_conditions_its_throw_or_itself(hide, knows_terms, knows_throw, knows_of_it):
    table = fight()
    table.ask("destiny", who=["Knight"], conditions="1-100: MARKER", purpose="Luck", hide=hide)
    if knows_of_it:
        table.move(table.ann, "throw")
    told, (throw,) = table.told(table.ann), table.last(table.gm).test.answers
    thrown = any(f"{word} {throw.value}" in told for word in ("Threw", "Thrown:"))
    assert ("MARKER" in told, thrown, "Luck" in told) == (knows_terms, knows_throw, knows_of_it)
