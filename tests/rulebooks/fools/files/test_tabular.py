import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.rules.characters.sheet import Detail
from tests.support.sheets import read_one
from tests.support.workbooks import workbook

ACROSS = [["Name", "Tradition", "Strength", "Wits"], ["Zoë", "Verbena", 2, 3], ["Ivo O’Neil", "Orphan", 4, 1]]
DOWN = [list(column) for column in zip(*ACROSS, strict=True)]
BOTH = [("Zoë", "Verbena", 2, 3), ("Ivo O’Neil", "Orphan", 4, 1)]


def joined(rows, separator=",", end="\n"):
    return end.join(separator.join(map(str, row)) for row in rows)


def summary(name, content):
    roster = read_sheets(name, content)
    assert not [remark for each in roster.characters for remark in each.remarks]
    sheets = [each.sheet for each in roster.characters]
    return [(sheet.name, sheet.tradition, sheet.dots("Strength"), sheet.dots("Wits")) for sheet in sheets]


@pytest.mark.parametrize("rows", [ACROSS, DOWN], ids=["across", "down"])
@pytest.mark.parametrize(
    ("name", "separator", "encoding", "end"),
    [
        ("a.csv", ",", "utf-8-sig", "\r\n"),
        ("a.CSV", ";", "cp1252", "\r"),
        ("a.tsv", "\t", "utf-16", "\n"),
        ("", "\t", "utf-8", "\n"),
        ("a.md", " | ", "utf-8", "\n"),
    ],
)
@pytest.mark.parametrize("above", [[], [["The Night Shift, May 2004"], [""]]], ids=["bare", "titled"])
def test_a_roster_reads_the_same_however_it_was_saved(rows, name, separator, encoding, end, above):
    assert summary(name, joined([*above, *rows], separator, end).encode(encoding)) == BOTH


@pytest.mark.parametrize("rows", [ACROSS, DOWN], ids=["across", "down"])
def test_a_workbook_may_have_a_title_and_a_margin(rows):
    assert summary("a.xlsx", workbook(Cast=[["Our cabal"], [], *([None, *row] for row in rows)])) == BOTH


def test_traits_down_the_side_may_have_the_names_for_a_header():
    assert summary("a.csv", joined([["Trait", *DOWN[0][1:]], DOWN[1], ["Attributes"], *DOWN[2:]]).encode()) == BOTH


def test_each_worksheet_may_be_one_character_and_the_others_are_reported():
    pages = {f"Tab{at}": [[row[0], row[at]] for row in DOWN] for at in (1, 2)}
    content = workbook(**pages, Snacks=[["Crisps", "Ann"]])
    assert summary("a.xlsx", content) == BOTH
    assert [remark.place for remark in read_sheets("a.xlsx", content).remarks] == ["worksheet 'Snacks', row 1"]


def test_a_worksheet_may_be_laid_out_as_a_printed_sheet():
    rows = [["Name:", "Zoë", None, "Tradition:", "Verbena"], ["Physical", None, None, "Mental"]]
    assert summary("a.xlsx", workbook(Zoe=[*rows, ["Strength", "●●", None, "Wits", 3]])) == BOTH[:1]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Strength,Wits,Skill: Hacking\nZoë,2,3,4",
        "Name,Strength (1-5),Attributes [Wits],Hacking (Skill)\nZoë,2,3,●●●●",
        ",Attributes,,Skills\nName,Strength,Wits,Hacking\nZoë,2,3,4",
        'Name,Strength,Wits,Skills\nZoë,2,3,"Drive 1, Hacking 4"',
        "Name,Zoë\nStrength,2\nSkills,\nHacking,4",
        "Name,Zoë,Ivo\nStrength,2,2\nSkills,,\nHacking,4,",
        "Group,Trait,Dots\n,Name,Zoë\nPhysical,Strength,2\nSkills,Drive,1\n,Hacking,4",
    ],
)
def test_a_spreadsheet_has_several_ways_to_head_an_unlisted_trait(text):
    reading = read_sheets("a.csv", text.encode()).characters[0]
    hacking = reading.sheet.trait("Hacking")
    assert (reading.sheet.dots("Strength"), hacking.dots, hacking.group, reading.remarks) == (2, 4, "skills", ())


def test_other_columns_become_specialities_details_and_notes():
    sheet = read_one("Name,Wits speciality,Wits,Brawl,Age,Hair,Notes\nZoë,quips,4,-,27,red,Wits 5", "a.csv").sheet
    assert sheet.trait("Wits").label == "Wits (quips)"
    assert (sheet.details, sheet.notes) == ((Detail("Age", "27"), Detail("Hair", "red")), "Wits 5")


@pytest.mark.parametrize(
    ("row", "says"),
    [("Zoë,two,3", "'Strength: two' has no"), ("Zoë,2,3,4", "'Hacking: 4' is not"), ("Zoë,2,3,,1", "no heading")],
)
def test_a_cell_in_doubt_is_reported_with_its_line(row, says):
    (remark,) = read_one(f"Name,Strength,Wits,Hacking\n\n{row}", "a.csv").remarks
    assert (remark.place, remark.blocking, says in remark.message) == ("line 3", True, True)


def test_rows_that_are_no_characters_are_reported():
    roster = read_sheets(
        "a.csv", joined([*ACROSS, ["Retired"], ACROSS[0], ACROSS[1], ["Average", "", 2.7, 2.3]]).encode()
    )
    assert [each.sheet.name for each in roster.characters] == ["Zoë", "Ivo O’Neil", "Zoë"]
    assert [remark.place for remark in roster.remarks] == ["line 4", "line 7", "line 6"]


def test_a_character_is_found_by_any_unmistakable_part_of_the_name():
    roster = read_sheets("a.csv", joined([*ACROSS, ["Ivo Marsh", "", 1, 1]]).encode())
    assert roster.find("o'neil").place == "line 3"
    with pytest.raises(BadInput, match=r"could be 'Ivo O’Neil' \(line 3\) or 'Ivo Marsh'"):
        roster.find("ivo")
    with pytest.raises(BadInput, match="did you mean 'Zoë'"):
        roster.find("Zoe")


def test_a_roster_holds_2000_sheets_at_most():
    with pytest.raises(BadInput, match="the limit is 2,000"):
        read_sheets("a.csv", joined([ACROSS[0], *[ACROSS[1]] * 2001]).encode())


def test_full_width_digits_and_a_pasted_fence_read_the_same():
    pasted = f"```csv\n{joined(ACROSS).replace('2', '２')}\n```\n".encode()
    assert (summary("a.csv", pasted), read_sheets("a.csv", pasted).remarks) == (BOTH, ())


def test_a_players_name_is_not_taken_for_the_characters():
    reading = read_one("Player,Strength,Wits\nAlex,2,3", "ivo.csv")
    assert (reading.sheet.name, reading.sheet.details) == ("ivo", (Detail("Player", "Alex"),))
    assert "there is no name" in str(reading.remarks[0])
