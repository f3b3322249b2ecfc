"""Matching the words that people type, and wording what they read."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from rulekeeper.engine.errors import BadInput

NAME_LIMIT = 80
TEXT_LIMIT = 4000

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʼ`´", "'"))
_GAPS = re.compile(r"[\s_\-‐-―]+")
# Normalising takes time as the square of a run of accents. A grapheme joiner parts any run too long to be a name.
_LONG_RUN = rf"[^\x00-\u02ff]{{{2 * NAME_LIMIT}}}"
# Control codes, lone surrogates, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_LONGEST_QUOTE = 60
_MOST_LISTED = 12
_SHORTEST_START = 3
_LIKENESS, _SHORT_LIKENESS = 0.8, 0.66


def fold(text: str) -> str:
    """The form in which two spellings of a word or name are equal: `Very Strong` and `very_strong`."""
    return _folded_name(text) if len(text) <= NAME_LIMIT else _folded(text)


def _folded(text: str) -> str:
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", re.sub(_LONG_RUN, "\\g<0>\u034f", text).translate(_APOSTROPHES))
    return _GAPS.sub("-", text.casefold()).strip("-")


_folded_name = lru_cache(maxsize=4096)(_folded)


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def quoted(value: object) -> str:
    """What someone typed, short and safe enough to repeat in a message."""
    if isinstance(value, int) and value.bit_length() > 3 * _LONGEST_QUOTE:
        return "a huge number"
    text = printable(" ".join(str(value).split()))
    return f"'{text}'" if len(text) <= _LONGEST_QUOTE else f"'{text[:_LONGEST_QUOTE]}…'"


def match(typed: object, words: Iterable[str], what: str) -> str:
    """The one of `words` that was typed; failing that, a complaint that names the likely one."""
    known = {fold(word): word for word in words}
    if (key := fold(str(typed))) in known:
        return known[key]
    raise BadInput(f"unknown {what} {quoted(typed)}{hint(typed, known.values())}")


def hint(typed: object, words: Iterable[str]) -> str:
    """The end of a complaint about an unknown word: the likely one, or all of them if they are few."""
    known = {fold(word): word for word in words}
    if near := likely(str(typed), known.values()):
        return f": did you mean {listed(map(quoted, near), 'or')}?"
    return f": choose {listed(known.values(), 'or')}" if 0 < len(known) <= _MOST_LISTED else ""


def likely(typed: str, words: Iterable[str]) -> list[str]:
    """The words that this is a whole part of, or the start of, or else the one that it is a slip of the finger from."""
    from difflib import get_close_matches  # Only mistakes pay for this import.

    known = {fold(word): word for word in words}
    key = fold(typed[: 2 * NAME_LIMIT])[:NAME_LIMIT]
    for part in (f"-{key}-", f"-{key}" if len(key) >= _SHORTEST_START else "--"):
        if 0 < len(holding := [word for each, word in known.items() if part in f"-{each}-"]) <= _MOST_LISTED:
            return holding
    # A short word is one letter from many others, so it must also begin alike and be about as long.
    alike = [each for each in known if each[:1] == key[:1] and abs(len(each) - len(key)) <= 1]
    near = get_close_matches(key, known, 1, _LIKENESS) or get_close_matches(key, alike, 1, _SHORT_LIKENESS)
    return [known[each] for each in near]


def listed(words: Iterable[object], last: str = "and") -> str:
    *rest, final = [str(word) for word in words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def percent(chance: Fraction, places: int = 0) -> str:
    """A chance for a person. Only the impossible reads as 0%, and only the certain as 100%."""
    scale = 10**places
    rounded = int(chance * 100 * scale + Fraction(1, 2))
    shown = min(max(rounded, 1), 100 * scale - 1) if 0 < chance < 1 else rounded
    sign = "<" if shown > rounded else ">" if shown < rounded else ""
    return f"{sign}{shown / scale:.{places}f}%"


def exact(number: Fraction) -> str:
    """A fraction written whole. `str` refuses an integer of more than 4,300 digits, and `Decimal` does not."""
    top, bottom = Decimal(number.numerator), Decimal(number.denominator)
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"
