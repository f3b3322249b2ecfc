"""How a sheet's dots are paid for: with free dots where they can be, and with freebies where they cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import switches
from .catalogue import Catalogue
from .sheet import GROUPS, Sheet, Trait, TraitGroup, TraitKind


@dataclass(frozen=True)
class Spending:
    """One line of the account: a group, a kind of trait, or Quintessence (which has no `kind`)."""

    title: str
    kind: TraitKind | None
    group: TraitGroup | None
    free: int
    """The free dots that it is given."""
    used: int
    """How many of those are placed."""
    bought: int
    """The dots beyond them."""
    freebies: int
    """What those cost."""

    @property
    def left(self) -> int:
        return self.free - self.used


def account(sheet: Sheet, known: Catalogue) -> Iterator[Spending]:
    """The cheapest way to pay for a completed sheet."""
    if sheet.hedge:
        yield from _groups(sheet, known, TraitKind.ATTRIBUTE, known.shares(switches.HEDGE_ATTRIBUTE_DOTS))
        yield from _groups(sheet, known, TraitKind.ABILITY, known.shares(switches.HEDGE_ABILITY_DOTS))
        free = {
            TraitKind.BACKGROUND: known[switches.HEDGE_BACKGROUND_DOTS],
            TraitKind.PATH: known[switches.PATH_DOTS],
        }
    else:
        yield from _groups(sheet, known, TraitKind.ATTRIBUTE, known.shares(switches.ATTRIBUTE_DOTS))
        yield from _groups(sheet, known, TraitKind.ABILITY, known.shares(switches.ABILITY_DOTS))
        free = {
            TraitKind.BACKGROUND: known[switches.BACKGROUND_DOTS],
            TraitKind.SPHERE: known[switches.SPHERE_DOTS] + (not neglected_sphere(sheet, known)),
            TraitKind.ARETE: known[switches.FREE_ARETE],
        }
    free |= {TraitKind.WILLPOWER: known[switches.FREE_WILLPOWER], TraitKind.MERIT: 0}
    for kind, dots in free.items():
        yield _line(known, kind, None, sheet.of(kind), dots)
    avatar, quintessence = sheet.dots("Avatar"), sheet.starting_quintessence
    if (extra := quintessence - avatar) > 0:
        yield Spending(
            "Quintessence", None, None, avatar, avatar, extra, -(-extra // known[switches.QUINTESSENCE_A_FREEBIE])
        )


def neglected_sphere(sheet: Sheet, known: Catalogue) -> str | None:
    """The Tradition's Sphere, if it has no dot. Ruling: anyone of no Tradition puts that last free dot anywhere."""
    sphere = known.traditions.get(known.tradition(sheet.tradition) or "")
    return sphere if sphere and not sheet.dots(sphere) else None


def _groups(sheet: Sheet, known: Catalogue, kind: TraitKind, shares: Sequence[int]) -> Iterator[Spending]:
    members: dict[TraitGroup | None, list[Trait]] = {group: [] for group in (*GROUPS[kind], None)}
    for trait in sheet.of(kind):
        members.get(known.group(trait), members[None]).append(trait)
    # A dot costs the same in every group, so the cheapest order gives the largest share to the group that can use most.
    order = sorted(GROUPS[kind], key=lambda group: -_could_be_free(known, kind, members[group]))
    lines = [_line(known, kind, group, members[group], shares[order.index(group)]) for group in GROUPS[kind]]
    # Ruling: a trait that stands in no group takes the free dots that the groups leave.
    loose = members[None]
    wanted = spare = _could_be_free(known, kind, loose)
    for line in lines:
        lent = min(line.left, spare)
        spare -= lent
        yield _line(known, kind, line.group, members[line.group], line.free - lent) if lent else line
    if loose:
        yield _line(known, kind, None, loose, wanted - spare)


def _line(known: Catalogue, kind: TraitKind, group: TraitGroup | None, traits: Sequence[Trait], free: int) -> Spending:
    used = min(free, _could_be_free(known, kind, traits))
    bought = _raised(kind, traits) - used
    title = group.heading if group else f"Other {kind.heading.lower()}" if kind in GROUPS else kind.heading
    return Spending(title, kind, group, free, used, bought, bought * known.scales[kind].cost)


def _raised(kind: TraitKind, traits: Sequence[Trait]) -> int:
    """The dots to be paid for: an attribute's first is given."""
    given = kind is TraitKind.ATTRIBUTE
    return sum(trait.dots - given for trait in traits if trait.dots)


def _could_be_free(known: Catalogue, kind: TraitKind, traits: Sequence[Trait]) -> int:
    if kind is TraitKind.ABILITY:
        most = known[switches.MOST_FREE_ABILITY]
        return sum(min(trait.dots, most) for trait in traits)
    return _raised(kind, traits)
