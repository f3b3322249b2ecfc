"""Reading a run of traits: `Physical: Strength ●●○○○, Dexterity (swift) 4`.

A listed trait with a clear rating is read wherever it stands, and any other only where it is plainly an item of a list.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, zip_longest

from rulekeeper.authoring import BadInput

from ..rules.characters.catalogue import Catalogue
from ..rules.characters.sheet import ADVANTAGES, COUNT_FIELDS, POINTS, Trait, TraitGroup, TraitKind
from . import labels, phrases
from .entries import STRAY, Entry, Labelled, Rated, Unread
from .labels import Section, Topic, kind_under
from .markup import reveal
from .phrases import CELL, COMMA, RUN_ON, SPACE, Phrase, is_plain_name
from .ratings import RATING, dots_of, with_plain_ratings

MOST_LIKELY_DOTS = 10
DESCRIBED = (TraitKind.BACKGROUND, TraitKind.MERIT, TraitKind.FLAW)
"""The kinds whose descriptions tell of other traits: a mentor's Spheres, a wand's Arete."""
OWN_NAMES = (TraitKind.MERIT, TraitKind.FLAW, TraitKind.PATH, Topic.MERITS_AND_FLAWS)
_HOLDS_DETAILS = (Topic.GENERAL, Topic.DETAILS, TraitKind.ATTRIBUTE, TraitKind.SPHERE)


class TraitReader:
    """For one file, in which the letters `empty` are empty dots. A roster says the same few things over and over."""

    def __init__(self, known: Catalogue, empty: str = "") -> None:
        self._known, self._empty = known, empty
        self.listed = cache(lambda name: known.trait(known.spelt_out(name)))
        self.read = cache(lambda text, section: tuple(self._read(with_plain_ratings(text), section)))
        """The entries in a text under a heading, and any heading among them."""
        levels = "|".join(re.escape(labels.key(level)) for level in known.health_levels)
        self.is_health = re.compile(f"(?:{levels}|incap(?:acitated)?|ok)+").fullmatch

    def counted(self, name: str) -> bool:
        """Whether this is known to take a number."""
        return bool(self.listed(name)) or labels.field(name) in COUNT_FIELDS

    def _read(self, text: str, section: Section) -> Iterator[Entry | Section]:
        found = phrases.phrases_in(text)
        unread: list[Phrase] = []
        last: Trait | None = None
        for phrase, after in zip_longest(found, found[1:]):
            akin = phrase.gap != CELL and self._is_akin(phrase, last, section)
            if unread and not (phrase.gap == CELL or (akin and phrase.gap != RUN_ON) or self._goes_on(unread, phrase)):
                unread.append(phrase)
                continue
            if unread:
                yield self._unread(unread, section, last)
            headings, unread = self._take_headings(phrase), []
            yield from headings
            section = headings[-1] if headings else section
            if (headings and not phrase.name) or self._says_nothing(phrase, section):
                continue  # A number after a heading is its total: Talents 13
            describes = last and phrase.gap == RUN_ON and not (akin or headings)
            entries = [] if describes else self._item(phrase, after, section)
            yield from entries
            unread = [] if entries else [phrase]
            if entries and isinstance(rated := entries[0], Rated):
                last = rated.trait
                strange = rated.listed and kind_under(section) not in (None, last.kind)
                if strange and (section not in OWN_NAMES or last.kind in ADVANTAGES):  # The heading's list is over.
                    yield (section := Topic.GENERAL)
        if unread:
            yield self._unread(unread, section, last)

    def _is_akin(self, phrase: Phrase, last: Trait | None, section: Section) -> bool:
        """Whether this is a rated trait that no description of the one before would mention."""
        trait = self.listed(phrase.name)
        alike = trait and trait.kind is (last.kind if last else kind_under(section))
        return bool(phrase.ratings and (alike or (last and last.kind not in DESCRIBED and self.counted(phrase.name))))

    def _goes_on(self, unread: Sequence[Phrase], phrase: Phrase) -> bool:
        """After a comma a list goes on, unless a description or a sentence has begun."""
        listing = phrase.gap == COMMA and phrase.ratings and len(unread) == 1 and unread[0].gap >= COMMA
        return bool(listing) and is_plain_name(unread[0].name)

    def _take_headings(self, phrase: Phrase, most: int = 3) -> list[Section]:
        head = _parted(phrase.name)[0]
        head = head.partition(" ")[0] if self.listed(head.partition(" ")[2]) else head
        if not most or self.listed(head) or not (section := labels.heading(head)):
            return []
        phrase.name = phrase.name[len(head) :].strip(phrases.LEADERS)
        phrase.brackets = [each for each in phrase.brackets if not labels.TALLY.search(each.split(",")[0])]
        return [section, *self._take_headings(phrase, most - 1)]

    def _says_nothing(self, phrase: Phrase, section: Section) -> bool:
        """A line of a printed sheet that was left blank, or its health track."""
        dotted = any(re.search(r"(?<![-−+])[1-9]|[●•*]", each) for each in phrase.ratings)
        if not phrase.name or self.is_health(labels.key(phrase.name)):
            return not (dotted and section is TraitKind.FLAW) if phrase.name else not (dotted or phrase.brackets)
        if phrase.ratings or phrase.brackets:
            return False
        blank = self.counted(phrase.name) or all(map(self.counted, phrase.name.replace(":", " ").split()))
        return blank or phrases.says_nothing(phrase.name)

    def _item(self, phrase: Phrase, after: Phrase | None, section: Section) -> list[Entry]:
        """Nothing if it is not plain."""
        name, brackets = self._named(phrase, section, alone=not after and phrase.gap != SPACE)
        listed = self.listed(name)
        if listed and listed.kind is not kind_under(section) is TraitKind.ABILITY and not self._known.trait(name):
            listed = None  # `Spirits` under Knowledges is no way of spelling the Sphere.
        tags = [each for each in brackets if not listed and kind_under(labels.heading(each))]
        home = labels.heading(tags[0]) if tags else section
        asides = [each for each in brackets if RATING.search(each) or re.search(r"(?:[^ ,;]+ +){6}", each)]
        specialities = _specialities(",".join(each for each in brackets if each not in tags + asides))
        trails = after and after.gap == SPACE and not (after.ratings or phrase.marked or self.counted(after.name))
        try:
            dots = dots_of(phrase.ratings, self._empty) if phrase.ratings else None
            if dots is not None and labels.field(name) in COUNT_FIELDS:
                return [Labelled(name, str(POINTS.read(dots, name)))]
            if dots is None or not (like := listed or (not trails and _unlisted(name, dots, home, phrase.marked))):
                return []
            trait = Trait(like.name, like.kind, dots if like.kind.rolled else abs(dots), like.group, specialities)
            return [Rated(trait, section, bool(listed)), *(Unread(f"{trait.name}: {reveal(each)}") for each in asides)]
        except BadInput as error:
            vital = labels.field(name) not in ("experience", "paradox")
            fault = Unread(reveal(phrase.text.strip(" ,;|\t")), f"was not read: {error}", vital)
            return [fault] if self.counted(name) or (phrase.marked and kind_under(home)) else []

    def _named(self, phrase: Phrase, section: Section, *, alone: bool) -> tuple[str, list[str]]:
        """Its name and brackets, less any traits that were left blank before it."""
        if self.counted(phrase.name):
            return phrase.name, phrase.brackets
        (head, tail), words = _parted(phrase.name), phrase.name.replace(":", " ").split()
        # Alone, `Computer Science 3` is one ability, unless the two are neighbours on a printed sheet.
        run = words[1:] and section not in OWN_NAMES and all(map(self.counted, words))
        if run and (not alone or words[2:] or tuple(map(self.listed, words)) in list(pairwise(self._known.traits))):
            return words[-1], phrase.brackets
        owner, trait = self.listed(head), self.listed(tail)
        if trait and not owner and trait.kind in (kind_under(section), TraitKind.ATTRIBUTE):
            return tail, phrase.brackets  # As in: Primary: Strength 3
        if tail and is_plain_name(tail) and (not trait or kind_under(section) in (TraitKind.ABILITY, *OWN_NAMES[:3])):
            return head, [tail, *phrase.brackets]  # As in: Science: Physics 3
        return phrase.name, phrase.brackets

    def _unread(self, unread: Sequence[Phrase], section: Section, last: Trait | None) -> Entry:
        text = "".join(each.text for each in unread).strip(" ,;|\t")
        first, plain, (label, value) = unread[0], reveal(text), _parted(text)
        if last and (first.gap == RUN_ON or (first.gap == SPACE and not first.ratings)):
            return Unread(f"{last.name}: {plain}")
        names = [label.partition(" (")[0], *re.findall(r"\b[A-Z][a-z]++(?=[ :]*+(?:[●•]|(?:\d+|one|two)\b))", text)]
        if about := next(filter(None, map(self.listed, names)), None):
            vital = about.kind is not TraitKind.BACKGROUND or bool(RATING.search(text)) or not value
            return Unread(plain, "has no number or dots that are plain", vital, about.name)
        item = not unread[1:] and is_plain_name(first.name, marked=first.marked) and not labels.TALLY.search(first.name)
        small = len(first.ratings) == 1 and sum(map(str.isdigit, first.ratings[0])) < 2
        dots = abs(dots_of(first.ratings, self._empty)) if small else 0
        if dots and (item or not (first.name or unread[1:])) and section is not Topic.DETAILS:
            why = "could be a merit or a flaw" if section in OWN_NAMES else "is not a listed trait, and has no heading"
            return Unread(plain, why, blocking=True, name=reveal(first.name), dots=dots)
        if value and section in _HOLDS_DETAILS and is_plain_name(label):
            return Labelled(label, reveal(value))
        if item and section in OWN_NAMES and phrases.is_capitalised(first.name) and not text.endswith("."):
            return Unread(plain, "has no number or dots that are plain", blocking=True, name=reveal(first.name))
        return Unread(plain, STRAY)


def _unlisted(name: str, dots: int, section: Section | None, marked: bool) -> Trait | None:
    """Ruling: a trait outside the lists takes the kind of the heading that it stands under."""
    kind = TraitKind.FLAW if section is Topic.MERITS_AND_FLAWS and dots < 0 else kind_under(section)
    likely = is_plain_name(name, marked=marked) and abs(dots) <= MOST_LIKELY_DOTS and not labels.TALLY.search(name)
    group = section if isinstance(section, TraitGroup) else None
    return Trait(reveal(name), kind, 0, group) if kind and (likely or phrases.is_escaped(name)) else None


def _parted(text: str) -> tuple[str, str]:
    """`Label: value` in two."""
    label, *value = re.split(r" ?(?:[:=|\t]| [-–—] )[ |\t]*", text, maxsplit=1)
    return label, "".join(value)


def _specialities(text: str) -> tuple[str, ...]:
    text = re.sub(r"(?i)\bspec(?:iali?t(?:y|ies))?\.?:", "", text)
    return tuple(reveal(each.strip()) for each in re.split("[,;]", text) if each.strip())
