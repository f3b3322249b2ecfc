"""A page is made of regions, each a template drawn from what one seat may know and from nothing else.

A region is drawn again only when something that it read has changed, and once for all who would read the same.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

from markupsafe import Markup

from rulekeeper.table.memo import Memo, Traced
from rulekeeper.table.visible import VisibleState

Argument = str | int | bool
_SLOT = re.compile(r'<div class="region" data-region="(\w+)"></div>')


def digest(value: object) -> str:
    return blake2b(repr(value).encode(errors="replace"), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Region:
    template: str
    arguments: tuple[tuple[str, Argument], ...] = ()

    @cached_property
    def id(self) -> str:
        return digest((self.template, self.arguments))

    def slot(self, html: str = "") -> Markup:
        """Its place in the page. Users' text cannot look like one, since its quotes are escaped."""
        return Markup(f'<div class="region" data-region="{self.id}">{html}</div>')


@dataclass(frozen=True)
class DrawnRegion:
    html: str
    """With an empty slot for each of its `children`."""
    children: Sequence[Region]

    @cached_property
    def digest(self) -> str:
        return digest(self.html)

    @cached_property
    def json(self) -> bytes:
        return json.dumps(self.html).encode()


class Canvas:
    """The regions of one open page, as they were last drawn. `frame` is what else its drawings depend on."""

    def __init__(
        self,
        memo: Memo[DrawnRegion],
        frame: object,
        draw: Callable[[Region, VisibleState], DrawnRegion],
        top: Iterable[Region],
    ) -> None:
        self._memo = memo
        self._frame = frame
        self._draw = draw
        self._top = list(top)
        self._shown: dict[str, Traced[DrawnRegion]] = {}
        self._kinds: frozenset[str] | None = None

    def reads(self, kinds: Set[str]) -> bool:
        return self._kinds is None or not self._kinds.isdisjoint(kinds)

    def refresh(self, seen: VisibleState, kinds: Set[str] | None = None) -> Mapping[str, DrawnRegion]:
        """Returns those that now look different. With `kinds`, it is known that no others have changed."""
        before, self._shown = self._shown, {}
        waiting, different = self._top[::-1], {}
        while waiting:
            old = now = before.get((region := waiting.pop()).id)
            if not now or not ((kinds is not None and now.kinds.isdisjoint(kinds)) or seen.holds(now.trace)):
                now = self._memo.get(seen, (self._frame, region.id), lambda own: self._draw(region, own))
                if not old or old.value.digest != now.value.digest:
                    different[region.id] = now.value
            self._shown[region.id] = now
            waiting += reversed(now.value.children)
        self._kinds = frozenset().union(*(each.kinds for each in self._shown.values()))
        return different

    @property
    def stamp(self) -> str:
        """The same for two pages only if all their regions look the same."""
        return digest([each.value.digest for each in self._shown.values()])

    def filled(self, html: str) -> str:
        def fill(slot: re.Match[str]) -> str:
            return f"{slot[0].removesuffix('</div>')}{self.filled(self._shown[slot[1]].value.html)}</div>"

        return _SLOT.sub(fill, html)
