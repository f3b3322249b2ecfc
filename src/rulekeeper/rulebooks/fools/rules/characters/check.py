"""Whether a sheet is a legal starting character, and if not, how to mend it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import filterfalse

from rulekeeper.authoring import HouseRules
from rulekeeper.authoring.words import counted, fold, listed, quoted

from . import switches
from .catalogue import Catalogue, catalogue
from .sheet import Sheet, TraitKind
from .spending import Spending, account, neglected_sphere

_CLOSED_LISTS = (TraitKind.ATTRIBUTE, TraitKind.SPHERE)


class Fault(StrEnum):
    MISSING = "missing"
    OUT_OF_RANGE = "out-of-range"
    ABOVE_ARETE = "above-arete"
    TWO_MAGICS = "two-magics"
    TOO_HIGH_TO_START = "too-high-to-start"
    OVERSPENT = "overspent"

    @property
    def growth(self) -> bool:
        """Whether a character can come by it fairly in play."""
        return self in (Fault.TOO_HIGH_TO_START, Fault.OVERSPENT)


@dataclass(frozen=True)
class SheetProblem:
    fault: Fault
    message: str
    trait: str = ""


@dataclass(frozen=True)
class Check:
    spending: tuple[Spending, ...]
    allowed: int
    """Freebies, with those from flaws."""
    from_flaws: int
    problems: tuple[SheetProblem, ...]
    notes: tuple[str, ...]
    """Worth knowing, and legal."""

    @property
    def spent(self) -> int:
        """Freebies, with those for merits."""
        return sum(line.freebies for line in self.spending)

    @property
    def left(self) -> int:
        return self.allowed - self.spent

    @property
    def legal(self) -> bool:
        return not self.problems


def check(sheet: Sheet, rules: HouseRules | None = None) -> Check:
    known = catalogue(rules)
    sheet = known.completed(sheet)
    spending = tuple(account(sheet, known))
    flaws = sum(flaw.dots for flaw in sheet.of(TraitKind.FLAW))
    from_flaws = min(flaws, known[switches.MOST_FROM_FLAWS])
    allowed = known[switches.HEDGE_FREEBIES if sheet.hedge else switches.FREEBIES] + from_flaws
    left = allowed - sum(line.freebies for line in spending)

    problems = [*_missing(sheet, known), *_out_of_range(sheet, known), *_magic(sheet)]
    notes = [*_unspent(spending, left), *_remarks(sheet, known)]
    if left < 0:
        problems.append(_overspent(spending, allowed, -left, known[switches.MOST_FROM_FLAWS] - from_flaws))
    if flaws > from_flaws:
        notes.append(f"Flaws come to {flaws}, and give back only {from_flaws}.")
    return Check(spending, allowed, from_flaws, tuple(problems), tuple(notes))


def _missing(sheet: Sheet, known: Catalogue) -> Iterator[SheetProblem]:
    written = {fold(trait.name) for trait in sheet.of(TraitKind.ATTRIBUTE)}
    for name in known.names(TraitKind.ATTRIBUTE):
        if fold(name) not in written:
            yield SheetProblem(Fault.MISSING, f"{name} is missing: every attribute has at least 1 dot.", name)


def _out_of_range(sheet: Sheet, known: Catalogue) -> Iterator[SheetProblem]:
    for trait in sheet.traits:
        scale = known.scales[trait.kind]
        if scale.least <= trait.dots <= scale.most:
            continue
        stands = f"{trait.name} is {trait.dots}"
        if trait.dots < scale.least and not (sheet.hedge and trait.kind is TraitKind.ARETE):
            yield SheetProblem(Fault.OUT_OF_RANGE, f"{stands}: raise it to at least {scale.least}.", trait.name)
        elif trait.dots > max(scale.most, scale.most_in_play):
            yield SheetProblem(Fault.OUT_OF_RANGE, f"{stands}: lower it to {scale.most} or less.", trait.name)
        elif trait.dots > scale.most:
            message = f"{stands}: a starting character has at most {scale.most}."
            yield SheetProblem(Fault.TOO_HIGH_TO_START, message, trait.name)


def _magic(sheet: Sheet) -> Iterator[SheetProblem]:
    spheres, arete = sheet.of(TraitKind.SPHERE), sheet.dots("Arete")
    if not sheet.hedge:
        for sphere in spheres:
            if sphere.dots > arete:
                message = f"{sphere.name} {sphere.dots} is above Arete {arete}: lower {sphere.name}, or raise Arete."
                yield SheetProblem(Fault.ABOVE_ARETE, message, sphere.name)
    elif dynamic := [trait.name for trait in (*spheres, *sheet.of(TraitKind.ARETE)) if trait.dots]:
        message = f"A hedge mage has Paths in place of Spheres and Arete: drop {listed(dynamic)}, or the Paths."
        yield SheetProblem(Fault.TWO_MAGICS, message)


def _overspent(spending: Sequence[Spending], allowed: int, over: int, room_for_flaws: int) -> SheetProblem:
    costs = ", ".join(f"{line.title} {line.freebies}" for line in spending if line.freebies)
    flaws = ", or take as much in flaws" if over <= room_for_flaws else ""
    spent = f"{counted(allowed + over, 'freebie')} spent of {allowed} ({costs})"
    return SheetProblem(Fault.OVERSPENT, f"{spent}: give up dots worth {over}{flaws}.")


def _unspent(spending: Sequence[Spending], freebies: int) -> Iterator[str]:
    if unplaced := [f"{line.left} in {line.title}" for line in spending if line.left]:
        yield f"Free dots still to place: {listed(unplaced)}."
    if freebies > 0:
        yield f"{counted(freebies, 'freebie')} still to spend."


def _remarks(sheet: Sheet, known: Catalogue) -> Iterator[str]:
    if not sheet.hedge:
        if sphere := neglected_sphere(sheet, known):
            yield f"A dot in {sphere}, the Sphere of the {known.tradition(sheet.tradition)}, would be free."
        elif sheet.tradition and not known.tradition(sheet.tradition):
            yield f"{quoted(sheet.tradition)} is not a listed Tradition, so its free Sphere dot may go anywhere."
    essences = known.essences
    if sheet.essence and essences and not any(fold(essence) in fold(sheet.essence) for essence in essences):
        yield f"Essence is usually {listed(essences, 'or')}, not {quoted(sheet.essence)}."
    for trait in filterfalse(known.lists, sheet.traits):
        if trait.kind in _CLOSED_LISTS and not known.trait(trait.name):
            yield f"{quoted(trait.name)} is not one of the listed {trait.kind.heading}, and is paid for as one."
        elif trait.kind is TraitKind.ABILITY and not known.group(trait):
            yield f"{quoted(trait.name)} is not under Talents, Skills or Knowledges, so it takes any free dots left."
    if sheet.paradox:
        yield f"Paradox is {sheet.paradox}, where a new character has none."
