"""From one character's entries to a sheet, with a remark on whatever does not fit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulekeeper.authoring import BadInput, within
from rulekeeper.authoring.words import TEXT_LIMIT, fold, likely, listed, quoted

from ..rules.characters import sheet
from ..rules.characters.catalogue import Catalogue
from ..rules.characters.sheet import ADVANTAGES, Detail, Sheet, Trait, TraitKind, Weapon
from . import labels
from .entries import STRAY, Labelled, Place, Placed, Rated, Title, Unread
from .markup import reveal
from .trait_lines import MOST_LIKELY_DOTS, OWN_NAMES

_FORM_TITLE = re.compile(r"\b(character sheets?|house of fools|the ascension|roster)\b|^(mage|characters?)$", re.I)
_ONLY_ONE = (TraitKind.ATTRIBUTE, TraitKind.SPHERE, *ADVANTAGES)
_NOT_OWN = "stands among the notes, and is not read as the character's own"
_HEAD_IT = ": put it under Talents, Skills, Knowledges, Backgrounds, Paths, Merits or Flaws"
_MOST_REMARKS = 50


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that the reader could not be sure of."""

    place: str
    message: str
    blocking: bool = False
    """Whether dots may have been missed, so that the sheet cannot be called legal until it is mended."""

    def __str__(self) -> str:
        text = f"{self.place}: {self.message}" if self.place else self.message
        return text[:1].upper() + text[1:] + ("" if text.endswith("?") else ".")


@dataclass(frozen=True, slots=True)
class UnusedLine:
    """A line, or a part of one, that changed no number. Where it looks like a trait, `name` and `dots` say which."""

    number: int
    text: str
    name: str
    dots: int | None
    why: str
    remark: Remark | None


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    place: str
    """Where it starts in its file."""
    remarks: tuple[Remark, ...]
    unused: tuple[UnusedLine, ...] = ()


