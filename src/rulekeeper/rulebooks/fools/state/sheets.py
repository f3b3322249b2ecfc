"""Sheets that come from files and go on changing in play. An import or an edit changes only what it states."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from pydantic import TypeAdapter

from rulekeeper.authoring import HouseRules
from rulekeeper.authoring.features import collections
from rulekeeper.authoring.state import Value
from rulekeeper.authoring.words import counted, fold

from ..rules.characters.catalogue import catalogue
from ..rules.characters.changes import changes
from ..rules.characters.sheet import COUNT_FIELDS, NATURE_FIELDS, POINTS, Sheet, Trait, TraitGroup, TraitKind

_Run = tuple[TraitKind, TraitGroup | None, list[tuple[str, int, tuple[str, ...]]]]
_PACKED = TypeAdapter(tuple[Sheet, list[_Run]])
"""A sheet without its traits; then those, in runs of one kind and group, each as its name, dots and specialities."""
SheetArrival = collections.Arrival[Sheet]


class FiledSheet(Value):
    """A sheet as one text, so that a roster of thousands is stored without holding up the table."""

    json: str

    @classmethod
    def of(cls, sheet: Sheet) -> "FiledSheet":
        grouped = groupby(sheet.traits, lambda each: (each.kind, each.group))
        runs = [(*home, [(each.name, each.dots, each.specialities) for each in run]) for home, run in grouped]
        filed = cls(_PACKED.dump_json((replace(sheet, traits=()), runs), exclude_defaults=True).decode())
        vars(filed)["sheet"] = sheet
        return filed

    @cached_property
    def sheet(self) -> Sheet:
        sheet, runs = _PACKED.validate_json(self.json)
        traits = (Trait(name, kind, dots, group, more) for kind, group, run in runs for name, dots, more in run)
        return replace(sheet, traits=tuple(traits))


def with_experience(sheet: Sheet, more: int) -> Sheet:
    return replace(sheet, experience=max(0, min(sheet.experience + more, POINTS.most))) if more else sheet


def alike(one: Sheet, other: Sheet) -> bool:
    """Whether they could be versions of one character: most of their traits have the same dots."""
    return len(set(one.traits) & set(other.traits)) * 2 > max(len(one.traits), len(other.traits))


class SheetCollection(collections.Collection[Sheet]):
    noun = "character"

    def __init__(self, rules: HouseRules) -> None:
        self._known = catalogue(rules)

    def name(self, item: Sheet) -> str:
        return item.name

    def parts(self, item: Sheet) -> collections.Parts:
        stated = (
            name for name in (*NATURE_FIELDS, *COUNT_FIELDS, "notes") if getattr(item, name) != getattr(Sheet, name)
        )
        parts: dict[Hashable, Hashable] = {name: getattr(item, name) for name in ("name", *stated)}
        times = Counter[Hashable]()
        for key, part in (
            *((("traits", each.kind, fold(each.name)), each) for each in item.traits),
            *((("weapons", fold(each.name)), each) for each in item.weapons),
            *((("details", fold(each.label)), each) for each in item.details),
        ):
            times[key] += 1
            parts[*key, times[key]] = part
        return parts

    def assembled(self, parts: collections.Parts) -> Sheet:
        fields: dict[str, object] = {key: part for key, part in parts.items() if isinstance(key, str)}
        for name in ("traits", "weapons", "details"):
            fields[name] = tuple(part for key, part in parts.items() if isinstance(key, tuple) and key[0] == name)
        return self._known.tidied(Sheet.of_fields(fields))

    def changes(self, old: Sheet | None, new: Sheet) -> Sequence[str]:
        return changes(old, new) if old else [new.tradition or "No Tradition", counted(len(new.traits), "trait")]

    def revised(self, held: collections.Holding[Sheet], stated: Sheet, base: Sheet | None) -> SheetArrival:
        """Where both have changed the notes, the lines that were added at the table stay."""
        if stated == base:
            return collections.Arrival(held.item.name, stated, held.item, held, ())
        if stated.notes != (old := base.notes if base else ""):
            known = {*old.splitlines(), *stated.notes.splitlines()}
            added = [line for line in held.item.notes.splitlines() if line not in known]
            stated = replace(stated, notes="\n".join([stated.notes, *added]))
            base = base and replace(base, notes=held.item.notes)
        return super().revised(held, stated, base)

    def as_far_as(self, sheet: Sheet, other: Sheet) -> Sheet:
        """Without its notes, or anything else of which the other says nothing."""
        stated = self.parts(replace(other, notes=""))
        return self.assembled({key: part for key, part in self.parts(sheet).items() if key in stated})

    def edited(self, now: Sheet, stated: Sheet, base: Sheet) -> SheetArrival:
        """Experience that is spent comes off whatever has been awarded meanwhile."""
        stated = with_experience(stated, now.experience - base.experience)
        return self.revised(collections.Holding("", now), stated, replace(base, experience=now.experience))
