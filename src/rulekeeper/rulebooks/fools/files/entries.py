"""What a line or a cell says, before it is known whose sheet it is on. Each entry keeps its place in the file."""

from dataclasses import dataclass

from rulekeeper.rulebooks.fools.files.labels import Section


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that the reader could not be sure of."""

    place: str
    message: str
    blocking: bool = False
    """Whether dots may have been missed, so that the sheet cannot be called legal until it is mended."""

    def __str__(self) -> str:
        stop = "" if self.message.endswith("?") else "."
        return f"{self.place[:1].upper()}{self.place[1:]}: {self.message}{stop}"


@dataclass(frozen=True, slots=True)
class Title:
    """A heading that names no section: a character's name, perhaps. The lower its rank, the grander."""

    place: str
    text: str
    rank: int


@dataclass(frozen=True, slots=True)
class Field:
    place: str
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Described:
    place: str
    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Rated:
    """A name with dots. `name` is still hidden, as a name that was escaped is never looked up in the lists."""

    place: str
    name: str
    dots: int
    section: Section
    specialities: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Specialised:
    """Specialities written apart from their trait."""

    place: str
    name: str
    specialities: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Armed:
    place: str
    name: str
    damage: int


@dataclass(frozen=True, slots=True)
class Prose:
    """For the sheet's notes. Stray prose stood where notes were not expected."""

    place: str
    text: str
    stray: bool = False


Entry = Remark | Title | Field | Described | Rated | Specialised | Armed | Prose
