"""Reading an expression. A complaint points at the place where it goes wrong."""

from functools import lru_cache
from itertools import pairwise

from rulekeeper.authoring import BadInput, Die, Formula, Text
from rulekeeper.authoring.words import printable

from .dice import FATE, die_with
from .expression import COMPARISONS, Expression, Handful, Threshold

DICE_LIMIT = 200
SIDES_LIMIT = 1000
NUMBER_LIMIT = 10_000
TYPED = Text(1000)

_POINTER = "►"
_SHOWN = 30
"""Characters on either side of the pointer."""
_DIGITS = "0123456789"
_SPELLINGS = {"≥": ">=", "≤": "<=", "==": "=", **{each: each for each in COMPARISONS}}
_MODIFIERS = {
    **dict.fromkeys(("kh", "kl", "dh", "dl"), "kept or dropped"),
    **dict.fromkeys(("ro", "rr"), "thrown again"),
    "!": "exploded",
    "cs": "counted",
}


class _Notation(Formula):
    @property
    def spelling(self) -> str:
        return "dice and numbers, such as 2d6+1, 4d6kh3, 3d6! or 6d10cs>=7"

    def read(self, value: object, name: str) -> str:
        """Its one spelling may be the longer, and must be read again when a table is."""
        return TYPED.read(str(parse(TYPED.read(value, name))), name)


NOTATION = _Notation()


@lru_cache(maxsize=256)
def parse(typed: str) -> Expression:
    dice, _, purpose = typed.partition("#")
    return _DiceParser(dice).expression(printable(" ".join(purpose.split())) if purpose else "")


class _DiceParser:
    """`text` is what was typed, with no spaces and (but for dF) in lower case, and `at` is a place in that."""

    def __init__(self, typed: str) -> None:
        self.words = typed.split()
        self.text = "".join(self.words).lower().replace("−", "-").replace("–", "-")
        self.at = 0
        self.dice = 0

    def expression(self, purpose: str) -> Expression:
        self._keep_numbers_apart()
        handfuls, bonus, sign = [], 0, self._sign() or 1
        while sign:
            start, number = self.at, self._digits()
            if self._take("d"):
                handfuls.append(self._handful(start, sign, 1 if number is None else number))
            elif number is None:
                raise self._fault("dice or a number must come here, as in 2d6+1")
            else:
                bonus = self._within_limit(bonus + sign * number, start)
            sign = self._sign()
        written, target = self._written(0), None
        if comparison := self._take(*_SPELLINGS):
            target = self._threshold(comparison)
            written += f" {target.comparison} {target.number}"
        if self.at < len(self.text):
            raise self._fault(self._what_may_follow(target))
        if not handfuls:
            raise self._fault("there are no dice in it: write them as in 2d6+1", 0)
        return Expression(written, tuple(handfuls), bonus, target, purpose)

    def _handful(self, start: int, sign: int, size: int) -> Handful:
        self.dice += size
        if self.dice > DICE_LIMIT:
            raise self._fault(f"that is too many dice: the limit for one roll is {DICE_LIMIT}", start)
        handful, done = Handful("", sign, size, self._die(), size), []
        while modifier := self._take(*_MODIFIERS):
            at = self.at - len(modifier)
            if _MODIFIERS[modifier] in done:
                raise self._fault(f"these dice are {_MODIFIERS[modifier]} already", at)
            done.append(_MODIFIERS[modifier])
            handful = self._modified(handful, modifier, at)
        return Handful(self._written(start), *handful[1:])

    def _die(self) -> Die[int]:
        if self._take("f"):
            self.text = f"{self.text[: self.at - 1]}F{self.text[self.at :]}"
            return FATE
        if self._take("%"):
            return die_with(100)
        start, sides = self.at, self._digits()
        if not sides:
            raise self._fault("the die's sides must come here, as in d6, d% or dF", start)
        if sides > SIDES_LIMIT:
            raise self._fault(f"that is too many sides: the limit is {SIDES_LIMIT:,}", start)
        return die_with(sides)

    def _modified(self, handful: Handful, modifier: str, at: int) -> Handful:
        if modifier == "!":
            return handful._replace(explodes=True)
        if modifier == "cs":
            success = self._faces()
            return handful._replace(success=success, failure=self._faces() if self._take("df") else None)
        if modifier in ("ro", "rr"):
            again, faces = self._faces(), handful.die.faces
            if modifier == "rr" and 2 * (thrown_again := sum(map(again.holds, faces))) > len(faces):
                never = thrown_again == len(faces)
                raise self._fault("that would never end" if never else "rr may take at most half of a die's faces", at)
            return handful._replace(again=again, only_once=modifier == "ro")
        number = 1 if (given := self._digits()) is None else given
        kept = number if modifier[0] == "k" else handful.size - number
        if not 0 < kept <= handful.size:
            raise self._fault("that keeps more dice than there are" if kept > 0 else "that leaves no dice", at)
        return handful._replace(kept=kept, keeps_lowest=modifier in ("kl", "dh"))

    def _faces(self) -> Threshold:
        return self._threshold(self._take(*_SPELLINGS) or "=")

    def _threshold(self, comparison: str) -> Threshold:
        sign = -1 if self._take("-") else 1
        if (number := self._digits()) is None:
            raise self._fault("a number must come here")
        return Threshold(_SPELLINGS[comparison], sign * number)

    def _sign(self) -> int:
        """1 or -1; or 0 if there is none. `+-2` is how a program, or a range, writes a bonus below zero."""
        return {"+-": -1, "+": 1, "-": -1, "": 0}[self._take("+-", "+", "-")]

    def _digits(self) -> int | None:
        start, self.at = self.at, len(self.text) - len(self.text[self.at :].lstrip(_DIGITS))
        return int(self.text[start : self.at]) if self.at > start else None

    def _take(self, *words: str) -> str:
        """The first of these that comes next, or nothing."""
        if self.text.startswith(words, self.at):
            for word in words:
                if self.text.startswith(word, self.at):
                    self.at += len(word)
                    return word
        return ""

    def _written(self, start: int) -> str:
        return self.text[start : self.at].replace("+-", "-").replace("≥", ">=").replace("≤", "<=").removeprefix("+")

    def _within_limit(self, number: int, at: int) -> int:
        if abs(number) > NUMBER_LIMIT:
            raise self._fault(f"that adds or takes away too much: the limit is {NUMBER_LIMIT:,}", at)
        return number

    def _keep_numbers_apart(self) -> None:
        """Ruling: spaces make no difference, but `d20 5` is a slip and not a d205."""
        at = 0
        for word, following in pairwise(self.words):
            at += len(word)
            if word[-1] in _DIGITS and following[0] in _DIGITS:
                raise self._fault("+ or - must come between two numbers", at)

    def _what_may_follow(self, target: Threshold | None) -> str:
        if self.text.startswith("..", self.at):
            return "a range cannot stand here"
        if self.text.startswith("df", self.at) and not target:
            return "df must come straight after a count, as in 6d10cs>=7df1"
        if target:
            return "only # and what the roll is for may follow the comparison"
        return "this is not understood: put + or - before more dice, and # before what the roll is for"

    def _fault(self, complaint: str, at: int | None = None) -> BadInput:
        typed = " ".join(self.words)
        places = [*(place for place, letter in enumerate(typed) if letter != " "), len(typed)]
        place = places[self.at if at is None else at]
        before = "…" * (place > _SHOWN) + typed[max(place - _SHOWN, 0) : place]
        after = typed[place : place + _SHOWN] + "…" * (len(typed) > place + _SHOWN)
        return BadInput(f"in '{printable(before + _POINTER + after)}', {complaint}")
