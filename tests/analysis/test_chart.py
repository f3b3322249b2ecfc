from xml.etree import ElementTree

import pytest

from rulekeeper import BadInput, rulebooks
from rulekeeper.analysis.chart import chart
from rulekeeper.analysis.survey import survey
from rulekeeper.analysis.svg import INKS, NARROW, WIDE
from rulekeeper.rulebooks.fools import ThrowTilYouLose, ThrowTilYouWin
from rulekeeper.rulebooks.syscards import DestinyCheck, RateThrow
from tests.support.coins import Toss

FIRST_EXAMPLES = [(test, test.examples[0], []) for name in rulebooks.BUILT_IN for test in rulebooks.find(name).tests]
OTHER_SHAPES = [
    (ThrowTilYouWin, {"pool": "1..10", "difficulty": "1..5"}, []),
    (ThrowTilYouWin, {"pool": "0..0"}, []),
    (ThrowTilYouLose, {"pool": "0..0"}, []),
    (ThrowTilYouLose, {"pool": "1..60"}, ["degree_above_ten=extend,cap"]),
    (ThrowTilYouLose, {"pool": "200"}, ["overcome_degree=reach,exceed"]),
]


def drawn(*question, **settings):
    return ElementTree.fromstring(chart(survey(*question, **settings)))


@pytest.mark.parametrize(("test", "terms", "compare"), FIRST_EXAMPLES + OTHER_SHAPES)
def test_a_chart_is_named_and_described_and_needs_no_style(test, terms, compare):
    svg = drawn(test, terms, compare=compare)
    assert svg.get("role") == "img"
    assert svg.findtext("{*}title").startswith(test.title)
    assert any(map(str.isdigit, svg.findtext("{*}desc")))
    assert not [each for each in svg.iter() if each.get("style") or each.tag.endswith(("style", "script"))]


def test_a_file_brings_its_own_colours_for_the_dark():
    svg = ElementTree.fromstring(chart(survey(Toss, {"coins": "2"}), standalone=True))
    assert "prefers-color-scheme: dark" in svg.findtext("{*}style")


def test_bars_are_as_long_as_their_chances():
    svg = drawn(Toss, {"coins": "3"})
    widths = [float(bar.get("width")) for bar in svg.iterfind(".//*[@class='chart-bar']")]
    assert [width / widths[0] for width in widths] == pytest.approx([1, 3, 3, 1], abs=0.01)
    assert svg.findtext("{*}desc") == "0: 12.5%. 1: 37.5%. 2: 37.5%. 3: 12.5%."


def test_points_stand_on_the_grid_lines_of_their_chances():
    svg = drawn(RateThrow, {"rate": "1..76..25"})
    grid = [line.get("y1") for line in svg.iterfind(".//{*}line")]
    success = svg.findall(".//{*}polyline")[-2].get("points")
    assert [point.split(",")[1] for point in success.split()] == grid[:0:-1]


def test_no_two_lines_differ_by_colour_alone():
    svg = drawn(RateThrow, {"rate": "1..20", "efficiency": "1..15"})
    lines = svg.findall(".//*[@class='chart-line']")[:15]
    assert len({(stroke.get("stroke-dasharray"), marker.get("d").split("m")[1]) for stroke, marker in lines}) == 15
    with pytest.raises(BadInput, match="15 lines, not 16"):
        drawn(RateThrow, {"rate": "1..20", "efficiency": "1..16"})


@pytest.mark.parametrize("ink", INKS)
def test_each_ink_stands_out_on_light_and_on_dark(ink):
    def luminance(colour):
        parts = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(colour[1:]))
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True)) + 0.05

    assert luminance("#ffffff") / luminance(ink) >= 3 <= luminance(ink) / luminance("#17171b")


def test_users_text_stays_text():
    svg = drawn(DestinyCheck, {"conditions": ['1-30: <b a="&">\uffff']})
    assert '<b a="&">\ufffd' in [each.text for each in svg.iterfind(".//{*}text")]
    assert svg.find(".//{*}b") is None


def test_a_narrow_chart_stacks_its_panels_and_keeps_its_letters_their_size():
    found = survey(ThrowTilYouWin, {"pool": "1..6", "difficulty": "1..3"})
    wide, narrow = (ElementTree.fromstring(chart(found, width=width)) for width in (WIDE, NARROW))

    def columns(svg):
        return {each.get("transform").split()[0] for each in svg.findall("{*}g/{*}g[@transform]")}

    assert (len(columns(wide)), len(columns(narrow))) == (3, 1)
    assert narrow.get("viewBox").startswith(f"0 0 {NARROW} ")
    assert narrow.get("font-size") == wide.get("font-size")
