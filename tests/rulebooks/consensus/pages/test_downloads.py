import csv
import io

import pytest

from rulekeeper.rulebooks.consensus.pages.downloads import as_csv, as_markdown
from rulekeeper.rulebooks.consensus.view.report import game_report
from tests.support.matrix_games import Matrix
from tests.support.matrix_playthrough import whole_game


def report_for(game, seat):
    return game_report(game.sight(seat))


def rows(game):
    return list(csv.DictReader(io.StringIO(as_csv(report_for(game, game.gm)).decode("utf-8-sig"))))


@pytest.fixture(scope="module")
def game():
    return whole_game(Matrix("Ann", "Bo", begin=False)).game


def test_the_spreadsheet_has_a_row_for_each_argument_with_its_odds_and_roll(game):
    columns = ("round", "sort", "judged", "odds", "roll", "result")
    assert [tuple(row[column] for column in columns) for row in rows(game)] == [
        ("1", "argument", "strong", "80%", "2", "no"),
        ("1", "argument", "weak", "20%", "5", "yes"),
        ("2", "argument", "", "", "", "lodged"),
        ("2", "argument", "average", "50%", "A N", "yes-but"),
        ("2", "event", "always", "100%", "", "yes"),
        ("2", "side", "strong", "80%", "4", "yes"),
        ("2", "side", "average", "20%", "", "no"),
        ("2", "saving", "weak", "33%", "3", "no"),
        ("2", "secret", "2 votes, median 60", "60%", "61", "no"),
        ("3", "argument", "1 reason for, 1 against", "58%", "3 4", "yes"),
        ("3", "argument", "", "", "", "skipped"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "### Bo (secret argument): it does not happen",
        "Set off by: The garrison rides out",
        "- Rolled against: The Baroness",
        "- For: We have hands (counted)",
        "- Votes: 30, 90",
        "- The trouble stands for The Baroness: Frostbite",
        "- Grain: 4 → 2. The convoy is lost.",
        "- Grain: 4 → 2 → 2 → 2",
        "You lead the smugglers.",
    ],
)
def test_the_markdown_tells_reasons_judging_what_followed_tracks_and_opened_secrets(game, line):
    assert line in as_markdown(report_for(game, game.gm)).decode().splitlines()


def test_even_the_gms_report_holds_no_secret_until_they_are_opened():
    table = Matrix("Ann")
    table.move("GM", "brief", text="MARKER")
    table.move("GM", "add-track", name="MARKER", secret=True)
    table.move("GM", "count")
    table.move("Ann", "lodge", text="MARKER", trigger="MARKER")
    assert "MARKER" not in repr(report_for(table.game, table.game.gm))


def test_the_report_follows_voids_and_corrections():
    table = Matrix("Ann")
    table.argue("Ann", "Rian", "strong")
    table.roll("Rian", "2")
    table.move("GM", "overrule", entry=table.entry("Ann — Rian").id, result="yes", reason="Agreed")
    table.move("GM", "correct", entry=table.entry("Ann argues").id, text="Ann argues: Rain", reason="A slip")
    assert [(row["argument"], row["result"]) for row in rows(table.game)] == [("Rain", "yes")]


def test_users_text_stays_text():
    table = Matrix("Ann")
    table.argue("Ann", "=SUM(A1)\n# <b>*big*")
    assert rows(table.game)[0]["argument"].startswith("'=SUM")
    assert r"\# \<b\>\*big\*" in as_markdown(report_for(table.game, table.game.gm)).decode()


def test_a_track_moved_tap_by_tap_is_one_line_of_its_round():
    table = Matrix("Ann")
    table.move("GM", "add-track", name="Water: left", start=5)
    for reason in ("", "A leak.", ""):
        table.move("GM", "count", by=-1, reason=reason)
    lines = as_markdown(report_for(table.game, table.game.gm)).decode().splitlines()
    assert [line for line in lines if "leak" in line or "→ 4" in line] == ["- Water: left: 5 → 2. A leak."]


