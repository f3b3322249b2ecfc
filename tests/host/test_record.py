"""What is kept, and what it costs to keep more."""

from dataclasses import replace
from types import ModuleType

import pytest

from rulekeeper.host import Game
from rulekeeper.host.faults import TooNew
from rulekeeper.host.game import ReusedId
from rulekeeper.host.record import NoSuchEntry
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.pieces import Piece
from rulekeeper.table.play import Play
from tests.support.hosts import play_an_evening, reading, tamper
from tests.support.tables import bare, sit_down


def reopened(table, path):
    table.game.close()
    table.game = Game.open(path, bare("fools"))
    return table.game


def test_every_seat_sees_the_same_after_reopening(table, path):
    play_an_evening(table)
    seats = [table.gm, table.ann, table.bo, None]
    before = [table.bytes_for(seat) for seat in seats]
    with reopened(table, path):
        assert [table.bytes_for(seat) for seat in seats] == before


def test_a_command_is_on_disk_before_anyone_hears_of_it(table, path):
    found = []

    def look(news):
        with reading(path) as record:
            found.extend(record.said(said.entry.id).entry.text for said in news.said)

    table.game.listeners.append(look)
    table.move(table.ann, "note", text="Hello")
    assert found == ["Hello"]
    assert table.game.record.rows("SELECT * FROM pragma_journal_mode, pragma_synchronous") == [("wal", 2)]


def test_one_tap_rolls_once_even_across_a_restart(table, path):
    table.ask("til-lose", pool=20)
    offer = table.offer(table.ann, "throw").id
    reply = table.game.command(table.ann, offer, {}, "tap")
    seen = table.bytes_for(table.ann)
    assert table.game.command(table.ann, offer, {}, "tap") == reply
    with reopened(table, path) as game:
        assert game.command(table.ann, offer, {}, "tap") == reply
        assert table.bytes_for(table.ann) == seen


def test_an_id_belongs_to_one_command_of_one_seat(table):
    mine = table.game.command(table.ann, "note", {"text": "a", "to": "gm"}, "1")
    assert table.game.command(table.ann, "note", {"to": "gm", "text": "a"}, "1") == mine
    with pytest.raises(ReusedId):
        table.game.command(table.ann, "note", {"text": "b", "to": "gm"}, "1")
    assert table.game.command(table.bo, "note", {"text": "a", "to": "gm"}, "1") != mine


def test_a_seeded_game_goes_on_the_same_way_whether_or_not_it_is_reopened(tmp_path):
    def last_id(path, *, pause):
        game = Game.create("Friday", "fools", seed=3, path=path)
        game.move(game.gm, "note", text="One")
        if pause:
            game.close()
            game = Game.open(path, seed=3)
        with game:
            return game.move(game.gm, "note", text="Two")[0].id

    assert last_id(tmp_path / "a.sqlite", pause=True) == last_id(tmp_path / "b.sqlite", pause=False)


def test_pages_run_both_ways_with_no_gap_and_no_secret():
    table = sit_down()
    for number in range(150):
        table.move(table.ann if number % 3 else table.bo, "note", text=str(number), to=("gm", "everyone")[number % 2])
    sight = table.game.sight(table.bo)
    wanted = [str(number) for number in range(150) if number % 2 or not number % 3]
    assert [entry.text for entry in table.game.entries(sight)][3:] == wanted
    pages = [table.game.page(sight, size=7)]
    while pages[0].more:
        pages.insert(0, table.game.page(sight, pages[0].entries[0].id, 7))
    assert [entry.text for page in pages for entry in page.entries][3:] == wanted
    assert table.game.page(sight, size=7, after=pages[0].entries[-1].id).entries == pages[1].entries


def test_a_secret_entry_is_no_better_a_cursor_than_one_that_is_not_there(table):
    (secret,) = table.move(table.ann, "note", text="Psst", to="gm")
    for cursor in (secret.id, "nothing"):
        with pytest.raises(NoSuchEntry, match=f"^there is no entry '{cursor}'$"):
            table.game.page(table.game.sight(table.bo), cursor)


def steps(table, work):
    """How many instructions SQLite runs."""
    counted = []
    table.game.record.db.set_progress_handler(lambda: counted.append(1), 1)
    work(table)
    table.game.record.db.set_progress_handler(None, 1)
    return len(counted)


def table_with(entries):
    """The secrets come last, where a reader who may not see them would have to step over them."""
    table = sit_down()
    table.move(table.gm, "add-counter", name="Doom")
    for number in range(entries):
        table.game.command(table.ann, "note", {"text": "Hello", "to": "gm" if number > entries / 2 else "everyone"})
    return table


@pytest.fixture(scope="module")
def short_and_long():
    return table_with(300), table_with(3000)


def void_a_count(table):
    table.move(table.gm, "void", entry=table.move(table.gm, "count")[0].id, reason="Slip")


@pytest.mark.parametrize(
    "work",
    [
        lambda table: table.move(table.ann, "note", text="Hello"),
        lambda table: table.game.view(table.bo),
        lambda table: table.game.view(table.gm),
        lambda table: Game(table.game.record, bare("fools")),
        void_a_count,
    ],
    ids=["a command", "a player's view", "the GM's view", "reopening", "a void"],
)
def test_the_cost_does_not_grow_with_the_record(short_and_long, work):
    short, long = (steps(table, work) for table in short_and_long)
    assert 0 < long <= short * 1.05


class EarlierLamp(Piece, kind="lamp"):
    oil: int


class LaterLamp(Piece, kind="lamp"):
    oil: int
    lit: bool = True


def release_with(lamp):
    """A rulebook that defines its one kind of piece so."""
    part = ModuleType(__name__)
    part.lamp = lamp
    globals()[f"{lamp.__name__}_PLAY"] = Play(parts=[part])
    return replace(bare("fools"), play=f"{__name__}:{lamp.__name__}_PLAY")


def stored_with(piece, path):
    with Game.create("Friday", release_with(type(piece)), path=path) as game:
        game.as_host(lambda table: table.put(piece, PUBLIC))
    return path


def test_a_field_added_later_takes_its_default_in_an_old_file(tmp_path):
    with Game.open(stored_with(EarlierLamp("a", 3), tmp_path / "lamp.sqlite"), release_with(LaterLamp)) as game:
        assert game.table.all(LaterLamp) == [LaterLamp("a", 3, lit=True)]


def test_an_earlier_release_refuses_a_field_or_a_kind_that_it_would_lose(tmp_path):
    path = stored_with(LaterLamp("a", 3, lit=False), tmp_path / "lamp.sqlite")
    with pytest.raises(TooNew, match=r"holds the field 'lit'.*upgrade"):
        Game.open(path, release_with(EarlierLamp))
    with pytest.raises(TooNew, match="holds a piece of the kind 'lamp'"):
        Game.open(path)


def test_an_event_of_an_unknown_kind_is_not_passed_over(table, path):
    tamper(path, """UPDATE events SET body = '{"event":"shuffle"}' WHERE entry IS NOT NULL""")
    with pytest.raises(TooNew, match="an event of the kind 'shuffle'"):
        table.game.view(table.gm)
