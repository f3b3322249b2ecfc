import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.rules.characters.sheet import Detail, Weapon
from tests.support.sheets import read_one


def under_a_name(text):
    return read_one(f"Name: Zoë\nWits 2\n{text}")


@pytest.mark.parametrize(
    "text",
    [
        *("Strength: 2\nDexterity: 3", "STRENGTH = 2; dexterity=3", "Strength 2 Dexterity 3", "Str 2, Dex 3"),
        *("Strength ●●○○○ | Dexterity ●●●○○", "Strength •• Dexterity •••", "Strength **, Dexterity ***"),
        *("Strength oo\tDexterity ooo", "Strength x2, Dexterity ×3", "Strength......2   Dexterity.....3"),
        *("Strength ● ● ○ ○ ○   Dexterity ● ● ● ○ ○", "Strength ●●ooo Dexterity ●●●oo Brawl ooooo"),
        *("Strength XXOOO\nDexterity XXXOO", "Strength OOooo\nDexterity OOOoo", "Strength 2/5, Dexterity 3 of 5"),
        *("Strength [x][x][ ] Dexterity [x][x][x]", "Strength (2) Dexterity [3]", "Strength ■■□□□ Dexterity ★★★☆☆"),
        *("- **Strength:** 2\n- **Dexterity**: **3**", "* **Strength** **\n* _Dexterity_ ***"),
        *("• Strength ••\n• Dexterity •••", "1. Strength 2\n2. Dexterity 3", "Strength \\*\\*\nDexterity \\*\\*\\*"),
        *("Strength - 2 dots\nDexterity — 3 dots", "Strength-2/Dexterity-3", "Strength 2 • Dexterity 3"),
        *("●● Strength\n●●● Dexterity", "Physical (3): Strength 2 and Dexterity 3", "Strength 2,Dexterity 3."),
        *("| Trait | Dots |\n|:--|--:|\n| Strength | 2 |\n| Dexterity | 3 |", "Strength ●● (2)\nDexterity 3 ●●●"),
        *("| Strength | Dexterity |\n|---|---|\n| 2 | 3 |", "### Strength\n●●\n### Dexterity\n●●●"),
        *("║ Strength\xa0⚫\ufe0f⚫\ufe0f⚪ ║ Dexterity\xa03 ║", "[b]Strength[/b]: 2\n<b>Dexterity</b>: 3<br>"),
        *("Brawl:      Strength: 2\nDexterity: 3\nDodge: ____", "> Strength 2\n> Dexterity 3"),
        *("Strength**  Dexterity***", "Strength____oo Dexterity____ooo", "Strength2 Dexterity3"),
        *("```\nStrength: 2.0\nDexterity: 3,0\n```", "**Strength 2**\n**Dexterity 3**", "# Strength 2\n# Dexterity 3"),
    ],
)
def test_dots_read_the_same_however_they_are_written(text):
    reading = under_a_name(text)
    dots = {trait.name: trait.dots for trait in reading.sheet.traits}
    assert dots == {"Strength": 2, "Dexterity": 3, "Wits": 2, "Arete": 1, "Willpower": 5}
    assert not reading.remarks


@pytest.mark.parametrize(
    "heading",
    [
        *("Skills", "SKILLS:", "## Skills ##", "**Skills**", "=== Skills ===", "*** SKILLS ***", "[Skills]"),
        *("Skills\n------", "S K I L L S", "Skills (9)", "Skills - primary", "── ✦ Skills ✦ ──", "2. Skills"),
        *("🔧 Skills", "Skills\n\n| Trait | Dots |\n|---|---|", "Skills: 9 dots", "Abilities: Skills", "Skill"),
    ],
)
def test_an_unlisted_trait_takes_the_kind_of_its_heading_however_decorated(heading):
    reading = under_a_name(f"{heading}\nHacking 3")
    assert (reading.sheet.trait("Hacking").group, reading.remarks) == ("skills", ())


@pytest.mark.parametrize(
    "text",
    [
        "Talents        Skills         Knowledges\n               Hacking 3      Herb Lore 1",
        "| Talents | Skills | Knowledges |\n|-|-|-|\n| | Hacking 3 | Herb Lore 1 |",
        "Talents\t\tSkills\t\tKnowledges\n\t\tHacking\t3\tHerb Lore\t1",
        "Hacking (skill) 3, Herb Lore 1 [Knowledge]",
    ],
)
def test_headings_side_by_side_each_rule_their_own_column(text):
    sheet = under_a_name(text).sheet
    assert (sheet.trait("Hacking").group, sheet.trait("Herb Lore").group) == ("skills", "knowledges")


@pytest.mark.parametrize(
    "text",
    [
        *("Firearms (pistols) 4", "Firearms ●●●● [pistols]", "Firearms: pistols 4", "Firearms 4 (Speciality: pistols)"),
        "| Trait | Dots | Speciality |\n| Firearms | 4 | pistols |",
    ],
)
def test_a_speciality_stays_with_its_trait(text):
    firearms = under_a_name(text).sheet.trait("Firearms")
    assert (firearms.dots, firearms.specialities) == (4, ("pistols",))


