"""What a line or a cell says, before it is known whose sheet it is on."""

from typing import NamedTuple

from ..rules.characters.sheet import Trait, Weapon
from .labels import Section

STRAY = "was not understood, and is kept in the notes"


class Title(NamedTuple):
    """A heading that names no section: a character's name, perhaps. The lower its rank, the grander."""

    rank: int
    text: str


class Labelled(NamedTuple):
    """A field or a detail. One that stands `aside`, in the midst of notes, may be a wand's or a cat's."""

    label: str
    text: str
    aside: bool = False


class Rated(NamedTuple):
    trait: Trait
    section: Section
    listed: bool
    aside: bool = False


class Unread(NamedTuple):
    """Text for the notes, with `why` if its writer should be told. It may look like a `name` with `dots`."""

    text: str
    why: str = ""
    blocking: bool = False
    about: str = ""
    """A listed trait that it names. If that has its dots elsewhere, nothing was missed."""
    name: str = ""
    dots: int | None = None


Entry = Title | Labelled | Rated | Weapon | Unread
Place = tuple[int, str]
"""A line's number, and where that is in words."""
Placed = tuple[Place, Entry]
