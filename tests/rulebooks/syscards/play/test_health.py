import pytest

from rulekeeper.host import Refused
from tests.support.fights import fight


def hit(**ogre):
    table = fight(focus=2, **ogre)
    table.npc("Knight", "Cut", at="Ogre")
    table.npc("Ogre", "Hold", continuous=True)
    table.start()
    return table


def health(table, seat):
    return [(counter.title, counter.value) for counter in table.game.view(seat).counters]


def test_no_hit_hurts_an_entity_until_it_is_given_health():
    table = hit()
    with pytest.raises(Refused, match="give its target some first"):
        table.master("impact", act="Knight's Cut", harm=3)
    table.master("give-health", "Ogre", value=10, name="MARKER")
    table.master("impact", act="Knight's Cut", harm=3)
    assert (health(table, table.gm), table.act("Cut", table.ann).impact) == ([("Ogre's MARKER", 7)], "Ogre loses 3")
    assert "MARKER" not in table.bytes_for(table.ann)


def test_at_0_an_entity_is_out_with_its_acts_and_one_undo_brings_all_back():
    table = hit(health=5)
    table.npc("Ogre", "Club")
    before = table.picture()
    *_, out = table.master("impact", act="Knight's Cut", harm=99)
    assert (out.text, out.lines) == ("Ogre is out", ("Ogre's Hold ends.",))
    assert (table.entity("Ogre", table.ann).out, table.drafts(), health(table, table.gm)[0][1]) == (True, [], 0)
    assert "Ogre" not in [choice.label for choice in table.offer(table.gm, "draft").fields[0].choices]
    assert table.offer(table.ann, "repeat").fields[0].required
    table.master("undo")
    assert table.picture() == before


@pytest.mark.parametrize(("move", "values"), [("count", {"by": 1}), ("remove-counter", {})])
def test_it_can_act_again_once_its_health_is_raised_or_put_away(move, values):
    table = hit(health=1)
    table.master("count", by=-1)
    table.master(move, **values)
    table.npc("Ogre", "Club")
    assert table.drafts() == ["Ogre: Club"]


def test_one_that_falls_in_mid_round_is_out_when_the_round_ends():
    table = hit(health=1)
    table.npc("Ogre", "Club", rate=50)
    table.start()
    table.master("count", by=-1)
    table.master("enter", rolls=50)
    assert (table.act("Club").result, table.entity("Ogre").out) == ("done", True)


def test_a_copy_has_full_health_of_its_own_and_a_retired_entitys_is_put_away():
    table = hit(health=5)
    table.master("count", by=-2)
    table.master("copy-entity", "Ogre")
    table.master("retire-entity", table.entity("Ogre").id)
    assert health(table, table.gm) == [("Ogre 2's Health", 5)]


def test_another_counter_at_0_puts_nobody_out():
    table = hit()
    table.master("add-counter", name="Arrows", value=1, least=0, most=9, owner="Archer")
    table.master("count", by=-1)
    assert not table.entity("Archer").out
