import pytest

from rulekeeper.host import Game, Refused
from tests.support.tables import bare


def counters(table):
    return {counter.name: counter.value for counter in table.game.view(table.gm).counters}


def test_undo_takes_back_the_latest_action_and_then_the_one_before(table):
    table.move(table.gm, "add-counter", name="Doom", value=1)
    table.move(table.gm, "count", by=2)
    for left in ({"Doom": 1}, {}):
        table.move(table.gm, "undo")
        assert counters(table) == left
    with pytest.raises(Refused, match="nothing to undo"):
        table.move(table.gm, "undo")


def test_one_change_to_a_counter_comes_out_from_among_others_in_any_order(table):
    table.move(table.gm, "add-counter", name="Doom")
    changes = {by: table.move(table.gm, "count", by=by)[0] for by in (1, 10, 100, 1000)}
    for by, left in ((10, 1101), (1000, 101), (1, 100), (100, 0)):
        table.move(table.gm, "undo", entry=changes[by].id)
        assert counters(table) == {"Doom": left}


def test_what_depends_on_an_action_is_named_and_goes_only_when_that_is_agreed(table):
    (made,) = table.move(table.gm, "add-counter", name="Doom")
    (changed,) = table.move(table.gm, "count", by=2)
    table.move(table.gm, "add-counter", name="Hope")
    with pytest.raises(Refused, match="1 later action builds on it, 'Doom: 0 → 2'"):
        table.move(table.gm, "undo", entry=made.id)
    table.move(table.gm, "undo", entry=made.id, along=1)
    assert (counters(table), bool(table.entry(table.ann, changed.id).voided)) == ({"Hope": 0}, True)


def test_a_name_that_was_changed_twice_ends_as_it_began_whichever_is_undone_first(table):
    first, second = (table.move(table.gm, "rename-seat", seat=table.ann, name=name)[0] for name in ("Bea", "Cleo"))
    table.ask(who=["Cleo"])
    for entry, name in ((first, "Cleo"), (second, "Ann")):
        table.move(table.gm, "undo", entry=entry.id)
        assert table.prompt(table.gm).who == table.game.view(table.ann).seat.name == name


def test_a_throw_made_in_steps_is_undone_whole_and_the_test_is_asked_still(table):
    table.ask(pool=6, difficulty=2)
    table.move(table.ann, "enter", rolls="w")
    table.move(table.ann, "enter", rolls="w")
    table.move(table.gm, "undo")
    assert table.prompt(table.ann).answers == ()
    table.move(table.gm, "undo")
    assert table.game.view(table.ann).prompts == []


def test_undoing_a_correction_or_a_revealing_leaves_the_entry_as_it_was(table):
    (note,) = table.move(table.ann, "note", text="Noon", to="gm")
    for text in ("Dusk", "Dawn"):
        table.move(table.gm, "correct", entry=note.id, text=text)
    table.move(table.gm, "reveal", entry=note.id)
    for wording in ("Dawn", "Dusk", "Noon"):
        table.move(table.gm, "undo")
        assert (table.entry(table.ann, note.id).wording, table.entry(table.ann, note.id).revealed) == (wording, "")


def test_a_gm_cannot_undo_their_own_place(table):
    (entry,) = table.move(table.gm, "set-role", seat="Bo", role="gm")
    with pytest.raises(Refused, match="your own place"):
        table.move(table.bo, "undo", entry=entry.id)


def test_what_comes_back_is_where_it_was_after_reopening_too(tmp_path):
    with Game.create("Friday", bare("fools"), path=tmp_path / "table.sqlite") as game:
        for name in "ABC":
            game.move(game.gm, "add-counter", name=name)
        game.move(game.gm, "remove-counter", "Remove A")
        game.move(game.gm, "undo")
        assert [counter.name for counter in game.view(None).counters] == list("ABC")
    with Game.open(tmp_path / "table.sqlite", bare("fools")) as game:
        assert [counter.name for counter in game.view(None).counters] == list("ABC")


def test_a_move_at_its_limit_is_still_offered_and_says_so(table):
    for _ in range(1000):
        table.move(table.gm, "add-counter", name="Doom")
    with pytest.raises(Refused, match="too many counters: the limit for one table is 1,000"):
        table.move(table.gm, "add-counter", name="Doom")
