import json
from dataclasses import replace

import pytest

from rulekeeper import BadInput
from rulekeeper.table.refusals import NotOffered, Refused
from rulekeeper.table.seats import SEAT_LIMIT, seated
from rulekeeper.table.values import plain


def names(table):
    return [seat.name for seat in table.game.view(table.gm).seats]


@pytest.mark.parametrize("again", ["zoë o'neil", "ZOË O’NEIL", "Zoe\u0308  O’Neil "])
def test_names_match_across_forms_case_and_apostrophes_and_are_shown_as_typed(table, again):
    table.game.join("Zoë O’Neil")
    with pytest.raises(Refused, match="personal code"):
        table.game.join(again)
    assert names(table)[-1] == "Zoë O’Neil"


def test_a_name_is_one_line_of_at_most_80_characters_with_no_control_codes(table):
    table.game.join("x" * 80)
    table.game.join("Cy\n\x1b[31m")
    assert names(table)[-1] == "Cy \ufffd[31m"
    for name, cause in [("x" * 81, "80"), ("  ", "needed")]:
        with pytest.raises(BadInput, match=cause):
            table.game.join(name)


def test_a_table_seats_500_and_no_more(table):
    for number in range(SEAT_LIMIT - 3):
        table.game.join(f"P{number}")
    with pytest.raises(Refused, match="500"):
        table.game.join("One more")
    with pytest.raises(Refused, match="500"):
        table.move(table.gm, "add-seat", name="One more")


def test_closing_the_table_stops_newcomers_but_not_the_gm_adding_one(table):
    table.move(table.gm, "joining")
    with pytest.raises(Refused, match="closed"):
        table.game.join("Cy")
    table.move(table.gm, "add-seat", name="Cy")
    table.move(table.gm, "joining")
    table.game.join("Di")
    assert names(table) == ["GM", "Ann", "Bo", "Cy", "Di"]


def test_a_seat_can_be_renamed_but_not_to_another_seats_name(table):
    table.move(table.gm, "rename-seat", seat="Ann", name="ANN")
    with pytest.raises(Refused):
        table.move(table.gm, "rename-seat", seat="Bo", name="ann")
    assert names(table) == ["GM", "ANN", "Bo"]


def test_a_removed_seat_can_do_and_see_nothing_and_its_test_is_withdrawn(table):
    table.ask("til-lose")
    table.move(table.gm, "remove-seat", seat="Ann")
    with pytest.raises(NotOffered):
        table.game.view(table.ann)
    with pytest.raises(NotOffered):
        table.game.command(table.ann, "note", {"text": "still here"})
    assert (table.game.view(None).prompts, table.last(table.bo).kind) == ([], "withdrawn")


def test_the_gm_takes_over_the_hand_of_one_who_leaves_another_players_test(table):
    table.ask(others=["Bo"], seen_by="parties")
    table.move(table.gm, "set-role", seat="Bo", role="observer")
    assert ("show-hand" in table.wanted(table.gm), table.game.view(table.bo).prompts) == (True, [])


def test_a_renamed_seats_open_test_and_counter_have_the_new_name(table):
    table.ask(seen_by="parties", difficulty=1)
    table.move(table.gm, "add-counter", name="Luck", owner="Ann")
    table.move(table.gm, "rename-seat", seat="Ann", name="Zoë")
    assert "Ann" not in json.dumps(plain(replace(table.game.view(table.ann), entries=[])))
    assert table.move(table.ann, "enter", rolls="w")[0].test.who == ("Zoë",)


def test_one_who_is_made_an_observer_reads_no_secret_but_their_own_notes(table):
    table.move(table.gm, "add-counter", name="MARKER", owner="Ann", seen_by="owner")
    table.move(table.gm, "set-role", seat="Ann", role="observer")
    table.move(table.gm, "count", by=7)
    (note,) = table.move(table.ann, "note", text="Only watching", to="gm")
    assert ("MARKER" in table.bytes_for(table.ann), table.last(table.ann)) == (False, note)


def test_a_run_of_newcomers_is_one_action(table):
    table.game.join("Cy")
    assert len({entry.action for entry in table.game.view(None).entries[1:]}) == 1


def test_a_co_gm_has_the_gms_moves_and_secrets(table):
    table.move(table.gm, "note", text="MARKER", to="gm")
    table.move(table.gm, "set-role", seat="Bo", role="gm")
    assert table.moves(table.bo) == table.moves(table.gm)
    assert "MARKER" in table.bytes_for(table.bo)


def test_the_gm_cannot_leave_the_table_without_one(table):
    for move, values in [("remove-seat", {}), ("set-role", {"role": "player"})]:
        with pytest.raises(BadInput):
            table.move(table.gm, move, seat=table.gm, **values)


def test_an_observer_may_only_write_notes_and_the_projector_nothing(table):
    assert table.moves(table.game.join("Eye", observer=True)) == {"note"}
    assert table.moves(None) == set()


def test_a_player_cannot_take_the_gms_offer(table):
    with pytest.raises(NotOffered):
        table.game.command(table.ann, table.offer(table.gm, "remove-seat").id, {"seat": table.bo})


def test_the_gm_acts_for_a_seat_and_the_record_says_so(table):
    offer = table.offer(table.gm, "note", acting_for=table.ann)
    table.game.command(table.gm, offer.id, {"text": "I open the door"})
    assert (table.last(table.bo).by, table.last(table.bo).through) == ("Ann", "GM")
    with pytest.raises(NotOffered):
        table.game.command(table.bo, offer.id, {"text": "I am Ann"})


def test_a_sight_that_is_kept_follows_the_table(table):
    sight = table.game.sight(table.ann)
    assert sight.once(seated) is sight.once(seated)
    table.game.join("Cy")
    assert [seat.name for seat in sight.once(seated)] == ["GM", "Ann", "Bo", "Cy"]
