import pytest

from rulekeeper.engine.errors import BadInput
from rulekeeper.table.refusals import NotOffered, Refused
from tests.support.fights import fight


def test_a_draft_is_free_to_change_and_says_nothing_until_the_round_starts():
    table = fight()
    assert table.move(table.ann, "draft", name="Cut", at="Ogre") == []
    table.move(table.ann, "edit-draft", name="Thrust")
    assert table.drafts(table.bo) == ["Knight: Thrust"]
    table.move(table.ann, "drop-draft")
    table.start()
    assert table.entity("Knight").acts == []
    assert table.picture().round == 2


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"power": "41"}, "it names Power 41, and Knight has 40 left"),
        ({"beat": 2}, "there is no beat 2: Velocity 1 has 1 Action Time"),
    ],
)
def test_a_draft_that_the_rules_forbid_is_refused_at_once(values, reason):
    table = fight()
    with pytest.raises(Refused, match=reason):
        table.move(table.ann, "draft", name="Cut", **values)
    assert table.drafts() == []


def test_a_second_draft_is_refused_for_want_of_focus():
    table = fight()
    table.move(table.ann, "draft", name="Cut")
    with pytest.raises(Refused, match="Knight's Focus of 1 is all taken in Round 1"):
        table.move(table.ann, "draft", name="Kick")


def test_an_edit_that_would_push_out_a_later_draft_is_refused():
    table = fight()
    for name in ("First", "Second"):
        table.move(table.bo, "draft", name=name)
    with pytest.raises(Refused, match="Archer's Second would then be refused"):
        table.move(table.bo, "edit-draft", "First", continuous=True)


def test_a_draft_that_a_change_of_numbers_has_spoilt_says_so_and_is_refused_with_the_round():
    table = fight()
    table.move(table.ann, "draft", name="Cut", power=30)
    table.master("change-entity", "Knight", power=20)
    assert table.act("Cut", table.ann).refusal == "it names Power 30, and Knight has 20 left"
    table.start()
    assert table.act("Cut", table.ann).result == "refused"


@pytest.mark.parametrize("field", ["rate", "value", "rounds_to_win", "prepare", "cool", "decisive"])
def test_only_the_master_sets_an_acts_terms(field):
    table = fight()
    with pytest.raises(BadInput, match="no field"):
        table.move(table.ann, "draft", name="Cut", **{field: 1})
    table.move(table.ann, "draft", name="Cut")
    assert table.moves(table.ann).isdisjoint({"set-terms", "start-round", "run-on", "impact", "test", "report"})


def test_a_player_drafts_only_for_their_own():
    table = fight()
    with pytest.raises(BadInput, match="not a choice"):
        table.move(table.ann, "draft", by=["Archer"], name="Shoot")
    table.move(table.bo, "draft", name="Shoot")
    assert table.moves(table.ann).isdisjoint({"edit-draft", "drop-draft"})


def test_a_players_edit_keeps_the_rate_and_asks_the_master_to_look_again():
    table = fight()
    table.move(table.ann, "draft", name="Cut")
    table.master("set-terms", rate=30)
    assert table.act("Cut").terms.rated
    table.move(table.ann, "edit-draft", name="Behead")
    terms = table.act("Behead").terms
    assert (terms.rate, terms.chance, terms.rated) == (30, "71%", False)


def test_the_master_drafts_for_several_npcs_at_once_or_for_none():
    table = fight()
    table.master("copy-entity", "Ogre", copies=2)
    table.npc(["Ogre", "Ogre 3"], "Club", at="Knight", rate=50)
    assert table.drafts() == ["Ogre: Club", "Ogre 3: Club"]
    with pytest.raises(Refused, match="Ogre 3's Focus"):
        table.npc(["Ogre 2", "Ogre 3"], "Roar")
    assert len(table.drafts()) == 2


def test_nothing_is_drafted_in_tale_mode_or_once_dice_are_called():
    table = fight()
    table.npc("Ogre", "Club", rate=50)
    table.master("mode")
    assert table.moves(table.gm).isdisjoint({"draft", "start-round"})
    table.master("mode")
    stale = table.offer(table.ann, "draft")
    table.start()
    assert "draft" not in table.moves(table.ann)
    table.master("throw")
    with pytest.raises(NotOffered):
        table.game.command(table.ann, stale.id, {"name": "Too slow"})


def test_a_player_is_waited_for_until_they_draft_or_pass():
    table = fight()
    assert table.wanted(table.ann) == table.wanted(table.bo) == {"pass"}
    table.move(table.ann, "pass")
    table.move(table.bo, "draft", name="Shoot")
    assert not any(entity.undecided for entity in table.picture().entities)
    table.start()
    assert table.entity("Knight").undecided


