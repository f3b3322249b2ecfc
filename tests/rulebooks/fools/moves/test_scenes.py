"""Tests between players, botches, rituals and calls."""

import sys

import pytest

from rulekeeper.engine.errors import BadInput
from rulekeeper.table.refusals import NotOffered, Refused
from tests.support.larp import INES, TOBIAS, Evening


def agree(larp, **terms):
    larp.move("Ann", "propose", partner="Bo", purpose="Pick the lock", **terms)
    larp.move("Bo", "agree")


def test_two_players_settle_a_test_with_no_gm_on_two_devices(larp):
    agree(larp, pool=4)
    larp.move("Ann", "show-hand", hand="rock")
    assert larp.prompt("Bo").answers == ()
    larp.move("Bo", "show-hand", hand="scissors")
    assert larp.story("Bo")[-2:] == ["Ann and Bo agree on Pick the lock", "Ann — Pick the lock: success"]
    assert "lock" not in larp.bytes_for("Cy").replace("clock", "")


def test_nothing_is_thrown_until_the_other_agrees(larp):
    larp.move("Ann", "propose", partner="Bo", pool=6, difficulty=2)
    assert (larp.wanted("Ann"), larp.wanted("Bo"), larp.view("Ann").prompts) == (set(), {"agree"}, [])
    assert larp.picture("Bo").proposals[0].odds.startswith("65% success")


def test_amended_terms_go_back_to_the_proposer_and_a_stale_agreement_misses(larp):
    larp.move("Ann", "propose", partner="Bo", pool=6)
    stale = larp.offer("Bo", "agree").id
    larp.move("Bo", "amend", difficulty=3)
    larp.move("Ann", "amend", difficulty=2)
    with pytest.raises(NotOffered):
        larp.game.command(larp.seats["Bo"], stale)
    larp.move("Bo", "agree")
    assert larp.prompt("Ann").described == "pool 6, difficulty 2"


def test_the_next_proposal_starts_from_the_last_ones_partner_and_pool(larp):
    larp.move("Ann", "propose", partner="Cy", pool=7, difficulty=3, test="til-lose")
    larp.move("Cy", "decline")
    larp.move("Ann", "propose")
    assert larp.picture("Cy").proposals[0].described == "pool 7, difficulty 1"


def test_an_opposing_test_is_thrown_first_and_raises_the_difficulty_of_the_proposed_one(larp):
    larp.move("Ann", "propose", partner="Bo", pool=6, difficulty=2, purpose="Slip past")
    larp.move("Bo", "oppose-proposal", pool=3, chops="hands")
    assert larp.prompt("Ann").described == "pool 3, degree 1"
    assert not {"agree", "decline"} & (larp.moves("Ann") | larp.moves("Bo"))
    larp.move("Bo", "enter", rolls="w,w,l")
    assert larp.story("Ann")[-1] == "Bo — opposes Ann: 2 successes"
    assert (larp.prompt("Bo").purpose, larp.prompt("Bo").described) == ("Slip past", "pool 6, difficulty 4")
    assert "withdraw" not in larp.moves("Ann")


def test_a_withdrawn_opposition_leaves_the_proposal_to_be_answered_again(larp):
    larp.move("Ann", "propose", partner="Bo")
    larp.move("Bo", "oppose-proposal", chops="hands")
    larp.move("Bo", "withdraw")
    assert (larp.wanted("Bo"), larp.view("Bo").prompts) == ({"agree"}, [])


def test_only_a_test_with_a_difficulty_can_be_opposed_and_only_by_the_partner(larp):
    larp.move("Ann", "propose", partner="Bo", test="til-lose")
    larp.move("Cy", "propose", partner="Ann")
    larp.move("Ann", "amend", pool=3)
    assert not any("oppose-proposal" in larp.moves(name) for name in larp.seats)


def test_nobody_is_made_a_second_hand_without_agreeing(larp):
    with pytest.raises(BadInput, match="not a choice"):
        larp.move("Ann", "test", "til-win", pool=3, others=["Bo"])


def test_either_may_decline(larp):
    larp.move("Ann", "propose", partner="Bo")
    larp.move("Bo", "decline")
    assert (larp.picture("Ann").proposals, larp.story("Ann")[-1]) == ([], "Ann and Bo do not agree on a test")


def test_a_test_can_be_made_public(larp):
    agree(larp, seen_by="everyone")
    assert larp.prompt("Cy").purpose == "Pick the lock"


def test_the_pool_is_a_row_of_chops_with_its_half_way_mark(larp):
    agree(larp, pool=5, difficulty=2)
    larp.move("Bo", "enter", rolls="w,l")
    (row,) = larp.picture("Ann").pools
    assert (row.chops, row.half) == (["win", "loss", "", "", ""], 2)


def test_hidden_terms_show_no_row(larp):
    larp.move("GM", "ask", "til-win", who=["Ann"], pool=7, hide="terms")
    assert larp.picture("Ann").pools == []


