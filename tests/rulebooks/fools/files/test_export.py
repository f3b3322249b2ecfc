from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rulekeeper.engine.words import fold
from rulekeeper.rulebooks.fools.files.export import write_markdown, write_roster
from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.rules.characters.catalogue import catalogue
from rulekeeper.rulebooks.fools.rules.characters.sheet import Detail, Sheet, Trait, TraitGroup, TraitKind, Weapon
from tests.support.sheets import mage

AWKWARD = [
    *("Name", "Skills", "Strength", "dex", "Notes", "Player", "XP", "Total", "Damage", "Hurt", "none", "Merit", "Mage"),
    *(
        "3",
        "x3",
        "ooo",
        "X",
        "1.",
        "3/5",
        "007",
        "●●○",
        "**",
        "and",
        "of",
        "dots",
        "=1+1",
        "@a",
        "&amp;",
        "&#42;",
        "<b>",
    ),
    *(
        "Zoë",
        "O’Neil",
        "李",
        "🙂",
        "sep=;",
        "''",
        "%r",
        " - ",
        "by",
        "He was",
        "a b c d e f g h",
        "[[a]]",
        "Willpower",
        "Total",
        "Sect",
        "spec",
        "...",
        "---",
        "\n",
        "\r\n",
        "\t",
        "\xa0",
        "\u200b",
        "\0",
        "  ",
    ),
    *" :|,;()[]#>-+'\"\\/_.&",
    *"     ",
]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=6).map("".join)
names = texts.filter(str.strip)
specialities = st.lists(names, max_size=2).map(tuple)
homes = [(group.kind, group) for group in TraitGroup]
homes += [(kind, None) for kind in TraitKind if kind not in (TraitKind.ARETE, TraitKind.WILLPOWER)]
listed = st.builds(replace, st.sampled_from(catalogue().traits), dots=st.integers(0, 12), specialities=specialities)
unlisted = st.builds(
    lambda name, home, dots, specialities: Trait(name, home[0], dots, home[1], specialities),
    *(names, st.sampled_from(homes), st.integers(0, 6), specialities),
)


def with_traits(sheet, traits):
    """Each takes the place of the first of its kind and name, or else is added."""
    for new in traits:
        same = (at for at, old in enumerate(sheet.traits) if old.kind is new.kind and fold(old.name) == fold(new.name))
        at = next(same, len(sheet.traits))
        sheet = replace(sheet, traits=(*sheet.traits[:at], new, *sheet.traits[at + 1 :]))
    return sheet


sheets = st.builds(
    with_traits,
    st.builds(
        Sheet,
        name=names,
        **dict.fromkeys(("tradition", "nature", "demeanor", "essence", "resonance", "notes"), texts),
        details=st.lists(st.builds(Detail, names, texts), max_size=2).map(tuple),
        weapons=st.lists(st.builds(Weapon, names, st.integers(0, 200)), max_size=2).map(tuple),
        quintessence=st.none() | st.integers(0, 20),
        paradox=st.integers(0, 20),
        experience=st.integers(0, 9999),
    ),
    st.lists(listed | unlisted, max_size=5),
)


@pytest.mark.parametrize(("name", "write"), [("a.md", write_markdown), ("a.csv", write_roster), ("", write_roster)])
@settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))
@given(roster=st.lists(sheets, min_size=1, max_size=2))
def test_an_export_imports_again_unchanged(name, write, roster):
    read = read_sheets(name, write(roster)).characters
    assert [each.sheet for each in read] == [catalogue().tidied(sheet) for sheet in roster]
    assert not [remark for each in read for remark in each.remarks if remark.blocking]


@settings(derandomize=True, deadline=None, max_examples=20)
@given(sheets)
def test_a_sheet_is_stored_as_json_unchanged(sheet):
    adapter = TypeAdapter(Sheet)
    assert adapter.validate_json(adapter.dump_json(sheet)) == sheet


def test_ordinary_text_is_exported_as_it_was_typed():
    sheet = replace(mage(), name="Jean-Luc O’Neil", weapons=(Weapon("AK-47", 7),), notes="Owes Ivo: 2 favours & a hat.")
    lines = write_markdown([sheet]).decode().splitlines()
    assert {"# Jean-Luc O’Neil", "- Dexterity: ●●●○○", "- AK-47: 7", "> Owes Ivo: 2 favours & a hat."} <= set(lines)


def test_a_name_cannot_become_markup_or_a_formula():
    sheet = replace(mage(), name="=<b>*Bold*</b>")
    assert not set("<*") & set(write_markdown([sheet]).decode())
    assert b'"\'=<b>*Bold*</b>"' in write_roster([sheet])


@pytest.mark.parametrize("write", [write_markdown, write_roster])
def test_a_character_called_total_and_a_weapon_called_after_a_sphere_come_back(write):
    sheet = catalogue().tidied(
        replace(mage(), name="Total", nature="Sage, Arete 5", experience=12, weapons=(Weapon("Spirit 2 blade", 4),))
    )
    assert [each.sheet for each in read_sheets("", write([sheet])).characters] == [sheet]
