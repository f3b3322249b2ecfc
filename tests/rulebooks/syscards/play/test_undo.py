import pytest

from rulekeeper.host import Refused
from rulekeeper.host.verify import verify
from tests.support.fights import fight


def exchange():
    """The Archer's Action Time comes first, then the Ogre's, whose throw is drawn, and the Knight's."""
    table = fight(drawn="npcs")
    for by, name in (("Ogre", "Club"), ("Knight", "Cut"), ("Archer", "Shoot")):
        table.npc(by, name, rate=50)
    return table


def faces(table):
    """By what each was for, the throws that stand."""
    entries = table.game.entries(table.game.sight(table.gm))
    return {test.purpose: test.answers[0].value for entry in entries if not entry.voided for test in entry.tests}


def withdraw_and_call(table):
    table.master("withdraw")
    table.master("call-throw")
    table.master("finish-round")


WAYS_THROUGH = {
    "thrown": lambda table: [table.move(seat, "throw") for seat in (table.bo, table.ann)],
    "left to the program": lambda table: table.master("finish-round"),
    "half-way": lambda table: table.move(table.bo, "throw"),
}


@pytest.mark.parametrize("way", WAYS_THROUGH)
def test_a_round_is_one_action_and_one_undo_puts_every_view_back(way):
    table = exchange()
    before = [table.picture(seat) for seat in (table.gm, table.ann)]
    round = table.start()[0]
    WAYS_THROUGH[way](table)
    entries = list(table.game.entries(table.game.sight(table.gm), after=round.id))
    assert {entry.action for entry in entries} == {round.action}
    table.master("undo")
    assert [table.picture(seat) for seat in (table.gm, table.ann)] == before
    assert (table.game.view(table.gm).prompts, faces(table)) == ([], {})


def test_a_round_whose_throw_was_called_again_can_be_undone():
    table = exchange()
    before, round = table.picture(), table.start()[0]
    withdraw_and_call(table)
    table.master("undo", entry=round.id, along=1)
    assert table.picture() == before


def test_undoing_a_withdrawal_after_the_throw_was_called_again_leaves_one_throw_open():
    table = exchange()
    table.start()
    (withdrawal,) = table.master("withdraw")
    table.master("call-throw")
    table.master("void", entry=withdrawal.id)
    assert table.prompt(table.bo).purpose == "Shoot"


UNRELATED = {
    "an entrance": ("add-entity", "", {"name": "Wolf"}),
    "new numbers": ("change-entity", "Ogre", {"name": "Troll", "velocity": 3}),
    "a new player": ("give-entity", "", {"entities": ["Knight"], "seat": "Bo", "hide": "numbers"}),
    "health": ("give-health", "Ogre", {}),
    "the anchor": ("anchor", "", {"seconds": 2}),
    "the dice": ("dice", "", {"drawn": "nobody"}),
    "a leaver": ("remove-seat", "", {"seat": "Bo"}),
}


@pytest.mark.parametrize("later", UNRELATED)
def test_what_does_not_depend_on_a_round_stays_when_it_is_undone(later):
    move, which, values = UNRELATED[later]
    table, never_played = exchange(), exchange()
    round = table.start(50, 50)[0]
    for each in (table, never_played):
        each.master(move, which, **values)
    table.master("undo", entry=round.id)

    def seen(each, seat):
        entities = each.picture(seat).entities
        return [(entity.name, entity.player, entity.numbers, entity.acts) for entity in entities]

    assert all(seen(table, seat) == seen(never_played, seat) for seat in (table.gm, table.ann))


def test_a_round_is_undone_without_the_leaving_of_the_player_whose_throw_it_waited_for():
    table = exchange()
    round = table.start()[0]
    table.master("remove-seat", seat="Bo")
    table.master("undo", entry=round.id)
    assert (table.entity("Archer").player, table.picture().under_way) == ("", False)


def test_a_bystanders_entrance_and_leaving_are_undone_without_the_rounds_since():
    table = exchange()
    entrance = table.master("add-entity", name="Wolf")[0]
    (leaving,) = table.master("retire-entity", "Wolf")
    table.start(50, 50)
    table.master("undo", entry=leaving.id)
    assert table.entity("Wolf")
    table.master("undo", entry=entrance.id)
    assert (len(table.picture().entities), table.picture().round) == (3, 2)


