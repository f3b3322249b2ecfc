from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from rulekeeper.rulebooks.fools.files.export import write_markdown, write_roster
from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.files.review import review
from rulekeeper.rulebooks.fools.pages.builder import Builder
from tests.support.larp import INES, TOBIAS
from tests.support.sheets import read_one

NAMES = ["Hacking", "Science", "dex", "Strength", "Avatar", "Life", "AK-47", "x3", "=1+1", "Zoë, <b>", "Notes", " "]
TEXTS = ["name", "tradition", "nature", "notes", "detail-0", "name-weapon-0", "specialities-Wits"]


def tally(form, start=None, rules=None, **options):
    return Builder(start, {"name": "Zoë", **form}, rules or {}, **options).tally()


@settings(
    max_examples=15, phases=[Phase.generate], deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
@given(st.booleans(), st.data())
def test_every_character_that_the_builder_allows_passes_the_check_and_survives_export(hedge, data):
    form = {"name": "Zoë"} | ({"magic": "hedge", "name-path-0": "Alchemy", "dots-path-0": "1"} if hedge else {})
    for _ in range(30):
        lines = [line for section in Builder(None, form, {}).sections for line in section.lines]
        line = data.draw(st.sampled_from(lines) | st.sampled_from([line for line in lines if not line.listed]))
        tapped = {**form, f"dots-{line.key}": str(data.draw(st.integers(line.least, line.most)))}
        tapped[data.draw(st.sampled_from(TEXTS))] = data.draw(st.sampled_from([*NAMES, "Verbena"]))
        if not line.listed:
            tapped[f"name-{line.key}"] = data.draw(st.sampled_from(NAMES))
        form = form if tally(tapped).problems else tapped
    built = tally(form)
    assert not built.problems
    for name, write in (("a.md", write_markdown), ("a.csv", write_roster)):
        (reading,) = read_sheets(name, write([built.sheet])).characters
        assert (reading.sheet, review(reading).problems) == (built.sheet, ())


def test_a_sheet_that_is_opened_and_not_touched_stays_as_it_was():
    for sheet in (read_one(text).sheet for text in (INES, TOBIAS)):
        assert Builder(sheet, {}, {}).tally().sheet == sheet


def test_it_counts_what_is_left_under_the_house_rules():
    built = tally({"dots-Strength": "5", "dots-Occult": "5"}, rules={"attribute_dots": (7, 5, 3)})
    assert (built.dots_left, built.freebies_left) == (48, 11)


def test_only_a_grown_character_may_overspend():
    form = {"dots-Arete": "5"}
    assert len(tally(form).problems) == 2
    assert tally(form, grown=True).problems == []
    assert tally({"dots-Life": "2"}, grown=True).problems == ["Life 2 is above Arete 1: lower Life, or raise Arete."]


def test_a_hedge_mage_has_a_hedge_mages_allowance_before_naming_a_path():
    built = tally({"magic": "hedge", "dots-Life": "1"})
    assert (built.freebies_left, built.problems) == (21, ["A hedge mage needs a dot in a Path."])


def test_a_row_that_is_named_gets_an_empty_one_after_it_and_none_is_renumbered():
    form = {"name-merit-0": "", "name-merit-1": "Luck", "dots-merit-1": "3"}
    (merits,) = (section for section in Builder(None, form, {}).sections if section.title == "Merits")
    assert [(line.key, line.name) for line in merits.lines] == [("merit-0", ""), ("merit-1", "Luck"), ("merit-2", "")]


def test_what_cannot_be_read_is_named_and_not_dropped():
    assert tally({"name": " "}).problems == ["The character needs a name."]
    twice = {"name-merit-0": "Luck", "dots-merit-0": "1", "name-merit-1": "luck", "dots-merit-1": "2"}
    assert "'Luck' is on the sheet twice" in tally(twice).problems[0]
    assert tally({"dots-skills-0": "2"}).problems == ["Some dots under Skills have no name."]
    assert "damage of Axe" in tally({"name-weapon-0": "Axe", "damage-weapon-0": "lots"}).problems[0]
