"""The fields of an offer: a small closed set, so that any page or bot can fill in any move."""

from base64 import b64decode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import Any, Literal, Protocol

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.terms import Number, Pool, Text
from rulekeeper.engine.words import NAME_LIMIT, fold, hint, match, printable, quoted

_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    note: str = ""
    """Shown beside it: its odds, or who will see."""
    group: str = ""

    @property
    def thing(self) -> object:
        """What the move is given, if this is chosen."""
        return self.value


@dataclass(frozen=True)
class _Pick(Choice):
    picked: object = field(default=None, compare=False, repr=False)

    @property
    def thing(self) -> object:
        return self.picked


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Identified(Protocol):
    @property
    def id(self) -> str: ...


def pick(thing: Identified | Enum, label: str = "", note: str = "", group: str = "") -> Choice:
    """A choice of a thing or of an enum's member, for `among`. Its label is by default the thing's name."""
    if isinstance(thing, Enum):
        return _Pick(thing.value, label or thing.value.replace("-", " ").capitalize(), note, group, thing)
    return _Pick(thing.id, label or getattr(thing, "name"), note, group, thing)  # noqa: B009


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True)
class Field:
    """What a move receives, by kind:

    choice: one choice's value. several: a tuple of them. number: an int. text: a string. flag: a bool.
    roll: real results as typed, of which `choices` lists the faces if they are few.
    file: an `Upload`, sent as a string or as `{"name": …, "base64": …}`.

    A field that is left out takes its default. One that is sent blank is "", () or, for a number or a file, None.
    """

    name: str
    kind: Literal["choice", "several", "number", "text", "flag", "roll", "file"]
    label: str
    _: KW_ONLY
    default: Any = None
    required: bool = True
    choices: Sequence[Choice] = ()
    least: int = -1_000_000
    most: int = 1_000_000
    limit: int = NAME_LIMIT
    """The longest text. Anything longer than a name may run to several lines."""
    help: str = ""
    folded: bool = False
    """Seldom wanted: a page tucks it away."""
    keeps: bool = False
    """If it is left out, the move keeps what is there. Sent blank, it clears that."""
    sums: bool = False
    """For a number: it may be given as a sum, such as `3 + 2 - 1`."""

    def read(self, value: object) -> Any:
        """`value` is None if the field was left out."""
        value = self.default if value is None else value
        if self.kind == "flag":
            return _FLAGS[match(value or False, _FLAGS, f"answer to '{self.label}'")]
        if value is None or value in ([], ()) or (isinstance(value, str) and not value.strip()):
            if self.required:
                raise BadInput(f"'{self.label}' is needed")
            return {"several": (), "number": None, "file": None}.get(self.kind, "")
        return self._read_given(value)

    def _read_given(self, value: object) -> Any:
        name = f"'{self.label}'"
        items = value if isinstance(value, list | tuple) else [value]
        match self.kind:
            case "choice":
                return self._choice(value)
            case "several":
                return tuple(dict.fromkeys(map(self._choice, items)))
            case "number":
                return (Pool if self.sums else Number)(self.least, self.most).read(value, name)
            case "roll":
                return Text().read(",".join(map(str, items)), name)
            case "file":
                return self._upload(value)
            case _:
                typed = str(value) if isinstance(value, int | float) else value
                text = Text(self.limit).read(typed.replace("\r\n", "\n") if isinstance(typed, str) else typed, name)
                return printable(text if self.limit > NAME_LIMIT else " ".join(text.split()))

    def _choice(self, value: object) -> str:
        """A choice by its value; failing that, by its label, which is easier on a bot's author."""
        if any(choice.value == str(value) for choice in self.choices):
            return str(value)
        typed = fold(str(value))
        found = {choice.value for choice in self.choices if typed in (fold(choice.value), fold(choice.label))}
        if len(found) != 1:
            labels = [choice.label for choice in self.choices]
            raise BadInput(f"{quoted(value)} is not a choice for '{self.label}'{hint(value, labels)}")
        return found.pop()

    def _upload(self, value: object) -> Upload:
        if isinstance(value, str):
            return Upload("", value.encode(errors="replace"))
        if isinstance(value, Mapping) and isinstance(value.get("base64"), str):
            try:
                return Upload(printable(str(value.get("name", "")))[-NAME_LIMIT:], b64decode(value["base64"]))
            except ValueError:
                pass
        raise BadInput(f"'{self.label}' must be text, or a file as its name and its content in base64")


def word_choices(words: Iterable[str]) -> list[Choice]:
    return [Choice(word, word.replace("-", " ")) for word in words]
