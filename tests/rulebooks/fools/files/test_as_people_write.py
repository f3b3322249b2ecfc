"""Sheets as forums, wikis and spreadsheets have them. All are made up."""

import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.files.review import review
from rulekeeper.rulebooks.fools.rules.characters.sheet import Detail
from tests.support.sheets import read_one
from tests.support.workbooks import workbook

ATTRIBUTES = "Strength 2, Dexterity 3, Stamina 2\nCharisma 2, Manipulation 2, Appearance 2\n"
ATTRIBUTES += "Perception 3, Intelligence 3, Wits 3\n"
TOP = f"Name: Ada Quill\nTradition: Verbena\n\nAttributes\n{ATTRIBUTES}\n"
PLAIN = read_one(TOP).sheet


def added(text, name="sheet.txt"):
    """The numbers that the text adds to a plain sheet, or changes on it. It must leave nothing in doubt."""
    reading = read_one(TOP + text, name)
    sheet = reading.sheet
    assert (sheet.name, sheet.tradition) == ("Ada Quill", "Verbena")
    assert not [str(remark) for remark in reading.remarks if remark.blocking]
    counts = {"Quintessence": sheet.quintessence, "Paradox": sheet.paradox}
    traits = {trait.label: trait.dots for trait in sheet.traits if trait not in PLAIN.traits}
    return traits | {each.name: each.damage for each in sheet.weapons} | {k: v for k, v in counts.items() if v}


@pytest.mark.parametrize(
    "text",
    [
        *("Dodge ●●OOO\nBrawl OOOOO\nOccult ●●●OO", "Dodge ●●000\nBrawl 00000\nOccult ●●●00"),
        *("Dodge XXOOO  Brawl OOOOO  Occult XXXOO", "Dodge X X O O O\nBrawl O O O O O\nOccult X X X O O"),
        *("Dodge (X)(X)( )( )\nBrawl ( )( )\nOccult (x) (x) (x) ( )", "Dodge (*)(*)(_)\nOccult [●][●][●][○]"),
        *("Dodge [XX---], Occult [XXX  ]", "Dodge (●●○○○), Occult {{dots|3}}", "Dodge: ✓✓\nOccult: ✓✓✓"),
        "| Dodge | ● | ● | ○ | Occult | ● | ● | ● |",
        *("Dodge\tx\tx\t\t\nBrawl\t\t\t\t\nOccult\tx\tx\tx\t", "Dodge|TRUE|TRUE|FALSE\nOccult|TRUE|TRUE|TRUE"),
        *("Alertness Athletics Dodge 2 Brawl Occult 3", "Brawl Dodge 2\nOccult 3 Science", "Dodge 2 Crafts Occult 3"),
        *("Brawl ____ Dodge 2 Law ____ Occult 3", "Brawl:  Dodge: 2  Law:  Occult: 3", "Brawl -, Dodge 2, Occult 3"),
        *("Brawl          Dodge 2          Occult 3", "Dodge 2 - Occult 3", "Dodge/Occult: 2/3", "2 Dodge, 3 Occult"),
        *("Dodge 2<br>Occult 3<br />", "<ul><li><b>Dodge</b>: 2</li><li>Occult&nbsp;3</li></ul>"),
        '<table>\n<tr>\n<td class="a">Dodge</td>\n<td>&#9679;&#9679;</td>\n</tr><tr><td>Occult</td><td>3</td></tr>',
        '<style>p { Brawl: 4 }</style><!-- Brawl 5\n--><p><span class="red">Dodge</span> &bull;&bull;</p>Occult 3',
        *("* '''Dodge:''' 2\n** ''Occult'' 3", "; [[Dodge]] : 2\n; [[Occult lore|Occult]] : 3", "Dodge 2%rOccult%t3"),
        '{| class="wikitable"\n! Trait !! Dots\n|-\n| Dodge || 2\n|-\n| style="width: 9em" | Occult\n| 3\n|}',
        *("{{Infobox mage\n| dodge = 2\n| occult = 3\n}}", "[Dodge](https://example.org/d) 2, [Occult](#o) 3"),
        "[list][*][color=#ff0000]Dodge[/color] 2\n[*]Occult 3[/list]",
        "[table][tr][td]Dodge[/td][td]2[/td][/tr][tr][td]Occult[/td][td]3[/td][/tr][/table]",
        *("Talents - Dodge 2\nKnowledges Occult 3", "Abilities\nPrimary: Dodge 2\nSecondary: Occult 3"),
        *("Talents (primary, 13): Dodge 2\nKnowledges [9]: Occult 3", "Dodge 2 (2 pts)\nOccult 3 (bought 1 with XP)"),
        "Trait|Base|Freebies|XP|Total\nDodge|1|1||2\nKnowledges\nOccult|1|1|1|3",
        "Talents\tStart\tBought\tFinal\tKnowledges\tStart\tBought\tFinal\nDodge\t2\t0\t2\tOccult\t2\t1\t3",
        "Ability      Base   Bonus   Total\nDodge          1      1       2\nOccult         0      3       3",
        "| Trait | Dots | Cost | Total |\n|---|---|---|---|\n| Dodge | 2 | 2 | 4 |\n| Occult | ●●● | 2 | 6 |",
        *("Notes\nShe keeps bees.\nDodge 2\n\nOccult 3", "Equipment: a knife\nDodge 2, Occult 3"),
    ],
)
def test_a_listed_trait_with_a_clear_rating_is_read_wherever_it_stands(text):
    assert added(text) == {"Dodge": 2, "Occult": 3}


