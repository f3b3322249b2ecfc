"""A table that the first release stored in the middle of a fight, a ritual, a proposal and a call."""

import shutil
from pathlib import Path

import pytest

from rulekeeper.host import Game
from tests.support.larp import INES, ROSTER, Evening


@pytest.fixture
def larp(tmp_path):
    with Game.open(shutil.copy(Path(__file__).with_name("format-1") / "fools-midway.sqlite", tmp_path)) as game:
        yield Evening(game=game)


def test_the_fight_plays_on_from_a_half_thrown_dodge_and_an_unanswered_attack(larp):
    (dodge,) = (prompt.id for prompt in larp.view("Bo").prompts)
    larp.move("Bo", "enter", dodge, rolls="l,l")
    assert larp.prompt("Bo").described == "pool 6, difficulty 2"
    larp.move("Cy", "enter", rolls="w,w")
    larp.move("Cy", "enter", rolls="w,w,l,l")
    larp.move("Cy", "stand")
    larp.move("Cy", "tell-result", result="failure")
    larp.move("Cy", "pass")
    fight = larp.fight("Ann")
    assert (fight.round, [each.wounds for each in fight.fighters]) == (2, [0, 0, 2, 2, 0])
    larp.move("Ann", "attack", target="Cy", unaware=True)
    assert larp.prompt("Bo").purpose == "attacks Cy (Dexterity + Brawl)"


def test_the_ritual_is_finished_from_a_half_thrown_test(larp):
    larp.move("Di", "enter", rolls="w,l")
    larp.move("Ann", "contribute", chops="hands")
    done = larp.move("Di", "enter", rolls="w,w,l")[-1]
    assert (done.text, done.lines) == ("The ward is complete, with 6 of 6 successes", ("Inês Carvalho 4, Di 2",))


def test_the_proposal_and_the_call_are_answered(larp):
    larp.move("Cy", "agree")
    assert larp.story("Di")[-1] == "Di and Cy agree on Pick the lock"
    larp.move("GM", "close-call")
    assert larp.picture("Di").calls == []


def test_files_that_come_again_leave_experience_and_points_alone(larp):
    assert larp.move("GM", "import-roster", roster=ROSTER)[-1].text == "Imported 3 characters (unchanged)"
    larp.move("GM", "refuse-change")
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("Ann", "mark", counter="willpower", by=-1)
    ann, bo = larp.picture("Ann").you, larp.picture("Bo").you
    assert (ann.sheet.experience, ann.proposed, ann.counters["willpower"].value, bo.sheet.experience) == (5, None, 5, 5)


def test_an_old_wound_is_undone(larp):
    larp.move("GM", "undo", entry=larp.entry("Thug 1 loses").id)
    assert larp.fight("Bo").fighters[3].wounds == 0
