"""Cutting a line into phrases: each a name, with the ratings and brackets that go with it."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from .markup import HIDDEN
from .ratings import RATING

SPACE, RUN_ON, COMMA, CELL = range(4)
"""What parts a phrase from the one before. It runs on after a colon or a dash, or if it opens with a small letter."""
LEADERS = " .:=_-–—…·~>/\\+"
_TOKEN = re.compile(
    rf"""(?P<rating>{RATING.pattern}) | (?P<bracket>\([^()]*+\)|\[[^\[\]]*+\])
    | (?P<cell>[|\t;]|(?<![:\ ])\ {{3,}}+|\ {{2,}}+(?=\w+:)) | (?P<comma>,|\ [/&]\ |(?<![:\ ])\ \ |[._]{{3,}}+)""",
    RATING.flags,
)
_SENTENCE = re.compile(
    r"(?i)[:!?]|\w{4}\. |^(?:he|she|they|it|i|we|you|his|her|their|my)\b|\b(?:is|was|are|were|has|had)\b"
    r"|\b(?:by|with|in|on|at|of|to|for|from|an?|the|and|or|age|aged|about|than|only|until|since|every)$"
)


@dataclass(slots=True)
class Phrase:
    start: int
    gap: int
    name: str = ""
    ratings: list[str] = field(default_factory=list)
    brackets: list[str] = field(default_factory=list)
    marked: bool = False
    """Whether more than a space and a number say that it is rated."""
    text: str = ""


def phrases_in(text: str) -> list[Phrase]:
    phrases, at, gap, cased = [Phrase(0, CELL)], 0, CELL, not text.islower()
    # A number that counts the next word is no rating: `Raised by 2 aunts`.
    counts = re.compile(r"(?<=[0-9]) (?!and )[a-z]" + ("" if cased else r"\D*$")).match
    for token in (*(each for each in _TOKEN.finditer(text) if not counts(text, each.end())), None):
        words = text[at : token.start() if token else None]
        if (name := words.strip(LEADERS)) and phrases[-1].name and not (phrases[-1].ratings or gap):
            phrases[-1].name += words.rstrip(LEADERS)  # It went on after a bracket: Talents (13): Brawl 2
        elif name:
            lead = words[: words.index(name)]
            runs_on = RUN_ON if lead.strip() or (cased and name[0].islower()) else SPACE
            gap = gap or (COMMA if name.startswith("and ") else runs_on)
            phrases.append(Phrase(at + len(lead), gap, name.removeprefix("and ")))
            gap = SPACE
        if token and token["rating"]:
            phrases[-1].ratings.append(token[0].strip())
            phrases[-1].marked = bool(gap) or not token[0].isdigit() or words.rstrip().endswith(tuple(":=-–—"))
        elif token and token["bracket"]:
            phrases[-1].brackets.append(token[0][1:-1])
        if token:
            at, gap = token.end(), CELL if token["cell"] else max(gap, COMMA) if token["comma"] else SPACE
    for each, after in pairwise([*phrases, Phrase(len(text), CELL)]):
        each.text = text[each.start : after.start]
    opening, *named = phrases
    leading = opening.ratings and not re.match("(?i)[lr]", opening.ratings[0])  # `●●● Wits`, but not `Level 1: Purify`
    if leading and named and not named[-1].ratings and is_capitalised(named[0].name):
        return [replace(each, ratings=before.ratings, gap=COMMA) for before, each in pairwise(phrases)]
    bullet = named and not re.search(r"\w", "".join(opening.ratings + opening.brackets))
    return named if bullet else phrases


def is_plain_name(name: str, *, marked: bool = False) -> bool:
    """Whether this is a thing's name, and no piece of a sentence. One that was escaped is taken at its word."""
    short = len(name.split()) <= (7 if marked or is_capitalised(name) else 3)
    return is_escaped(name) or (short and name[:1].isalpha() and not (_SENTENCE.search(name) or RATING.search(name)))


def is_capitalised(name: str) -> bool:
    return name[:1].isupper() and not re.search(r" (?!(?:of|the|an?|and|or|to|in|on|for|with|at|by) )[a-z]", name)


def is_escaped(name: str) -> bool:
    return bool(re.match(HIDDEN, name))


def says_nothing(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)none|n/?a|nil|(?:[^\w?\ud800-\udfff]|_)*", text)) and not RATING.search(text)
