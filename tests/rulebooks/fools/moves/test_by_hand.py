import json
from datetime import timedelta
from random import Random

import pytest

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.features.routines import graph
from rulekeeper.host.story import asides
from rulekeeper.rulebooks.fools.moves.by_hand import HandRoutine
from tests.support.larp import INES, Evening

HIT_FOR_TWO = {"test": "attack", "pool": 4, "damage": 2, "rolls": "win, win, win"}


def undo(larp, text):
    larp.move("GM", "undo", entry=larp.entry(text).id)


def send(larp, name, id, played, **values):
    return larp.game.command(larp.seats[name], larp.offer(name, "by-hand").id, values, id, played)


def test_a_whole_test_is_one_move_which_names_its_traits_and_takes_wounds_off(larp):
    traits = {"attribute": "Dexterity 3", "skill": "Athletics 2", "marked": 2}
    larp.move("Ann", "by-hand", purpose="The wall", rolls="loss, tie, press, win", **traits)
    test = larp.entry("The wall").test
    assert (test.result, test.terms["pool"], larp.view("Ann").prompts) == ("success", 4, [])
    assert "Dexterity + Athletics" in test.purpose
    assert "The wall" not in larp.bytes_for("Bo")


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"rolls": "loss"}, "do not finish"),
        ({"rolls": "win, win"}, "over before"),
        ({"rolls": "lizard"}, "lizard"),
        ({"rolls": "loss, loss, win"}, "win"),
        ({"rolls": "loss, loss, quit", "results": "success"}, "give failure"),
        ({"rolls": "win", "marked": 7}, "cannot act"),
        ({"rolls": "win", "pool": None}, "give a pool"),
        ({"rolls": "win", "pool": None, "attribute": "Dexterity"}, "dots"),
        ({"rolls": "win", "test": "attack"}, "do not finish"),
    ],
)
def test_throws_that_the_rules_do_not_give_are_refused(larp, values, why):
    with pytest.raises(RulekeeperError, match=why):
        larp.move("Ann", "by-hand", **{"pool": 4, **values})


def test_a_result_that_new_house_rules_would_change_is_refused(larp):
    larp.move("GM", "house-rules", ties="win")
    with pytest.raises(RulekeeperError, match="by the table's rules"):
        larp.move("Ann", "by-hand", pool=2, rolls="tie, press, loss", results="botch")


def walk(steps, random):
    """As a phone does, with every pick made at random. Returns what it would send, or None at a refusal."""
    values, rolls, results, stage = {}, [], [], steps["stages"][0]
    while stage:
        if "refusal" in stage:
            return None
        if "field" in stage:
            way = values.setdefault(stage["field"], random.choice(list(stage["next"])))
        else:
            test = steps["tests"][stage["test"]]["steps"]
            step = test[0]
            while "ask" in step:
                ways = step.get("faces") or {key: each[0] for key, each in step["options"].items()}
                rolls.append(random.choice(list(ways)))
                step = test[ways[rolls[-1]]]
            results.append(way := step["result"])
        stage = steps["stages"][stage["next"][way]]
    values["wounds"] = bool(values.get("wounds"))
    return {name: value for name, value in values.items() if value != ""} | {"rolls": ", ".join(rolls)}, results


@pytest.mark.parametrize("rules", [{}, {"ties": "loss"}])
def test_every_walk_through_a_phones_graph_is_recorded_with_the_results_that_it_showed(larp, rules):
    larp.move("Ann", "save-sheet", sheet=INES)
    if rules:
        larp.move("GM", "house-rules", **rules)
    steps, random = json.loads(graph(HandRoutine.of(larp.game.sight(larp.seats["Ann"])))), Random(1)
    walks = [each for each in (walk(steps, random) for _ in range(60)) if each]
    for values, results in walks:
        assert [str(each.test.result) for each in larp.move("Ann", "by-hand", **values) if each.test] == results
    assert {len(results) for _, results in walks} == {1, 2, 3}


def test_a_result_that_is_sent_twice_is_recorded_once_with_the_time_at_which_it_was_played(larp):
    played = larp.view("Ann").entries[-1].at
    first = send(larp, "Ann", "one", played, pool=4, rolls="win")
    assert send(larp, "Ann", "one", played, pool=4, rolls="win") == first
    (entry,) = (each for each in larp.view("GM").entries if each.test)
    assert entry.played == played <= entry.at
    assert "played with no signal" in asides(entry)


@pytest.mark.parametrize("days", [-1, 1])
def test_a_time_outside_the_tables_life_is_not_believed(larp, days):
    send(larp, "Ann", "one", larp.view("Ann").entries[-1].at + timedelta(days), pool=4, rolls="win")
    assert larp.entry("success").played is None


