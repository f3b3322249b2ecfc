import re
from collections import Counter
from contextlib import closing

import pytest

from rulekeeper.host.hosting import Host
from rulekeeper.web.app import create_app
from rulekeeper.web.pages.page import Page
from tests.support.larp import INES, ROSTER, Evening
from tests.support.plain_browser import PlainBrowser
from tests.support.servers import HOST_KEY
from tests.support.workbooks import workbook


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with closing(Host(tmp_path_factory.mktemp("data"), key=HOST_KEY, max_rate=0)) as host:
        yield create_app(host)


class Venue(Evening):
    """An evening whose seats have browsers with no scripts."""

    def __init__(self, app):
        gm = PlainBrowser(app).get(f"/host?key={HOST_KEY}").get("/new/fools").press("Open the table", name="Friday")
        id = gm.reply.url.path.split("/")[2]
        self.app, self.url, self.room, self.browsers = app, f"/t/{id}", app.state.host.room(id), {"GM": gm}
        super().__init__(game=self.room.game)
        self.seats |= {name: self.game.join(name) for name in ("Ann", "Bo", "Cy")}

    def code(self, name):
        return self.room.personal_code(self.game.gm, self.seats[name])

    def open(self, name, screen=""):
        if name not in self.browsers:
            self.browsers[name] = PlainBrowser(self.app).get(f"/j/{self.code(name)}").press("Come back as")
        return self.browsers[name].get(self.url + f"/screens/{screen}" * bool(screen))


@pytest.fixture
def larp(app):
    return Venue(app)


def test_a_player_picks_their_own_character_out_of_a_roster(larp):
    page = larp.open("Ann", "import").press("Preview", text=ROSTER)
    assert "Save this sheet" not in page.text
    page.press("Preview", pick="1").press("Save this sheet")
    assert larp.picture("Ann").you.name == "Wen Jiayi"


def test_a_file_that_cannot_be_read_is_named_with_the_cause(larp):
    page = larp.open("Ann", "import").press("Preview", files={"chosen": ("list.txt", b"Eggs, milk")})
    assert "That could not be read: list.txt: there is no character in it" in page.text


def test_a_preview_passes_on_what_the_reader_says_of_encodings_and_hidden_cells(larp):
    def hide(book):
        book["Cast"].column_dimensions["B"].hidden = book["Cast"].row_dimensions[4].hidden = True

    cast = workbook(hide, Cast=[line.split(",") for line in ROSTER.splitlines()])
    said = larp.open("GM", "import").press("Preview", files={"chosen": ("cast.xlsx", cast)}).text
    assert ("hidden" in said, "2 characters (new)" in said, "Émile" in said) == (True, True, False)
    said = (
        larp.open("Ann", "import")
        .press("Preview", files={"chosen": ("ines.txt", "Name: Inês\nWits 2".encode("cp1252"))})
        .text
    )
    assert "About the file" in said and "Windows" in said


def test_a_rosters_preview_says_what_is_added_and_what_changes_for_each(larp):
    larp.move("GM", "import-roster", roster=ROSTER)
    page = larp.open("GM", "import").press(
        "Preview", text=ROSTER.replace("Staff: 4", "Staff: 5").replace("Noor", "Ida")
    )
    for line in (
        "Wen Jiayi Changed Staff: damage 4 → damage 5",
        "Ida Haddad New Virtual Adepts",
        "Émile Roux Unchanged",
    ):
        assert line in page.text
    assert "3 characters (new)" in page.press("Preview", npcs="yes").text
    page.press("Import as NPCs")
    assert Counter(each.standing for each in larp.picture("GM").roster) == {"played": 3, "spare": 3, "npc": 3}


def test_a_sheet_that_had_problems_can_be_edited_without_mending_them_all(larp):
    larp.move("Ann", "save-sheet", sheet=INES.replace("Drive 3", "Drive 5"))
    larp.open("Ann", "build").press("Review", notes="Later.").press("Save this sheet")
    assert larp.picture("Ann").you.sheet.notes == "Later."


def test_the_gm_builds_a_namesake_as_a_new_npc(larp):
    for _ in range(2):
        larp.open("GM", "build").press("Review", name="Guard", npcs="yes").press("Save as an NPC")
    assert [each.name for each in larp.picture("GM").roster[3:]] == ["Guard", "Guard"]


def test_a_builders_form_that_was_tampered_with_gets_a_clear_error(larp):
    page = larp.open("Ann", "build").press("Review", start='{"name": 3}')
    assert (page.status, "did not arrive whole" in page.text) == (422, True)