class SheetDraft:
    def __init__(self, entries: Sequence[Placed], known: Catalogue) -> None:
        self._known, self._start = known, entries[0][0][1]
        self._traits: dict[tuple[object, ...], tuple[Trait, str]] = {}
        """Each with its place, by what two must share to be the same trait."""
        self._remarks: list[Remark] = []
        self._labelled = [(place, each) for place, each in entries if isinstance(each, Labelled) and each.text]
        self._unread = [(place, each) for place, each in entries if isinstance(each, Unread)]
        self._titles = [(place, each) for place, each in entries if isinstance(each, Title)]
        self._weapons = tuple(each for _, each in entries if isinstance(each, Weapon))
        rated = [(place, each) for place, each in entries if isinstance(each, Rated)]
        self._top = rated[0][0][0]
        self._has_spheres = any(each.trait.kind is TraitKind.SPHERE and not _is_doubtful(each) for _, each in rated)
        for place, each in sorted(rated, key=lambda each: _is_doubtful(each[1])):
            self._rate(place, each)

    def reading(self, nameless: str) -> Reading:
        """`nameless` is what to call a character whose sheet gives no name."""
        start, traits = self._start, tuple(trait for trait, _ in self._traits.values())
        if not (name := self._name()):
            self._remark(start, f"there is no name, so the character is called {quoted(nameless)}: add one as 'Name:'")
        fields = {"name": name or nameless, **self._fields()}
        notes, unused = self._leftovers({trait.name for trait in traits})
        if len(notes) > TEXT_LIMIT:
            self._remark(start, f"the notes run to {len(notes):,} characters: only the first {TEXT_LIMIT:,} are kept")
        if rest := self._remarks[_MOST_REMARKS:]:
            more = f"{len(rest):,} more things on this sheet were not understood: mend those above to see them"
            self._remarks[_MOST_REMARKS:] = [Remark(start, more, any(remark.blocking for remark in rest))]
        with within(start):
            made = Sheet.of_fields(fields | {"traits": traits, "weapons": self._weapons, "notes": notes[:TEXT_LIMIT]})
            return Reading(self._known.tidied(made), start, tuple(self._remarks), unused)

    def _remark(self, place: str, message: str, *, blocking: bool = False) -> Remark:
        self._remarks.append(Remark(place, message, blocking))
        return self._remarks[-1]

    def _rate(self, place: Place, entry: Rated) -> None:
        trait, section, at = entry.trait, entry.section, place[1]
        first = self._traits.get(identity := _identity(trait))
        not_own = entry.aside and self._has_spheres and trait.kind is TraitKind.SPHERE
        if (first and _is_doubtful(entry)) or not_own:
            self._unread.append((place, Unread(f"{trait.label} {trait.dots}", "" if first else _NOT_OWN)))
        elif entry.listed and section in OWN_NAMES[:3] and trait.kind not in (section, *ADVANTAGES):
            if not first:
                self._remark(at, f"{trait.name} is read as the {trait.kind}, and not as a {section}")
            own = replace(trait, kind=TraitKind(section), group=None) if first else trait
            self._traits.setdefault(_identity(own), (own, at))
        elif first and first[0].dots != trait.dots:
            both = f"{trait.name} is {trait.dots} here and {first[0].dots} on {first[1]}: keep one"
            self._remark(at, both, blocking=True)
        elif first:
            self._remark(at, f"{trait.name} is also on {first[1]}, and is counted once")
        else:
            self._traits[identity] = trait, at
            if section is labels.Topic.NOTES and trait.kind not in ADVANTAGES:
                self._remark(at, f"{trait.name} stands among the notes, and is read as a trait")
            elif not entry.listed and (hint := self._hint(trait.name, self._known.names(trait.kind))):
                self._remark(at, f"{quoted(trait.name)} is not listed, and is read as a new {trait.kind}{hint}")

    def _hint(self, name: str, names: Sequence[str]) -> str:
        """A near miss only: the lists are open, so most other names are meant."""
        near = [each for each in names if abs(len(each) - len(name)) <= 2 and each[0].lower() == name[:1].lower()]
        meant = likely(name, near) if near and len(self._remarks) <= _MOST_REMARKS else ()
        return f": did you mean {listed(map(quoted, meant), 'or')}?" if meant else ""

    def _take(self, *fields: str) -> str:
        """The first value under the first of these labels that has one. It is then no detail."""
        found = (each for field in fields for each in self._labelled if labels.field(each[1].label) == field)
        if taken := next((each for each in found if not each[1].aside), None):
            self._labelled.remove(taken)
        return taken[1].text if taken else ""

    def _name(self) -> str:
        name = self._take(*labels.NAME_FIELDS)
        if name and not name.endswith(last := self._take("last")):
            name = f"{name} {last}"
        opening = [title for place, title in self._titles if place[0] < self._top]
        titles = [title for title in opening if not (name or _FORM_TITLE.search(title.text))]
        chosen = min(titles, key=lambda title: title.rank, default=None)
        strays = (each for each in self._titles if each[1] in titles or each[1] not in opening)
        self._unread += [(place, Unread(title.text, STRAY)) for place, title in strays if title != chosen]
        return name or (chosen.text if chosen else self._take("alias"))

    def _fields(self) -> dict[str, object]:
        sects = [each.text for _, each in self._labelled if labels.field(each.label) == "sect"]
        sect = next(filter(self._known.tradition, sects), "")
        tradition = self._take("tradition") or sect or self._take("affiliation")
        fields: dict[str, object] = {"tradition": tradition}
        details = []
        for place, (label, text, aside) in self._labelled:
            field = str(labels.field(label))
            value = int(text) if field in sheet.COUNT_FIELDS and text.isdecimal() and len(text) < 5 else text
            if aside and field != "experience":
                self._unread.append((place, Unread(f"{reveal(label)}: {text}", _NOT_OWN)))
            elif field not in sheet.NATURE_FIELDS and isinstance(value, str):
                try:
                    details.append(Detail(labels.detail(label) or reveal(label), text))
                except BadInput as error:
                    self._remark(place[1], str(error))
            elif (first := fields.setdefault(field, value)) != value and field == "resonance":
                fields[field] = f"{first}, {value}"[:TEXT_LIMIT]
            elif first != value:
                both = f"{field.title()} is given as both {quoted(first)} and {quoted(value)}: the first is used"
                self._remark(place[1], both, blocking=field in ("tradition", "quintessence"))
        return fields | {"details": tuple(details)}

    def _leftovers(self, rated: set[str]) -> tuple[str, tuple[UnusedLine, ...]]:
        """The notes, and those of them that are worth a second look."""
        unread, unused = sorted(self._unread, key=lambda each: each[0][0]), []
        for (number, at), each in unread:
            if (each.why or each.name) and each.about not in rated:
                hint = each.name and self._hint(each.name, [trait.name for trait in self._known.traits])
                why = each.why and each.why + (hint or (_HEAD_IT if each.dots else ""))
                remark = self._remark(at, f"{quoted(each.text)} {why}", blocking=each.blocking) if why else None
                unused.append(UnusedLine(number, each.text, each.name, each.dots, why, remark))
        return "\n".join(each.text for _, each in unread).strip(), tuple(unused)


def _is_doubtful(entry: Rated) -> bool:
    """What stands among the notes, or is too large for dots, cannot displace a trait in its proper place."""
    return entry.section is labels.Topic.NOTES or entry.trait.dots > MOST_LIKELY_DOTS


def _identity(trait: Trait) -> tuple[object, ...]:
    """Contacts (police) and Contacts (press) are two traits; Strength is one, whatever its specialities."""
    return trait.kind, fold(trait.name), () if trait.kind in _ONLY_ONE else trait.specialities
