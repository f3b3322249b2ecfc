"""The conditions of a Destiny Check, as a Master writes them: `below 40`, `1-30: asleep, 31-00: awake`."""

import re
from dataclasses import dataclass
from typing import Self

from rulekeeper.authoring import BadInput, Kind, Many, Text, within
from rulekeeper.authoring.words import TEXT_LIMIT, fold, match, quoted

from .rate import PERCENTAGE

HIT, MISS = "hit", "miss"

_BEFORE = {
    "below": ("<", "under", "less than", "lower than"),
    "above": (">", "over", "more than", "greater than", "higher than"),
    "at most": ("<=", "=<", "≤", "up to", "no more than"),
    "at least": (">=", "≥", "no less than"),
    "exactly": ("=",),
}
_AFTER = {
    "at most": [f"{link} {word}" for link in ("or", "and") for word in ("less", "lower", "under", "below", "fewer")],
    "at least": [
        "+",
        *(f"{link} {word}" for link in ("or", "and") for word in ("more", "higher", "over", "above", "up")),
    ],
}
_WORDS_BEFORE = {fold(each): word for word, others in _BEFORE.items() for each in (word, *others)}
_WORDS_AFTER = {fold(each): word for word, others in _AFTER.items() for each in others}

_NUMBER = r"(-?[0-9]+)\s*%?"
_SPAN = rf"(?:(?:between|from)-?)?[\s_]*{_NUMBER}[\s_]*(?:-?(?:and|to|through)-?|\.\.|[-‐-―−])[\s_]*{_NUMBER}"
_BOUND = rf"([^0-9]*?)(?:(?<=[a-z])-|\s*){_NUMBER}([^0-9]*)"
_BEFORE_NUMBER, _AFTER_NUMBER = (
    "|".join(re.escape(word).replace(r"\-", "[ _-]") for word in words) for words in (_WORDS_BEFORE, _WORDS_AFTER)
)
_WORDED = rf"(?:{_SPAN}|(?:{_BEFORE_NUMBER}) ?{_NUMBER}|{_NUMBER} ?(?:{_AFTER_NUMBER}))"
_COLON = r" ?(?::(?![0-9]{2}\b)|->|=>|→|=(?! ?[0-9]))"
# A consequence may have commas and numbers of its own, so the next condition begins only where one plainly does.
_NEXT = rf"(?:[,/|.] |[,|]| )(?={_WORDED}{_COLON})|, ?(?=[0-9]+%?{_COLON}|{_WORDED}(?:,|$))"


@dataclass(frozen=True)
class Range:
    wording: str
    throws: range
    consequence: str

    @classmethod
    def read(cls, condition: str) -> Self:
        if ";" in condition:
            raise BadInput("a semicolon parts conditions, and cannot be inside one")
        text = " ".join(condition.split())
        bounds, *named = map(str.strip, re.split(r":|(?<=[0-9%+a-z]) ?(?:->|=>|→|=)", text, maxsplit=1))
        if named == [""]:
            raise BadInput("name a consequence after the colon")
        if named and fold(named[0]) == MISS:
            raise BadInput("a consequence may not be named 'miss', which is the result when no range is hit")
        if (alone := re.fullmatch(_NUMBER, bounds)) and ("%" in bounds or not named):
            raise BadInput(f"that could be a chance or one throw: write 'at most {alone[1]}' or 'exactly {alone[1]}'")
        return cls(*_bounds(bounds.lower()), named[0] if named else HIT)

    def __str__(self) -> str:
        return self.wording if self.consequence == HIT else f"{self.wording}: {self.consequence}"


def _bounds(text: str) -> tuple[str, range]:
    if between := re.fullmatch(_SPAN, text):
        if between[1] == "00":
            raise BadInput("00 is 100 on the dice: begin the range at 01")
        low, high = (_throw(number, "each number") for number in between.groups())
        if low > high:
            raise BadInput(f"the range runs backwards: write {f'{high}-{low}' if high else f'{low}-100'}")
        return f"between {low} and {high}", range(low, high + 1)
    bound = re.fullmatch(_BOUND, text)
    before, after = (fold(bound[1]), fold(bound[3])) if bound else ("", "")
    if not bound or (after and (before or after not in _WORDS_AFTER)):
        raise BadInput(f"write it as {Condition().spelling}")
    number = _throw(bound[2], "the number")
    # Ruling: "below" and "above" leave the number out.
    meanings = {
        "below": range(number),
        "above": range(number + 1, 101),
        "exactly": range(number, number + 1),
        "at least": range(number, 101),
        "at most": range(number + 1),
    }
    word = _WORDS_AFTER.get(after) or match(_WORDS_BEFORE.get(before, before or "exactly"), meanings, "comparison")
    return f"{word} {number}", meanings[word]


def _throw(number: str, name: str) -> int:
    return 100 if number == "00" else PERCENTAGE.read(number, name)


class Condition(Kind):
    @property
    def spelling(self) -> str:
        return "'below 40' (or above, exactly, at least, at most), 'between 40 and 60' or '1-30: asleep'"

    def read(self, value: object, name: str) -> str:
        text = Text().read(value, name)
        with within(f"{name} {quoted(text)}"):
            # Spelt out it may be longer, and must still be read back.
            return Text().read(str(Range.read(text)), "it")


class _Conditions(Many):
    def items(self, value: object, name: str) -> list[object]:
        return [each for item in super().items(value, name) for each in _parted(item)]


def _parted(item: object) -> list[object]:
    if not isinstance(item, str) or len(item) > TEXT_LIMIT or not re.search("[,:=>→].*[0-9]", item):
        return [item]
    text = " ".join(item.split())
    parts: list[object] = []
    start = 0
    for gap in re.finditer(_NEXT, text, re.IGNORECASE):
        # `between 1 and 30: asleep` has a gap before `1 and 30:`, but no condition has ended there.
        if re.search("[0-9]", text[start : gap.start()]):
            parts.append(text[start : gap.start()])
            start = gap.end()
    return [*parts, text[start:]]


CONDITIONS = _Conditions(Condition(), "condition", 1, 100, separator=";")
