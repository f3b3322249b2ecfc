"""Reading and writing Power and time, which are exact numbers."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rulekeeper.authoring import BadInput, Kind
from rulekeeper.authoring.words import quoted

_DIGITS = 30
_WIDE = str.maketrans("０１２３４５６７８９．", "0123456789.")
_PLAIN = re.compile(
    r"[+-]?([0-9]{1,99}(\.[0-9]{0,99})?|\.[0-9]{1,99})([eE][+-]?[0-9]{1,2})?|[0-9]{1,99}/0*[1-9][0-9]{0,99}"
)


@dataclass(frozen=True)
class Amount(Kind):
    """A decimal, or a fraction such as `10/3`."""

    above_zero: bool = False

    @property
    def spelling(self) -> str:
        return f"a number {'above 0' if self.above_zero else 'from 0 up'}, such as 40, 0.5 or '10/3'"

    def read(self, value: object, name: str) -> Fraction:
        amount = None
        if isinstance(value, int | Fraction) and not isinstance(value, bool):
            amount = Fraction(value)
        elif isinstance(value, str | Decimal | float) and _PLAIN.fullmatch(
            text := _pointed(str(value).strip().translate(_WIDE))
        ):
            amount = Fraction(text)
        if amount is None or amount < 0 or (self.above_zero and not amount):
            raise BadInput(f"{name} must be {self.spelling}, not {quoted(value)}")
        if amount > 10**_DIGITS or amount.denominator > 10**_DIGITS:
            raise BadInput(f"{name} is too long: the limit is {_DIGITS} digits on each side of the point")
        return amount

    def write(self, value: Fraction) -> str:
        return written(value)


def _pointed(text: str) -> str:
    """A decimal comma is a point, unless it could part thousands."""
    return text if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", text) else text.replace(",", ".", 1)


def for_json(amount: Fraction) -> int | float | str:
    """For JSON: a number where a decimal is exact, and otherwise a fraction such as `10/3`."""
    if amount.denominator == 1:
        return amount.numerator
    return float(amount) if Fraction(repr(float(amount))) == amount else str(amount)


def written(amount: Fraction) -> str:
    number = for_json(amount)
    return f"{Decimal(repr(number)):f}" if isinstance(number, float) else str(number)


def in_seconds(seconds: Fraction) -> str:
    minutes, rest = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    parts = [f"{hours:,} h" * bool(hours), f"{minutes} min" * bool(minutes), f"{written(rest)} s" * bool(rest)]
    return " ".join(filter(None, parts)) or "0 s"
