"""Reading weapons. A number is damage only where something says so: `Knife: 3`, and never `Glock 17`."""

import re
from collections.abc import Iterator

from rulekeeper.authoring.words import NAME_LIMIT

from ..rules.characters.sheet import DAMAGE, Weapon
from .entries import Entry, Unread
from .markup import reveal
from .phrases import says_nothing

_GAP = re.compile(r";|,(?![^()]{0,200}\))(?!\s*+(?:dam|dmg|diff|range|rate|clip|conc|[0-9]))", re.IGNORECASE)
_NAME = r"([^:|(\[,]{1,600}?)"
_WORD = r"\b(?:damage(?: rating)?|dmg|dam)\b[ :=.]{0,9}"
_KIND = r" ?(?:[lba]|lethal|bashing|aggravated|damage|dmg|dice)\b"
_PLAIN = re.compile(
    rf"{_NAME}(?:(?:\s*+[:=|\t]| [-–—] |\s*+\.{{3,}}+)\s*+(?:{_WORD})?([0-9]{{1,3}})(?:{_KIND})?"
    rf"|\s++[(\[]?(?:{_WORD}([0-9]{{1,3}})(?:{_KIND})?|([0-9]{{1,2}}){_KIND}|(?<=[(\[])([0-9]|10))[)\]]?)\.?",
    re.IGNORECASE,
)
_AMONG_FIGURES = re.compile(rf"(?i){_NAME}(?:[:|(\[,]| [-–—] ).{{0,400}}?{_WORD}([0-9]{{1,3}})(?:{_KIND}|\b)")


def read_weapons(text: str) -> Iterator[Entry]:
    for item in (each.strip(" |") for each in _GAP.split(text) if not says_nothing(each.strip())):
        found = _PLAIN.fullmatch(item) or _AMONG_FIGURES.match(item)
        name, damage = (reveal(found[1]).strip(), int(found[found.lastindex or 0])) if found else ("", 0)
        if not (found and 0 < len(name) <= NAME_LIMIT and damage <= DAMAGE.most):
            yield Unread(reveal(item), "has no plain damage rating, as in 'Knife: 3', so it is a note")
        else:
            yield Weapon(name, damage)
            yield from [Unread(reveal(item))] if found.re is _AMONG_FIGURES else []
