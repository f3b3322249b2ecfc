"""Three-way merges: two changes to one thing, each made unaware of the other. Edits, imports and undo use them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import MISSING, fields, replace
from enum import Enum
from functools import cache
from typing import Any, TypeVar, get_type_hints

from rulekeeper.table.parties import nameless

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Merge(Enum):
    """Marks a piece's field as apart from the rest: `wounds: Annotated[int, Merge.SUM]`.

    The fields with no mark are one whole, and a move that changes any of them depends on the last that did.
    """

    SUM = "sum"
    """Changes add up, and one can be taken out from among others."""
    LATEST = "latest"
    """The latest change stands."""
    ITEMS = "items"
    """A tuple or a mapping, whose items come and go independently."""
    PARTS = "parts"
    """A dataclass, with marks of its own."""


class Clash(Exception):
    """Both changed the same thing."""


def merge_items(base: Iterable[K], ours: Iterable[K], theirs: Iterable[K]) -> tuple[K, ...]:
    """Ours, with what they added and without what they took away. If they changed the order, it is theirs."""
    was, mine, other = (dict.fromkeys(each) for each in (base, ours, theirs))
    reordered = [each for each in other if each in was] != [each for each in was if each in other]
    every = {**other, **mine} if reordered else {**mine, **other}
    return tuple(each for each in every if each not in was or (each in mine and each in other))


def merge_mappings(base: Mapping[K, T], ours: Mapping[K, T], theirs: Mapping[K, T]) -> tuple[dict[K, T], list[K]]:
    """Ours, with what they changed; and the keys that both changed differently, for which it holds theirs."""
    merged, clashes = dict(ours), []
    for key in {**base, **theirs}:
        if (value := theirs.get(key)) != base.get(key):
            if ours.get(key) not in (base.get(key), value):
                clashes.append(key)
            if value is None:
                merged.pop(key, None)
            else:
                merged[key] = value
    return merged, clashes


def merge(base: T, ours: T, theirs: T) -> T:
    """Of three versions of a dataclass, by its fields' marks. Raises `Clash`."""
    if base in (ours, theirs):
        return theirs if ours == base else ours
    if None in (base, ours, theirs):
        raise Clash
    if not agree(base, theirs) and not agree(base, ours) and not agree(ours, theirs):
        raise Clash
    whole: Any = ours if agree(base, theirs) else theirs
    versions = {name: [getattr(each, name) for each in (base, ours, theirs)] for name in _marks(type(whole))}
    merged: T = replace(whole, **{name: _MERGERS[mark](*versions[name]) for name, mark in _marks(type(whole)).items()})
    return merged


def agree(one: object, other: object, *, but_for: Iterable[Merge] = Merge) -> bool:
    """Whether two versions are the same, but for marked fields and the names of parties."""
    if one is None or other is None:
        return one is other
    marked = {name: getattr(one, name) for name, mark in _marks(type(one)).items() if mark in but_for}
    aligned: Any = other
    return bool(nameless(one) == nameless(replace(aligned, **marked) if marked else other))


def blank(value: T) -> T:
    """A dataclass, with each field that has a default at that default."""
    held: Any = value
    defaults = {each.name: each.default for each in fields(held) if each.default is not MISSING}
    made = {each.name: each.default_factory() for each in fields(held) if each.default_factory is not MISSING}
    blanked: T = replace(held, **defaults, **made)
    return blanked


def _merge_collections(base: Any, ours: Any, theirs: Any) -> object:
    if not isinstance(base, Mapping):
        return merge_items(base, ours, theirs)
    merged, clashes = merge_mappings(base, ours, theirs)
    for key in clashes:
        if key not in theirs or not _marks(type(theirs[key])):
            raise Clash
        merged[key] = merge(base.get(key) or blank(theirs[key]), ours.get(key) or blank(theirs[key]), theirs[key])
    return merged


_MERGERS: Mapping[Merge, Callable[[Any, Any, Any], object]] = {
    Merge.SUM: lambda base, ours, theirs: ours + theirs - base,
    Merge.LATEST: lambda base, ours, theirs: ours if theirs == base else theirs,
    Merge.ITEMS: _merge_collections,
    Merge.PARTS: merge,
}


def _find_marks(cls: type) -> Mapping[str, Merge]:
    hints = get_type_hints(cls, include_extras=True)
    return {name: mark for name in hints for mark in getattr(hints[name], "__metadata__", ()) if mark in _MERGERS}


_marks: Callable[[type], Mapping[str, Merge]] = cache(_find_marks)
