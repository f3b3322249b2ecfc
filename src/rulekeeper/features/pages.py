"""What a game adds to the pages: its part of the table's page, and screens of its own."""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from rulekeeper.analysis.questions import Question
from rulekeeper.features.routines import Routine
from rulekeeper.table.entries import Entry
from rulekeeper.table.fields import Upload
from rulekeeper.table.play import Cue
from rulekeeper.table.uploads import FileReader, read_upload
from rulekeeper.table.visible import VisibleState

T = TypeVar("T")
_SHORT = 3


@dataclass(frozen=True, kw_only=True)
class Visit:
    """A seat's visit to a screen. It holds only what that seat may know."""

    seen: VisibleState
    form: Mapping[str, str]
    """The query, and any form that was posted to the screen."""
    lists: Mapping[str, Sequence[str]]
    """The same, with every value of a name that is repeated."""
    uploads: Mapping[str, Upload]
    personal_code: Callable[[str], str]
    """A seat's code, for that seat or a GM; for anyone else, nothing."""

    def read(self, reader: FileReader[T], upload: Upload) -> T:
        """For a preview. A move whose field has the same `file` does not read it again."""
        return read_upload(reader, upload, self.seen.rules)


@dataclass(frozen=True)
class Shown:
    template: str
    context: Mapping[str, object] = field(default_factory=dict)
    title: str = ""
    """A heading in place of the screen's own: a character's name."""


@dataclass(frozen=True)
class Download:
    name: str
    """With its suffix, which says what type of file it is."""
    write: Callable[[], bytes]
    """It runs in another thread, so it must read nothing more from the table."""


def by_link_only(_: VisibleState) -> bool:
    return False


@dataclass(frozen=True)
class Screen:
    """A page beside the table: a sheet, a report. It changes nothing itself; its forms send offers like any other."""

    name: str
    title: str
    show: Callable[[Visit], Shown | Download]
    listed: Callable[[VisibleState], bool] = lambda _: True
    """Whether a seat's menu links to it."""


@dataclass(frozen=True)
class Opening:
    """Starting a table from a file: the GM's first move, which takes it in `field`."""

    noun: str
    """What the file holds: `scenario`."""
    move: str
    field: str = "file"
    shipped: Callable[[], Mapping[str, Upload]] = dict
    """Ready-made files, by title."""


@dataclass(frozen=True)
class QuickStart:
    """A button on the front page that opens a table, makes these moves as its GM, and goes straight to it."""

    label: str
    moves: Sequence[Cue]


def first_few(entries: Sequence[Entry]) -> Sequence[Entry]:
    return entries if len(entries) <= _SHORT else entries[:1]


@dataclass(frozen=True, kw_only=True)
class Pages:
    package: str
    """Holds `templates/` and `static/`. Templates are named `RULEBOOK/file.html`."""
    accent: Literal["ember", "violet", "moss", "cobalt"] = "ember"
    icon: str = "die"
    table: str = ""
    """The template of the region in the middle of the table's page, and of the projector's."""
    views: object = None
    """What its templates know as `views`: most often a module of functions that take `seen`."""
    prompt: str = ""
    """A template that draws an open test on its card, in place of the plain row of faces."""
    entry: str = ""
    """The same for an entry in the record. It is drawn once for all its readers, so it may not use `page`."""
    gist: Callable[[Sequence[Entry]], Sequence[Entry]] = first_few
    """Which of an action's entries its card in the record shows before it is opened."""
    own_counters: Callable[[VisibleState], Container[str]] = lambda _: ()
    """The ids of the counters that its templates draw, which the page then leaves out of its own list."""
    markdown: Collection[str] = ()
    """The kinds of its entries that hold people's own prose, and are drawn with its bold, lists and links."""
    forms: Mapping[str, str] = field(default_factory=dict)
    """By move: a template that draws its form in place of the plain one. It is given `offer` and `values`."""
    offline: str = ""
    """The template of what a phone keeps, and shows with no signal. Without one, it keeps the `report` forms."""
    routine: Callable[[VisibleState], Routine] | None = None
    """The tests that a seat can throw by hand there."""
    screens: Sequence[Screen] = ()
    unlisted: Collection[str] = ()
    """Moves of every table that this game has no use for, and leaves out of the menu."""
    opening: Opening | None = None
    first_moves: Sequence[Cue] = ()
    """Made as the GM at a table that is opened in a browser, for defaults that suit people better than programs."""
    quick_starts: Sequence[QuickStart] = ()
    questions: Sequence[Question] = ()
    """What the odds page can answer from a file, beside the rulebook's tests."""
