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
    assert table.act("Cut").terms.rated and table.act("Shoot").terms.rated


def test_a_draft_that_the_master_has_not_yet_seen_holds_up_the_start():
    table = fight()
    table.move(table.ann, "draft", name="Cut")
    (start,) = (offer for offer in table.game.view(table.game.gm).offers if offer.move == "start-round")
    table.move(table.bo, "draft", name="Shoot")
    with pytest.raises(NotOffered):
        table.game.command(table.game.gm, start.id, rates(table, Cut=35))


def test_a_rate_can_be_changed_as_the_round_starts_though_it_was_set_before():
    table = three_drafts()
    table.master("start-round", **rates(table, Club=20))
    assert table.act("Club").terms.rate == 20


def test_a_necessary_value_and_a_power_are_cleared_by_a_blank_and_kept_if_left_out():
    table = fight()
    table.npc("Ogre", "Club", value="2.5", power=7)
    table.master("set-terms", rate=10)
    table.master("edit-draft", name="Thump")
    assert (table.act("Thump").terms.value, table.act("Thump").terms.power) == ("2.5", "7")
    table.master("set-terms", value="")
    table.master("edit-draft", power="")
    assert (table.act("Thump").terms.value, table.act("Thump").terms.power) == (None, "60")


def test_an_act_that_meets_its_rate_and_is_too_weak_is_said_only_to_have_met_its_rate():
    table = fight()
    table.npc("Knight", "Heave", rate=10, value=99)
    thrown = next(entry for entry in table.start(50) if entry.test)
    assert table.act("Heave").result == "too-weak"
    assert thrown.text == "Knight — The Rate for Heave: success"
    assert thrown.lines[0] == "Threw 50 against Rate 10: the Act meets its Rate."


def trip(element):
    table = fight()
    table.npc("Ogre", "Shove", continuous=True, needs="footing")
    table.start()
    table.move(table.bo, "draft", name="Trip", disrupts=element)
    return table


def test_the_master_confirms_what_a_players_own_word_disrupts_and_the_hidden_word_stays_hidden():
    table = trip("his feet")
    assert [choice.note for choice in table.offer(table.gm, "disrupt").fields[0].choices] == ["needs footing"]
    before = table.bytes_for(table.bo)
    table.master("disrupt", act="Ogre's Shove")
    assert table.bytes_for(table.bo) == before
    table.start()
    assert table.act("Shove").stop == "interrupted"
    assert "footing" not in table.bytes_for(table.bo)


@pytest.mark.parametrize(("element", "asked", "stop"), [("his feet", True, None), ("Footing", False, "interrupted")])
def test_unconfirmed_only_the_same_word_disrupts(element, asked, stop):
    table = trip(element)
    assert ("disrupt" in table.moves(table.gm)) == asked
    table.start()
    assert table.act("Shove").stop == stop
