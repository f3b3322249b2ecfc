"""What a table tells a chat channel. All of it comes from what is public, so no secret shows or causes one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from rulekeeper.host.game import Game
from rulekeeper.host.services import mentioning_nobody
from rulekeeper.table.offers import offers
from rulekeeper.table.seats import Deadline, Role, Seat, Settings, seated
from rulekeeper.table.visible import PROJECTOR, VisibleState

_MOST_ENTRIES = 100


@dataclass(frozen=True)
class Bulletin:
    table: str
    news: Sequence[str]
    awaited: Sequence[Seat]
    called: Collection[str]
    """The ids of those of them who are to be mentioned."""
    due: datetime | None

    def lines(self, link: str, discord_ids: Mapping[str, str] | None) -> Iterator[str]:
        """With `discord_ids`, by seat, it is for Discord, which shows each reader a time in their own zone."""

        def name(seat: Seat) -> str:
            id = discord_ids.get(seat.id) if discord_ids and seat.id in self.called else None
            return mentioning_nobody(seat.name) + (f" <@{id}>" if id else "")

        yield from map(mentioning_nobody, [f"[{self.table}]", *self.news])
        names = [*map(name, self.awaited)]
        yield from (f"Waiting for {', '.join(names[start : start + 10])}." for start in range(0, len(names), 10))
        if self.due and names:
            when = f"{self.due:%a %d %b, %H:%M %Z}" if discord_ids is None else f"<t:{self.due.timestamp():.0f}:F>"
            yield f"The deadline is {when}."
        yield link


def news_since(game: Game, cursor: str) -> list[str]:
    """What was undone before it could be told is not told at all."""
    public = game.sight(None)
    entries = list(public.entries(after=cursor)) if game.knows(public, cursor) else []
    fresh = {entry.id for entry in entries}
    told = [each for each in entries if each.kind in game.play.announced and not each.voided]
    lines = [each.wording for each in told if not (each.about and fresh.issuperset(each.about))]
    return lines if len(lines) <= _MOST_ENTRIES else ["There is more in the record.", *lines[-_MOST_ENTRIES:]]


def turns(game: Game) -> dict[str, set[str]]:
    """The offers for which the game waits, by seat, as far as anyone at the table could tell."""
    seats = seated(game.table, Role.GM, Role.PLAYER)
    views = {seat.id: VisibleState(game.table, game.play, seat, through=PROJECTOR) for seat in seats}
    found = {seat: {offer.id for offer in offers(game.play, seen, wanted=True)} for seat, seen in views.items()}
    return {seat: wanted for seat, wanted in found.items() if wanted}


def public_deadline(game: Game) -> datetime | None:
    return min((deadline.due for deadline in game.sight(None).all(Deadline)), default=None)


def bulletin(game: Game, news: Sequence[str], awaited: Collection[str], called: Collection[str]) -> Bulletin:
    seats = [game.table.get(Seat, seat) for seat in awaited]
    return Bulletin(game.table.get(Settings).name, news, seats, called, public_deadline(game))
