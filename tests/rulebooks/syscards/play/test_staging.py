import pytest

from rulekeeper.engine.errors import BadInput
from rulekeeper.host.game import Game
from rulekeeper.host.samples import play_sample
from rulekeeper.table.refusals import Refused
from tests.support.fights import empty_table, fight
from tests.support.scenes import EXAMPLES

DUEL = next(path for path in EXAMPLES if path.stem == "duel").read_text("utf-8")


def names(table):
    return [entity.name for entity in table.picture().entities]


def test_copies_are_numbered_and_can_repeat_what_the_first_did():
    table = fight()
    table.npc("Ogre", "Club")
    table.start()
    table.master("copy-entity", "Ogre", copies=2)
    table.master("add-entity", name="ogre 2")
    table.master("repeat-npcs")
    assert names(table)[2:] == ["Ogre", "Ogre 2", "Ogre 3", "ogre 4"]
    assert table.drafts() == ["Ogre: Club", "Ogre 2: Club", "Ogre 3: Club"]


def test_an_entity_is_renamed_with_its_acts_under_way():
    table = fight()
    table.npc("Ogre", "Hold", at="Knight", continuous=True)
    table.start()
    table.master("change-entity", "Knight", name="Dame Ilse")
    assert table.act("Hold").at == "Dame Ilse"
    with pytest.raises(Refused, match="called 'OGRE' already"):
        table.master("change-entity", "Archer", name="OGRE")


def test_a_weakened_entitys_standing_act_keeps_its_power_until_that_is_lowered_too():
    table = fight(focus=2)
    table.npc("Ogre", "Hold", continuous=True)
    table.start()
    table.master("change-entity", "Ogre", power=10)
    table.npc("Ogre", "Club")
    table.start()
    assert "Ogre's Club is announced (Power 0)" in table.told(table.gm)
    table.master("set-power", power=4)
    table.npc("Ogre", "Kick")
    table.start()
    assert "Ogre's Kick is announced (Power 6)" in table.told(table.gm)


def test_abilities_are_written_one_to_a_line_and_give_an_act_their_velocity():
    table = fight(abilities="Tail 3\n\nBite, snap = 2")
    table.npc("Ogre", "Lash", using="Tail", beat=3)
    assert [(each.name, each.velocity) for each in table.entity("Ogre").numbers.abilities] == [
        ("Tail", 3),
        ("Bite, snap", 2),
    ]
    with pytest.raises(BadInput, match="as 'Flash step: 3', not 'Wings'"):
        table.master("change-entity", "Ogre", abilities="Wings")


def test_retiring_ends_its_acts_and_can_be_voided():
    table = fight()
    table.npc("Ogre", "Hold", continuous=True)
    table.start()
    table.npc("Knight", "Heave", against="Ogre's Hold", at="Ogre")
    before = table.picture()
    (entry,) = table.master("retire-entity", "Ogre")
    assert (names(table), entry.lines) == (["Knight", "Archer"], ("Ogre's Hold ends.",))
    table.master("void", entry=entry.id, reason="Not dead yet")
    assert table.picture() == before


def test_neither_an_order_for_a_retired_entitys_act_nor_its_cooling_holds_up_running_on():
    table = fight(focus=2)
    table.npc("Ogre", "Hold", continuous=True)
    table.npc("Ogre", "Club", cool=3)
    table.start()
    table.master("end-act")
    table.master("retire-entity", "Ogre")
    assert table.master("run-on")[0].text.startswith("Rounds 2 to 11 pass")


def test_the_name_of_a_retired_entity_is_free_once_its_acts_have_left_the_timeline():
    table = fight()
    table.npc("Ogre", "Club")
    table.start()
    table.master("retire-entity", "Ogre")
    table.master("add-entity", name="Ogre")
    table.master("run-on")
    table.master("add-entity", name="Ogre")
    assert names(table)[2:] == ["Ogre 2", "Ogre"]


def test_an_entitys_counter_and_test_follow_its_name_and_its_player():
    table = fight()
    table.master("add-counter", name="Luck", owner="Knight", seen_by="owner")
    table.ask("destiny", who=["Knight"], conditions="below 50")
    table.master("change-entity", "Knight", name="Dame Ilse")
    table.master("give-entity", entities=["Dame Ilse"], seat="Bo")
    assert [[each.title for each in table.game.view(seat).counters] for seat in (table.ann, table.bo)] == [
        [],
        ["Dame Ilse's Luck"],
    ]
    assert (table.prompt(table.bo).who, "throw" in table.moves(table.ann)) == ("Dame Ilse", False)
    table.move(table.bo, "throw")


def test_a_full_scene_refuses_another_entity_and_says_why():
    table = empty_table()
    table.master("load-scene", file="".join(f'[[entity]]\nname = "Rat {number}"\n' for number in range(500)))
    with pytest.raises(Refused, match="the limit is 500 Entities"):
        table.master("add-entity", name="One more")


def test_the_cast_cannot_change_while_a_round_is_under_way():
    table = fight()
    table.npc("Ogre", "Club", rate=50)
    table.start()
    assert not any(move.endswith("-entity") or move in ("anchor", "mode") for move in table.moves(table.gm))


def test_the_clock_follows_the_anchor_and_the_time_that_passes_in_tale_mode():
    table = fight()
    table.start()
    table.master("anchor", seconds="0.05")
    table.start()
    table.master("mode")
    table.master("pass-time", seconds=3660)
    assert (table.picture(table.ann).seconds, table.picture().clock) == ("3660.55", "1 h 1 min 0.55 s")


def test_a_new_scene_keeps_the_players_entities_and_clears_the_rest():
    table = fight()
    table.npc("Knight", "Guard", continuous=True)
    table.start()
    table.master("new-scene", title="The inn")
    picture = table.picture()
    assert (picture.title, picture.round, picture.seconds, names(table)) == ("The inn", 1, "0", ["Knight", "Archer"])
    assert table.entity("Knight").acts == []


def test_a_scene_file_brings_its_entities_and_its_first_round_as_drafts():
    table = empty_table()
    table.master("add-entity", name="isaura", seat="Ann")
    table.master("load-scene", file=DUEL)
    assert table.drafts() == ["isaura: thrust", "Baron: slash"]
    assert table.drafts(table.ann) == ["isaura: thrust"]
    assert table.entity("isaura", table.ann).numbers.efficiency == 15
    assert "slash" not in table.bytes_for(table.ann)
    table.move(table.ann, "edit-draft", name="lunge")
    assert table.act("lunge").against == "Baron's slash"


def test_a_faulty_scene_file_changes_nothing():
    table = fight()
    with pytest.raises(BadInput, match=r"the scene file: .*velocity"):
        table.master("load-scene", file='[[entity]]\nname = "A"\nvelocity = 0')
    assert names(table) == ["Knight", "Archer", "Ogre"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_sample_stops_in_a_confrontation_with_a_draft_to_rate(seed):
    game = Game.create("Sample", "syscards", seed=seed)
    play_sample(game, game.play.sample)
    picture = game.view(game.gm).picture
    assert (picture.round, len(picture.confrontations)) == (3, 1)