@pytest.mark.parametrize(
    "text",
    [
        *("Light Sleeper (2): gets by on 4 hours a night", "Light Sleeper 2 - needs 4 hours, not 8"),
        *("Light Sleeper (2 pt. Mental Merit)", "Light Sleeper (Mental Merit, 2 pts)", "Light Sleeper: 2-point merit"),
        *("Light Sleeper (2) wakes on 1 success", "Light Sleeper (2): 4 hours will do", "(2) Light Sleeper"),
        *(
            "Light Sleeper (2), -2 to be surprised",
            "Light Sleeper 2 (sleeps 4 hours)",
            "Light Sleeper [+2]",
            "Light Sleeper 2*",
            "Light Sleeper (2 pt merit, 4 hours)",
        ),
        *(
            "Light Sleeper (2)\n+2 dice to wake",
            "Light Sleeper (2)\nShe needs only 4",
            "Light Sleeper (2)\nTotal: 2",
            "Light Sleeper 2\nLevel 1: Doze",
        ),
        *(
            "Light Sleeper (2)\nWaking difficulty -2",
            "- Light Sleeper (2)\n  - Bonus Dice 2",
            "Light Sleeper 2\nPage 295",
        ),
        *("Light Sleeper 2: as Mind 1, Life 2", "Light Sleeper 2. Wakes in 1 turn.", "Light Sleeper 2\nPoints spent 2"),
        "| Merit | Cost | Effect |\n|-|-|-|\n| Light Sleeper | 2 | Needs 4 hours; wakes at 6 |",
    ],
)
def test_a_number_in_a_description_changes_nothing(text):
    assert added(f"Merits\n{text}") == {"Light Sleeper": 2}


