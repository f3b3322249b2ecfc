"""What a seat is shown. Pages, the JSON API and bots all run on this, so its field names are public."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulekeeper.table.counters import Counter
from rulekeeper.table.decide import offers
from rulekeeper.table.entries import Entry
from rulekeeper.table.fields import Field
from rulekeeper.table.open_tests import OpenTest, Prompt
from rulekeeper.table.seats import Seat, Settings, seated
from rulekeeper.table.sight import Sight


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
class Page:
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


def build_view(sight: Sight, page: Page) -> View:
    settings = sight.get(Settings)
    return View(
        name=settings.name,
        rulebook=sight.rulebook.name,
        joining=settings.joining,
        rules=settings.rules,
        seat=sight.seat,
        through=sight.through,
        seats=seated(sight),
        prompts=[_with_known_terms(sight, prompt) for prompt in sight.all(Prompt)],
        counters=sight.all(Counter),
        picture=sight.play.picture(sight) if sight.play.picture else None,
        offers=[
            Offered(
                id=id,
                move=move,
                label=offer.label,
                fields=offer.fields,
                subject=offer.subject,
                wanted=offer.wanted,
                menu=offer.menu,
                help=offer.help,
            )
            for id, move, offer in offers(sight)
        ],
        entries=page.entries,
        more=page.more,
    )


def _with_known_terms(sight: Sight, prompt: Prompt) -> Prompt:
    """The GM knows the terms that a prompt hides."""
    if prompt.described or (asked := sight.find(OpenTest, prompt.id)) is None:
        return prompt
    return replace(prompt, terms=asked.terms, described=asked.build(sight.rulebook).describe())
