import pytest

from rulekeeper.host.fairness import fairness_at
from rulekeeper.host.game import Game
from rulekeeper.host.verify import verify
from rulekeeper.table.refusals import Refused
from tests.support.fights import Fight, fight


def exchange(drawn="npcs"):
    """The Archer's Action Time comes first, then the Ogre's and the Knight's."""
    table = fight(drawn=drawn)
    table.npc("Ogre", "Club", rate=50)
    table.npc("Knight", "Cut", rate=50)
    table.npc("Archer", "Shoot", rate=50)
    return table


def test_each_throw_is_called_as_its_action_time_comes_and_the_npcs_are_drawn():
    table = exchange()
    table.start()
    assert (table.wanted(table.bo), table.wanted(table.ann)) == ({"throw"}, set())
    table.move(table.bo, "enter", rolls="49")
    assert table.act("Shoot").result == "failed"
    assert table.act("Club").result.attempted
    table.move(table.ann, "enter", rolls="50")
    assert (table.act("Cut").result, table.picture().clock) == ("done", "0.5 s")


def test_a_table_can_have_everyones_throws_drawn():
    table = exchange("everyone")
    table.start()
    assert table.picture().round == 2


def drawn_as_seen_by(table, seat):
    entries = table.game.entries(table.game.sight(seat))
    return {record.purpose: record for entry in entries for record in entry.drawn}


def test_every_drawn_throw_is_kept_as_a_test_for_those_who_know_its_entitys_numbers():
    table = exchange("everyone")
    table.master("change-entity", "Archer", hide="numbers")
    table.start()
    seen = [set(drawn_as_seen_by(table, seat)) for seat in (table.ann, table.bo, table.gm)]
    assert seen == [{"Cut"}, {"Cut", "Shoot"}, {"Cut", "Shoot", "Club"}]
    for name, record in drawn_as_seen_by(table, table.gm).items():
        (answer,) = record.answers
        assert (answer.source, record.terms["rate"]) == ("drawn", 50)
        assert (record.result == "success") == (answer.value >= 50) == (table.act(name).result == "done")
    assert "Archer threw" in table.told(table.bo)


def test_drawn_throws_are_verified_and_counted_for_fairness():
    table = exchange("everyone")
    table.start()
    verified = verify(table.game.record)
    assert (verified.recomputed, verified.problems) == (3, [])
    assert [fairness_at(table.game, table.game.sight(seat)).throws for seat in (table.gm, table.ann)] == [3, 2]


def test_a_throw_that_is_drawn_for_a_challenge_is_recorded_once_and_before_the_other_side_throws():
    table = fight(drawn="npcs")
    table.npc("Ogre", "Club", at="Knight")
    table.npc("Knight", "Cut", at="Ogre")
    table.start()
    (record,) = drawn_as_seen_by(table, table.gm).values()
    table.move(table.ann, "enter", rolls="100")
    entries = table.game.entries(table.game.sight(table.gm))
    assert [each for entry in entries for each in entry.drawn] == [record]
    assert f"Ogre's Club {record.result};" in table.told(table.gm)


def test_the_master_can_draw_the_rest_of_a_round():
    table = exchange()
    table.start()
    table.master("finish-round")
    assert table.picture().round == 2
    assert table.picture().drawn == "npcs"


def test_a_challenge_asks_each_side_and_those_who_tie_again():
    table = fight()
    table.npc("Ogre", "Club", at="Knight")
    table.npc("Knight", "Cut", at="Ogre")
    table.start(60, 50, 1)
    table.move(table.ann, "enter", rolls="2")
    assert "Knight's Cut has priority." in table.told(table.bo)
    assert "Those who tie throw again: Ogre's Club 1; Knight's Cut 2 + 10 = 12." in table.told(table.gm)


@pytest.mark.parametrize("way_on", ["call-throw", "finish-round"])
def test_a_withdrawn_throw_leaves_the_round_waiting_for_the_master(way_on):
    table = exchange()
    table.start()
    table.master("withdraw")
    assert table.wanted(table.gm) == {"call-throw"}
    table.master(way_on)
    assert table.wanted(table.bo) == ({"throw"} if way_on == "call-throw" else {"pass"})