def calls_made_by_a_chop(seats):
    larp = Evening(["Ann", "Bo", *(f"Player {number}" for number in range(seats - 2))])
    for name in larp.seats:
        larp.move(name, "note", text="Here.") if name == "GM" else larp.move(name, "mark")
    agree(larp, pool=2)
    larp.move("Ann", "show-hand", hand="rock")
    offer, calls = larp.offer("Bo", "show-hand").id, []
    before = sys.getprofile()
    sys.setprofile(lambda *_: calls.append(None))
    try:
        larp.game.command(larp.seats["Bo"], offer, {"hand": "scissors"})
    finally:
        sys.setprofile(before)
    return len(calls)


def test_a_chop_does_no_more_work_among_200_seats_than_among_8():
    calls_made_by_a_chop(8)  # Fills the caches.
    assert calls_made_by_a_chop(200) <= calls_made_by_a_chop(8) * 1.05


def test_a_chop_wakes_only_its_two_hands_and_the_gm(larp):
    assert larp.woken_by("Ann", "propose", partner="Bo") == {"GM", "Ann", "Bo"}
    assert larp.woken_by("Bo", "agree") == {"GM", "Ann", "Bo"}
    assert larp.woken_by("Ann", "show-hand", hand="rock") == {"GM", "Ann", "Bo"}
    assert larp.woken_by("Bo", "show-hand", hand="scissors") == {"GM", "Ann", "Bo"}


def test_the_players_say_what_their_botch_meant(larp):
    agree(larp, pool=2)
    larp.move("Ann", "enter", rolls="l,t")
    assert (larp.wanted("Ann"), larp.wanted("GM")) == ({"tell-botch"}, set())
    larp.move("Bo", "tell-botch", text="The pick snaps off.")
    assert (larp.story("Ann")[-1], larp.wanted("Ann")) == ("Ann's botch: The pick snaps off.", set())


def test_the_gm_says_what_a_botch_meant_in_a_test_that_the_gm_asked_for(larp):
    larp.move("GM", "ask", "til-win", who=["Ann"], pool=2)
    larp.move("Ann", "enter", rolls="l,l")
    assert (larp.wanted("Ann"), larp.wanted("GM")) == (set(), {"tell-botch"})


def test_a_hidden_botch_is_the_gms_alone(larp):
    larp.move("GM", "ask", "til-win", who=["Ann"], pool=2, hide="throw")
    larp.move("GM", "rule", result="botch", reason="Cursed.")
    assert len(larp.picture("GM").botches) == 1
    assert (larp.picture("Ann").botches, "tell-botch" in larp.moves("Ann")) == ([], False)


def test_voiding_a_botch_takes_back_the_wait_for_its_line(larp):
    agree(larp, pool=2)
    larp.move("Ann", "enter", rolls="l,t")
    larp.move("GM", "void", entry=larp.entry("botch").id, reason="Mistyped.")
    assert larp.picture("Ann").botches == []


