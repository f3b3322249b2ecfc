import io
from contextlib import closing
from dataclasses import dataclass

import pytest

from rulekeeper import BadInput, rulebooks
from rulekeeper.authoring import D6, Done, Roll, Rulebook, Test
from rulekeeper.host import storage
from rulekeeper.host.export import export
from rulekeeper.host.fairness import fairness_at
from rulekeeper.host.folder import Folder
from rulekeeper.host.importing import import_table
from rulekeeper.host.verify import verify
from rulekeeper.testing import Hints, check_table
from tests.support.tables import sit_down


@pytest.fixture
def table():
    return sit_down(rulebooks.find("dice"))


def texts(table, seat):
    return [entry.text for entry in table.game.view(seat).entries if entry.kind not in ("table", "seat")]


@pytest.mark.parametrize("rulebook", rulebooks.BUILT_IN)
def test_a_roll_at_any_table_is_verified_counted_exported_and_undone(rulebook, tmp_path):
    table = sit_down(rulebooks.find(rulebook))
    (entry,) = table.move(table.ann, "note", text="/roll 2d20kh+1 # climb")
    assert entry.text == f"Ann — climb: {max(answer.value for answer in entry.test.answers) + 1}"
    assert table.last(None) == entry
    (report,) = fairness_at(table.game, table.game.sight(None)).dice
    assert (report.die, report.everyone.who, report.everyone.throws) == ("d20", "Ann", 2)
    table.move(table.gm, "undo")
    assert table.entry(table.ann, entry.id).voided
    assert not table.game.view(table.gm).prompts
    exported = io.BytesIO("".join(export(table.game.record, "jsonl")).encode())
    with closing(storage.for_reading((folder := Folder(tmp_path)).file(import_table(folder, exported)))) as record:
        assert (verify(record).recomputed, verify(record).problems) == (1, [])


@pytest.mark.parametrize(
    ("move", "values"),
    [
        ("note", {"text": "/R d6 # lurk", "to": "gm"}),
        ("note", {"text": "/gmroll d6 # lurk"}),
        ("roll-dice", {"expression": "d6 # lurk", "seen_by": "gm"}),
    ],
)
def test_a_roll_for_the_gm_is_seen_by_the_roller_and_nobody_else(table, move, values):
    before = table.bytes_for(table.bo)
    (entry,) = table.move(table.ann, move, **values)
    assert entry.test.purpose == "lurk"
    assert table.last(table.gm) == entry
    assert table.bytes_for(table.bo) == before


@pytest.mark.parametrize(
    ("move", "values"),
    [("note", {"text": "/blindroll 9d1000"}), ("roll-dice", {"expression": "9d1000", "seen_by": "hidden"})],
)
def test_a_hidden_roll_tells_its_roller_nothing_until_it_is_revealed(table, move, values):
    (told,) = table.move(table.ann, move, **values)
    secret = table.last(table.gm)
    assert (told.test, told.lines) == (None, ("Dice roll, 9d1000.",))
    assert '"answers"' not in table.bytes_for(table.ann)
    assert texts(table, table.bo) == []
    table.move(table.gm, "reveal", entry=secret.id)
    assert table.last(table.bo).test == secret.test


def test_the_gms_own_hidden_roll_is_one_entry(table):
    table.move(table.gm, "note", text="/blindroll 3d1")
    assert (texts(table, table.gm), texts(table, table.ann)) == (["GM — Dice roll: 3"], [])


def test_real_dice_are_entered_whole_and_can_be_mended(table):
    with pytest.raises(BadInput, match="too few rolls"):
        table.move(table.ann, "roll-dice", expression="2d6!", rolls="6, 2")
    (entry,) = table.move(table.ann, "roll-dice", expression="2d6!", rolls="6, 2, 3")
    assert (entry.test.result, entry.test.typed) == (11, True)
    assert table.move(table.gm, "mend", entry=entry.id, rolls="5, 2")[-1].test.result == 7


