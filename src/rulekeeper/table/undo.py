"""Working out an undo: how each piece would stand had some changesets never been, and what else must go with them.

Each later change to a piece is merged into what is left of it. One that will not merge depends on what is undone.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rulekeeper.table.events import Changed, Changeset, Heading, Key, Marked, Past, Position
from rulekeeper.table.merging import Clash, Merge, agree, blank, merge
from rulekeeper.table.pieces import Piece, Placed
from rulekeeper.table.values import plain

_ID = re.compile("[a-z2-7]{16}")
_NO_HEADING = Heading("")


@dataclass(frozen=True)
class UndoPlan:
    positions: Sequence[Position]
    """Every changeset to undo, in order."""
    pieces: Mapping[Key, Placed | None]
    """How each piece that they changed is to stand."""


@dataclass(frozen=True)
class _Change:
    before: Placed | None
    after: Placed | None
    tidied: bool


@dataclass(frozen=True)
class _Made:
    """A changeset, with how it found each piece."""

    position: Position
    heading: Heading
    changes: Mapping[Key, _Change]
    relied_on: Mapping[Key, Placed | None]


def heading_of(changeset: Changeset) -> Heading:
    return changeset[0] if isinstance(changeset[0], Heading) else _NO_HEADING


def undone_by(past: Past, changeset: Changeset) -> Sequence[Position]:
    """A void in format 1 has no heading, and is known by its marks."""
    if (heading := heading_of(changeset)).action:
        return heading.undoes
    return [past.position_of(each.entry) for each in changeset if isinstance(each, Marked) and each.mark == "voided"]


def plan_undo(past: Past, positions: Collection[Position]) -> UndoPlan:
    history, undone = _history_from(past, min(positions))
    replay = _Replay(set(positions) - undone)
    for changeset in history:
        replay.take(changeset, stands=changeset.position not in undone)
    return UndoPlan(sorted(replay.going), {key: replay.left[key] for key in replay.touched})


def _history_from(past: Past, start: Position) -> tuple[list[_Made], set[Position]]:
    """It begins early enough that each undo in it comes with all that it undid, so that both can be passed over."""
    while True:
        history = list(past.changesets_from(start))
        undos = {position: gone for position, changeset in history if (gone := undone_by(past, changeset))}
        undone = {*undos, *(position for each in undos.values() for position in each)}
        if min(undone, default=start) >= start:
            return list(_with_changes(past, history)), undone
        start = min(undone)


def _with_changes(past: Past, history: Iterable[tuple[Position, Changeset]]) -> Iterator[_Made]:
    stored: dict[Key, Placed | None] = {}

    def before(key: Key, position: Position) -> Placed | None:
        if key not in stored:
            stored[key] = past.before(key, position)
        return stored[key]

    for position, changeset in history:
        last = {(each.kind, each.id): each for each in changeset if isinstance(each, Changed)}
        changes = {key: _Change(before(key, position), each.placed, each.tidied) for key, each in last.items()}
        relied_on = {key: before(key, position) for key in heading_of(changeset).relies}
        stored |= {key: change.after for key, change in changes.items()}
        yield _Made(position, heading_of(changeset), changes, relied_on)


@dataclass
class _Replay:
    going: set[Position]
    actions: set[str] = field(default_factory=set)
    """Those that have been found to depend on it. The rest of each goes too."""
    left: dict[Key, Placed | None] = field(default_factory=dict)
    touched: dict[Key, None] = field(default_factory=dict)
    """The pieces that would stand otherwise."""
    unmade: set[str] = field(default_factory=set)

    def take(self, changeset: _Made, *, stands: bool) -> None:
        for key, change in changeset.changes.items():
            self.left.setdefault(key, change.before)
        if not stands:
            return
        if changeset.position not in self.going and changeset.heading.action not in self.actions:
            try:
                self.left |= self._merged(changeset)
                return
            except Clash:
                self.actions |= {changeset.heading.action} - {""}
        self.going.add(changeset.position)
        self.touched |= dict.fromkeys(changeset.changes)
        self.unmade.update(changeset.heading.made)

    def _merged(self, changeset: _Made) -> dict[Key, Placed | None]:
        for key, placed in changeset.relied_on.items():
            if key in self.touched and not agree(*_pieces(self.left[key], placed)):
                raise Clash
        if self.unmade and any(
            self.unmade & (_named(each.after) - _named(each.before)) for each in changeset.changes.values()
        ):
            raise Clash
        merged = {}
        for key, change in changeset.changes.items():
            try:
                merged[key] = _merge_change(self.left[key], change)
            except Clash:
                if key in self.touched:
                    raise
                merged[key] = change.after
        # An optional piece could outlast, by its later changes alone, the thing whose id it shares.
        if any(id in self.unmade and left and not left.piece.spec.incidental for (_, id), left in merged.items()):
            raise Clash
        return merged


def _merge_change(left: Placed | None, change: _Change) -> Placed | None:
    before, after = change.before, change.after
    if left == before or not (some := after or before):
        return after if left == before else left
    if some.piece.spec.incidental or (change.tidied and left is None):
        return after
    base, ours, theirs = _pieces(before, left, after)
    if after is None:
        if not agree(base, ours, but_for=Merge if change.tidied else set(Merge) - {Merge.SUM}):
            raise Clash
        return None
    if ours is None and agree(base, theirs, but_for=[Merge.LATEST]):
        return None
    piece = merge(base, ours, theirs)
    assert piece
    if (audience := piece.known_to()) is None:
        audience = left.audience if left and before and before.audience == after.audience else after.audience
        if left and before and len({before.audience, left.audience, after.audience}) == 3:
            raise Clash
    return Placed(piece, audience)


def _pieces(*versions: Placed | None) -> list[Piece | None]:
    """An optional piece that is not there is one with its defaults."""
    some = next((each.piece for each in versions if each), None)
    absent = blank(some) if some and some.spec.optional else None
    return [each.piece if each else absent for each in versions]


def _named(placed: Placed | None) -> set[str]:
    return set(_ID.findall(json.dumps([plain(placed.piece), *placed.audience]))) if placed else set()