def test_a_mistyped_throw_is_voided_and_thrown_again():
    table = exchange("nobody")
    table.start()
    wrong = table.move(table.bo, "enter", rolls="5")[0]
    table.master("void", entry=wrong.id, reason="It was 55")
    assert table.act("Shoot").result == "pending"
    table.move(table.bo, "enter", rolls="55")
    assert table.act("Shoot").result == "done"


def test_an_overruled_throw_moves_the_round_on_by_the_masters_result():
    table = exchange()
    table.start()
    thrown = table.move(table.bo, "enter", rolls="5")[0]
    table.master("overrule", entry=thrown.id, result="success", reason="Point blank")
    assert "Archer's Shoot is done: its throw was settled by hand" in table.told(table.ann)


def test_voiding_a_round_puts_its_drafts_back_and_keeps_the_next_rounds_for_later():
    table = exchange("everyone")
    before = table.picture(table.ann)
    round = table.start()[0]
    table.move(table.ann, "draft", name="Kick")
    table.master("void", entry=round.id, reason="Too soon")
    assert table.picture(table.ann) == before
    table.start()
    assert table.drafts() == ["Knight: Kick"]


def test_a_round_keeps_the_house_rules_that_it_started_under():
    table = exchange("nobody")
    table.start(50)
    table.master("house-rules", efficiency="all")
    table.master("enter", rolls=50)
    table.master("enter", rolls=45)
    assert table.act("Cut").result == "failed"


def test_the_master_takes_over_from_a_player_who_leaves_in_mid_round():
    table = exchange()
    table.start()
    table.master("remove-seat", seat="Ann")
    table.move(table.bo, "throw")
    assert (table.picture().round, table.entity("Knight").player) == (2, "")


def test_a_table_reopens_in_the_middle_of_a_round(tmp_path):
    with Game.create("Friday", "syscards", path=tmp_path / "table.sqlite") as game:
        table = Fight(game, game.gm, "", "")
        table.master("add-entity", name="Ogre", power="10/3")
        table.master("dice", drawn="nobody")
        table.master("mode")
        table.npc("Ogre", "Club", rate=50, value="10/3")
        table.start()
    with Game.open(tmp_path / "table.sqlite") as table.game:
        table.master("enter", rolls=50)
        assert table.act("Club").result == "done"


def beams(rounds_to_win):
    table = fight()
    table.npc("Ogre", "Push", continuous=True, power=35)
    table.npc("Knight", "Brace", continuous=True, against="Ogre's Push", power=30, rounds_to_win=rounds_to_win)
    table.start(50, 50)
    return table


def test_running_on_stops_short_of_the_round_that_would_win_a_confrontation():
    table = beams(5)
    (entry, _) = table.master("run-on")
    assert entry.text == "Rounds 2 to 5 pass, until 2.5 s"
    assert [side.rounds_led for side in table.picture().confrontations[0].sides] == [0, 4]
    assert "run-on" not in table.moves(table.gm)
    table.start()
    assert table.act("Brace").stop == "overcome"


def test_running_on_stops_before_a_prepared_act_and_after_cooling():
    table = fight()
    table.npc("Ogre", "Boulder", prepare=4, cool=3)
    table.start()
    table.master("run-on")
    assert (table.picture().round, table.act("Boulder").state) == (5, "coming")
    table.start()
    table.master("run-on")
    assert table.picture().round == 9
    table.master("run-on", rounds=3)
    assert table.picture().round == 12


def test_a_holder_changes_a_standing_acts_power_within_what_they_have():
    table = beams(3)
    with pytest.raises(Refused, match="Knight can give it Power 40 at most"):
        table.move(table.ann, "set-power", power=41)
    table.move(table.ann, "set-power", power=40)
    table.start()
    table.master("set-terms", "Brace", rounds_to_win=2)
    table.start()
    assert table.act("Push").stop == "overcome"


def test_a_standing_act_is_ended_by_its_holder_or_interrupted_by_the_master():
    table = beams(9)
    table.move(table.ann, "end-act")
    table.move(table.ann, "drop-order")
    table.master("interrupt", "Brace")
    table.master("end-act", "Push")
    assert "drop-order" not in table.moves(table.ann)
    table.start()
    assert (table.act("Brace").stop, table.act("Push").stop) == ("interrupted", "ended")


