import json
from contextlib import closing

import pytest

from rulekeeper.host.hosting import Host
from tests.support.command_line import process, rulekeeper
from tests.support.hosts import SECRET, play_an_evening, sit_at_file, tamper


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEKEEPER_DATA", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    table = play_an_evening(sit_at_file(path := tmp_path / "tables" / "abc.sqlite", "Zoë’s night"))
    table.move(table.bo, "note", text="[bold]\x1b[2J " + "word " * 40)
    table.game.close()
    return path


def test_the_list_fits_a_terminal_and_says_what_cannot_be_played(path):
    sit_at_file(path.with_stem("long"), "[red]" + "name " * 15).game.close()
    path.with_stem("broken").write_bytes(b"half")
    ran = rulekeeper("table list", terminal=True, env={"NO_COLOR": "1"})
    assert max(map(len, ran.out.splitlines())) <= 80
    assert ran.out.index("[red]name") < ran.out.index("Zoë’s night") < ran.out.index("broken.sqlite is damaged")
    listed = rulekeeper("table list --json").json["tables"]
    assert [(each["id"], len(each["seats"])) for each in listed] == [("long", 3), ("abc", 3), ("broken", 0)]


def test_an_empty_folder_says_what_to_do_and_is_not_made(tmp_path):
    assert "rulekeeper serve" in rulekeeper("table list --data none").out
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize("named", ["abc", "ZOË'S NIGHT", "tables/abc.sqlite"])
def test_a_table_is_found_by_its_id_its_name_or_its_file(named):
    assert rulekeeper("table show --json", named).json["name"] == "Zoë’s night"


def test_show_keeps_secrets_unless_a_seat_is_named_and_keeps_text_as_text():
    public = rulekeeper("table show abc --last 50").out
    assert SECRET not in public
    assert SECRET in rulekeeper("table show abc --last 50 --seat ann").out
    for part in ("Doom: 2", "Bo: Swim", "Void: Wrong hand", "Corrected to: I wait", "Bo: [bold]\ufffd[2J word"):
        assert part in public
    assert max(map(len, public.splitlines())) <= 80


@pytest.mark.parametrize(
    ("flags", "told"), [("", True), ("--seat Ann", True), ("--seat Bo", False), ("--public", False)]
)
def test_an_export_holds_what_was_asked_for(flags, told):
    story, lines = (rulekeeper(f"table export abc {flags} {format}").out for format in ("", "--format jsonl"))
    assert story.startswith("# Zoë’s night\n")
    assert json.loads(lines.splitlines()[0])["whole"] == (not flags)
    assert (SECRET in story, SECRET in lines) == (told, told)


def test_a_table_moves_to_another_folder_as_the_same_game():
    assert "every secret" in rulekeeper("table export abc --output night.jsonl").out
    made = rulekeeper("table import night.jsonl --data other --json").json
    assert rulekeeper("table export --data other", made["table"]).out == rulekeeper("table export abc").out
    with closing(Host("other")) as host:
        assert host.look_up(made["personal_code"], "phone").subject == host.room(made["table"]).game.gm


def test_verify_passes_a_sound_table_and_fails_one_that_was_changed(path, tmp_path):
    rulekeeper("table export abc -o night.jsonl")
    assert rulekeeper("table verify abc") == rulekeeper("table verify night.jsonl")
    assert "is sound.\n15 entries read, and 3 results worked out again" in rulekeeper("table verify abc").out
    export = tmp_path / "night.jsonl"
    export.write_text(export.read_text().replace('"result":"success"', '"result":"botch"'))
    tamper(path, """UPDATE events SET body = replace(body, '"result":"success"', '"result":"botch"')""")
    for named in ("abc", "night.jsonl"):
        ran = rulekeeper("table verify", named)
        assert ran.status == 1
        assert "its throws give success, but the record says 'botch'" in ran.out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("show zoes-night", "did you mean 'Zoë’s night'?"),
        ("show " + "x" * 5000, "there is no table"),
        ("show abc --seat Anne", "did you mean 'Ann'?"),
        ("export abc --format pdf", "unknown format 'pdf'"),
        ("export abc --seat Ann --public", "not both"),
        ("export abc -o tables/abc.sqlite", "a table's own file"),
        ("export abc -o tables", "is not a file"),
        ("export abc -o nowhere/night.md", "its folder, is not there"),
        ("import nothing.jsonl", "cannot read 'nothing.jsonl'"),
        ("verify nothing.jsonl", "there is no table 'nothing.jsonl'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_gets_one_plain_message(line, words):
    assert words in rulekeeper(f"table {line}").complaint


def test_two_tables_of_one_name_must_be_told_apart_by_id(path):
    sit_at_file(path.with_stem("def"), "Zoë’s night").game.close()
    assert "give its id, def or abc" in rulekeeper("table show", "Zoë’s night").complaint


def test_a_fresh_process_knows_a_rulebooks_own_pieces_and_writes_utf8_whatever_its_code_page(tmp_path):
    with closing(Host(tmp_path)) as host:
        host.create("龍", "syscards", sample=True)
    lines = ["export 龍 -o dragon.jsonl", "verify dragon.jsonl", "export 龍"]
    for line in lines:
        with process(f"table {line}", env={"PYTHONIOENCODING": "cp1252"}) as running:
            out, err = running.communicate()
        assert running.returncode == 0, err
    assert out.startswith("# 龍\n".encode())
