"""Lengths of time as people type them: `90 min`, `1.5 hours`, `1h30`, `2 days and 12 hours`."""

import re
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.terms import Kind, Text
from rulekeeper.engine.words import NAME_LIMIT, counted, quoted

_SECONDS = {"week": 7 * 86400, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_UNITS = {name[0]: name for name in _SECONDS} | {"wk": "week", "hr": "hour", "min": "minute", "sec": "second"}
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PHRASES = {
    r"\bhalf an?\b": "0.5",
    r"\b(?:an?)\b": "1",
    **{rf"\b{word}\b": str(number) for number, word in enumerate(_SPELT, 1)},
    r"(?<=[0-9]) ?(?:½|1/2|and 1 half)": ".5",
    r"½|\b1/2": "0.5",
    r"(?<=[0-9]) ?h ?([0-5][0-9])$": r"h\1m",
}
_PART = r"([0-9]+(?:[.,][0-9]{1,2})?|\.[0-9]{1,2}) ?([a-z]*+)\.?(?:,? and |,? ?)"


@dataclass(frozen=True)
class Duration(Kind):
    """A `timedelta` in whole seconds. A number alone counts in the unit `bare`: "minute", "hour" or "day"."""

    least: timedelta
    most: timedelta
    bare: str = "minute"

    @property
    def spelling(self) -> str:
        return "a length of time, such as 90 min, 1.5 hours or 1 week"

    def read(self, value: object, name: str) -> timedelta:
        seconds = value.total_seconds() if isinstance(value, timedelta) else self._seconds(value, name)
        if not self.least.total_seconds() <= seconds <= self.most.total_seconds():
            raise BadInput(f"{name} must be from {self.write(self.least)} to {self.write(self.most)}")
        return timedelta(seconds=round(seconds))

    def write(self, value: timedelta) -> str:
        """`1 hour 30 minutes`."""
        left, parts = round(value.total_seconds()), []
        for unit in ("day", "hour", "minute", "second"):
            count, left = divmod(left, _SECONDS[unit])
            parts += [counted(count, unit)] if count else []
        return " ".join(parts) or "0 minutes"

    def _seconds(self, value: object, name: str) -> Fraction:
        typed = quoted(value).strip("'") if isinstance(value, int | float) else value
        text = " ".join(Text(NAME_LIMIT).read(typed, name).lower().split())
        if clock := re.fullmatch(r"([0-9]+):([0-5][0-9])", text):
            large, small = map(int, clock.groups())
            raise BadInput(f"{name} {quoted(value)} could be {large} h {small} min or {large} min {small} s: say which")
        for phrase, digits in _PHRASES.items():
            text = re.sub(phrase, digits, text)
        parts = [(number, _unit(word or self.bare * (number == text))) for number, word in re.findall(_PART, text)]
        if not parts or re.sub(_PART, "", text) or not all(unit for _, unit in parts):
            raise BadInput(f"{name} must be {self.spelling}, not {quoted(value)}")
        return sum((Fraction(number.replace(",", ".")) * unit for number, unit in parts), Fraction())


def _unit(word: str) -> int:
    """Its seconds, or 0 for no unit."""
    singular = word.removesuffix("s") if len(word) > 2 else word
    return _SECONDS.get(_UNITS.get(singular, singular), 0)