def test_a_dodge_adds_to_the_difficulty_and_a_miss_claims_no_wounds(larp):
    larp.move("Ann", "by-hand", test="attack", target="Bo", pool=2, dodge=1, rolls="win, win, press, loss")
    assert larp.entry("attacks Bo").test.terms["difficulty"] == 2
    assert "Thrown for them by Ann." in larp.entry("dodges Ann").lines
    assert larp.picture("Bo").wounds == []


@pytest.mark.parametrize("who", ["Bo", "GM"])
def test_wounds_wait_for_their_player_or_a_gm(larp, who):
    larp.move("Ann", "by-hand", target="Bo", **HIT_FOR_TWO)
    assert [name for name in larp.seats if "accept-wounds" in larp.moves(name)] == ["GM", "Bo"]
    assert (larp.counter("Bo", "wounds"), larp.wanted("Bo"), larp.story("Cy")[1:]) == (0, {"accept-wounds"}, [])
    larp.move(who, "accept-wounds")
    assert (larp.counter("Bo", "wounds"), larp.picture("GM").wounds) == (2, [])


def test_wounds_that_are_refused_are_left_off_and_the_attacker_is_told(larp):
    larp.move("Ann", "by-hand", target="Bo", **HIT_FOR_TWO)
    larp.move("Bo", "refuse-wounds")
    assert (larp.counter("Bo", "wounds"), larp.story("Ann")[-1]) == (0, "Not marked on Bo: 2 health levels")


def test_a_typed_name_finds_its_character_and_tells_the_attacker_nothing(larp):
    larp.move("GM", "add-npc", name="The Warden")
    for name in ("the warden", "a stranger"):
        larp.move("Ann", "by-hand", other=name, **HIT_FOR_TWO)
    assert [claim.target.name for claim in larp.picture("GM").wounds] == ["The Warden"]
    assert larp.woken_by("GM", "accept-wounds") == {"GM"}
    assert "The Warden" in larp.story("GM")[-1]
    assert "The Warden" not in larp.bytes_for("Ann")


def test_an_attack_in_a_fight_spends_both_actions_and_takes_the_place_of_one_that_was_declared(larp):
    larp.move("Ann", "start-fight", who=["Bo", "Cy"])
    larp.move("Ann", "attack", target="Bo")
    larp.move("Ann", "by-hand", target="Bo", **HIT_FOR_TWO | {"dodge": 1, "rolls": "loss, win, win, win"})
    assert (set(larp.acted("Cy")), larp.fight("Cy").threats) == ({"Ann", "Bo"}, [])


@pytest.mark.parametrize("answer", ["", "accept-wounds", "refuse-wounds"])
def test_undo_takes_back_an_attack_with_its_wounds_and_the_action_that_it_spent(larp, answer):
    larp.move("Ann", "start-fight", who=["Bo", "Cy"])
    before = larp.picture("Bo")
    larp.move("Ann", "by-hand", target="Bo", **HIT_FOR_TWO)
    if answer:
        larp.move("Bo", answer)
    undo(larp, "attacks Bo")
    assert (larp.picture("Bo"), larp.view("GM").prompts) == (before, [])


@pytest.fixture
def mid_attack():
    larp = Evening()
    larp.move("Ann", "start-fight", who=["Bo", "Cy"])
    larp.move("Ann", "attack", target="Bo", pool=6, damage=2, chops="hands", unaware=True)
    larp.move("Ann", "enter", rolls="loss")
    return larp


def test_an_attack_that_was_begun_at_the_table_is_finished_by_hand_and_can_be_undone(mid_attack):
    mid_attack.move("Ann", "finish-by-hand", rolls="loss, win, win, win", results="success, 2")
    assert (mid_attack.counter("Bo", "wounds"), mid_attack.view("GM").prompts) == (0, [])
    mid_attack.move("Bo", "accept-wounds")
    assert mid_attack.counter("Bo", "wounds") == 2
    undo(mid_attack, "damage to Bo")
    assert (mid_attack.counter("Bo", "wounds"), mid_attack.acted("Bo")) == (0, {})


def test_finishing_by_hand_cannot_change_what_the_table_has_seen_thrown(mid_attack):
    assert "finish-by-hand" not in mid_attack.moves("Bo")
    with pytest.raises(RulekeeperError, match="other throws"):
        mid_attack.move("Ann", "finish-by-hand", rolls="win, win, win")


@pytest.mark.parametrize("hide", ["both", "everything"])
def test_a_test_with_hidden_terms_cannot_be_finished_by_hand(larp, hide):
    larp.move("GM", "ask", "til-win", who=["Ann"], pool=4, hide=hide)
    assert "finish-by-hand" not in larp.moves("Ann")
