"""From an export to the same game."""

import io
import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rulekeeper import rulebooks
from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.host import Game
from rulekeeper.host.folder import Folder
from rulekeeper.host.importing import import_path, import_table
from rulekeeper.host.verify import verify
from rulekeeper.table.values import plain
from tests.support.hosts import exported, reading, tamper
from tests.support.tables import bare

FIRST_RELEASE = Path(__file__).parent / "format-1"


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def text(evening):
    return exported(evening.game.record)


def imported(folder, content):
    return folder.file(import_table(folder, io.BytesIO(content.encode() if isinstance(content, str) else content)))


def test_an_import_is_the_same_game_and_plays_on(folder, evening, text):
    with Game.open(imported(folder, text), bare("fools")) as game:
        assert exported(game.record) == text
        for seat in (evening.gm, evening.ann, evening.bo, None):
            assert plain(game.view(seat)) == plain(evening.game.view(seat))
        assert not game.record.rows("SELECT * FROM tokens")
        (swum,) = game.move(evening.bo, "enter", rolls="win")
        assert [answer.value for answer in swum.test.answers] == ["tie", "win"]


@pytest.mark.parametrize("rulebook", rulebooks.BUILT_IN)
def test_each_rulebooks_sample_comes_through_whole(host, rulebook):
    game = host.room(host.create("", rulebook, sample=True).table).game
    copy = host.room(imported(host.folder, exported(game.record)).stem).game
    assert exported(copy.record) == exported(game.record)
    assert plain(copy.view(game.gm)) == plain(game.view(game.gm))
    assert not verify(copy.record).problems


@pytest.mark.parametrize("saved", ["evening.jsonl", "evening.sql"])
def test_what_the_first_release_stored_still_opens(folder, tmp_path, saved):
    path = FIRST_RELEASE / saved
    if path.suffix == ".sql":
        with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
            db.executescript(path.read_text("ascii"))
        path = tmp_path / "old.sqlite"
    else:
        path = folder.file(import_path(folder, path))
    with Game.open(path) as game:
        assert game.move(game.seat_named("Bo"), "enter", rolls="win")[0].text == "Bo — Swim: success"
        assert not verify(game.record).problems


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \r\n\r\n"])
def test_an_export_saved_on_windows_reads_the_same(folder, evening, encoding, line_end):
    evening.move(evening.ann, "note", text="Zoë’s 龍 🎲")
    text = exported(evening.game.record)
    with reading(imported(folder, text.replace("\n", line_end).rstrip().encode(encoding))) as record:
        assert exported(record) == text


def without_line(number):
    return lambda text: "".join(line for place, line in enumerate(text.splitlines(True), 1) if place != number)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: "", "the file is empty"),
        (lambda text: "name,pool\n", "this begins 'name,pool', which no table's export does: import the .jsonl"),
        (lambda text: b"PK\3\4\x14\0", "a ZIP archive"),
        (lambda text: "<!doctype html>\n", "a web page"),
        (lambda text: json.dumps(json.loads(text.splitlines()[0]), indent=2), "spread over many lines"),
        (lambda text: text[:30], "line 1: the export is cut off here"),
        (lambda text: text.replace('"format":1', '"format":"one"'), "line 1: format: input should be a valid integer"),
        (without_line(1), "first line, which names its rulebook, is missing"),
        (lambda text: b"\x89PNG\r\n", "not text in UTF-8 or UTF-16"),
        (lambda text: "# Friday\n", "Markdown export, which is for reading"),
        (lambda text: b"SQLite format 3\0", "a table's own file"),
        (lambda text: text.replace('"format":1', '"format":2'), "format 2, from a newer rulekeeper"),
        (lambda text: text.replace('"whole":true', '"whole":false'), "one seat's export"),
        (lambda text: text.replace('"fools"', '"chess"'), "unknown rulebook 'chess'"),
        (lambda text: text[: len(text) // 2], "cut off here"),
        (lambda text: text[: text.rindex('{"end"')], "cut off after line 18"),
        (lambda text: text + text, "line 20: there is more after"),
        (without_line(5), "lines are missing or added"),
        (lambda text: text.replace('{"end"', text.splitlines(True)[4] + '{"end"'), "line 19: it repeats"),
        (lambda text: text.replace('{"end"', '{}\n{"end"'), "neither a command nor"),
        (lambda text: text.replace('"kind":"counter","id"', '"kind":"clock","id"'), "of the kind 'clock'"),
        (lambda text: text.replace('"role":"gm"', '"role":"gm","hat":1'), "line 2: it holds the field 'hat'"),
        (lambda text: text.replace('"role":"gm"', '"role":"player"'), "no longer makes a table"),
        (lambda text: text.replace('["everyone"]', '["anyone"]'), "line 2: an audience has the reader 'anyone'"),
        (lambda text: text.replace('Z"', '"'), "needs a time zone"),
    ],
)
def test_what_is_wrong_is_named_and_nothing_is_kept(folder, text, spoil, words):
    with pytest.raises(BadInput, match=words):
        imported(folder, spoil(text))
    assert not list(folder.path.glob("tables/*"))


def places(value):
    """Every container in some JSON, with each of its keys."""
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


def test_any_one_value_changed_gives_a_refusal_or_a_table_that_can_be_read(folder, text):
    chance, refused = random.Random(1), 0
    for _ in range(100):
        lines = [json.loads(line) for line in text.splitlines()]
        holder, key = chance.choice(list(places(lines)))
        holder[key] = chance.choice([None, "", "x", -1, 10**30, 1.5, True, [], [[]], [1, "x"], {}, {"x": None}])
        try:
            with reading(imported(folder, "\n".join(map(json.dumps, lines)))) as record:
                assert exported(record, "md")
                verify(record)
        except RulekeeperError:
            refused += 1
    assert 50 < refused < 100


@pytest.mark.parametrize(
    "change", ["events SET body = x'ff'", "commands SET id = x'ff'", "commands SET digest = x'ff'"]
)
def test_a_table_file_with_a_cell_of_the_wrong_type_is_called_damaged(folder, tmp_path, change):
    Game.create("Friday", "fools", path=(path := tmp_path / "odd.sqlite")).close()
    tamper(path, f"UPDATE {change} WHERE seq = (SELECT max(seq) FROM {change.split()[0]})")
    with pytest.raises(RulekeeperError, match="damaged"):
        import_path(folder, path)


def test_a_table_file_whose_schema_is_no_longer_text_is_called_damaged(folder, tmp_path):
    Game.create("Friday", "fools", path=(path := tmp_path / "odd.sqlite")).close()
    path.write_bytes(path.read_bytes().replace(b"NOT NULL", b"NOT \xb8ULL", 1))
    with pytest.raises(RulekeeperError, match="damaged"):
        import_path(folder, path)
