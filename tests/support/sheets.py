"""A legal mage to start from, and short ways to change and read her."""

from dataclasses import replace
from pathlib import Path

from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.rules.characters.catalogue import catalogue
from rulekeeper.rulebooks.fools.rules.characters.sheet import Sheet

EXAMPLES = Path(__file__).parents[2] / "examples" / "sheets"

# Every free dot is placed, and no freebie is spent.
DOTS = {
    "Strength": 2,
    "Dexterity": 3,
    "Stamina": 2,
    "Charisma": 3,
    "Manipulation": 1,
    "Appearance": 2,
    "Perception": 4,
    "Intelligence": 2,
    "Wits": 3,
    "Alertness": 3,
    "Athletics": 3,
    "Awareness": 3,
    "Dodge": 2,
    "Streetwise": 2,
    "Drive": 3,
    "Firearms": 2,
    "Medicine": 3,
    "Occult": 3,
    "Science": 3,
    "Avatar": 3,
    "Contacts": 2,
    "Node": 2,
    "Entropy": 1,
    "Life": 1,
    "Matter": 1,
    "Mind": 1,
    "Prime": 1,
    "Spirit": 1,
    "Arete": 1,
    "Willpower": 5,
}


def mage(*others, tradition="Verbena", **dots):
    """The mage with some dots changed (None leaves a trait out), and other traits added."""
    known = catalogue()
    traits = [replace(known.trait(name), dots=count) for name, count in (DOTS | dots).items() if count is not None]
    return Sheet(name="Inês", tradition=tradition, traits=(*traits, *others))


def read_one(text, name="sheet.txt", rules=None):
    (reading,) = read_sheets(name, text.encode(), rules).characters
    return reading