@pytest.mark.parametrize(
    "text",
    [
        *("Background: Raised by 2 aunts", "Background\nHe went to sea with 3 cousins", "Met 2 Hermetics in Prague"),
        *("Background\nLeft home aged 9", "Background\nShe has two sisters, Anna 9, Beth 7.", "Orphaned at 6"),
        *("Total: 3", "Subtotal 3", "Freebies spent: 3", "Dots remaining: 4", "Avatar: a grey heron with 2 heads"),
        *("Appearance: tall, with red hair", "Appearance: 5'9\", 27 years old", "Appearance: 6 feet tall"),
        *("Appearance: 25, thin", "Appearance\nTall and thin.", "Appearance - looks about 30", "Strength: her calm"),
        *("Health Levels: OK, -1, -1, -2, -2, -5, Incapacitated", "Health: [ ] [ ] [ ] [ ]", "Health levels: 7"),
        *("Bruised -0 ☐ Hurt -1 ☐ Injured -1 ☐", "Health\nOK/-1/-1/-2/-2/-5/Incap", "Hurt (-1) [ ]\nMauled (-2) [ ]"),
        *("Spheres\nAffinity Sphere: Life", "Spheres\nSpecialty: Life", "Attributes 6/4/3", "Initiative: 6\nSoak: 2"),
        *("Equipment\nRowan wand (a talisman)\nQuintessence: 10", "Familiar\nName: Tom\nParadox: 1"),
        *(
            "    Quintessence 10",
            "Weapons\nGlock 17\nMac 10\nColt .45, Shotgun: 12 gauge",
            "Mother's name: Eve",
            "Equipment\n\nRowan wand\n\nQuintessence: 10",
            "2 Hermetics came",
            "Concept: a scholar who wants Arete 5",
        ),
        *("Real name: Sue Price\nShadow Name: Wren", "Affiliation: The Traditions\nSect: Gardeners of the Tree"),
    ],
)
def test_what_is_no_item_of_a_list_changes_no_number(text):
    assert added(f"Backgrounds\nAvatar 3\n{text}") == {"Avatar": 3}


@pytest.mark.parametrize(
    "text",
    [
        *("Mentor 3: an old Hermetic, Forces 4, Prime 3\nNode 2", "Mentor 3 - Forces 4, Node 2"),
        *("Mentor 3 (Arete 5, Forces 4), Node 2", "Mentor ●●● he has Forces 4; Node 2"),
        "Mentor 3\n   Forces 4, Prime 3\nNode 2\nRotes\nHeal\nMind 2",
    ],
)
def test_a_mentors_spheres_and_a_rotes_are_not_the_mages(text):
    assert added(f"Life 1\nBackgrounds\n{text}") == {"Life": 1, "Mentor": 3, "Node": 2}


@pytest.mark.parametrize(
    "text",
    [
        *("Willpower (current/permanent): 3/6", "Willpower (perm/temp): 6/3", "Willpower 3/6", "Willpower: 6/10"),
        *("Willpower: 6 (current 3)", "WP: 3 temp, 6 perm", "Permanent Willpower: 6\nCurrent Willpower: 3"),
        *("Willpower ●●●●●●○○○○ ☒☒☒☐☐☐", "Willpower (temp): 3\nWillpower: 6", "Willpower: 6/6"),
        "Trait|Current|Permanent\nWillpower|3|6",
    ],
)
def test_willpower_is_its_permanent_rating(text):
    assert added(text) == {"Willpower": 6}


@pytest.mark.parametrize(
    "text",
    [
        "Quintessence: 3/20\nParadox: 1/20",
        "Quintessence/Paradox: 3/1",
        "Quint 3 Paradox ■□",
        "Notes\nA grudge.\nWillpower 5\nQuint 3, Paradox 1",
    ],
)
def test_quintessence_and_paradox_are_read_off_their_wheel(text):
    assert added(text) == {"Quintessence": 3, "Paradox": 1}


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Knowledges\nSpirits 1, Dreams 2", {"Spirits": 1, "Dreams": 2}),
        ("Knowledges\nComputer Science 3\nSpirit Lore 2", {"Computer Science": 3, "Spirit Lore": 2}),
        ("Knowledges\nLore: Spirit 2, Lore: Fae 1", {"Lore (Spirit)": 2, "Lore (Fae)": 1}),
        ("Skills\nDrive 1 Hacking 3 Fast-Draw 2", {"Drive": 1, "Hacking": 3, "Fast-Draw": 2}),
        ("Merits\nJack of All Trades 5, Total Recall 2", {"Jack of All Trades": 5, "Total Recall": 2}),
        ("Flaws\nAfraid of the dark (1), Phobia: spiders (2)", {"Afraid of the dark": 1, "Phobia (spiders)": 2}),
    ],
)
def test_an_unlisted_trait_is_read_where_it_is_plainly_an_item_of_a_list(text, traits):
    assert added(text) == traits