def test_a_round_in_which_everyone_repeats_takes_the_master_two_moves():
    table = fight(drawn="npcs")
    table.master("copy-entity", "Ogre", copies=5)
    table.npc([entity.name for entity in table.picture().entities[2:]], "Club", at="Archer", rate=50)
    for seat, name in ((table.ann, "Cut"), (table.bo, "Shoot")):
        table.move(seat, "draft", name=name, at="Ogre")
        table.master("set-terms", name, rate=35)
    table.start(50, 50)

    table.move(table.ann, "repeat")
    table.move(table.bo, "repeat")
    table.master("repeat-npcs")
    table.master("start-round")
    table.move(table.bo, "throw")
    table.move(table.ann, "throw")

    assert table.picture().round == 3
    again = [entity.acts[-1] for entity in table.picture().entities]
    assert [(act.result_round, act.terms.rate, act.at) for act in again] == [(2, 35, "Ogre")] * 2 + [
        (2, 50, "Archer")
    ] * 6


@pytest.mark.parametrize("player_first", [True, False])
def test_a_repeated_act_opposes_the_repeat_of_what_it_opposed(player_first):
    table = fight()
    table.npc("Ogre", "Club")
    table.master("show-draft")
    table.move(table.ann, "draft", name="Parry", against="Ogre's Club")
    table.start(10, 90)
    for seat in (table.ann, table.gm)[:: 1 if player_first else -1]:
        table.move(seat, "repeat", "Club" if seat == table.gm else "")
    assert table.act("Parry", table.ann).against == "Ogre's Club, if it comes"
    table.start(*((90, 10) if player_first else (10, 90)))
    assert (table.act("Club").result, table.act("Club").result_round) == ("prevented", 2)


def test_no_repeat_is_offered_while_it_stands_or_cools():
    table = fight()
    table.npc("Ogre", "Club", cool=1)
    table.move(table.ann, "draft", name="Guard", continuous=True)
    table.move(table.bo, "draft", name="Shoot", at="Ogre")
    table.start()
    assert [offer.label for offer in table.game.view(table.gm).offers if "repeat" in offer.move] == [
        "Repeat Archer's Shoot"
    ]


def test_a_repeat_can_take_another_target_and_must_if_its_last_has_gone():
    table = fight()
    table.master("copy-entity", "Ogre")
    table.npc("Archer", "Shoot", at="Ogre", rate=0)
    table.npc(["Ogre", "Ogre 2"], "Club", at="Knight")
    table.start(1)
    table.master("retire-entity", "Retire Ogre 2")
    table.master("retire-entity", "Knight")
    with pytest.raises(BadInput, match="'At' is needed"):
        table.master("repeat-npcs")
    table.master("repeat-npcs", at="Archer")
    table.master("add-entity", name="Wolf")
    table.move(table.bo, "repeat", at="Wolf")
    shot = table.act("Shoot")
    assert (table.act("Club").at, shot.at, shot.terms.rate, shot.terms.rated) == ("Archer", "Wolf", 0, False)


def test_an_act_that_went_ahead_with_no_rate_does_not_wait_for_one_when_it_is_repeated():
    table = fight()
    table.move(table.ann, "draft", name="Walk")
    assert not table.act("Walk").terms.rated
    table.start()
    table.move(table.ann, "repeat")
    assert table.act("Walk").terms.rated


def test_a_saved_act_comes_back_in_one_move_with_its_rate_and_target():
    table = fight()
    table.move(table.ann, "draft", name="Cut", at="Ogre")
    table.move(table.ann, "save-act")
    table.master("set-terms", rate=30)
    table.move(table.ann, "save-act")
    table.move(table.ann, "drop-draft")
    table.move(table.ann, "use-saved", act="Cut")
    assert (table.act("Cut").at, table.act("Cut").terms.rate) == ("Ogre", 30)
    table.move(table.ann, "forget-saved", act="Cut")
    assert "use-saved" not in table.moves(table.ann)


def test_only_an_entitys_own_abilities_can_be_chosen():
    table = fight(abilities="Tail: 3")
    table.master("change-entity", "Knight", abilities="Lunge: 2")
    with pytest.raises(BadInput, match="'Tail' is not a choice for 'Using': choose Lunge"):
        table.npc("Knight", "Cut", using="Tail")


def test_the_master_can_have_the_players_who_are_still_deciding_repeat_too_but_not_one_who_has_passed():
    table = fight(drawn="everyone")
    table.npc(["Knight", "Archer", "Ogre"], "Swing")
    table.start()
    table.move(table.bo, "pass")
    table.master("start-round", repeat_npcs=True, repeat_players=True)
    assert [len(entity.acts) for entity in table.picture().entities] == [2, 1, 2]