@pytest.mark.parametrize("format", ["md", "csv"])
def test_the_rosters_export_imports_again_and_changes_nothing(larp, format):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("GM", "import-roster", roster=ROSTER)
    larp.move("GM", "hand-out", who="Noor Haddad", to="npc")
    larp.move("GM", "award", who=["Inês Carvalho", "Wen Jiayi"], points=4)
    before = [larp.picture("Ann").you.sheet], larp.picture("GM").roster
    (entry,) = larp.move("GM", "import-roster", roster=larp.open("GM", f"export?format={format}").reply.text)
    assert (entry.text, entry.lines) == ("Imported 4 characters (unchanged)", ())
    assert ([larp.picture("Ann").you.sheet], larp.picture("GM").roster) == before


def test_a_long_roster_is_printed_in_runs_that_miss_nobody(larp):
    header, row = ROSTER.splitlines()[:2]
    larp.move("GM", "import-roster", roster="\n".join([header, *(row.replace("Noor", f"N{n}") for n in range(30))]))
    page = larp.open("GM", "print")
    printed = page.text + page.follow("The next ones").text
    assert (len(set(re.findall(r"N\d+ Haddad", printed))), "The next ones" in page.text) == (30, False)


@pytest.mark.parametrize("name", ["GM", "Ann"])
def test_a_seats_code_is_printed_on_a_slip_and_not_on_the_sheet(larp, name):
    larp.move("Ann", "save-sheet", sheet=INES)
    sheets, _, slips = re.sub("</?span[^>]*>", "", larp.open(name, "print").reply.text).rpartition("</article>")
    code = re.sub(r"\W", "", larp.code("Ann"))
    assert (code in sheets, code in slips) == (False, True)


def test_a_player_cannot_ask_for_anothers_sheet_or_the_roster(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    for screen in ("sheet", "build", "import", "print", "export", "roster", "fight", "action"):
        page = larp.open("Bo", f"{screen}?who={larp.seats['Ann']}&id={larp.seats['Ann']}")
        assert (page.status < 500, "Inês" in page.reply.text) == (True, False)


def test_an_attacks_card_shows_its_pool_and_damage_to_both_sides(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("Ann", "mark", by=2)
    larp.move("Ann", "start-fight", who=["Bo"])
    larp.open("Ann").press("Attack Bo", skill="Firearms")
    assert "Attack pool 3 · Pruning knife, damage 3" in larp.open("Bo").text
    larp.open("Ann").press("Take it back")
    assert "Pool 3 Dexterity 3 + Firearms 1 - Hurt 1 Damage 3 Pruning knife" in larp.open("Ann").text


def test_an_npc_that_is_not_up_acts_from_a_page_of_its_own(larp):
    larp.move("GM", "start-fight", who=["Ann"], extras="2x Rat")
    larp.open("GM").follow("Rat 2").press("Attack Ann")
    assert larp.acted("Ann") == {"Rat 2": "attacks Ann"}


def test_the_gm_can_act_for_or_skip_whoever_the_fight_is_waiting_for(larp):
    larp.move("GM", "start-fight", who=["Ann", "Bo"])
    larp.open("GM").follow("Act for Ann").press("Pass")
    larp.open("GM").press("Next round, skipping Bo")
    assert (larp.story("Bo")[-2], larp.fight("Bo").round) == ("Ann waits", 2)


def test_fights_past_the_first_few_open_on_pages_of_their_own(larp):
    for number in range(5):
        larp.move("Ann", "start-fight", name=f"Yard {number}", extras=f"Rat{number}")
    page = larp.open("Ann")
    assert "Attack Rat4" not in page.text
    assert "Attack Rat4" in page.follow("Yard 4").text


def test_a_blow_in_a_public_fight_draws_nothing_for_each_onlooker(larp, monkeypatch):
    for name in ("Ann", "Bo", "Cy"):
        larp.move(name, "save-sheet", sheet=INES)
        larp.move(name, "roll")
    larp.move("GM", "start-fight", extras="Ghoul, Golem", seen_by="everyone")
    for name in ("Ann", "Bo", "Cy"):
        larp.open(name)
    drawn, draw = Counter(), Page.draw
    monkeypatch.setattr(Page, "draw", lambda page, name, **more: drawn.update([name]) or draw(page, name, **more))
    larp.move("GM", "wound", "Ghoul")
    assert all("Bruised" in larp.open(name).text for name in ("Ann", "Bo", "Cy"))
    assert set(drawn.values()) == {1}, drawn