@pytest.mark.parametrize(
    "top",
    [
        *("Shadow Name: Wren\nName: Ada Quill", "Name: Ada Quill   Shadow Name: Wren", "Craft name: Ada Quill"),
        *("First name: Ada\nLast name: Quill", "Name: Sam Price\nCharacter name: Ada Quill", "Mage: Ada Quill"),
        *("Player's name: Sam\nCharacter's Name: Ada Quill", "<h1>Ada Quill</h1>", "= Ada Quill =\nAlias: Wren"),
        "Mage: the Ascension\nName: Ada Quill",
    ],
)
def test_a_characters_own_name_is_told_from_other_names(top):
    reading = read_one(f"{top}\n{ATTRIBUTES}")
    assert (reading.sheet.name, reading.remarks) == ("Ada Quill", ())


@pytest.mark.parametrize(
    ("head", "row"),
    [
        *(("#,Mage", "1,Ada Quill"), ("No.,Wizard", "1,Ada Quill"), (",Name", "0,Ada Quill")),
        *(("Surname,First Name", "Quill,Ada"), ("Name,Character,Total dots", "Sam,Ada Quill,5")),
        ("Timestamp,Your name,What is your character's name?", "2026-03-01 10:00,Sam,Ada Quill"),
    ],
)
def test_a_roster_finds_its_column_of_names(head, row):
    reading = read_one(f"{head},Strength,Wits\n{row},2,3", "a.csv")
    assert (reading.sheet.name, [each for each in reading.remarks if each.blocking]) == ("Ada Quill", [])


@pytest.mark.parametrize(
    "top",
    [
        "Affiliation: Traditions\nSect: Verbena",
        "Faction: Verbena",
        "Affiliation: Verbena",
        "Tradition/Essence: Verbena/Dynamic",
    ],
)
def test_the_tradition_may_go_by_another_label(top):
    assert read_one(f"Name: Ada\n{top}\n{ATTRIBUTES}").sheet.tradition == "Verbena"


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Ada"], ["Strength", *"●●○○○"], ["Wits", *"●●●○○"]],
        [["Name", "Ada"], ["Strength", True, True, False, None, "Wits", True, True, True]],
        [["Name", "Ada"], ["Attribute", "Base", "Bought", "Total"], ["Strength", 1, 1, 2], ["Wits", 3, None, 3]],
        [["Ada"], [None, "Base", "XP", "Total"], ["Strength", 1, 1, 2], ["Wits", 2, 1, 3], ["Total", 3, 2, 5]],
        [["Name", "Strength", None, None, "Wits"], ["Ada", *"xx", None, *"xxx"]],
    ],
)
def test_one_characters_columns_are_one_character(rows):
    (reading,) = read_sheets("a.xlsx", workbook(Sheet=rows)).characters
    assert (reading.sheet.name, reading.sheet.dots("Strength"), reading.sheet.dots("Wits")) == ("Ada", 2, 3)
    assert not [remark for remark in reading.remarks if remark.blocking]


@pytest.mark.parametrize(
    "text",
    [
        *("Brawl | 1 | 1", "Brawl 2 hands", "Brawl: two", "Occult 3+1", "Her best skill is Brawl 3 or so"),
        *("Merits & Flaws\nLight Sleeper (2)", "Backgrounds\nMentor: Forces 4", "Fireball: Forces 3, Prime 2"),
    ],
)
def test_what_could_be_dots_is_put_to_a_person_and_changes_no_number(text):
    reading = read_one(TOP + text)
    assert (reading.sheet.traits, review(reading).legal) == (PLAIN.traits, False)
    assert [each.text for each in reading.unused] == [reading.sheet.notes] == text.split("\n")[-1:]


