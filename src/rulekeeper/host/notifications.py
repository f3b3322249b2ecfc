"""Keeping chat channels told of a table: gathering its news, and sending that again until it arrives.

A table's addresses are secrets of the host's, so they are kept beside its file and not in it, with all that is unsent.
"""

import logging
import re
from collections.abc import Callable, Container, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Thread

from rulekeeper.engine.errors import BadInput, RulekeeperError, within
from rulekeeper.host import storage
from rulekeeper.host.bulletins import Bulletin, bulletin, news_since, public_deadline, turns
from rulekeeper.host.folder import Folder
from rulekeeper.host.game import Game, News
from rulekeeper.host.services import Failure, Service, in_parts, send, service_at
from rulekeeper.table.audience import EVERYONE
from rulekeeper.table.values import adapter

QUIET = timedelta(seconds=5)
"""A burst of moves is told once the table has been still for this long, or once it has gone on for `LONGEST_BURST`."""
LONGEST_BURST = timedelta(minutes=1)
ADDRESS_LIMIT = 10
_FIRST_RETRY, _SLOWEST_RETRY = timedelta(seconds=5), timedelta(hours=1)
_EARLIEST_REMINDER = timedelta(days=1)
_MOST_UNSENT = 50

log = logging.getLogger("rulekeeper")


@dataclass
class Recipient:
    url: str
    service: Service
    unsent: list[str] = field(default_factory=list)
    failures: int = 0
    failure: Failure | None = None
    retry_at: datetime | None = None

    def is_due(self, now: datetime) -> bool:
        stopped = self.failure is not None and self.failure.final
        return bool(self.unsent) and not stopped and (self.retry_at is None or self.retry_at <= now)


@dataclass
class Subscription:
    link: str = ""
    recipients: list[Recipient] = field(default_factory=list)
    discord_ids: dict[str, str] = field(default_factory=dict)
    """By seat."""
    cursor: str = ""
    """The last public entry that has been dealt with."""
    turns: dict[str, set[str]] = field(default_factory=dict)
    due: datetime | None = None
    remind_at: datetime | None = None

    def post(self, news: Bulletin) -> None:
        for each in self.recipients:
            lines = news.lines(self.link, self.discord_ids if each.service.is_discord else None)
            each.unsent += in_parts(lines, each.service.longest)
            del each.unsent[1:-_MOST_UNSENT]  # The first may be on its way.


