"""The builder's form, and the sheet that it comes to. What is legal is for the check to say."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

from rulekeeper.authoring import BadInput, HouseRules
from rulekeeper.authoring.words import fold, quoted

from ..rules.characters.catalogue import catalogue
from ..rules.characters.check import Check, check
from ..rules.characters.sheet import (
    ADVANTAGES,
    DAMAGE,
    DOTS,
    GROUPS,
    LIST_LIMIT,
    NATURE_FIELDS,
    POINTS,
    Detail,
    Sheet,
    Trait,
    TraitGroup,
    TraitKind,
    Weapon,
)
from ..rules.characters.spending import Spending

_HOMES: Sequence[tuple[TraitKind, TraitGroup | None]] = [
    (kind, group) for kind in TraitKind for group in (*GROUPS.get(kind, ()), None)
]
_OPEN_LISTS = (TraitKind.BACKGROUND, TraitKind.PATH, TraitKind.MERIT, TraitKind.FLAW, *GROUPS[TraitKind.ABILITY])
_DYNAMIC = (TraitKind.SPHERE, TraitKind.ARETE)
_USUAL_DETAILS = ("Concept", "Player")
_ROOM_FOR_A_PRICE = 7
_NO_PATH_YET = Trait("Path", TraitKind.PATH, 0)


@dataclass(frozen=True)
class DotLine:
    """A row of dots. Its controls are named after `key`."""

    key: str
    name: str
    dots: int
    specialities: tuple[str, ...]
    listed: bool
    """Otherwise its name is typed, and may be empty."""
    least: int = 0
    most: int = 0


@dataclass(frozen=True)
class DotSection:
    title: str
    kind: TraitKind
    group: TraitGroup | None
    lines: Sequence[DotLine]


@dataclass(frozen=True)
class SheetTally:
    sheet: Sheet
    spending: Mapping[tuple[TraitKind | None, TraitGroup | None], Spending]
    freebies_left: int
    problems: Sequence[str]
    blocked: bool
    """Whether they must be mended first. A sheet that had problems to begin with can be saved with them."""
    notes: Sequence[str]

    @property
    def dots_left(self) -> int:
        return sum(line.left for line in self.spending.values())


class Builder:
    """Whatever the form leaves out is as `start` has it. A `grown` character may pass the limits of creation."""

    def __init__(self, start: Sheet | None, form: Mapping[str, str], rules: HouseRules, *, grown: bool = False) -> None:
        self.known = catalogue(rules)
        self._rules = rules
        self._form = form
        self._start = start or self.known.blank("Unnamed")
        self.name = form.get("name", start.name if start else "")
        self.hedge = form.get("magic", "hedge" if self._start.hedge else "") == "hedge"
        self.grown = bool(form.get("grown", grown))
        self.sections = [section for home in _HOMES if (section := self._section(*home)).lines]
        self.weapons = self._slots("weapon", [(each.name, str(each.damage)) for each in self._start.weapons], "damage")
        labels = [each.label for each in self._start.details]
        details = [*self._start.details, *(Detail(label, "") for label in _USUAL_DETAILS if label not in labels)]
        self.details = [(each.label, form.get(f"detail-{at}", each.text)) for at, each in enumerate(details)]

    def text(self, field: str) -> str:
        """One of the sheet's own fields, as it is typed."""
        start = getattr(self._start, field)
        return self._form.get(field, "" if start is None else str(start))

    def tally(self) -> SheetTally:
        problems = list(self._unfinished())
        try:
            sheet = self._with_texts(self._dotted())
        except BadInput as error:
            sheet, problems = self._start, [*problems, f"{str(error)[:1].upper()}{str(error)[1:]}."]
        checked = check(sheet, self._rules)
        faults = self._faults(checked)
        blocked = bool(problems or (faults and not self._faults(check(self._start, self._rules))))
        spending = {(line.kind, line.group): line for line in checked.spending}
        return SheetTally(
            self.known.tidied(sheet), spending, checked.left, [*problems, *faults], blocked, checked.notes
        )

    def _faults(self, checked: Check) -> list[str]:
        return [problem.message for problem in checked.problems if not (self.grown and problem.fault.growth)]

    def _section(self, kind: TraitKind, group: TraitGroup | None) -> DotSection:
        title = (group or kind).heading
        if kind in (_DYNAMIC if self.hedge else (TraitKind.PATH,)):
            return DotSection(title, kind, group, ())
        own = [trait for trait in self._start.of(kind) if self.known.group(trait) is group]
        lines = []
        for listed in (trait for trait in self.known.traits if (trait.kind, trait.group) == (kind, group)):
            if held := next((trait for trait in own if trait.name == listed.name), None):
                own.remove(held)
            lines.append(self._line(listed.name, kind, listed.name, held or listed, listed=True))
        names = self._slots(str(group or kind), [(trait.name, "") for trait in own], "dots")
        for at, (key, name, _) in enumerate(names if (group or kind) in _OPEN_LISTS else names[: len(own)]):
            lines.append(self._line(key, kind, name, own[at] if at < len(own) else None, listed=False))
        return DotSection(title, kind, group, lines)

    def _slots(self, prefix: str, held: Sequence[tuple[str, str]], second: str) -> list[tuple[str, str, str]]:
        """The key, name and second value of each row that is typed. None is renumbered, and the last is empty."""
        keys = (f"{prefix}-{at}" for at in range(len(held), LIST_LIMIT))
        added = len(list(takewhile(lambda key: f"name-{key}" in self._form, keys)))
        rows = [
            (key := f"{prefix}-{at}", self._form.get(f"name-{key}", name), self._form.get(f"{second}-{key}", value))
            for at, (name, value) in zip(count(), [*held, *[("", "")] * added])
        ]
        return rows if rows and not rows[-1][1].strip() else [*rows, (f"{prefix}-{len(rows)}", "", "")]

    def _line(self, key: str, kind: TraitKind, name: str, held: Trait | None, *, listed: bool) -> DotLine:
        scale, specialities = self.known.scales[kind], held.specialities if held else ()
        dots = DOTS.read(self._form.get(f"dots-{key}", held.dots if held else 0), name or "the dots")
        if (typed := self._form.get(f"specialities-{key}")) not in (None, ", ".join(specialities)):
            specialities = tuple(filter(None, map(str.strip, str(typed).split(","))))
        most = (scale.most_in_play if self.grown else scale.most) if kind.rolled else _ROOM_FOR_A_PRICE
        least = max(scale.least, scale.start) if kind in ADVANTAGES and not self.grown else scale.least
        return DotLine(key, name, dots, specialities, listed, min(least, dots), max(most, dots))

    def _filled(self) -> Iterator[tuple[DotSection, DotLine]]:
        return ((section, line) for section in self.sections for line in section.lines if line.name.strip())

    def _unfinished(self) -> Iterator[str]:
        if not self.name.strip():
            yield "The character needs a name."
        if self.hedge and not any(section.kind is TraitKind.PATH and line.dots for section, line in self._filled()):
            yield "A hedge mage needs a dot in a Path."
        for section in self.sections:
            if any(line.dots and not line.name.strip() for line in section.lines):
                yield f"Some dots under {section.title} have no name."
        dotted = [(section.kind, line) for section, line in self._filled() if line.dots]
        times = Counter(_identity(*each) for each in dotted)
        for name in dict.fromkeys(line.name for kind, line in dotted if times[_identity(kind, line)] > 1):
            yield f"{quoted(name)} is on the sheet twice: rename one, or give it a speciality."

    def _dotted(self) -> Sheet:
        traits = [
            Trait(line.name, section.kind, line.dots, section.group, line.specialities if line.dots else ())
            for section, line in self._filled()
        ]
        traits = [trait for trait in traits if trait.dots or trait.kind in (TraitKind.ATTRIBUTE, *ADVANTAGES)]
        unmarked = self.hedge and not any(trait.kind is TraitKind.PATH for trait in traits)
        return replace(self._start, traits=(*traits, _NO_PATH_YET) if unmarked else tuple(traits))

    def _with_texts(self, sheet: Sheet) -> Sheet:
        quintessence = self.text("quintessence").strip()
        return Sheet(
            name=self.name.strip() or sheet.name,
            **{field: self.text(field) for field in (*NATURE_FIELDS, "notes")},
            details=tuple(Detail(label, text) for label, text in self.details),
            traits=sheet.traits,
            quintessence=POINTS.read(quintessence, "Quintessence") if quintessence else None,
            paradox=sheet.paradox,
            experience=POINTS.read(self.text("experience") or 0, "Experience"),
            weapons=tuple(
                Weapon(name, DAMAGE.read(damage or 0, f"the damage of {name}"))
                for _, name, damage in self.weapons
                if name.strip()
            ),
        )


def _identity(kind: TraitKind, line: DotLine) -> tuple[object, ...]:
    """A pool names its traits, so all that can be rolled must differ."""
    return kind.rolled or kind, fold(line.name), line.specialities
