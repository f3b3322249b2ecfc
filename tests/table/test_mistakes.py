import pytest

from rulekeeper import BadInput
from rulekeeper.table.refusals import Refused


def throw(table, rolls="l,l"):
    table.ask(pool=2, difficulty=1)
    return table.move(table.ann, "enter", rolls=rolls)[0]


def values(table, seat):
    return [counter.value for counter in table.game.view(seat).counters]


def test_a_voided_roll_stays_struck_through_and_its_test_opens_afresh(table):
    entry = throw(table)
    table.move(table.gm, "void", entry=entry.id, reason="Mistyped")
    struck = table.entry(table.bo, entry.id)
    assert (struck.voided, struck.test.result) == ("Mistyped", "botch")
    assert table.prompt(table.ann).answers == ()
    assert table.move(table.ann, "enter", rolls="w")[0].test.result == "success"


def test_a_void_needs_a_reason_and_happens_once(table):
    entry = throw(table)
    with pytest.raises(BadInput, match="Reason"):
        table.move(table.gm, "void", entry=entry.id)
    table.move(table.gm, "void", entry=entry.id, reason="Once")
    with pytest.raises(Refused, match="void already"):
        table.move(table.gm, "void", entry=entry.id, reason="Twice")


def test_voiding_a_test_that_needs_no_throw_withdraws_it(table):
    (entry,) = table.ask(pool=0)
    assert [each.kind for each in table.move(table.gm, "void", entry=entry.id, reason="No")] == ["void", "withdrawn"]


def test_a_void_names_the_later_entry_that_stands_in_its_way(table):
    table.move(table.gm, "add-counter", name="Doom", value=1)
    (first,) = table.move(table.gm, "count", by=1)
    (second,) = table.move(table.gm, "count", by=5)
    with pytest.raises(Refused, match="Doom: 2 → 7"):
        table.move(table.gm, "void", entry=first.id, reason="Wrong")
    for entry in (second, first):
        table.move(table.gm, "void", entry=entry.id, reason="Wrong")
    assert values(table, table.ann) == [1]


def test_what_cannot_be_put_back_is_refused_with_the_way_round(table):
    with pytest.raises(Refused, match="new move"):
        table.move(table.gm, "void", entry=table.last(table.gm).id, reason="Bo never joined")


def test_a_correction_keeps_the_first_words_and_reaches_just_those_who_saw_them(table):
    (note,) = table.move(table.ann, "note", text="Noon", to="gm")
    (correction,) = table.move(table.gm, "correct", entry=note.id, text="Midnight", reason="Misheard")
    assert (table.entry(table.ann, note.id).text, table.entry(table.ann, note.id).corrected) == ("Noon", "Midnight")
    assert table.last(table.ann) == correction != table.last(table.bo)


def test_overruling_strikes_the_result_and_puts_the_gms_in_the_open(table):
    entry = throw(table)
    table.move(table.gm, "overrule", entry=entry.id, result="success", reason="The door was ajar")
    ruled = table.last(table.bo)
    assert (ruled.test.result, ruled.test.overruled, ruled.test.answers) == ("success", True, entry.test.answers)
    assert ruled.test.throw == entry.test.throw != ""
    assert [party.id for party in ruled.test.parties] == [table.ann]
    assert table.entry(table.bo, entry.id).voided == "The door was ajar"
    assert not table.game.view(table.ann).prompts


def test_a_refused_overruling_leaves_the_entry_standing(table):
    entry = throw(table)
    with pytest.raises(BadInput, match="success"):
        table.move(table.gm, "overrule", entry=entry.id, result="sucess", reason="Kindness")
    assert table.last(table.ann) == entry


def test_the_gm_can_rule_on_a_test_that_is_still_open(table):
    table.ask()
    assert table.move(table.gm, "rule", result="failure", reason="Out of time")[0].test.overruled


def test_a_counter_is_changed_by_the_gm_and_its_owner_and_shown_when_the_gm_likes(table):
    table.move(table.gm, "add-counter", name="Luck", value=3, owner="Ann", seen_by="owner")
    assert table.move(table.ann, "count", by=-1, reason="Spent")[0].text == "Ann's Luck: 3 → 2"
    assert values(table, table.bo) == []
    table.move(table.gm, "show-counter")
    assert values(table, table.bo) == [2]
    assert "count" not in table.moves(table.bo)
    table.move(table.gm, "remove-counter")
    assert values(table, table.gm) == []