def test_a_round_under_way_keeps_its_tale_mode_though_a_fast_bystander_comes_back():
    table = fight(velocity=20)
    table.master("add-entity", name="Wasp", velocity=20)
    (leaving,) = table.master("retire-entity", "Wasp")
    table.npc(["Ogre", "Knight"], "Dash", rate=50)
    table.start()
    table.master("undo", entry=leaving.id)
    table.master("enter", rolls=1)
    assert [entity.acts[0].result for entity in table.picture().entities if entity.acts] == ["failed", "done"]


def test_what_a_round_was_played_from_takes_it_along_once_that_is_agreed():
    table = exchange()
    (change,) = table.master("change-entity", "Ogre", power=1)
    table.start(50, 50)
    with pytest.raises(Refused, match="'Round 1, at 0 s'"):
        table.master("undo", entry=change.id)
    table.master("undo", entry=change.id, along=1)
    assert (table.picture().round, table.entity("Ogre").numbers.power) == (1, "60")


def test_a_round_takes_along_its_impacts_and_later_rounds():
    table = exchange()
    table.master("give-health", "Knight", value=9)
    table.master("edit-draft", "Shoot", at="Knight")
    round = table.start(50, 50)[0]
    table.master("impact", act="Archer's Shoot", harm=4)
    table.start()
    table.master("undo", entry=round.id, along=2)
    assert (table.picture().round, table.game.view(table.ann).counters[0].value) == (1, 9)


def test_undoing_a_new_scene_takes_along_the_drafts_that_were_made_in_it():
    table = exchange()
    table.start(50, 50)
    before, (scene,) = table.picture(), table.master("new-scene")
    table.move(table.ann, "draft", name="Yawn")
    table.master("undo", entry=scene.id, along=1)
    assert table.picture() == before


def test_an_entity_whose_old_name_has_been_taken_gets_a_number_when_its_renaming_is_undone():
    table = fight()
    (renaming,) = table.master("change-entity", "Ogre", name="Troll")
    table.master("add-entity", name="Ogre")
    table.master("undo", entry=renaming.id)
    assert [entity.name for entity in table.picture().entities][2:] == ["Ogre", "Ogre 2"]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("way", ["void", "mend", "overrule"])
@pytest.mark.parametrize("rest", ["throw", "finish-round", "leave-dice"])
def test_putting_a_mistyped_throw_right_leaves_every_later_throw_as_it_fell(way, rest, seed):
    table = fight(seed, drawn="npcs")
    for by, name in (("Ogre", "Club"), ("Knight", "Cut"), ("Archer", "Shoot"), ("Archer", "Shoot")):
        table.npc(by, name, rate=50)
    table.start()
    wrong = table.move(table.bo, "enter", rolls=5)[0]
    table.move(table.gm if rest == "finish-round" else table.ann, rest)
    if rest != "finish-round":
        table.move(table.bo, "enter", rolls=77)
    before = faces(table)
    values = {"void": {}, "mend": {"rolls": 55}, "overrule": {"result": "success", "reason": "Close"}}[way]
    table.master(way, entry=wrong.id, along=9, **values)
    if way == "void":
        table.move(table.bo, "enter", rolls=55)
    assert faces(table) == before | {"Shoot": 5 if way == "overrule" else 55}
    assert (table.picture().round, table.entity("Archer").acts[0].result) == (2, "done")
    assert verify(table.game.record).problems == []


def test_a_mistyped_challenge_throw_is_not_used_again_to_break_the_tie_that_its_mending_makes():
    table = fight()
    table.npc("Knight", "Cut", at="Ogre")
    table.npc("Ogre", "Club", at="Knight")
    wrong = next(entry for entry in table.start(4, 50) if entry.test)
    table.master("mend", entry=wrong.id, rolls=40, along=9)
    assert table.prompt(table.ann).purpose == "Priority for Cut (throw 2)"