def test_successes_add_up_to_a_rituals_target(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("Cy", "save-sheet", sheet=TOBIAS)
    larp.move("Ann", "start-ritual", name="The ward", target=5, who=["Bo"])
    larp.move("Ann", "add-to-ritual", who=["Cy"])
    larp.move("Ann", "contribute", chops="hands")
    assert (larp.prompt("Ann").purpose, "contribute" in larp.moves("Ann")) == ("The ward (Arete)", False)
    larp.move("Ann", "enter", rolls="w,w,l")
    larp.move("Cy", "contribute", attribute="Wits", skill="Alchemy", chops="hands")
    larp.move("Cy", "enter", rolls="w")
    assert larp.picture("Bo").rituals[0].successes == 3
    larp.move("Bo", "contribute", pool=2, chops="hands")
    larp.move("Bo", "enter", rolls="w,w")
    done = larp.view("Cy").entries[-1]
    assert done.text == "The ward is complete, with 5 of 5 successes"
    assert done.lines == ("Inês Carvalho 2, Tobias Finch 1, Bo 2",)
    assert larp.picture("Ann").rituals == []


def test_a_second_tap_does_not_add_to_a_ritual_twice(larp):
    larp.move("Ann", "start-ritual", target=500)
    offer = larp.offer("Ann", "contribute").id
    larp.game.command(larp.seats["Ann"], offer)
    with pytest.raises(NotOffered):
        larp.game.command(larp.seats["Ann"], offer)


def test_one_gm_claims_a_call(larp):
    larp.move("GM", "set-role", seat="Cy", role="gm")
    assert larp.woken_by("Ann", "call-gm", place="the cellar") == {"GM", "Cy", "Ann"}
    late = larp.offer("GM", "claim-call").id
    larp.move("Cy", "claim-call")
    with pytest.raises(NotOffered):
        larp.game.command(larp.seats["GM"], late)
    assert larp.picture("Ann").calls[0].claimed_by == "Cy"
    larp.move("Cy", "close-call")
    assert "call-gm" in larp.moves("Ann")


@pytest.mark.parametrize(("move", "values"), [("remove-seat", {}), ("set-role", {"role": "observer"})])
def test_nobody_is_left_to_answer_a_seat_that_no_longer_plays(larp, move, values):
    larp.move("Ann", "propose", partner="Bo", purpose="Pick the lock")
    larp.move("Cy", "propose", partner="Ann")
    larp.move("Ann", "call-gm", place="the cellar")
    larp.move("GM", move, seat="Ann", **values)
    assert not larp.picture("GM").proposals
    assert not larp.wanted("GM")
    assert larp.story("Bo")[-1] == "Called off: Pick the lock"


def test_a_partner_is_named_as_their_character_only_once_they_agree(larp):
    larp.move("Bo", "save-sheet", sheet=INES)
    larp.move("Ann", "propose", partner="Bo", purpose="Sneak")
    assert "Inês" not in larp.bytes_for("Ann")
    larp.move("Bo", "agree")
    assert larp.story("Ann")[-1] == "Ann and Inês Carvalho agree on Sneak"


def test_a_proposal_is_off_once_its_thrower_is_incapacitated(larp):
    larp.move("Ann", "propose", partner="Bo")
    larp.move("GM", "mark", who="Ann", by=7)
    assert (larp.wanted("Bo"), larp.story("Bo")[-1]) == (set(), "Called off: a test")


@pytest.mark.parametrize(("name", "move", "values"), [("GM", "ask", {"who": ["Ann"]}), ("Ann", "test", {})])
def test_the_tests_of_every_table_take_wounds_off_and_say_so(larp, name, move, values):
    def asked(test, **more):
        larp.move(name, move, test, pool=5, purpose="Climb", **values, **more)
        prompt = larp.view("Ann").prompts[-1]
        return prompt.purpose, prompt.terms["pool"]

    larp.move("Ann", "mark", by=4)
    assert asked("til-win") == asked("til-lose", wounds=True) == ("Climb (less 2 for Wounded)", 3)
    assert asked("til-lose") == asked("til-win", wounds=False) == ("Climb", 5)
    larp.move("Ann", "mark", by=3)
    with pytest.raises(Refused, match="is Incapacitated"):
        asked("til-win")


def test_a_rituals_chops_have_a_second_hand_if_anyone_else_is_in_it(larp):
    larp.move("Ann", "start-ritual", who=["Bo"])
    larp.move("Ann", "contribute", chops="hands")
    assert larp.wanted("Bo") == {"show-hand"}
    larp.move("Cy", "start-ritual")
    larp.move("Cy", "contribute", chops="hands")
    assert [party.name for party in larp.prompt("Cy").waiting_for] == ["Cy"]


def test_a_ritual_goes_on_under_the_next_in_it_when_its_leader_is_removed(larp):
    larp.move("Ann", "start-ritual", name="The ward", who=["Bo"])
    larp.move("Ann", "contribute", chops="hands")
    larp.move("Ann", "enter", rolls="w,l")
    larp.move("GM", "remove-seat", seat="Ann")
    assert (larp.picture("Bo").rituals[0].successes, "end-ritual" in larp.moves("Bo")) == (1, True)
    larp.move("GM", "remove-seat", seat="Bo")
    assert larp.story("GM")[-1] == "The ward is broken off, with 1 of 10 successes"


def test_a_renamed_seat_has_its_new_name_in_rituals_calls_and_botches(larp):
    larp.move("Ann", "start-ritual")
    larp.move("Ann", "contribute", test="til-win", pool=2, chops="hands")
    larp.move("Ann", "enter", rolls="l,l")
    larp.move("Ann", "call-gm", place="the hall")
    larp.move("GM", "claim-call")
    for seat, name in (("Ann", "Anna"), ("GM", "Gwen")):
        larp.move("GM", "rename-seat", seat=seat, name=name)
    seen = larp.picture("Ann")
    assert [seen.rituals[0].shares[0].name, seen.botches[0].who, seen.calls[0].caller.name] == ["Anna"] * 3
    assert seen.calls[0].claimed_by == "Gwen"


def test_a_call_is_open_again_when_the_gm_who_claimed_it_is_removed(larp):
    larp.move("GM", "set-role", seat="Cy", role="gm")
    larp.move("Ann", "call-gm", place="the cellar")
    larp.move("Cy", "claim-call")
    larp.move("GM", "remove-seat", seat="Cy")
    assert larp.wanted("GM") == {"claim-call"}


def test_a_removed_seats_botch_waits_for_its_second_hand(larp):
    agree(larp, pool=2)
    larp.move("Ann", "enter", rolls="l,t")
    larp.move("GM", "remove-seat", seat="Ann")
    assert larp.wanted("Bo") == {"tell-botch"}
