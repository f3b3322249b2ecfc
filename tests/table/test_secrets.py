import pytest

from rulekeeper.engine.drivers import replay
from rulekeeper.rulebooks.fools import ThrowTilYouLose
from rulekeeper.table.audience import GM, GM_ONLY
from rulekeeper.table.lifecycle import draw_in_passing
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Party
from tests.support.tables import sit_down


def test_a_marker_in_any_secret_is_in_nothing_that_another_seat_gets(table):
    table.move(table.ann, "note", text="MARKER", to="gm")
    table.move(table.gm, "whisper", text="MARKER", to=["Ann"])
    table.move(table.gm, "add-counter", name="MARKER", owner="Ann", seen_by="owner")
    table.ask("til-lose", purpose="MARKER", seen_by="parties")
    (entry,) = table.move(table.ann, "throw")
    table.move(table.gm, "correct", entry=entry.id, text="MARKER", reason="MARKER")
    table.move(table.gm, "void", entry=entry.id, reason="MARKER")
    assert "MARKER" in table.bytes_for(table.ann)
    assert "MARKER" not in table.bytes_for(table.bo) + table.bytes_for(None) + table.bytes_for(table.gm, table.bo)


def test_a_secret_says_who_sees_it(table):
    assert table.move(table.ann, "whisper", text="psst", to=["Bo"])[0].seen_by == "only Ann, Bo and the GM"
    assert table.move(table.ann, "note", text="hello")[0].seen_by == ""


def test_a_sealed_hand_is_hidden_from_everyone_the_gm_too():
    def looks(hand):
        table = sit_down()
        table.ask(others=["Bo"])
        table.move(table.ann, "show-hand", hand=hand)
        seats = [(table.bo, ""), (table.gm, ""), (table.gm, table.ann)]
        return [(view.prompts, view.offers) for view in (table.game.view(*seat) for seat in seats)]

    assert looks("rock") == looks("paper")


def test_a_throw_hidden_from_its_thrower_is_in_nothing_sent_to_them():
    tables = [sit_down(seed=seed) for seed in range(6)]
    for table in tables:
        table.ask(pool=6, hide="throw")
        assert table.wanted(table.ann) == {"throw"}
        assert not {"enter", "tell-result"} & table.moves(table.ann)
        table.move(table.ann, "throw")
    assert len({table.last(table.gm).test.answers for table in tables}) > 1
    assert len({(table.last(table.ann).text, table.last(table.ann).lines) for table in tables}) == 1
    assert not any(table.last(table.ann).test or table.game.view(table.ann).prompts for table in tables)


def test_hidden_terms_show_the_thrower_their_throw_and_the_gm_everything():
    table = sit_down("syscards")
    table.ask("destiny", conditions="below 40: MARKER", hide="terms")
    assert "MARKER" in table.prompt(table.gm).described
    before = table.bytes_for(table.ann)
    with pytest.raises(Refused, match="one throw at a time"):
        table.move(table.ann, "enter", rolls="12, 13")
    table.move(table.ann, "enter", rolls="12")
    assert table.last(table.ann).lines == ("Thrown: 12.",)
    assert "MARKER" not in before + table.bytes_for(table.ann)
    assert table.last(table.gm).test.result == "MARKER"


def test_a_wholly_secret_test_neither_shows_nor_wakes_the_one_it_is_about(table):
    before, woken = table.bytes_for(table.ann), []
    table.game.listeners.append(lambda news: woken.extend(news.concerned))
    table.ask("til-lose", hide="everything")
    assert table.last(table.gm).test.who == ("Ann",)
    assert table.bytes_for(table.ann) == before
    assert set(woken) == {"gm"}


def test_a_secret_can_be_revealed_once_and_a_later_void_strikes_the_copy_too(table):
    (secret,) = table.move(table.ann, "note", text="I have the key", to="gm")
    (copy,) = table.move(table.gm, "reveal", entry=secret.id)
    assert table.last(table.bo).text == "Revealed: I have the key"
    assert table.move(table.gm, "reveal", entry=secret.id) == []
    with pytest.raises(Refused, match="public already"):
        table.move(table.gm, "reveal", entry=copy.id)
    table.move(table.gm, "void", entry=secret.id, reason="She lost it")
    assert table.entry(table.bo, copy.id).voided == "She lost it"


def test_a_hidden_entry_is_no_cursor_for_an_outsider(table):
    (secret,) = table.move(table.ann, "note", text="hush", to="gm")
    for cursor in (secret.id, "nonsense"):
        with pytest.raises(Refused, match="no entry"):
            table.game.page(table.game.sight(table.bo), before=cursor)


def test_a_secret_that_only_gms_can_read_names_no_seat(table):
    assert table.move(table.gm, "note", text="Remember the cellar", to="gm")[0].seen_by == "only the GM"


def test_tests_drawn_in_passing_are_kept_in_an_entry_and_revealed_with_it(table):
    def ambush(turn):
        rats = [Party("rats", "The rats", GM)]
        drawn = [draw_in_passing(turn, ThrowTilYouLose(pool=pool), rats, "Bite", GM_ONLY) for pool in (3, 9)]
        return turn.say("ambush", "The rats bite", GM_ONLY, drawn=drawn)

    entry = table.game.as_host(ambush)
    assert [replay(ThrowTilYouLose(**test.terms), test.answers) for test in entry.tests] == [
        test.result for test in entry.drawn
    ]
    assert len({test.throw for test in entry.drawn}) == 2
    assert not table.last(table.bo).tests
    table.move(table.gm, "reveal", entry=entry.id)
    assert table.last(table.bo).drawn == entry.drawn
