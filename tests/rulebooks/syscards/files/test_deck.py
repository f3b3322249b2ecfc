import csv
import io
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import fold
from rulekeeper.rulebooks.syscards.files.deck import read_deck
from rulekeeper.rulebooks.syscards.files.deck_rows import write_rows
from rulekeeper.rulebooks.syscards.files.deck_toml import write_toml
from rulekeeper.rulebooks.syscards.files.deck_values import edited, read_attribute, read_zone
from rulekeeper.rulebooks.syscards.rules.card import Attribute, Card, Stack, Zone
from tests.support.workbooks import workbook

DECKS = Path(__file__).parents[4] / "examples" / "decks"
AWKWARD = [
    *("Name", "Type", "Zone 1", "[[card]]", "sep=;", "=1+1", "@a", "-3", "007", "3/5", "12", "1,000", "1.50", "true"),
    *("Zoë", "O’Neil", "李", "🙂", '"""', "<b>", "\n", "\r\n", "\r", "\t", "\xa0", "\ufeff", "\u2028", "\0"),
    *" :|,;#'\"\\+.",
]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=5).map("".join)
names = texts.filter(str.strip) | st.sampled_from(["Goblin", "goblin"])
amounts = st.fractions(0, 10**20, max_denominator=10**9) | st.integers(0, 10**6).map(lambda each: Fraction(each, 1000))
typed_amounts = amounts.map(str)
velocities = st.none() | st.integers(1, 1000)


def parts(read, **values):
    made = st.fixed_dictionaries({"name": names, **values}).map(read)
    return st.lists(made, max_size=3, unique_by=lambda part: fold(part.name)).map(tuple)


# Whatever the table's forms would take.
cards = st.builds(
    edited,
    st.builds(
        Card,
        st.just(""),
        attributes=parts(read_attribute, value=texts),
        zones=parts(read_zone, resistance=typed_amounts, velocity=velocities),
    ),
    st.fixed_dictionaries(
        {"name": names, "type": texts, "info": texts, "power": typed_amounts, "velocity": velocities}
        | {"efficiency": st.integers(-(10**6), 10**6), "focus": st.integers(0, 9)}
    ),
)
decks = st.lists(st.builds(Stack, cards, st.lists(cards, max_size=2).map(tuple)), min_size=1, max_size=3).map(tuple)


def read(text):
    return read_deck(text.encode())


@pytest.mark.parametrize("write", [write_rows, write_toml])
@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(deck=decks)
def test_an_export_imports_again_unchanged(write, deck):
    again = read_deck(write(deck))
    assert (again.stacks, again.remarks) == (deck, ())


def test_a_card_that_is_called_as_the_headings_are_is_still_a_card():
    deck = (Stack(Card("Name", "Type")),)
    assert read_deck(write_rows(deck)).stacks == deck


def test_a_spreadsheet_takes_text_for_text_and_numbers_for_numbers():
    card = Card("=SUM(A1)", info="+2 to hit", power=Fraction(10, 3), attributes=(Attribute("Luck", "-3"),))
    text = write_rows([Stack(card)]).decode("utf-8-sig")
    _, row = csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC)
    assert row == ["'=SUM(A1)", "", "", 0, "'10/3", "", 1, "'+2 to hit", "Luck", -3]


@pytest.mark.parametrize(
    ("name", "owned"), [("saltmarsh-gate.toml", [2, 2, 0, 0, 0]), ("harbour-watch.csv", [1, 0, 0])]
)
def test_the_example_decks_are_read(name, owned):
    assert [len(stack.owned) for stack in read_deck((DECKS / name).read_bytes()).stacks] == owned


KNIGHT = Stack(
    Card("Zoë", power=Fraction(25, 2), velocity=2, zones=(Zone("Head", Fraction(9)), Zone("Arm", velocity=3))),
    (Card("Sword"),),
)
ROWS = [
    ["Name", "Owner", "Power", "Velocity", "Zone 2", "Zone 2 Velocity", "Zone 1", "Zone 1 Resistance"],
    ["Sword", "zoë"],
    ["Zoë", None, 12.5, 2, "Arm", 3, "Head", 9],
]
PLAIN = "\n".join(",".join(str(cell or "") for cell in row) for row in ROWS)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode(),
        f"```csv\n{PLAIN.replace('12.5', '１２.５')}\n```".encode(),
        PLAIN.replace(",", "\t").replace("\n", "\r\n\r\n").encode("utf-16"),
        PLAIN.replace(",", ";").replace("12.5;2", "12,5;2,0").encode("cp1252"),
        f"Name\n\n{PLAIN.replace('Zone 1 Resistance', 'ZONE_1_RESISTANCE').replace('Name', 'Card name:')}".encode(),
        workbook(Deck=ROWS, Notes=[["Buy dice"]]),
        '[[Cards]]\nName = "Sword"\nowner = "Zoë"\n[[Cards]]\nname = "Zoë"\npower = "25/2"\nvelocity = 2.0\n'
        'zones = [{ name = "Head", resistance = 9 }, { name = "Arm", velocity = 3 }]'.encode("utf-8-sig"),
    ],
    ids=["plain", "pasted", "utf-16 tabs", "european", "titled", "xlsx", "toml"],
)
def test_a_deck_reads_the_same_however_it_was_saved(content):
    assert read_deck(content).stacks == (KNIGHT,)


