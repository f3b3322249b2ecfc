"""The kinds of value that a test's terms and a rulebook's switches may take.

Each reads what a person typed, what a file held or what it gave before, and returns one hashable form.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import TEXT_LIMIT, listed, match, quoted

_WHOLE = re.compile(r"[+-]?[0-9]{1,30}")
_SUM = re.compile(r"[+-]?\s*[0-9]{1,30}(\s*[+-]\s*[0-9]{1,30})*")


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
        text = str(value).strip().removesuffix(self.unit).strip().replace("−", "-")
        return int(text) if _WHOLE.fullmatch(text) else None


class Pool(Number):
    """A number or a sum, `3 + 2 - 1`. Penalties cannot take it below its least."""

    def _number(self, value: object) -> int | None:
        if isinstance(value, str) and _SUM.fullmatch(text := value.strip().replace("−", "-")):
            value = sum(map(int, _WHOLE.findall("".join(text.split()))))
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


@dataclass(frozen=True)
class Many(Kind):
    """A list of one kind, each called a `noun`. As text, `separator` or line ends part its items."""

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
            value = [item for item in re.split(f"[{self.separator}\n]", value) if item.strip()]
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
        return Many(self.each.under(rules), self.noun, self.least, self.most, self.separator)


@dataclass(frozen=True)
class Term:
    """Marks a field of a test as one of its terms. Its command, its odds command and its form come from these."""

    kind: Kind
    help: str
    positional: bool = False
    """Whether the command line takes it bare, not behind a flag."""
