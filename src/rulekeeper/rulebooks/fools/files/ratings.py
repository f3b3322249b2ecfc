"""The ways of writing how many dots: `3`, `x3`, `3/5`, `●●●○○`, `***`, `ooo`, `[x][x][x][ ]`, `(3 pts)`."""

import re

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.words import quoted

from .markup import HIDDEN

_FULL, _EMPTY = "●•⬤⚫∙◉⦿⏺★⭐◆♦🔴🔵*", "○◦◯⚪〇☆◇°"
_FULL_BOXES, _EMPTY_BOXES = "■▪◼⬛☑☒✓✔", "□▫◻⬜☐"
DOT_SIGNS = _FULL + _EMPTY + _FULL_BOXES + _EMPTY_BOXES
_ROUND, _BOX = f"[{_FULL}{_EMPTY}]", f"[{_FULL_BOXES}{_EMPTY_BOXES}]"
_ENDS = rf"(?![^\W_]|['’]|{HIDDEN}|-[^\W\d_])"
_BARE = rf"""
    {_ROUND}(?:\ ?{_ROUND})*+(?:(?:\ ?[o0])++{_ENDS})? | {_BOX}(?:\ ?{_BOX})*+ | (?:[\[(][xo{DOT_SIGNS}\ _]?[\])]\ ?)++
  | (?:(?<![^\W_])|(?<=[a-z]{{3}})(?=[0-9]))(?<!['’]|{HIDDEN})
    (?:[x×]\ ?|(?:level|lvl|rank)\ ?)? (?:(?<![^\s:=(\[|])[-−+])? [0-9]++(?:[.,][0-9]+{_ENDS}(?!,[0-9]))?
    (?:\ ?(?:/|of|out\ of)\ ?[0-9]+)? (?:[\ -]?(?:dots?|pts?\.?|points?|x))? {_ENDS}
  | (?<![^\s:=(\[|._\-]) (?:x++o*+|o++)(?:\ (?:x++o*+|o++))* {_ENDS} (?!\ of\b)
"""
# Most characters begin no rating, and saying so first makes a search several times as quick.
RATING = re.compile(rf"(?=[^a-km-np-qs-wyz\ ]) (?:{_BARE} | [(\[]\s?(?:{_BARE})[ ._-]{{0,9}}[)\]])", re.I | re.VERBOSE)
_MARK = rf"(?i:[{DOT_SIGNS}xo]|true|false)"
_MARKS = re.compile(rf"(?<![^\s|]){_MARK}(?: *+[|\t] *+{_MARK}(?= *+(?:[|\t]|$)))+")
_WHEN = r"\b(?:current|temp(?:orary)?|perm(?:anent)?|max)\b"
_WILLPOWER = rf"(?i)(?:{_WHEN} )?\b(?:willpower|wp)\b(?:[ :=|,./()-]*+(?:{_WHEN}(?! w)|[0-9]++|[{DOT_SIGNS}]++)\)?)++"
_CLASS = r"(?:[ ,.:-]{0,3}\b(?:mental|physical|social|supernatural|(merit|flaw))\b){0,2}"
_POINTS = r"([-+]?[0-9]{1,2}(?:[ -]?(?:pts?\.?|points?))?)"
_PRICE = rf"(?i)[(\[]{_CLASS}[ ,:]{{0,3}}{_POINTS}{_CLASS}(?:[,;:] ([^()\[\]]*+))?[)\]]"
_PRICE += rf"|(?<=[ :]){_POINTS}(?= \w){_CLASS}(?= ?(?:[,;|.-]|$))"


def empty_letters(text: str) -> str:
    """The letters that a sheet uses for an empty dot. Beside `●●ooo`, `ooooo` is no dot and not five."""
    if re.search(rf"[{_FULL}][oO0]++\b(?![*'’])|(?:[{_FULL}]|\b[xX]++)(?:[ |\t]*+[oO]){{2}}|\b[xX]++[oO]\b", text):
        return "oO0"
    return "o" if re.search(r"\bOO+o+\b|\bOoooo\b", text) else ""


def with_plain_ratings(text: str) -> str:
    """Joins dots that have a cell each, finds the permanent Willpower, and parts `(1 pt. Mental Merit)` in two."""
    return re.sub(_PRICE, _price, re.sub(_WILLPOWER, _permanent, _MARKS.sub(_joined, text)))


def _joined(marks: re.Match[str]) -> str:
    return re.sub(r"[\s|]", "", re.sub("(?i)false", "○", re.sub("(?i)true", "●", marks[0])))


def _permanent(found: re.Match[str]) -> str:
    """Of `3/5` or `5 (current 3)` the larger figure is the rating, since no more is ever left than there was."""
    words = set(re.findall("cur|temp|perm|max", found[0].lower()))
    text = found[0] if len(words) > 1 else re.sub(r"/ ?10\b", "", found[0])
    figures = [_count(each, "0") for each in re.findall(rf"[0-9]{{1,2}}|[{DOT_SIGNS}]+", text)]
    left = "Current " if len(figures) == 1 and words & {"cur", "temp"} else ""
    return f"{left}Willpower: {max(figures)}" if figures and (words or "/" in text) else found[0]


def _price(found: re.Match[str]) -> str:
    return " ".join(f"({part})" for part in found.groups() if part)


def dots_of(ratings: list[str], empty: str) -> int:
    """What the ratings beside one name come to."""
    dots = _count(first := ratings[0], empty)
    for other in ratings[1:]:
        # Boxes after a rating are for marking in play, points are its price, and a lone bullet or star is no dot.
        aside = re.match(rf"{_BOX}|\[.?\]|.*p(?:oin)?t", other) or (other in "•*" and first[-1].isdigit())
        if not aside and (other == first or _count(other, empty) != dots):
            raise BadInput(f"it has both {quoted(first)} and {quoted(other)}")
    return dots


def _count(rating: str, empty: str) -> int:
    if any(character in DOT_SIGNS for character in rating) or (empty and not rating.strip("0")):
        return sum(character in _FULL + _FULL_BOXES for character in rating)
    if not (number := re.search(r"([-−]?)([0-9]+)(?:[.,]([0-9]+))?(?:\D+([0-9]+))?", rating)):
        return rating.lower().count("x") or sum(letter in "oO" and letter not in empty for letter in rating)
    minus, whole, fraction, out_of = number.groups()
    if (fraction or "").strip("0") or len(whole) > 4 or whole.startswith("00"):
        raise BadInput(f"{quoted(rating)} is not a number of dots")
    if out_of not in (None, whole, "5", "10", "20"):
        raise BadInput(f"{quoted(rating)} could be {whole} or {out_of}: write only the permanent rating")
    return -int(whole) if minus else int(whole)