def test_any_other_column_is_an_attribute_and_nothing_is_passed_over_in_silence():
    deck = read("My deck\nName,Type,Strength,Powr\nOgre,,60,80\nRat,,,")
    assert [each.card.attributes for each in deck.stacks] == [
        (Attribute("Strength", "60"), Attribute("Powr", "80")),
        (),
    ]
    assert deck.remarks == (
        "line 1 was taken for a title: 'My deck'",
        "line 2: 'Powr' looks like 'Power': rename it if you meant that",
        "line 2: read as attributes: 'Strength' and 'Powr'",
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "there is no card"),
        ("Title,Power\nOgre,3", "no row has the heading 'Name'"),
        ("Name,Power,power\nOgre,3,4", "line 1: the columns 'Power' and 'power' are the same"),
        ("Name,Zones\nOgre,Head", "line 1: 'Zones' needs a number"),
        ("Name,Power\nOgre,3,4\nRat,1", "line 2: '4' is in column 3, which has no heading"),
        ("Name,Power\nOgre,lots\n,3", r"line 2 \('Ogre'\): Power must be .*'lots'\nline 3: it needs a name"),
        ("Name;Power\nOgre;1.500", "Power '1.500' could be 1.5 or 1500"),
        ("Name;Power\nOgre;1,234", "Power '1,234' could be 1.234 or 1234"),
        ("Name,Velocity\nOgre,1001", "Velocity must be from 1 to 1,000"),
        ("Name,Zone 1,Zone 2\nOgre,Head,head", r"zone 2 \('head'\): an earlier zone has the same name"),
        ("Name,Owner\nOgre,\nClub,Orge", r"line 3 \('Club'\): its owner 'Orge' .* did you mean 'Ogre'"),
        ("Name,Owner\nOgre,\nClub,Ogre\nNail,Club", "line 4 .*'Club' has an owner, and so cannot own"),
        ("Name,Owner\nOgre,\nOgre,\nRat,\nClub,Ogre", "line 5 .*2 cards are called 'Ogre'"),
        (f"Name\n{'x' * 81}", "the limit is 80"),
        (f"Name,Info\nOgre,{'x' * 4001}", "the limit is 4,000"),
        ("Name\n" + "Rat\n" * 2001, "the limit is 2,000"),
        ("Name\n" + "x" * 5 * 2**20, "the limit is 5 MB"),
        ("Name,Focus\n" + "Rat,x\n" * 50, r"line 11 .*\nreading stopped here"),
        ('[[card]]\nname = "Ogre"\npowr = 3', r"card 1 \('Ogre'\): unknown key 'powr': did you mean 'power'"),
        ('[[card]]\nname = "Ogre"\nzone = ["Head"]', "zone 1: expected a table"),
        ('[[card]]\nname = "Ogre"\nattributes = 3', "attributes must be a table"),
        ('[[card]]\nname = "Ogre"\nattributes = { Size = [1] }', r"attribute 1 \('Size'\): value must be text"),
        ('[[card]]\nname = "Ogre"\npower = 1e999999', "Power must be"),
        ("[[card]]\nname = Ogre", "not valid TOML: .*line 2"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_named_with_its_place(text, fault):
    with pytest.raises(BadInput, match=fault):
        read(text)


def test_a_hidden_card_and_a_hidden_column_are_passed_over_unquoted():
    def hide(book):
        book.active.column_dimensions["B"].hidden = book.active.row_dimensions[3].hidden = True

    deck = read_deck(workbook(hide, Deck=[["Name", "Secret", "Power"], ["Ogre", "a prince", 3], ["Assassin", "", 9]]))
    assert deck.stacks == (Stack(Card("Ogre", power=Fraction(3))),)
    assert deck.remarks == ("passed over 1 hidden row and 1 hidden column in worksheet 'Deck'",)


@pytest.mark.parametrize("text", ["Name,Power\nИван,3", '[[card]]\nname = "Иван"'])
def test_a_deck_that_is_not_unicode_says_how_it_was_read(text):
    deck = read_deck(text.encode("cp1251"))
    assert (deck.stacks[0].card.name, ["Windows-1251" in each for each in deck.remarks]) == ("Иван", [True])