def test_the_lines_that_were_not_used_are_listed_with_what_they_look_like():
    reading = read_one(f"{TOP}Dodge 2, Hacking ●●●\nHair: red\nShe keeps 2 hives.\nNotes\nOwes Ivo.\nSailing 1")
    assert [(each.number, each.text, each.name, each.dots) for each in reading.unused] == [
        (9, "Hacking ●●●", "Hacking", 3),
        (11, "She keeps 2 hives.", "", None),
        (14, "Sailing 1", "Sailing", 1),
    ]
    assert reading.sheet.details == (Detail("Hair", "red"),)
    assert [each.remark for each in reading.unused] == [*reading.remarks, None]


def test_headings_in_ornaments_side_by_side_each_rule_their_own_column():
    sheet = read_one(f"{TOP}---< Merits >---  ---< Flaws >---\nMedium.......2    Nightmares...1").sheet
    assert [(each.name, each.kind) for each in sheet.traits[-2:]] == [("Medium", "merit"), ("Nightmares", "flaw")]


def test_a_sheet_copied_from_a_pdf_is_read_in_full():
    reading = read_one("Name: Ada Nature: Sage\nTalents Skills Knowledges\nDodge___●●OOO Art___OOOOO Research___●OOOO")
    assert (reading.sheet.nature, reading.remarks) == ("Sage", ())
    assert [trait.label for trait in reading.sheet.of("ability")] == ["Dodge", "Research"]


def test_a_player_named_first_stays_with_their_own_character():
    read = read_sheets("", b"Player: Sam\nName: Ada\nWits 2\nPlayer: Jo\nName: Ivo\nWits 3").characters
    assert [(each.sheet.name, each.sheet.details[0].text) for each in read] == [("Ada", "Sam"), ("Ivo", "Jo")]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"Clan: Brujah\nGeneration: 12\n{ATTRIBUTES}Disciplines\nPotence 2\nHumanity 7", "a sheet for Vampire"),
        (f"Tribe: Fianna\nAuspice: Galliard\n{ATTRIBUTES}Rage 4, Gnosis 3", "a sheet for Werewolf"),
        ("Wits 2, Resolve 3, Presence 2, Composure 2\nGnosis 1\nArcana\nLife 2", "Mage: the Awakening"),
        ("STR 10, DEX 14\nConstitution 12\nWisdom 9\nHit Points: 8", "Dungeons & Dragons"),
        (
            "Körperkraft 2, Geschick 3, Widerstand 2\nCharisma 2, Manipulation 2, Erscheinung 2\n"
            "Wahrnehmung 3, Intelligenz 3, Geistesschärfe 3\nAvatar 2\nArete 2",
            "another language.*'Körperkraft'.*English names",
        ),
        ("Сила ●●\nЛовкость ●●●\nВыносливость ●●\nОбаяние ●●\nВнешность ●●\nИнтеллект ●●●", "another language"),
    ],
)
def test_a_sheet_for_another_game_or_in_another_language_gets_one_message(text, says):
    with pytest.raises(BadInput, match=says):
        read_sheets("", text.encode())


def test_a_mage_may_know_vampires():
    assert added("Notes\nHer foe's clan: Tremere, generation: 9, sire: unknown") == {}


def test_a_hidden_column_reaches_no_character_and_a_hidden_row_makes_none():
    def hide(book):
        book.active.column_dimensions["B"].hidden = book.active.row_dimensions[3].hidden = True

    rows = [["Name", "GM only", "Strength", "Wits"], ["Ada", "is the traitor", 2, 3], ["Spy", "", 1, 1]]
    roster = read_sheets("a.xlsx", workbook(hide, Cast=rows))
    assert not any(word in repr(roster) for word in ("GM only", "traitor", "Spy"))
    assert list(map(str, roster.remarks)) == ["Passed over 1 hidden row and 1 hidden column in worksheet 'Cast'."]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_roster_that_is_not_unicode_says_how_it_was_read(name):
    roster = read_sheets(name, "Name,Strength,Wits\nMichał,2,3".encode("cp1250"))
    assert (roster.characters[0].sheet.name, "Windows-1250" in str(*roster.remarks)) == ("Michał", True)
