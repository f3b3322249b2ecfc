import pytest

from rulekeeper.host import NotOffered
from tests.support.fights import fight


def three_drafts():
    table = fight()
    table.move(table.ann, "draft", name="Cut")
    table.move(table.bo, "draft", name="Shoot")
    table.npc("Ogre", "Club", rate=70)
    return table


def rates(table, **by_name):
    return {f"rate-{table.act(name).id}": rate for name, rate in by_name.items()}


def test_starting_a_round_takes_the_rates_that_are_waiting_and_a_void_leaves_them():
    table = three_drafts()
    round = table.master("start-round", **rates(table, Cut=35, Shoot=""))[0]
    assert [table.act(name).terms.rate for name in ("Cut", "Shoot", "Club")] == [35, None, 70]
    table.master("void", entry=round.id, reason="Too soon")
    assert (table.act("Cut").state, table.act("Cut").terms.rate) == ("draft", 35)


def test_rates_are_set_together_and_a_draft_that_is_given_none_goes_on_waiting():
    table = three_drafts()
    table.master("set-rates", **rates(table, Cut=0))
    assert (table.act("Cut", table.ann).terms.rate, table.act("Cut").terms.rated) == (0, True)
    assert not table.act("Shoot").terms.rated


def test_a_changed_draft_keeps_its_rate_unless_the_master_clears_it():
    table = three_drafts()
    table.master("set-rates", **rates(table, Cut=35, Shoot=45))
    table.move(table.ann, "edit-draft", at="Ogre")
    table.move(table.bo, "edit-draft", at="Ogre")
    table.master("set-rates", **rates(table, Shoot=""))
    assert [table.act(name).terms.rate for name in ("Cut", "Shoot")] == [35, None]
    assert "set-rates" not in table.moves(table.gm)


def test_a_draft_that_the_master_has_not_yet_seen_holds_up_the_start():
    table = fight()
    table.move(table.ann, "draft", name="Cut")
    (start,) = (offer for offer in table.game.view(table.game.gm).offers if offer.move == "start-round")
    table.move(table.bo, "draft", name="Shoot")
    with pytest.raises(NotOffered):
        table.game.command(table.game.gm, start.id, rates(table, Cut=35))