class Notifications:
    """Use it from the host's thread. Each message is sent in a thread of its own, which holds nothing up."""

    def __init__(self, folder: Folder, game_at: Callable[[str], Game], clock: Callable[[], datetime]) -> None:
        self.subscriptions: dict[str, Subscription] = {}
        """By table."""
        self._folder = folder
        self._game_at = game_at
        self._clock = clock
        self._sending: dict[tuple[str, str], Future[Failure | None]] = {}
        for path in (folder.path / "notifications").glob("*.json"):
            try:
                self.subscriptions[path.stem] = adapter(Subscription).validate_json(path.read_bytes())
            except (OSError, ValueError):
                log.warning("%s cannot be read, so that table's channels get no news: give their addresses again", path)
        # The host may have stopped in the middle of a burst.
        self._bursts = {table: (clock(), clock()) for table, each in self.subscriptions.items() if each.recipients}
        """When each table's first untold move was made, and its last."""

    def subscribe(self, table: str, urls: Sequence[str], link: str, *, test: bool) -> None:
        """These take the place of its addresses. One that it had already is tried afresh, with what it has missed."""
        game, urls = self._game_at(table), list(dict.fromkeys(filter(None, map(str.strip, urls))))
        if len(urls) > ADDRESS_LIMIT:
            raise BadInput(f"that is too many addresses: the limit is {ADDRESS_LIMIT}")
        own = self.subscriptions.get(table) or Subscription()
        unsent, recipients = {each.url: each.unsent for each in own.recipients}, []
        for number, url in enumerate(urls, 1):
            with within(f"address {number}"):
                recipients.append(Recipient(url, service_at(url), unsent.get(url, [])))
        if not own.recipients:
            self._catch_up(own, game)
        own.link, own.recipients = link, recipients
        if test:
            own.post(bulletin(game, ["This is a test. The table's news will come here."], own.turns, ()))
        self._save(table, own)

    def set_discord_id(self, table: str, seat: str, typed: str) -> None:
        if not (found := re.fullmatch(r"(?:<@!?)?([0-9]{15,22})>?|", typed.strip())):
            raise BadInput("that is not a Discord user id, which is a long number and not a name")
        if own := self.subscriptions.get(table):
            own.discord_ids[seat] = found[1] or ""
            self._save(table, own)

    def hear(self, table: str, news: News) -> None:
        if table in self.subscriptions and EVERYONE in news.concerned:
            self._bursts[table] = self._bursts.get(table, (self._clock(),))[0], self._clock()

    def tick(self, served: Container[str]) -> None:
        for table, own in self.subscriptions.items():
            if table in served and own.recipients:
                with suppress(RulekeeperError):  # A table that cannot be opened, or a full disk: it is tried again.
                    self._gather(table, own)
                    self._deliver(table, own)

    def _gather(self, table: str, own: Subscription) -> None:
        now = self._clock()
        if table in self._bursts:
            first, last = self._bursts[table]
            if abs(now - last) >= QUIET or abs(now - first) >= LONGEST_BURST:
                game, before = self._game_at(table), own.turns
                news = news_since(game, own.cursor)
                self._catch_up(own, game)
                called = {seat for seat, wanted in own.turns.items() if wanted - before.get(seat, set())}
                if news or called:
                    own.post(bulletin(game, news, own.turns, called))
                del self._bursts[table]
                self._save(table, own)
        elif own.remind_at and own.remind_at <= now:
            game = self._game_at(table)
            if own.turns and own.due and now < own.due == public_deadline(game):
                own.post(bulletin(game, ["A reminder: time is running out."], own.turns, own.turns))
            own.remind_at = None
            self._save(table, own)

    def _catch_up(self, own: Subscription, game: Game) -> None:
        """A reminder comes when a quarter of the time is left, or a day if that is less."""
        own.cursor, own.turns = next(game.sight(None).entries(newest_first=True)).id, turns(game)
        if (due := public_deadline(game)) != own.due:
            own.due, own.remind_at = due, due and due - min((due - self._clock()) / 4, _EARLIEST_REMINDER)

    def _deliver(self, table: str, own: Subscription) -> None:
        for each in own.recipients:
            if (sending := self._sending.get((table, each.url))) and sending.done():
                self._note(table, each, self._sending.pop((table, each.url)).result())
                self._save(table, own)
            if (table, each.url) not in self._sending and each.is_due(self._clock()):
                self._sending[table, each.url] = _send_aside(each.url, each.unsent[0])

    def _note(self, table: str, recipient: Recipient, failure: Failure | None) -> None:
        if failure and failure != recipient.failure:
            log.warning("Table %s cannot reach %s: %s", table, recipient.service.name, failure.reason)
        recipient.failure, recipient.failures = failure, recipient.failures + 1 if failure else 0
        if failure:
            recipient.retry_at = self._clock() + min(
                _FIRST_RETRY * 2 ** min(recipient.failures - 1, 20), _SLOWEST_RETRY
            )
        else:
            del recipient.unsent[:1]

    def _save(self, table: str, own: Subscription) -> None:
        self.subscriptions[table] = own
        with storage.drafting(self._folder.made("notifications") / f"{table}.json") as draft:
            draft.touch(0o600)
            draft.write_bytes(adapter(Subscription).dump_json(own))


def _send_aside(url: str, text: str) -> Future[Failure | None]:
    """In a daemon thread, since a service may ask for a long wait, and the host must still be able to stop."""
    sending: Future[Failure | None] = Future()

    def run() -> None:
        try:
            sending.set_result(send(url, text))
        except Exception as error:
            sending.set_result(Failure(f"apprise failed with {type(error).__name__}."))

    Thread(target=run, daemon=True).start()
    return sending
