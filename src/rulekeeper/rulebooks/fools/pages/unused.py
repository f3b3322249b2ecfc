"""Making a trait of a line that the reader did not use."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulekeeper.authoring.state import Value
from rulekeeper.authoring.words import likely

from ..files.draft import UnusedLine
from ..moves.uploads import SheetRead
from ..rules.characters.catalogue import Catalogue
from ..rules.characters.sheet import GROUPS, Sheet, Trait, TraitKind

_OPEN_LISTS = (TraitKind.BACKGROUND, TraitKind.PATH, TraitKind.MERIT, TraitKind.FLAW)
_MOST_LINES = 40


class LooseLine(Value):
    line: UnusedLine
    readings: list[Trait]
    """What it could be. The form's `use-N` picks one for line N, by its number."""
    taken: Trait | None


def _readings(line: UnusedLine, known: Catalogue) -> Iterator[Trait]:
    """A listed trait that it may mean, and then a new one in each list that is open."""
    name, dots = known.spelt_out(line.name), 1 if line.dots is None else line.dots
    names = [name] if known.trait(name) else likely(name, [trait.name for trait in known.traits])
    yield from (replace(trait, dots=dots) for trait in map(known.trait, names) if trait)
    if not known.trait(name):
        yield from (Trait(name, TraitKind.ABILITY, dots, group) for group in GROUPS[TraitKind.ABILITY])
        yield from (Trait(name, kind, dots) for kind in _OPEN_LISTS)


def loose_lines(read: SheetRead, known: Catalogue, form: Mapping[str, str]) -> Iterator[LooseLine]:
    for at, line in enumerate(read.unused[:_MOST_LINES]):
        readings = list(_readings(line, known)) if line.name else []
        taken = (trait for number, trait in enumerate(readings, 1) if form.get(f"use-{at}") == str(number))
        yield LooseLine(line, readings, next(taken, None))


def with_line(sheet: Sheet, loose: LooseLine, known: Catalogue) -> Sheet:
    """The trait takes the place of the line in the notes."""
    if not (new := loose.taken):
        return sheet
    traits = [each for each in sheet.traits if (each.name, each.kind) != (new.name, new.kind)]
    notes = [each for each in sheet.notes.splitlines() if each != loose.line.text]
    return known.tidied(replace(sheet, traits=(*traits, new), notes="\n".join(notes)))
