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


def test_a_void_needs_no_reason_and_happens_once(table):
    entry = throw(table)
    table.move(table.gm, "void", entry=entry.id)
    assert table.entry(table.bo, entry.id).voided
    with pytest.raises(Refused, match="void already"):
        table.move(table.gm, "void", entry=entry.id, reason="Twice")


def test_voiding_a_test_that_nobody_was_asked_to_throw_opens_none(table):
    (unthrown,) = table.ask(pool=0)
    (reported,) = table.move(table.ann, "report", "til-win", pool=2, rolls="w")
    for entry in (unthrown, reported):
        table.move(table.gm, "void", entry=entry.id)
    assert table.game.view(table.gm).prompts == []


def test_a_void_names_the_later_entry_that_stands_in_its_way(table):
    (made,) = table.move(table.gm, "add-counter", name="Doom", value=1)
    (changed,) = table.move(table.gm, "count", by=5)
    with pytest.raises(Refused, match="Doom: 1 → 6"):
        table.move(table.gm, "void", entry=made.id)
    for entry in (changed, made):
        table.move(table.gm, "void", entry=entry.id)
    assert values(table, table.ann) == []


def test_what_cannot_be_put_back_is_refused_with_the_way_round(table):
    with pytest.raises(Refused, match="new move"):
        table.move(table.gm, "void", entry=table.last(table.gm).id, reason="Bo never joined")


@pytest.mark.parametrize("move", ["void", "undo", "overrule"])
def test_the_reason_for_amending_a_hidden_result_stays_with_the_gm(table, move):
    *_, result = table.ask(hide="throw", seen_by="everyone", draw=True)
    table.move(table.gm, move, entry=result.id, reason="MARKER", **({"result": "botch"} if move == "overrule" else {}))
    assert ["MARKER" in table.bytes_for(seat) for seat in (table.gm, table.ann, None)] == [True, False, False]


def test_nobody_else_learns_that_a_hidden_result_was_overruled(table):
    *_, result = table.ask(hide="throw", seen_by="everyone", draw=True)
    before = table.bytes_for(table.ann)
    table.move(table.gm, "overrule", entry=result.id, result="botch", reason="The door was trapped")
    assert table.bytes_for(table.ann) == before


@pytest.mark.parametrize(("move", "more"), [("void", {}), ("undo", {}), ("correct", {"text": "Go south."})])
def test_what_a_correction_took_out_of_a_secret_is_never_revealed(table, move, more):
    (whisper,) = table.move(table.gm, "whisper", to=["Ann"], text="Go north. MARKER will betray you")
    table.move(table.gm, "correct", entry=whisper.id, text="Go north.")
    table.move(table.gm, "reveal", entry=whisper.id)
    table.move(table.gm, move, entry=whisper.id, **more)
    assert ("Go north." in table.bytes_for(table.bo), "MARKER" in table.bytes_for(table.bo)) == (True, False)


def test_a_second_correction_quotes_the_one_that_it_replaces(table):
    (note,) = table.move(table.ann, "note", text="Noon")
    table.move(table.gm, "correct", entry=note.id, text="Dusk")
    assert table.move(table.gm, "correct", entry=note.id, text="Midnight")[0].lines == ("In place of: Dusk",)


def test_a_correction_of_a_revealed_copy_is_one_of_the_original(table):
    (note,) = table.move(table.ann, "note", text="Noon", to="gm")
    (copy,) = table.move(table.gm, "reveal", entry=note.id)
    table.move(table.gm, "correct", entry=copy.id, text="Dusk")
    assert [table.entry(table.ann, each.id).corrected for each in (note, copy)] == ["Dusk", "Dusk"]


def test_a_results_corrected_words_outlast_its_overruling(table):
    table.ask(pool=2, difficulty=1, purpose="Pick the lok")
    (entry,) = table.move(table.ann, "enter", rolls="w")
    table.move(table.gm, "correct", entry=entry.id, text="Ann — Pick the lock: success")
    said = table.move(table.gm, "overrule", entry=entry.id, result="failure", reason="Rusted")
    assert [each.text for each in said] == ["Void: Ann — Pick the lock: success", "Ann — Pick the lock: failure"]


def test_those_who_were_shown_a_result_are_shown_its_overruling(table):
    table.ask(pool=2, difficulty=1, seen_by="parties")
    (entry,) = table.move(table.ann, "enter", rolls="w")
    table.move(table.gm, "reveal", entry=entry.id)
    table.move(table.gm, "overrule", entry=entry.id, result="botch", reason="Rusted")
    assert [each.test.result for each in table.game.view(table.bo).entries if each.test and not each.voided] == [
        "botch"
    ]


def test_revealing_a_secret_counters_entry_shows_the_counter_as_it_is_now(table):
    (made,) = table.move(table.gm, "add-counter", name="Doom", value=1, seen_by="gm")
    table.move(table.gm, "count", by=4)
    table.move(table.gm, "reveal", entry=made.id)
    assert (values(table, table.bo), table.last(table.bo).text) == ([5], "Doom is 5")


def test_a_mistyped_throw_is_mended_in_place_when_its_player_asks_and_the_gm_agrees(table):
    entry = throw(table, "l,l")
    with pytest.raises(Refused, match="not a throw of yours"):
        table.move(table.bo, "ask-to-mend", entry=entry.id, rolls="l,w")
    table.move(table.ann, "ask-to-mend", entry=entry.id, rolls="l,w")
    assert (table.wanted(table.gm), table.last(table.bo)) == ({"answer-mend"}, entry)
    table.move(table.gm, "answer-mend", "Mend it")
    assert (table.last(table.bo).test.result, table.entry(table.bo, entry.id).voided) == ("success", "Mistyped")
    assert table.wanted(table.gm) == table.wanted(table.ann) == set()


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
