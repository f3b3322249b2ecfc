"""The ways of writing how many dots: `3`, `x3`, `3/5`, `●●●○○`, `***`, `ooo`, `[x][x][x][ ]`, `(3 pts)`."""

import re

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import quoted
from rulekeeper.rulebooks.fools.files.literal import HIDDEN

_FULL, _EMPTY = "●•⬤⚫∙◉⦿⏺★⭐◆♦🔴🔵*", "○◦◯⚪〇☆◇°"
_FULL_BOXES, _EMPTY_BOXES = "■▪◼⬛☑☒", "□▫◻⬜☐"
DOT_SIGNS = _FULL + _EMPTY + _FULL_BOXES + _EMPTY_BOXES
_ROUND, _BOX = f"[{_FULL}{_EMPTY}]", f"[{_FULL_BOXES}{_EMPTY_BOXES}]"
_ENDS = rf"(?![^\W_]|['’{HIDDEN}]|-[^\W\d_])"
_BARE = rf"""
    {_ROUND}(?:\ ?{_ROUND})*(?:\ ?[o0]+{_ENDS})?
  | {_BOX}(?:\ ?{_BOX})*
  | (?:\[[x*\ ]?\]\ ?)+
  | (?:(?<![^\W_])|(?<=[a-z]{{3}})(?=[0-9]))(?<!['’{HIDDEN}])
    (?:[x×]\ ?|(?:level|lvl|rank)\ ?)? (?:(?<![^\s:=(\[|])[-−+])? [0-9]+(?:[.,][0-9]+{_ENDS}(?!,[0-9]))?
    (?:\ ?(?:/|of|out\ of)\ ?[0-9]+)? (?:[\ -]?(?:dots?|pts?\.?|points?|x))? {_ENDS}
  | (?<![^\s:=(\[|._\-]) (?:x+o*|o+)(?:\ (?:x+o*|o+))* {_ENDS} (?!\ of\b)
"""
RATING = re.compile(rf"{_BARE} | \(\s?(?:{_BARE})\s?\) | \[\s?(?:{_BARE})\s?\]", re.IGNORECASE | re.VERBOSE)
_NUMBER = re.compile(r"([-−]?)([0-9]+)(?:[.,]([0-9]+))?(?:\D+([0-9]+))?")
_HOLLOW_O = re.compile(rf"[{_FULL}]o+\b(?![*'’])|\b[xX]+[oO]+\b|\bOO+o+\b")
_SCALES = ("5", "10")


def writes_empty_dots_as_o(text: str) -> bool:
    """Whether a sheet has such as `●●ooo`, so that its `ooooo` is no dot and not five."""
    return bool(_HOLLOW_O.search(text))


def count_dots(rating: str, *, hollow_o: bool = False) -> int:
    """The number meant by text that matches `RATING`."""
    full = sum(character in _FULL + _FULL_BOXES for character in rating)
    if any(character in DOT_SIGNS for character in rating):
        return full
    if number := _NUMBER.search(rating):
        minus, whole, fraction, out_of = number.groups()
        if (fraction or "").strip("0") or len(whole) > 4:
            raise BadInput(f"{quoted(rating)} is not a number of dots")
        if whole.startswith("00"):
            raise BadInput(f"{quoted(rating)} could be dots or none: write a number")
        if out_of not in (None, whole, *_SCALES):
            raise BadInput(f"{quoted(rating)} could be {whole} or {out_of}: write only the permanent rating")
        return -int(whole) if minus else int(whole)
    if crosses := rating.lower().count("x"):
        return crosses
    if hollow_o:
        return rating.count("O") if "o" in rating else 0
    return rating.lower().count("o")
