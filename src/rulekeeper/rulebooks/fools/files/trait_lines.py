"""Reading a run of traits, `Physical: Strength ●●○○○, Dexterity (swift) 4`, or of weapons."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import quoted
from rulekeeper.rulebooks.fools.files import labels
from rulekeeper.rulebooks.fools.files.entries import Armed, Entry, Prose, Rated, Remark
from rulekeeper.rulebooks.fools.files.labels import Section, Topic
from rulekeeper.rulebooks.fools.files.literal import reveal
from rulekeeper.rulebooks.fools.files.ratings import RATING, count_dots
from rulekeeper.rulebooks.fools.rules.characters.catalogue import Catalogue
from rulekeeper.rulebooks.fools.rules.characters.health import INCAPACITATED
from rulekeeper.rulebooks.fools.rules.characters.sheet import Trait
from rulekeeper.rulebooks.fools.rules.characters.switches import HEALTH_LEVELS

_TOKEN = re.compile(
    rf"(?P<rating>{RATING.pattern}) | (?P<bracket>\([^()]*\)|\[[^\[\]]*\]) | (?P<gap>[|\t,;]|\ [/&]\ )", RATING.flags
)
_LEADERS = " .:=_-–—…·~>/\\+"
_BLANK = re.compile(r":|\s{2,}|[._]{3,}")
_NOTHING = re.compile(r"none|n/?a|nil|[\W_]*", re.IGNORECASE)
_PRICED_KIND = re.compile(r"([(\[][0-9]+[ -]?(?:pts?\.?|points?)?) (merit|flaw)([)\]])", re.IGNORECASE)
_WEAPON_GAP = re.compile(r";|,(?![^()]{0,200}\))(?!\s*(?:dam|dmg|diff|range|rate|clip|conc|[0-9]))", re.IGNORECASE)
_WEAPON = re.compile(
    r"(?P<name>.{1,400}?)(?P<link>[\s:=|,(\[.\-–—]{1,80}(?:damage(?: rating)?|dmg|dam)?[\s:=.]{0,9})"
    r"(?P<damage>[0-9]{1,3})(?: ?(?:[lba]|lethal|bashing|aggravated|damage|dmg|dice))?[)\]\s|.]*",
    re.IGNORECASE,
)
_DAMAGE_AMONG_FIGURES = re.compile(r"([^:,(|]+)[:,(|].*\b(?:damage|dmg)[ :=]*([0-9]{1,3})\b", re.IGNORECASE)
_LIKELY_DAMAGE = 20


@dataclass
class _Phrase:
    """A name, and the ratings and brackets that go with it."""

    start: int
    name: str = ""
    ratings: list[str] = field(default_factory=list)
    brackets: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class TraitReader:
    """For one file, in which `ooo` is three dots unless `hollow_o`."""

    known: Catalogue
    hollow_o: bool = False
    _looked_up: dict[str, Trait | None] = field(default_factory=dict)
    """A roster names the same few traits thousands of times."""

    def listed(self, name: str) -> Trait | None:
        if name not in self._looked_up:
            self._looked_up[name] = self.known.trait(self.known.spelt_out(name))
        return self._looked_up[name]

    def counted(self, name: str) -> bool:
        """Whether this is known to take a number."""
        return bool(self.listed(name)) or labels.field(name) in labels.COUNT_FIELDS.values()

    def is_health_level(self, name: str) -> bool:
        levels = (*(level for level, _ in self.known[HEALTH_LEVELS]), INCAPACITATED.name)
        return labels.key(name) in map(labels.key, levels)

    def read(self, text: str, place: str, section_at: Callable[[int], Section]) -> Iterator[Entry | Section]:
        """The entries in the text, and any heading among them. `section_at` gives the heading above an offset."""
        inline: Section | None = None
        for phrase in _phrases(_PRICED_KIND.sub(r"\1\3 (\2)", text)):
            name = phrase.name
            while not self.listed(before := name.partition(":")[0]) and (section := labels.heading(before)):
                yield (inline := section)
                name = name[len(before) :].strip(_LEADERS)
            if phrase.name and not name:
                continue  # A number after a heading is its total: Talents 13
            phrase.name = name
            if phrase.ratings:
                yield from self._rated(phrase, place, inline or section_at(phrase.start))
            elif not _NOTHING.fullmatch(reveal(phrase.name)) or phrase.brackets:
                yield from self._unrated(phrase, place, inline or section_at(phrase.start))

    def _rated(self, phrase: _Phrase, place: str, section: Section) -> Iterator[Entry]:
        *blanks, name = self._names(phrase.name)
        brackets = phrase.brackets
        if blanks and not self.counted(name):
            name, brackets = blanks[-1], [name, *brackets]  # As in: Science: Physics 3
        try:
            dots = self._dots(phrase.ratings)
        except BadInput as error:
            yield Remark(place, f"{quoted(reveal(name))} was not read: {error}", blocking=True)
            return
        if not name:
            if dots:
                yield Remark(place, f"{quoted(phrase.ratings[0])} stands beside no trait", blocking=True)
            return
        specialities: list[str] = []
        for bracket in brackets:
            if not self.listed(name) and (tag := labels.heading(bracket)) and not isinstance(tag, Topic):
                section = tag
            else:
                specialities += split_specialities(bracket)
        yield Rated(place, name, dots, section, tuple(specialities))

    def _names(self, text: str) -> Sequence[str]:
        """The name, after any listed traits that were left blank before it."""
        parts = [part for each in _BLANK.split(text) if (part := each.strip(_LEADERS))]
        return parts if parts and all(map(self.counted, parts[:-1])) else [text]

    def _dots(self, ratings: Sequence[str]) -> int:
        first, *others = (count_dots(rating, hollow_o=self.hollow_o) for rating in ratings)
        for rating, dots in zip(ratings[1:], others, strict=True):
            # A row of empty boxes is for marking in play, and a lone bullet after a number parts two traits.
            if dots not in (first, 0) and not (rating == "•" and ratings[0][-1].isdigit()):
                raise BadInput(f"it has both {quoted(ratings[0])} and {quoted(rating)}")
        return first

    def _unrated(self, phrase: _Phrase, place: str, section: Section) -> Iterator[Entry]:
        names = self._names(phrase.name)
        text = reveal(" ".join([phrase.name, *(f"({bracket})" for bracket in phrase.brackets)]).strip())
        if all(map(self.counted, names)) and not phrase.brackets:
            return  # A line of a printed sheet, left blank.
        if self.counted(names[0]):
            yield Remark(place, f"{quoted(text)} has no number or dots", blocking=True)
        else:
            yield Prose(place, text, stray=True)


def split_specialities(text: str) -> Sequence[str]:
    text = re.sub(r"(?i)^spec(?:iality|ialty|ialities|ialties)?\.?:", "", text)
    return [reveal(each.strip()) for each in re.split("[,;]", text) if each.strip()]


def says_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(reveal(text))) and not RATING.search(text) and "?" not in text


def read_weapons(text: str, place: str) -> Iterator[Entry]:
    for item in (each.strip(" |") for each in _WEAPON_GAP.split(text)):
        if says_nothing(item):
            continue
        found = _WEAPON.fullmatch(item)
        if found and _is_plain(found):
            yield Armed(place, reveal(found["name"].strip()), int(found["damage"]))
        elif among := _DAMAGE_AMONG_FIGURES.match(item):
            yield Armed(place, reveal(among[1].strip()), int(among[2]))
            yield Prose(place, reveal(item))
        else:
            yield Prose(place, reveal(item))
            yield Remark(place, f"{quoted(reveal(item))} has no plain damage rating, as in 'Knife: 3', so it is a note")


def _is_plain(weapon: re.Match[str]) -> bool:
    """Not `Knife: Strength + 1`, nor a row of figures, nor a model's number: `Colt 45`, `AK-47`."""
    if re.search(r"[:|+]|,\s", weapon["name"]):
        return False
    return weapon["link"] != "-" and (bool(weapon["link"].strip()) or int(weapon["damage"]) <= _LIKELY_DAMAGE)


def _phrases(text: str) -> Sequence[_Phrase]:
    phrases = [_Phrase(0)]
    at, parted = 0, False
    for token in (*_TOKEN.finditer(text), None):
        words = text[at : token.start() if token else None]
        if name := words.strip(_LEADERS):
            last = phrases[-1]
            if last.name and not (last.ratings or parted):
                last.name += words.rstrip(_LEADERS)  # It went on after a bracket: Talents (13): Brawl 2
            else:
                phrases.append(_Phrase(at + words.index(name), name.removeprefix("and ")))
            parted = False
        if token is None:
            break
        at = token.end()
        parted = parted or bool(token["gap"])
        if token["rating"]:
            phrases[-1].ratings.append(token["rating"].strip())
        elif token["bracket"]:
            phrases[-1].brackets.append(token["bracket"][1:-1])
    opening, *named = phrases
    if opening.ratings and named and not named[-1].ratings:  # The dots stand before the names: ●●● Dexterity
        return [replace(phrase, ratings=before.ratings) for before, phrase in zip(phrases, named, strict=False)]
    return phrases
