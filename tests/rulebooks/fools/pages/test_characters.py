import pytest

from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.pages import PAGES
from rulekeeper.rulebooks.pages import Visit
from rulekeeper.table.fields import Upload
from rulekeeper.table.refusals import Refused
from tests.support.larp import INES, ROSTER, Evening


@pytest.fixture
def larp():
    return Evening()


def visit(larp, name, screen, uploads=None, **form):
    sight, view = larp.game.sight(larp.seats[name]), larp.view(name)
    show = next(each.show for each in PAGES.screens if each.name == screen)
    return show(Visit(sight=sight, view=view, form=form, uploads=uploads or {}, entries=iter, personal_code=str))


def test_a_player_picks_their_own_character_out_of_a_roster(larp):
    assert visit(larp, "Ann", "import", text=ROSTER).context["saving"] is None
    saving = visit(larp, "Ann", "import", text=ROSTER, pick="Wen Jiayi").context["saving"]
    larp.move("Ann", "save-sheet", sheet=saving["text"])
    assert larp.picture("Ann").you.sheet == read_sheets("", ROSTER.encode()).find("Wen").sheet


def test_a_file_that_cannot_be_read_is_named_with_the_cause(larp):
    shown = visit(larp, "Ann", "import", {"chosen": Upload("huge.txt", b" " * (5 * 1024 * 1024 + 1))})
    assert shown.context["fault"] == "huge.txt: the file is too large: the limit is 5 MB"


def test_the_gm_is_shown_what_a_namesakes_sheet_would_change(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    saving = visit(larp, "GM", "import", text=INES.replace("Drive 3", "Drive 2")).context["saving"]
    assert (saving["character"].id, saving["changes"]) == (larp.seats["Ann"], ["Drive: 3 → 2"])


@pytest.mark.parametrize("format", ["md", "csv"])
def test_the_rosters_export_imports_again_and_changes_nothing(larp, format):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("GM", "import-roster", roster=ROSTER)
    larp.move("GM", "award", who=["Inês Carvalho"], points=4)
    exported = visit(larp, "GM", "export", format=format).content.decode()
    (entry,) = larp.move("GM", "import-roster", roster=exported)
    assert (entry.text, entry.lines) == ("0 characters imported, and 4 here already", ())


def test_a_long_roster_is_printed_in_runs_that_miss_nobody(larp):
    header, row = ROSTER.splitlines()[:2]
    larp.move("GM", "import-roster", roster="\n".join([header, *(row.replace("Noor", f"N{n}") for n in range(70))]))
    first = visit(larp, "GM", "print").context
    rest = visit(larp, "GM", "print", **{"from": str(first["following"])}).context
    assert (len({sheet[0].name for sheet in first["sheets"] + rest["sheets"]}), rest["following"]) == (70, None)


def test_a_player_cannot_ask_for_anothers_sheet_or_the_roster(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    assert visit(larp, "Bo", "sheet", who=larp.seats["Ann"]).context["character"].name == "Bo"
    with pytest.raises(Refused, match="only a GM"):
        visit(larp, "Bo", "roster")


def test_a_roster_that_was_read_ahead_is_not_read_again_to_preview_or_import_it(larp, monkeypatch):
    form = {"text": ROSTER.replace("Noor", "Nour")}
    next(each for each in PAGES.screens if each.name == "import").warm(form, {}, {})
    monkeypatch.delattr("rulekeeper.rulebooks.fools.files.review.read_sheets")
    assert len(visit(larp, "GM", "import", **form).context["reviews"]) == 3
    assert larp.move("GM", "import-roster", roster=form["text"])[0].text == "3 characters imported"
