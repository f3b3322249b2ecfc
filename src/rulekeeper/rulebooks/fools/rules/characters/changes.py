"""How one version of a sheet differs from another."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from .sheet import COUNT_FIELDS, NATURE_FIELDS, Sheet


def changes(old: Sheet, new: Sheet) -> list[str]:
    """A line for each: `Firearms: 2 → 3`."""
    before, after = _lines(old), _lines(new)
    differing = (name for name in {**before, **after} if before.get(name) != after.get(name))
    lines = [f"{name}: {before.get(name, 'none')} → {after.get(name, 'none')}" for name in differing]
    return [*lines, *(f"{part.title()} changed" for part in ("details", "notes") if _differ(old, new, part))]


def with_jottings_of(sheet: Sheet, other: Sheet) -> Sheet:
    """The sheet with the other's notes and details, which no rule reads and so need nobody's approval."""
    return replace(sheet, details=other.details, notes=other.notes)


def _differ(old: Sheet, new: Sheet, part: str) -> bool:
    return bool(getattr(old, part) != getattr(new, part))


def _lines(sheet: Sheet) -> Mapping[str, str]:
    lines: dict[str, str] = {}
    for name, value in _values(sheet):
        if value:
            lines[name] = f"{lines[name]} and {value}" if name in lines else str(value)
    return lines


def _values(sheet: Sheet) -> Iterator[tuple[str, object]]:
    yield from ((field.title(), getattr(sheet, field)) for field in ("name", *NATURE_FIELDS, *COUNT_FIELDS))
    for trait in sheet.traits:
        yield trait.label if trait.kind.rolled else f"{trait.label} ({trait.kind})", trait.dots
    yield from ((weapon.name, f"damage {weapon.damage}") for weapon in sheet.weapons)
