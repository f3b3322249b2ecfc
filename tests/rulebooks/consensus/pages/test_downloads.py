import csv
import io

import pytest

from rulekeeper.rulebooks.consensus.pages.downloads import as_csv, as_markdown
from rulekeeper.rulebooks.consensus.play.report import report
from tests.support.matrix_games import Matrix
from tests.support.matrix_playthrough import whole_game


def report_for(game, seat):
    return report("Friday", game.view(seat).picture, game.entries(game.sight(seat)))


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
