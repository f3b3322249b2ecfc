"""A SysCards table as release 1.0 stored it in Round 2, with one throw mistyped, one drawn and one awaited."""

import shutil
from pathlib import Path

import pytest

from rulekeeper.host import Game
from rulekeeper.host.verify import verify
from tests.support.fights import Fight


@pytest.fixture
def table(tmp_path):
    with Game.open(shutil.copy(Path(__file__).with_name("format-1") / "syscards-mid-round.sqlite", tmp_path)) as game:
        yield Fight(game, game.gm, game.seat_named("Ann"), game.seat_named("Bo"))
        assert verify(game.record).problems == []


def entry(table, words):
    return [each for each in table.game.entries(table.game.sight(table.gm)) if words in each.text][-1]


def test_its_round_is_finished_and_the_next_is_repeated_and_undone(table):
    table.move(table.ann, "enter", rolls=35)
    assert [table.act(name).result for name in ("Shoot", "Club", "Cut")] == ["failed", "failed", "done"]
    assert (table.act("Shove").terms.power, table.entity("Ogre", table.ann).numbers) == ("40", None)
    table.move(table.bo, "use-saved", act="Shoot")
    table.master("start-round", repeat_npcs=True, repeat_players=True)
    table.master("finish-round")
    assert table.picture().round == 4
    table.master("undo")
    assert table.drafts() == ["Knight: Cut", "Ogre: Club", "Archer: Shoot"]


def test_a_throw_that_it_holds_can_be_mended(table):
    table.master("mend", entry=entry(table, "Archer — Shoot").id, rolls=55)
    table.move(table.ann, "throw")
    assert (table.act("Shoot").result, table.picture().round) == ("done", 3)


def test_its_round_can_be_undone_once_it_is_over(table):
    table.move(table.ann, "throw")
    table.master("undo", entry=entry(table, "Round 2, at").id, along=2)
    assert (table.picture().round, table.drafts()) == (2, ["Knight: Cut", "Ogre: Club", "Archer: Shoot"])


def test_its_impact_can_be_corrected(table):
    table.master("correct", entry=entry(table, "Impact").id, text="The Impact of Archer's Shoot: A graze")
    assert table.entity("Archer").acts[0].impact == "A graze"


def test_a_deck_imported_again_changes_the_masters_cards_and_no_players(table):
    (news,) = table.master("import-deck", deck="Name,Power\nOgre,61\nKnight,1")
    assert news.text.endswith("2 cards (1 changed and 1 new)")
    assert table.picture(table.ann).cards[0].card.power == 40
