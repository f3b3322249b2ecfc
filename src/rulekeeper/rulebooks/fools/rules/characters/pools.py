"""Pools from the names on a sheet: `Dexterity + Firearms - 1`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rulekeeper.authoring import BadInput, HouseRules, Text
from rulekeeper.authoring.words import NAME_LIMIT, addends, fold, hint, listed, quoted

from .catalogue import Catalogue, catalogue
from .health import HealthLevel
from .sheet import Sheet, TraitKind

_SIGN = re.compile(r"([+\-−–])")
_ADDED_MINUS = re.compile(r"\+\s*(?=[-−–])")
_SPARED = (fold(TraitKind.ARETE), fold(TraitKind.WILLPOWER))
_TYPED = Text(5 * NAME_LIMIT)


class PartKind(StrEnum):
    TRAIT = "trait"
    ARETE = "arete"
    WEAPON = "weapon"
    MODIFIER = "modifier"
    WOUNDS = "wounds"


@dataclass(frozen=True)
class Part:
    name: str
    """Empty for a bare number."""
    chops: int
    """Below 0 for what is taken off."""
    kind: PartKind = PartKind.MODIFIER


@dataclass(frozen=True)
class NamedPool:
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return max(0, sum(part.chops for part in self.parts))

    def describe(self) -> str:
        """`Dexterity 3 + Firearms 2 - Hurt 1 = 4`."""
        words = [f"{'-' if part.chops < 0 else '+'} {part.name} {abs(part.chops)}" for part in self.parts]
        text = " ".join(" ".join(words).split()).removeprefix("+ ")
        return f"{text} = {self.total}" if len(self.parts) > 1 else text

    def announce(self) -> str:
        """What a player says aloud, which gives away no dots: `Dexterity + Firearms - 1 for Hurt`."""
        if not any(part.name for part in self.parts):
            return ""
        return " ".join(map(_announced, self.parts)).removeprefix("+ ")

    def wounded(self, level: HealthLevel) -> "NamedPool":
        """The pool less the penalty, which spares Arete and, by our ruling, Willpower."""
        if not level.penalty or any(fold(part.name) in _SPARED for part in self.parts):
            return self
        return NamedPool((*self.parts, Part(level.name, -level.penalty, PartKind.WOUNDS)))


def _announced(part: Part) -> str:
    number = f"{'-' if part.chops < 0 else '+'} {abs(part.chops)}"
    if part.kind is PartKind.WOUNDS:
        return f"{number} for {part.name}"
    return f"{number[0]} {part.name}" if part.name else number


def named_pool(sheet: Sheet, typed: str, rules: HouseRules | None = None) -> NamedPool:
    """A sum of traits, weapons and numbers. A listed ability that the sheet leaves out is 0."""
    known = catalogue(rules)
    meanings = _meanings(known.completed(sheet), known)
    pieces = ["+", *_SIGN.split(_ADDED_MINUS.sub("", _TYPED.read(typed, "the pool")))]
    if len(pieces) > 2 and not pieces[1].strip():
        del pieces[:2]
    parts = []
    while pieces:
        # A name may have a sign in it, as AK-47 has: take the longest run of pieces that is one.
        runs = (end for end in range(len(pieces), 2, -2) if pieces[end - 1].strip())
        end = next((end for end in runs if fold("".join(pieces[1:end])) in meanings), 2)
        part = _part("".join(pieces[1:end]).strip(), meanings, sheet, known)
        parts.append(part if pieces[0] == "+" else Part(part.name, -part.chops, part.kind))
        del pieces[:end]
    return NamedPool(tuple(parts))


def _meanings(sheet: Sheet, known: Catalogue) -> Mapping[str, Sequence[tuple[str, Part]]]:
    """All that each name may mean, with the longer name that tells one from another."""
    meanings: dict[str, list[tuple[str, Part]]] = {}
    named = [(f"{each.name} (weapon)", Part(each.name, each.damage, PartKind.WEAPON)) for each in sheet.weapons]
    for trait in sheet.traits:
        if trait.kind.rolled:
            kind = PartKind.ARETE if trait.kind is TraitKind.ARETE else PartKind.TRAIT
            label = trait.label if trait.specialities else f"{trait.name} ({trait.kind})"
            named.append((label, Part(trait.name, trait.dots, kind)))
    for label, part in named:
        for name in (part.name, label):
            meanings.setdefault(fold(name), []).append((label, part))
    for trait in known.traits:
        if not trait.dots:
            meanings.setdefault(fold(trait.name), [(trait.name, Part(trait.name, 0, PartKind.TRAIT))])
    return meanings


def _part(word: str, meanings: Mapping[str, Sequence[tuple[str, Part]]], sheet: Sheet, known: Catalogue) -> Part:
    if not word:
        raise BadInput("the pool needs a trait or a number on each side of every + and -")
    found = meanings.get(fold(word)) or meanings.get(fold(known.spelt_out(word)))
    if (word.isdecimal() or not found) and (numbered := addends(word)):
        ((label, number),) = numbered
        if not label or fold(known.spelt_out(label)) not in meanings:
            return Part(label, number)
        if (part := _part(label, meanings, sheet, known)).chops != number:
            raise BadInput(f"the sheet of {quoted(sheet.name)} has {part.name} {part.chops}, not {number}")
        return part
    if not found:
        if listed_trait := known.trait(known.spelt_out(word)):
            raise BadInput(f"the sheet of {quoted(sheet.name)} has no {listed_trait.name}")
        names = {part.name for each in meanings.values() for _, part in each}
        raise BadInput(f"unknown trait or weapon {quoted(word)}{hint(word, sorted(names))}")
    if len({part for _, part in found}) > 1:
        raise BadInput(f"{quoted(word)} could be {listed((quoted(label) for label, _ in found), 'or')}: say which")
    return found[0][1]
