"""From one character's entries to a sheet, with a remark on whatever does not fit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.words import TEXT_LIMIT, fold, hint, quoted
from rulekeeper.rulebooks.fools.files import labels
from rulekeeper.rulebooks.fools.files.entries import (
    Armed,
    Described,
    Entry,
    Field,
    Prose,
    Rated,
    Remark,
    Specialised,
    Title,
)
from rulekeeper.rulebooks.fools.files.labels import Topic
from rulekeeper.rulebooks.fools.files.literal import reveal
from rulekeeper.rulebooks.fools.files.trait_lines import TraitReader
from rulekeeper.rulebooks.fools.rules.characters.sheet import (
    ADVANTAGES,
    POINTS,
    Detail,
    Group,
    Sheet,
    Trait,
    TraitKind,
    Weapon,
)

_FORM_TITLE = re.compile(r"\b(character sheets?|house of fools|the ascension|roster)\b|^(mage|characters?)$", re.I)
_OWN_NAMES = (TraitKind.MERIT, TraitKind.FLAW, TraitKind.PATH)
_ONLY_ONE = (TraitKind.ATTRIBUTE, TraitKind.SPHERE, *ADVANTAGES)
_MOST_REMARKS = 50
_MOST_LIKELY_DOTS = 10


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    place: str
    """Where it starts in its file."""
    remarks: tuple[Remark, ...]


def assemble(entries: Sequence[Entry], reader: TraitReader, nameless: str) -> Reading:
    """`nameless` is what to call a character whose sheet gives no name."""
    draft = _Draft(reader)
    opening = next((at for at, entry in enumerate(entries) if isinstance(entry, Rated)), 0)
    titles = [entry for entry in entries[:opening] if isinstance(entry, Title)]
    set_aside = set(map(id, titles))
    # What stands among the notes comes last, so that it cannot displace a trait in its proper place.
    for entry in sorted(entries, key=_comes_last):
        if id(entry) not in set_aside:
            draft.take(entry)
    place = entries[0].place
    if "name" not in draft.fields:
        named = [title for title in titles if not _FORM_TITLE.search(title.text)]
        draft.fields["name"] = min(named, key=lambda title: title.rank).text if named else nameless
        if not named:
            draft.remark(place, f"there is no name, so the character is called {quoted(nameless)}: add one as 'Name:'")
        for title in named:
            if title.text != draft.fields["name"]:
                draft.take(title)
    with within(place):
        return Reading(draft.sheet(place), place, draft.remarks(place))


def _comes_last(entry: Entry) -> bool:
    return isinstance(entry, Specialised) or (isinstance(entry, Rated) and entry.section is Topic.NOTES)


class _Draft:
    def __init__(self, reader: TraitReader) -> None:
        self._reader = reader
        self.fields: dict[str, Any] = {}
        self._traits: dict[tuple[object, ...], tuple[Trait, str]] = {}
        """Each with its place, by what two must share to be the same trait."""
        self._weapons: list[Weapon] = []
        self._details: list[Detail] = []
        self._notes: list[str] = []
        self._remarks: list[Remark] = []

    def take(self, entry: Entry) -> None:
        try:
            self._take(entry)
        except BadInput as error:
            self.remark(entry.place, str(error), blocking=isinstance(entry, Rated))

    def remark(self, place: str, message: str, *, blocking: bool = False) -> None:
        self._remarks.append(Remark(place, message, blocking))

    def sheet(self, place: str) -> Sheet:
        notes = "\n".join(self._notes).strip()
        if len(notes) > TEXT_LIMIT:
            self.remark(place, f"the notes run to {len(notes):,} characters: only the first {TEXT_LIMIT:,} are kept")
        sheet = Sheet(
            **self.fields,
            details=tuple(self._details),
            traits=tuple(trait for trait, _ in self._traits.values()),
            weapons=tuple(self._weapons),
            notes=notes[:TEXT_LIMIT],
        )
        return self._reader.known.tidied(sheet)

    def remarks(self, place: str) -> tuple[Remark, ...]:
        shown, rest = self._remarks[:_MOST_REMARKS], self._remarks[_MOST_REMARKS:]
        if rest:
            more = f"{len(rest):,} more things on this sheet were not understood: mend those above to see them"
            shown.append(Remark(place, more, any(remark.blocking for remark in rest)))
        return tuple(shown)

    def _take(self, entry: Entry) -> None:
        match entry:
            case Remark():
                self._remarks.append(entry)
            case Field(place, name, text) if text:
                self._set(place, name, text)
            case Described(_, label, text):
                self._details.append(Detail(label, text))
            case Armed(_, name, damage):
                self._weapons.append(Weapon(name, damage))
            case Prose(place, text, False):
                self._notes.append(text)
            case Prose(place, text) | Title(place, text):
                self._notes.append(text)
                self.remark(place, f"{quoted(text)} was not understood, and is kept in the notes")
            case Specialised():
                self._specialise(entry)
            case Rated(place, name, dots) if (field := labels.field(name)) in labels.COUNT_FIELDS.values():
                self._set(place, str(field), POINTS.read(dots, name))
            case Rated():
                self._rate(entry)

    def _set(self, place: str, field: str, value: object) -> None:
        first = self.fields.setdefault(field, value)
        if first != value and field == "resonance":
            self.fields[field] = f"{first}, {value}"[:TEXT_LIMIT]
        elif first != value:
            both = f"{field.title()} is given as both {quoted(first)} and {quoted(value)}: the first is used"
            self.remark(place, both, blocking=field in ("tradition", "quintessence"))

    def _rate(self, entry: Rated) -> None:
        listed = self._reader.listed(entry.name)
        if listed and entry.section in _OWN_NAMES and listed.kind not in (entry.section, *ADVANTAGES):
            if _identity(listed) in self._traits:
                listed = None
            else:
                self.remark(entry.place, f"{listed.name} is read as the {listed.kind}, and not as a {entry.section}")
        if listed:
            self._add(replace(listed, dots=entry.dots, specialities=entry.specialities), entry)
        elif entry.section in (Topic.GENERAL, Topic.DETAILS, Topic.NOTES, Topic.WEAPONS):
            self._homeless(entry)
        else:
            self._add(self._unlisted(entry), entry)

    def _unlisted(self, entry: Rated) -> Trait:
        """Ruling: a trait outside the lists takes the kind of the heading that it stands under."""
        name, section = reveal(entry.name), entry.section
        if isinstance(section, Topic):
            section = TraitKind.FLAW if entry.dots < 0 else TraitKind.MERIT
            self.remark(entry.place, f"{quoted(name)} is taken for a {section}: if not, give it its own heading")
        kind, group = (section.kind, section) if isinstance(section, Group) else (section, None)
        if name == entry.name and (likely := self._likely(name, self._reader.known.names(kind))):
            self.remark(entry.place, f"{quoted(name)} is not listed, and is read as a new {kind}{likely}")
        return Trait(name, kind, entry.dots if kind.rolled else abs(entry.dots), group, entry.specialities)

    def _homeless(self, entry: Rated) -> None:
        name = reveal(entry.name)
        self._notes.append(f"{name}: {entry.dots}")
        if not 0 < entry.dots <= _MOST_LIKELY_DOTS:
            self.remark(entry.place, f"{quoted(name)} is not a listed trait, and is kept in the notes")
            return
        likely = self._likely(name, [trait.name for trait in self._reader.known.traits])
        mend = likely or ": put it under Talents, Skills, Knowledges, Backgrounds, Paths, Merits or Flaws"
        self.remark(entry.place, f"{quoted(name)} is not a listed trait, and has no heading{mend}", blocking=True)

    def _likely(self, name: str, names: Sequence[str]) -> str:
        """A near miss only: the lists are open, so most other names are meant."""
        if len(self._remarks) > _MOST_REMARKS:
            return ""
        near = [each for each in names if abs(len(each) - len(name)) <= 2 and fold(each)[0] == fold(name)[:1]]
        return likely if (likely := hint(name, near)).endswith("?") else ""

    def _add(self, trait: Trait, entry: Rated) -> None:
        first, place = self._traits.setdefault(_identity(trait), (trait, entry.place))
        if entry.section is Topic.NOTES and first is not trait:
            self._notes.append(f"{trait.label} {trait.dots}")
        elif entry.section is Topic.NOTES and trait.kind not in ADVANTAGES:
            self.remark(entry.place, f"{trait.name} stands among the notes, and is read as a trait")
        elif first.dots != trait.dots:
            both = f"{trait.name} is {trait.dots} here and {first.dots} on {place}: keep one"
            self.remark(entry.place, both, blocking=True)
        elif first is not trait:
            self.remark(entry.place, f"{trait.name} is also on {place}, and is counted once")

    def _specialise(self, entry: Specialised) -> None:
        listed = self._reader.listed(entry.name)
        if not listed or _identity(listed) not in self._traits:
            raise BadInput(f"{quoted(entry.name)} has a speciality and no dots")
        trait, place = self._traits[_identity(listed)]
        self._traits[_identity(listed)] = replace(trait, specialities=trait.specialities + entry.specialities), place


def _identity(trait: Trait) -> tuple[object, ...]:
    """Contacts (police) and Contacts (press) are two traits; Strength is one, whatever its specialities."""
    return trait.kind, fold(trait.name), () if trait.kind in _ONLY_ONE else trait.specialities