@pytest.mark.parametrize(
    "top",
    [
        *("Name: Zoë Marsh", "# Zoë Marsh", "Zoë Marsh\n=========", "Zoë Marsh", "**Zoë Marsh**", "*** Zoë Marsh ***"),
        *("# Mage character sheet\n## Zoë Marsh", "# The Night Shift\n**Name:** Zoë Marsh", "NAME.......Zoë Marsh"),
        *("Player: Ann, Character name: Zoë Marsh", "| Name | Zoë Marsh | Player | Ann |", "## Name\nZoë Marsh"),
        *("Name - Zoë Marsh", "Name: Zoë Marsh / Nature: Sage", "House of Fools\nZoë Marsh", "Name Zoë Marsh"),
    ],
)
def test_the_name_follows_its_label_or_is_the_first_heading(top):
    reading = read_one(f"{top}\n\n## Attributes\nStrength 2")
    assert (reading.sheet.name, reading.remarks) == ("Zoë Marsh", ())


def test_a_sheet_with_no_name_is_called_after_its_file_and_says_so():
    reading = read_one("Strength 2", "zoe.txt")
    assert reading.sheet.name == "zoe"
    assert "no name" in reading.remarks[0].message


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Hacking 3", "has no heading"),
        ("Dexterty 3", "did you mean 'Dexterity'"),
        ("Strength: lots", "no number or dots"),
        ("Strength 2.5", "not a number of dots"),
        ("Strength ●● 3", "both"),
        ("Strength 2-3", "Strength"),
        ("Strength: -1", "Strength must be"),
        ("Strength 2/3", "could be 2 or 3"),
        ("Wits 3", "3 here and 2 on line 2"),
        ("Flaws: Enemy", "no number or dots"),
        ("Brawl: ?", "no number or dots"),
    ],
)
def test_dots_in_doubt_are_reported_with_their_line(text, says):
    (remark,) = under_a_name(text).remarks
    assert (remark.place, remark.blocking) == ("line 3", True)
    assert says in remark.message


def test_a_near_miss_under_a_heading_is_kept_and_questioned():
    reading = under_a_name("Skills\nFirarms 2")
    assert reading.sheet.dots("Firarms") == 2
    assert "did you mean 'Firearms'" in reading.remarks[0].message


def test_stray_prose_is_kept_in_the_notes_and_reported():
    reading = under_a_name("Spheres\nShe left Prague in 1998, aged 19.")
    assert reading.sheet.notes == "She left Prague in 1998, aged 19."
    assert [(remark.place, remark.blocking) for remark in reading.remarks] == [("line 4", False)]


def test_rotes_and_freebie_logs_add_no_dots():
    reading = under_a_name("Forces 1\nArete 2\nRotes\nFireball (Forces 3, Prime 2)\nFreebies\nArete +1 (4)\nForces 7")
    assert [reading.sheet.dots(name) for name in ("Forces", "Prime", "Arete")] == [1, 0, 2]
    assert "Fireball (Forces 3, Prime 2)" in reading.sheet.notes
    assert not reading.remarks


def test_merits_and_flaws_under_one_heading_are_told_by_their_tags_or_signs():
    sheet = under_a_name("Merits & Flaws\nLuck (3-pt. Merit)\nEnemy -2\nPhobia (2 pt flaw)\nFlaw: Short 1").sheet
    assert [(each.name, each.dots) for each in sheet.of("merit")] == [("Luck", 3)]
    assert [(each.name, each.dots) for each in sheet.of("flaw")] == [("Enemy", 2), ("Phobia", 2), ("Short", 1)]


def test_a_blank_printed_sheet_adds_nothing():
    reading = under_a_name("Nature: ________\nBrawl ○○○○○\nMerits: none\n________ ○○○○○\nHealth\nHurt -1 [ ]")
    assert reading == under_a_name("")


def test_counters_and_details_are_kept():
    sheet = under_a_name("Hair: red\nAge: 27\nQuintessence ●●●  Paradox: 1\nXP: 120\nResonance\nDynamic ●").sheet
    assert sheet.details == (Detail("Hair", "red"), Detail("Age", "27"))
    assert (sheet.quintessence, sheet.paradox, sheet.experience, sheet.resonance) == (3, 1, 120, "Dynamic ●")


@pytest.mark.parametrize(
    "text",
    [
        *("Weapons: Colt 1911: 5", "Weapons\n- Colt 1911 (damage 5)", "Weapons\nColt 1911 ... 5L"),
        *("Weapons\nColt 1911: damage 5, range 25", "| Weapon | Diff | Damage | Range |\n| Colt 1911 | 6 | 5 | 25 |"),
    ],
)
def test_a_weapon_keeps_its_damage_rating(text):
    assert under_a_name(text).sheet.weapons == (Weapon("Colt 1911", 5),)


@pytest.mark.parametrize("weapon", ["Colt 45", "AK-47", "Knife: Strength + 1"])
def test_a_number_that_may_not_be_damage_is_not_taken_for_it(weapon):
    reading = under_a_name(f"Weapons\n{weapon}")
    assert (reading.sheet.weapons, reading.sheet.notes, len(reading.remarks)) == ((), weapon, 1)


@pytest.mark.parametrize("top", ["Name: {}", "# {}", "{}", "# {0}\nName: {0}"])
def test_one_text_may_hold_several_characters(top):
    text = f"{top.format('Zoë')}\nStrength 2\nMerits\nLuck 3\n\n{top.format('Ivo')}\nStrength 4"
    read = read_sheets("", text.encode()).characters
    assert [(each.sheet.name, each.sheet.dots("Strength"), each.remarks) for each in read] == [
        ("Zoë", 2, ()),
        ("Ivo", 4, ()),
    ]


@pytest.mark.parametrize("text", ["", "Name: Zoë", "Milk 2\nEggs 12", "Name,Strength,Wits\n"])
def test_a_file_with_no_character_is_bad_input(text):
    with pytest.raises(BadInput, match="no character"):
        read_sheets("a.txt", text.encode())
