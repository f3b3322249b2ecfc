"""What a rulebook adds to the pages: a picture of its game, and screens of its own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from rulekeeper.analysis.questions import Question
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.table.entries import Entry
from rulekeeper.table.fields import Upload
from rulekeeper.table.sight import Sight
from rulekeeper.table.view import View


@dataclass(frozen=True, kw_only=True)
class Visit:
    """A seat's visit to a screen. It holds only what that seat may know."""

    sight: Sight
    view: View
    form: Mapping[str, str]
    """The query, and any form that was posted to the screen."""
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The same, with every value of a name that is repeated."""
    uploads: Mapping[str, Upload]
    entries: Callable[[], Iterator[Entry]]
    """The whole record, oldest first."""
    personal_code: Callable[[str], str]
    """A seat's code, for that seat or a GM; for anyone else, nothing."""


@dataclass(frozen=True)
class Shown:
    template: str
    context: Mapping[str, Any] = field(default_factory=dict)
    title: str = ""
    """A heading in place of the screen's own: a character's name."""


@dataclass(frozen=True)
class Download:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Screen:
    """A page beside the table: a sheet, a report. It changes nothing itself; its forms send offers like any other."""

    name: str
    title: str
    show: Callable[[Visit], Shown | Download]
    listed: Callable[[Sight], bool] = lambda _: True
    """Whether a seat's menu links to it."""
    warm: Callable[[Mapping[str, str], Mapping[str, Upload], HouseRules], object] | None = None
    """Slow work on a posted form and its uploads, which `show` will find cached. It runs in a thread, with no table."""


@dataclass(frozen=True)
class Opening:
    """Starting a table from a file: the GM's first move, which takes it in `field`."""

    noun: str
    """What the file holds: `scenario`."""
    move: str
    field: str = "file"
    shipped: Callable[[], Mapping[str, Upload]] = dict
    """Ready-made files, by title."""


@dataclass(frozen=True, kw_only=True)
class Pages:
    package: str
    """Holds `templates/` and `static/`. Templates are named `RULEBOOK/file.html`."""
    accent: Literal["ember", "violet", "moss", "cobalt"] = "ember"
    icon: str = "die"
    picture: str = ""
    """The template that draws `view.picture`."""
    prompt: str = ""
    """A template that draws an open test on its card, in place of the plain row of faces."""
    entry: str = ""
    """The same for an entry in the feed. It is drawn once for all its readers, so it is given only `entry`."""
    screens: Sequence[Screen] = ()
    opening: Opening | None = None
    questions: Sequence[Question] = ()
    """What the odds page can answer from a file, beside the rulebook's tests."""
