import pytest

from rulekeeper.host.verify import Verified, verify
from tests.support.hosts import play_an_evening, reading, tamper


def test_a_sound_table_has_each_throw_worked_out_once(evening):
    assert verify(evening.game.record) == Verified(entries=14, recomputed=3, on_trust=1)


def test_an_overruled_result_is_taken_on_trust(table):
    table.ask(pool=2)
    (thrown,) = table.move(table.ann, "enter", rolls="win")
    table.move(table.gm, "overrule", entry=thrown.id, result="botch", reason="Cursed")
    found = verify(table.game.record)
    assert (found.recomputed, found.on_trust, found.problems) == (1, 1, [])


def rewritten(old, new):
    return f"UPDATE events SET body = replace(body, '{old}', '{new}') WHERE body LIKE '%Pick the lock: %'"


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (rewritten('"result":"success"', '"result":"botch"'), "its throws give success, but the record says 'botch'"),
        (rewritten('"value":"win"', '"value":"loss"'), "do not finish the test"),
        (rewritten('"value":"win"', '"value":"spock"'), "spock"),
        (rewritten('"difficulty":1', '"difficulty":2'), "do not finish the test"),
        ("DELETE FROM readers WHERE reader = 'gm'", "hidden from some of its audience"),
        ("INSERT OR IGNORE INTO readers SELECT 'everyone', event FROM readers", "the index of readers"),
        ("DELETE FROM events WHERE body LIKE '%I pocket%'", "the index of readers"),
        ("DELETE FROM pieces WHERE piece LIKE 'counter %'", "what is open at the table"),
    ],
)
def test_a_file_that_was_tampered_with_fails(table, path, statement, words):
    play_an_evening(table)
    tamper(path, statement)
    with reading(path) as record:
        assert words in verify(record).problems[0]
