"""What a seat is shown. The JSON API and bots run on this, so its field names are public."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulekeeper.features.counters import Counter
from rulekeeper.table.entries import Entry
from rulekeeper.table.fields import Field
from rulekeeper.table.offers import offers
from rulekeeper.table.open_tests import Prompt
from rulekeeper.table.play import Play
from rulekeeper.table.prompts import as_known
from rulekeeper.table.seats import Seat, Settings, seated
from rulekeeper.table.visible import VisibleState


@dataclass(frozen=True, kw_only=True)
class Offered:
    """An offer as its seat sees it."""

    id: str
    move: str
    label: str
    fields: Sequence[Field]
    subject: str
    wanted: bool
    menu: str
    help: str


@dataclass(frozen=True)
class EntryPage:
    """A run of entries, oldest first."""

    entries: Sequence[Entry]
    more: bool
    """Whether there are others beyond it, in the direction that was asked for."""


@dataclass(frozen=True, kw_only=True)
class View:
    name: str
    rulebook: str
    joining: bool
    rules: Mapping[str, Any]
    seat: Seat
    through: Seat | None
    """The GM who is acting for `seat`."""
    seats: Sequence[Seat]
    prompts: Sequence[Prompt]
    counters: Sequence[Counter]
    picture: Any
    """The rulebook's own account of its game, or None."""
    offers: Sequence[Offered]
    entries: Sequence[Entry]
    """The latest, oldest first."""
    more: bool
    """Whether there are earlier entries."""


def build_view(play: Play, seen: VisibleState, page: EntryPage) -> View:
    settings = seen.get(Settings)
    return View(
        name=settings.name,
        rulebook=seen.rulebook.name,
        joining=settings.joining,
        rules=settings.rules,
        seat=seen.seat,
        through=seen.through,
        seats=seated(seen),
        prompts=[as_known(seen, prompt) for prompt in seen.all(Prompt)],
        counters=seen.all(Counter),
        picture=play.picture(seen) if play.picture else None,
        offers=[
            Offered(
                id=offer.id,
                move=offer.move,
                label=offer.label,
                fields=offer.fields,
                subject=offer.subject,
                wanted=offer.wanted,
                menu=offer.menu,
                help=offer.help,
            )
            for offer in offers(play, seen)
        ],
        entries=page.entries,
        more=page.more,
    )