def markdown(table):
    return as_markdown(report_for(table.game, table.game.gm)).decode().splitlines()


def test_a_ruling_is_not_reported_as_a_roll():
    table = Matrix("Ann", "Bo", order="in-turn")
    table.argue("Ann", "Rain", "average")
    table.roll("Rain", "2")
    table.move("GM", "overrule", entry=table.entry("Ann — Rain").id, result="yes", reason="Agreed")
    table.argue("Bo", "Sun", "average")
    table.move("GM", "rule", result="no", reason="Not in March")
    assert [(row["result"], row["ruling"]) for row in rows(table.game)] == [("yes", "overruled"), ("no", "ruled")]
    assert {"### Ann: it happens, overruled by the GM", "- Roll, which was overruled: 2"} < set(markdown(table))
    assert "### Bo: it does not happen, ruled by the GM" in markdown(table)


def test_a_conflict_that_was_dismissed_is_reported_so():
    table = Matrix("Ann")
    table.argue("Ann", "Rain")
    table.move("GM", "foresee", "brings conflict")
    table.move("GM", "rate", strength="always")
    table.move("GM", "dismiss")
    assert rows(table.game)[0]["followed"] == "No conflict came of it."


def test_a_fight_is_reported_in_order_of_rank_whoever_argued_first():
    table = Matrix("Ann", "Bo", order="in-turn")
    table.argue("Ann", "Rain")
    table.move("GM", "foresee", "brings conflict")
    table.move("GM", "rate", strength="always")
    table.move("GM", "rank", first="Bo", second="Ann")
    table.argue("Ann", "I win", "average")
    table.argue("Bo", "No, I do", "average")
    table.move("GM", "roll-all")
    assert [(row["rank"], row["actor"]) for row in rows(table.game)[1:]] == [("1", "Bo"), ("2", "Ann")]


def test_a_weighing_is_reported_with_its_corrected_reasons_its_total_and_its_margin():
    table = Matrix("Ann", "Bo", judging="weigh", order="in-turn")
    table.argue("Ann", "Rain", reasons="Clouds\nWind")
    for text in ("It is Jnue", "I say so"):
        table.move("Bo", "reason", text=text)
    table.move("GM", "correct", entry=table.entry("Jnue").id, text="It is June")
    table.move("GM", "weigh", counts=["1", "2", "3"])
    table.roll("Rain", "4, 4")
    (row,) = rows(table.game)
    assert row["reasons that counted"] == "For: Clouds\nFor: Wind\nAgainst: It is June"
    assert (row["total"], row["margin"]) == ("9", "2")
    assert "- Total: 9, a margin of +2" in markdown(table)


def test_the_cast_has_retired_actors_who_argued_and_nobody_who_came_after_the_end():
    table = Matrix("Ann", order="in-turn")
    for name in ("The Ghost", "The Mute"):
        table.move("GM", "add-actor", name=name)
    table.argue("Ann", "Rain", "always")
    table.move("GM", "argue", actor="The Ghost", text="Boo", strength="always")
    for name in ("The Ghost", "The Mute"):
        table.move("GM", "retire-actor", actor=name)
    table.move("GM", "end-game")
    table.game.join("Latecomer")
    assert [name for name, _ in report_for(table.game, None).cast] == ["Ann", "The Ghost"]


def test_secrets_are_told_once_with_why_a_hidden_track_moved():
    table = Matrix("Ann")
    table.move("GM", "brief", text="You are the mole")
    table.move("GM", "add-track", name="Doom", secret=True)
    table.move("GM", "count", by=2, reason="The bell rang.")
    for move in ("end-game", "open-secrets", "next-round", "end-game", "open-secrets"):
        table.move("GM", move)
    assert markdown(table).count("You are the mole") == 1
    assert markdown(table).count("Round 1. Doom: 0 → 2. The bell rang.") == 1