def test_the_gm_asks_each_player_for_a_roll_of_their_own(table):
    table.move(table.gm, "roll-dice", expression="d20+2 >= 12 # listen", who=["Ann", "Bo"], seen_by="gm")
    assert (table.prompt(table.ann).purpose, table.prompt(table.ann).odds) == ("listen", "55% success, 45% failure")
    table.move(table.ann, "enter", rolls="10")
    assert (texts(table, table.ann), texts(table, table.bo)) == (["Ann — listen: success"], [])
    assert table.wanted(table.bo) == {"throw"}


def test_a_roll_too_large_for_odds_or_a_list_of_results_is_still_asked_for_and_ruled_on(table):
    table.move(table.gm, "roll-dice", expression="200d1000!", who=["Ann"])
    assert (table.prompt(table.ann).odds, table.prompt(table.ann).results) == ("", ())
    assert len(table.bytes_for(table.gm)) < 50_000
    assert table.move(table.gm, "rule", result="123456", reason="Near enough")[-1].test.result == 123456


def test_a_result_below_zero_is_not_taken_for_the_one_above(table):
    (entry,) = table.move(table.ann, "note", text="/roll 4dF")
    for result in (-2, 2):
        entry = table.move(table.gm, "overrule", entry=entry.id, result=str(result), reason="Fate")[-1]
        assert entry.test.result == result


def test_a_player_cannot_ask_another_to_roll(table):
    with pytest.raises(BadInput, match="no field 'who'"):
        table.move(table.ann, "roll-dice", expression="d6", who=["Bo"])


@pytest.mark.parametrize(
    ("move", "values", "says"),
    [
        ("note", {"text": "/roll 2d6+ # x"}, r"'2d6\+►'"),
        ("note", {"text": "/roll"}, "dice or a number"),
        ("note", {"text": "/gmrol 2d6 # to rob Bo"}, "did you mean '/gmroll'"),
        ("roll-dice", {"expression": "d6", "rolls": "3", "seen_by": "hidden"}, "cannot be hidden"),
    ],
)
def test_a_faulty_roll_is_refused_and_is_not_posted_as_a_note(table, move, values, says):
    with pytest.raises(BadInput, match=says):
        table.move(table.ann, move, **values)
    assert texts(table, table.gm) == []


@pytest.mark.parametrize("text", ["/rolling hills", "/me ducks", "I /roll 2d6", "/"])
def test_any_other_note_stays_a_note(table, text):
    assert [(entry.kind, entry.text) for entry in table.move(table.ann, "note", text=text)] == [("note", text)]


def test_an_observer_cannot_roll(table):
    watcher = table.game.join("Cy", observer=True)
    assert "roll-dice" not in table.moves(watcher)
    with pytest.raises(BadInput, match="observer"):
        table.move(watcher, "note", text="/roll d6")


def test_with_no_gm_nothing_can_be_hidden_from_its_roller():
    table = sit_down(rulebooks.find("consensus"))
    table.move(table.gm, "gm")
    with pytest.raises(BadInput, match="nobody would see"):
        table.move(table.ann, "note", text="/blindroll d6")
    table.move(table.ann, "roll-dice", expression="d1", seen_by="Only me")
    assert (table.last(table.ann).test.result, table.last(table.gm).test) == (1, None)


@dataclass(frozen=True)
class OwnRoll(Test[int]):
    name, title, examples = "roll", "Our roll", ({},)

    def start(self):
        return self

    def step(self):
        return Roll(D6, Done)

    def results(self):
        return D6.faces

    def explain(self, result, answers):
        return ["So it fell."]


def test_a_game_may_have_a_test_of_its_own_called_roll():
    table = sit_down(Rulebook(name="own", title="Own", blurb="", credit="", tests=[OwnRoll]))
    assert table.ask("roll", draw=True)[-1].test.title == "Our roll"
    assert table.move(table.ann, "note", text="/roll 9d1")[-1].test.result == 9


def test_random_play_keeps_every_secret_and_undoes_any_roll():
    hints = Hints(weights={"roll-dice": 12}, values={"expression": ["d6", "2d4kh"]})
    played = check_table("dice", seed=1, moves=120, hints=hints)
    assert played.accepted["roll-dice"] > 10
    assert played.secrets["roll-dice"]
