import random

import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.files.review import review
from tests.support.sheets import EXAMPLES

NOISE = [*'|,;:"()[]*●○#-=\t\n0', "ooo", "x3", "9" * 5000, "&#55296;", "&#0;", "Name: ", "Weapons\n", "Notes\n", "Wits"]


@pytest.mark.parametrize("path", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_every_example_is_understood_in_full(path):
    roster = read_sheets(path.name, path.read_bytes())
    assert not [*roster.remarks, *(remark for each in roster.characters for remark in each.remarks)]
    assert review(roster.characters[0]).legal


@pytest.mark.parametrize("path", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_a_mangled_sheet_is_read_or_refused_and_never_crashes(path):
    chance, read = random.Random(6), 0
    for _ in range(60):
        text = path.read_text(encoding="utf-8")
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(NOISE) * chance.randint(1, 3) + text[at + chance.randint(0, 9) :]
        try:
            reviews = [review(each) for each in read_sheets(chance.choice(["", path.name]), text.encode()).characters]
        except BadInput as error:
            assert str(error).encode()
        else:
            read += all("".join([each.sheet.name, *each.problems, *each.notes]).encode() for each in reviews)
    assert read > 20


def test_a_sheet_copied_from_a_terminal_loses_its_colour_codes():
    coloured = "\x1b[1;35mName:\x1b[0m \x1b[38;5;208mZoë\x1b[m\x1b[K\nWits \x1b[32m●●\x1b[0m○○○"
    assert read_sheets("", coloured.encode()) == read_sheets("", "Name: Zoë\nWits ●●○○○".encode())


def test_an_endless_sheet_is_refused_where_it_passes_the_limit():
    with pytest.raises(BadInput, match=r"line 5001: .* 5,000"):
        read_sheets("", b"Strength 2\n" * 5100)
