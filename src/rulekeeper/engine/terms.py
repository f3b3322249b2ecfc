"""The kinds of value that a test's terms and a rulebook's switches may take.

Each reads what a person typed, what a file held or what it gave before, and returns one hashable form.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.sums import addends
from rulekeeper.engine.words import TEXT_LIMIT, fold, listed, match, quoted

# `4.0` and `4,00` are 4, as a spreadsheet writes it. `4.000` may be thousands.
_WHOLE = re.compile(r"([+-]?\d{1,30})(?:[.,]00?)?")
_BETWEEN_NUMBERS = r"|;|(?<=[0-9%])\s+(?=[+-]?[0-9])"
_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class Kind(ABC):
    @abstractmethod
    def read(self, value: object, name: str) -> Any:
        """The value in its one form; `name` is what a complaint calls it."""

    @property
    @abstractmethod
    def spelling(self) -> str:
        """What may be given, for a person."""

    def write(self, value: Any) -> str:
        """The value as a person would type it, and as `read` takes it back."""
        return str(value)

    def plain(self, value: Any) -> Any:
        """The value as JSON can hold it, and as `read` takes it back."""
        return value if value is None or isinstance(value, int) else self.write(value)

    def under(self, rules: Mapping[str, object]) -> "Kind":
        """This kind as house rules change it."""
        return self

    @property
    def ruled(self) -> bool:
        """Whether house rules can change it."""
        return type(self).under is not Kind.under

    def takes(self, value: object) -> bool:
        with suppress(BadInput):
            self.read(value, "it")
            return True
        return False


@dataclass(frozen=True)
class Number(Kind):
    """A whole number, which may be followed by its `unit`."""

    least: int
    most: int
    unit: str = ""

    @property
    def spelling(self) -> str:
        return f"{self.least:,} to {self.most:,}"

    def read(self, value: object, name: str) -> int:
        number = self._number(value)
        if number is None:
            raise BadInput(f"{name} must be a whole number from {self.spelling}, not {quoted(value)}")
        if not self.least <= number <= self.most:
            raise BadInput(f"{name} must be from {self.spelling}, not {quoted(value)}")
        return number

    def _number(self, value: object) -> int | None:
        if isinstance(value, int) and not isinstance(value, bool):
            return value
        text = str(value).strip().removesuffix(self.unit).strip().replace("−", "-").replace("–", "-")
        return int(whole[1]) if (whole := _WHOLE.fullmatch(text)) else None


class Pool(Number):
    """A number or a sum: `3 + 2 - 1`, `Dex 3 + Firearms 1`. Penalties cannot take it below its least."""

    def _number(self, value: object) -> int | None:
        if isinstance(value, str) and not value.isdecimal() and (parts := addends(value)):
            value = sum(number for _, number in parts)
        number = super()._number(value)
        return None if number is None else max(number, self.least)


@dataclass(frozen=True)
class Word(Kind):
    """One of a few words, however it is capitalised or hyphenated."""

    words: tuple[str, ...]

    @property
    def spelling(self) -> str:
        return listed(self.words, "or")

    def read(self, value: object, name: str) -> str:
        return self.words[self.words.index(value)] if value in self.words else match(value, self.words, name)


class Flag(Kind):
    """True or false, yes or no, on or off."""

    @property
    def spelling(self) -> str:
        return "true or false"

    def read(self, value: object, name: str) -> bool:
        if (word := fold(quoted(value).strip("'"))) not in _FLAGS:
            raise BadInput(f"{name} must be {self.spelling}, not {quoted(value)}")
        return _FLAGS[word]

    def write(self, value: bool) -> str:
        return str(value).lower()


@dataclass(frozen=True)
class Text(Kind):
    limit: int = TEXT_LIMIT

    @property
    def spelling(self) -> str:
        return "text"

    def read(self, value: object, name: str) -> str:
        if not isinstance(value, str):
            raise BadInput(f"{name} must be text, not {quoted(value)}")
        if len(text := value.strip()) > self.limit:
            raise BadInput(f"{name} is {len(text):,} characters long: the limit is {self.limit:,}")
        return text


class Formula(Kind):
    """Text in a notation, with a remark after any `#`. In odds its numbers may be ranges, and bars part several."""


@dataclass(frozen=True)
class Many(Kind):
    """A list of one kind, each called a `noun`. As text, `separator` or line ends part them; spaces part numbers."""

    each: Kind
    noun: str
    least: int
    most: int
    separator: str = ","

    @property
    def spelling(self) -> str:
        return f"a list, each {self.each.spelling}"

    def items(self, value: object, name: str) -> list[object]:
        """The items as they were given, not yet read."""
        if isinstance(value, str):
            gaps = f"[{self.separator}\n]" + _BETWEEN_NUMBERS * (type(self.each) is Number)
            value = [item for item in re.split(gaps, value) if item.strip()]
        if not isinstance(value, Iterable) or isinstance(value, Mapping):
            raise BadInput(f"{name} must be a list, not {quoted(value)}")
        return list(value)

    def read(self, value: object, name: str) -> tuple[Any, ...]:
        items = self.items(value, name)
        if len(items) > self.most:
            raise BadInput(f"{len(items):,} {name} are too many: the limit is {self.most:,}")
        if len(items) < self.least:
            raise BadInput(f"too few {name}: give at least {self.least}")
        return tuple(self.each.read(item, self.noun) for item in items)

    def write(self, value: Any) -> str:
        return f"{self.separator} ".join(map(self.each.write, value))

    def plain(self, value: Any) -> Any:
        return None if value is None else [self.each.plain(item) for item in value]

    def under(self, rules: Mapping[str, object]) -> Kind:
        return replace(self, each=self.each.under(rules))

    @property
    def ruled(self) -> bool:
        return self.each.ruled


@dataclass(frozen=True)
class Term:
    """Marks a field of a test as one of its terms. Its command, its odds command and its form come from these."""

    kind: Kind
    help: str
    positional: bool = False
    """Whether the command line takes it bare, not behind a flag."""
