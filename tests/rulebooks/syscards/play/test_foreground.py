from rulekeeper.rulebooks.syscards.state.scene import MOST_IN_FOREGROUND
from tests.support.fights import fight


def horde(ogres):
    table = fight()
    table.master("copy-entity", "Ogre", copies=ogres - 1)
    table.master("add-entity", name="Squire", seat="Bo")
    table.npc([each.id for each in table.picture().entities if not each.seat], "Club", at="Knight")
    return table


def near(table, seat):
    return {each.name for each in table.picture(seat).entities if each.foreground}


def test_the_players_entities_are_in_the_foreground_however_late_they_came():
    table = horde(30)
    assert len(near(table, table.gm)) == MOST_IN_FOREGROUND
    assert near(table, table.gm) >= {"Knight", "Archer", "Squire"}
    assert "pick-out" not in table.moves(table.bo)


def test_any_draft_in_a_crowd_can_be_edited_once_its_entity_is_picked_out():
    table = horde(45)
    assert table.entity("Ogre 45").acts[0].place is None
    table.master("pick-out", entity="Ogre 45")
    table.master("edit-draft", "Ogre 45's Club", name="Stamp")
    assert table.act("Stamp").place
    assert "Ogre 45" not in near(table, table.ann)


def test_a_larger_crowd_gives_the_master_no_more_offers():
    few, many = (len(table.game.view(table.gm).offers) for table in (horde(20), horde(50)))
    assert few == many