def test_withdrawing_a_prepared_act_forfeits_its_round():
    table = fight()
    table.npc("Knight", "Charge", prepare=2)
    table.start()
    table.move(table.ann, "cancel-act")
    table.start()
    with pytest.raises(Refused, match="Knight is inactive in Round 3"):
        table.move(table.ann, "draft", name="Cut")


def test_the_master_notes_an_impact_for_everyone():
    table = exchange("everyone")
    table.start()
    table.master("impact", act="Knight's Cut", text="A gash in its arm")
    assert table.act("Cut", table.bo).impact == "A gash in its arm"
    assert table.last(table.bo).text == "The Impact of Knight's Cut: A gash in its arm"


def test_the_pieces_do_not_grow_with_the_rounds_played():
    table, sizes = exchange("everyone"), []
    for _ in range(12):
        table.start()
        for name in ("Club", "Cut", "Shoot"):
            table.master("repeat", name)
        sizes.append(sum(len(list(table.game.table.every(kind))) for kind in table.game.play.kinds))
    assert len(set(sizes[3:])) == 1


def test_the_npcs_repeat_and_the_round_starts_in_one_move_but_not_one_whose_target_has_gone():
    table = fight(drawn="everyone")
    table.master("add-entity", name="Wolf")
    table.npc("Ogre", "Club", at="Knight", rate=50)
    table.npc("Wolf", "Bite", at="Archer", rate=50)
    table.start()
    table.master("retire-entity", "Archer")
    round = table.master("start-round", repeat_npcs=True)[0]
    assert round.lines == ("Ogre's Club is announced (at Knight).",)


def test_news_in_mid_round_is_its_own_headline_and_an_efficiency_that_is_not_added_goes_unmentioned():
    table = exchange("nobody")
    table.start(49)
    assert table.last(table.ann).text == "Archer's Shoot fails: threw 49 against Rate 50, 1 short"
    table.master("enter", rolls=50)
    assert table.master("enter", rolls=50)[0].test.described == "Rate 50"


def test_a_player_who_leaves_their_dice_to_the_program_is_not_asked_again_until_they_say():
    table = fight(drawn="npcs")
    table.npc("Ogre", "Club", at="Knight", rate=50)
    table.npc("Knight", "Cut", at="Ogre", rate=50)
    table.start()
    table.move(table.ann, "leave-dice")
    table.master("start-round", repeat_npcs=True, repeat_players=True)
    assert table.picture().round == 3
    table.move(table.ann, "leave-dice")
    table.master("start-round", repeat_npcs=True, repeat_players=True)
    assert table.wanted(table.ann) == {"throw"}


def test_a_corrected_impact_is_corrected_on_its_act_unless_a_later_one_has_taken_its_place():
    table = exchange("everyone")
    table.start()
    (first,) = table.master("impact", act="Knight's Cut", text="A gash")
    table.master("correct", entry=first.id, text="The Impact of Knight's Cut: A graze")
    assert table.act("Cut", table.bo).impact == "A graze"
    table.master("impact", act="Knight's Cut", text="It bleeds")
    table.master("correct", entry=first.id, text="A scratch")
    assert table.act("Cut", table.bo).impact == "It bleeds"


@pytest.mark.parametrize("which", ["Push", "Brace"])
def test_the_rounds_that_win_a_confrontation_are_lowered_on_either_act_and_everyone_is_told(which):
    table = beams(5)
    (entry,) = table.master("set-terms", which, rounds_to_win=1)
    assert entry.text == "For Ogre's Push and Knight's Brace, to lead for 1 Round wins the Confrontation"
    assert (table.last(table.bo), table.picture(table.bo).confrontations[0].rounds_to_win) == (entry, 1)
    table.start()
    assert table.act("Brace").stop == "overcome"


def test_two_continuous_acts_aimed_at_each_other_are_offered_as_a_confrontation():
    table = fight()
    table.npc("Ogre", "Push", continuous=True, at="Knight")
    assert "confront" not in table.moves(table.gm)
    table.move(table.ann, "draft", name="Brace", continuous=True, at="Ogre")
    before = table.bytes_for(table.ann)
    table.master("confront", rounds=3)
    assert table.bytes_for(table.ann) == before
    table.start(50, 50)
    assert [each.rounds_to_win for each in table.picture(table.ann).confrontations] == [3]
