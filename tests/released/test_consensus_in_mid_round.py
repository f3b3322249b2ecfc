"""A matrix game stored in format 1, in round 1: a rivalry, an open poll, an unweighed argument and a secret one."""

import shutil
from pathlib import Path

import pytest

from rulekeeper.host import Game
from rulekeeper.host.verify import verify


@pytest.fixture
def game(tmp_path):
    with Game.open(shutil.copy(Path(__file__).with_name("format-1") / "consensus-mid-round.sqlite", tmp_path)) as game:
        yield game
        assert verify(game.record).problems == []


def finish_judging(game):
    for name in ("Bo", "Di", "Ed"):
        game.move(game.seat_named(name), "vote", chance=90)
    game.move(game.gm, "close-vote")
    game.move(game.gm, "weigh")


def test_its_round_is_played_out_with_the_vote_and_the_reasons_that_it_held(game):
    finish_judging(game)
    game.move(game.gm, "call-rolls")
    terms = {prompt.test: prompt.terms for prompt in game.view(game.gm).prompts}
    assert terms["compete"]["strengths"] == ["strong", "weak"]
    assert (terms["poll"]["votes"], terms["weigh"]["pros"], terms["weigh"]["cons"]) == ([70, 90, 90, 90], 1, 1)
    game.move(game.gm, "roll-all")
    game.move(game.gm, "next-round")
    assert game.view(None).picture.round == 2


def test_its_secrets_still_hold_and_can_be_set_off(game):
    assert "poisoned" not in repr(game.view(game.seat_named("Ann")))
    assert game.view(None).picture.tracks == []
    game.move(game.gm, "spring")
    assert "poisoned" in repr(game.view(None))


def test_an_argument_that_it_holds_can_be_undone_and_made_again(game):
    (made,) = [each for each in game.entries(game.sight(game.gm)) if each.text.endswith("argues: The guards desert")]
    game.move(game.gm, "undo", entry=made.id, along=9)
    game.move(game.seat_named("Di"), "argue", text="The guards stay")
    claims = [argument.text for lot in game.view(None).picture.lots for argument in lot.arguments if argument.text]
    assert sorted(claims) == ["Snow closes the pass", "The bridge falls", "The bridge holds", "The guards stay"]
