"""Sums as people type them: `3 + -1`, `Dex 3 + Firearms 1`, `6 - 1 for Hurt = 5`."""

import re

_WORDS = r"[^\W\d_]{2,40}+(?:[ '’.]{1,2}[^\W\d_]{1,40}+){0,5}\.?"
_DIGITS = "[0-9]{1,30}+"
# `Wits - 1` and `AK-47` have no number of their own, so a label's minus counts only after a colon or in brackets.
_TERM = rf"""(?x) (?P<sign>[+-]|^) \ ?
    (?: (?P<bare>[+-]?\ ?{_DIGITS}) (?:\ (?:{_WORDS}|\({_WORDS}\)))?
      | (?P<label>{_WORDS})? \ ? \((?P<bracketed>[+-]?{_DIGITS})\)
      | (?P<name>{_WORDS}) (?:\ ?:\ ?(?P<signed>[+-]?{_DIGITS}) | \ ?(?P<unsigned>{_DIGITS}))
    ) \ ?"""


def addends(typed: str) -> list[tuple[str, int]] | None:
    """Each number with its sign, and the label in front of it if it has one. None if this is no sum."""
    text, equals, total = " ".join(typed.replace("−", "-").replace("–", "-").split()).partition("=")
    found: list[tuple[str, int]] = []
    at = 0
    while at < len(text):
        if not (term := re.compile(_TERM).match(text, at)):
            return None
        number = int((term["bare"] or term["bracketed"] or term["signed"] or term["unsigned"]).replace(" ", ""))
        if term["sign"] == "-" and number < 0:
            return None  # Taking off a penalty of -1 is 1 more to a mathematician, and 1 less to a player.
        found.append((term["label"] or term["name"] or "", -number if term["sign"] == "-" else number))
        at = term.end()
    agrees = not equals or total.strip() == str(max(0, sum(number for _, number in found)))
    return found if found and agrees else None
