import pytest

from rulekeeper import BadInput
from rulekeeper.web.pages.markdown import markdown
from tests.support.matrix_games import Matrix
from tests.support.pictures import picture, upload


@pytest.fixture
def table():
    table = Matrix(sides={"North": ["Ann"], "South": ["Bo"]})
    table.move("GM", "add-track", name="Calm", start=1)
    return table


def names(table, name):
    return [handout.name for handout in table.picture(name).handouts]


def test_a_handout_for_one_side_reaches_no_other_until_it_is_revealed(table):
    (entry,) = table.move("GM", "add-handout", name="MARKER", picture=upload(picture()), to=["North"])
    assert (names(table, "Ann"), table.knows("Bo", "MARKER")) == (["MARKER"], False)
    table.move("GM", "reveal", entry=entry.id)
    assert names(table, "Bo") == ["MARKER"]


def test_an_inject_waits_for_its_round_moves_its_track_no_further_than_it_goes_and_is_undone_with_the_round(table):
    table.move("GM", "prepare-inject", name="Riot", round=2, counter="Calm", by=-3)
    assert not table.knows("Ann", "Riot")
    table.move("GM", "skip")
    table.move("GM", "next-round")
    assert (names(table, "Ann"), table.picture().tracks[0].value) == (["Riot"], 0)
    table.move("GM", "undo", entry=table.entry("Round 2").id, along=1)
    assert (names(table, "Ann"), table.picture().tracks[0].value) == ([], 1)
    assert "release-inject" in table.moves("GM")


def test_a_private_inject_moves_a_public_track_without_saying_why(table):
    table.move("GM", "prepare-inject", name="MARKER", to=["North"], counter="Calm", by=2)
    table.move("GM", "release-inject")
    assert (table.picture("Bo").tracks[0].value, table.knows("Bo", "MARKER")) == (3, False)


def test_an_inject_for_a_round_that_has_begun_is_refused(table):
    with pytest.raises(BadInput, match="round 1 has begun already"):
        table.move("GM", "prepare-inject", name="Late", round=1)


def test_someone_alone_draws_each_prompt_of_a_deck_once_without_seeing_the_rest():
    table = Matrix(gm=False, begin=False)
    table.move("GM", "scenario", name="drowned-bell")
    assert not table.knows("GM", "Footprints")
    while "draw-inject" in table.moves("GM"):
        table.move("GM", "draw-inject")
    assert len(set(names(table, "GM"))) == 6


def test_someone_who_comes_to_keep_a_table_with_no_gm_can_draw_from_its_deck():
    table = Matrix("Ann", gm=False, begin=False)
    table.move("GM", "scenario", name="drowned-bell")
    table.move("GM", "set-role", seat="Ann", role="gm")
    assert "draw-inject" in table.moves("Ann")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**We** win\n- soon", "<p><strong>We</strong> win</p>\n<ul>\n<li>soon</li>\n</ul>"),
        ("<img src=x> &amp; # 2 * 3 * 4", "<p>&lt;img src=x&gt; &amp;amp; # 2 * 3 * 4</p>"),
        ("[go](javascript:alert(1))", "<p>[go](javascript:alert(1))</p>"),
    ],
)
def test_markdown_draws_marks_and_no_html(text, html):
    assert markdown(text) == html


def test_an_address_is_a_link_and_a_picture_from_elsewhere_is_not_fetched():
    html = markdown("See https://example.org/a ![map](https://example.org/map.png)")
    assert ('href="https://example.org/a"' in html, "<img" in html) == (True, False)
