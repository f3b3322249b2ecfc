"""Seeded random play from offers, beside a twin game that differs only in its secrets."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.host.game import Game, News
from rulekeeper.host.plays import COMMON_MOVES
from rulekeeper.host.record import Record
from rulekeeper.host.view import Offered
from rulekeeper.table.open_tests import Prompt
from rulekeeper.table.refusals import NotOffered
from rulekeeper.table.seats import Role, seated
from rulekeeper.table.values import plain
from rulekeeper.testing.filling import OUTSIDER, Filler
from rulekeeper.testing.hints import COMMON_REVEALS, Attempt, Hints, Secret, common_secret
from rulekeeper.testing.markers import Markers
from rulekeeper.testing.undoing import undo_any, undo_last_command, views_of

_SELDOM = (
    "note",
    "roll-dice",
    "whisper",
    "chapter",
    "joining",
    "rename-table",
    "rename-seat",
    "add-seat",
    "set-role",
    "house-rules",
)
_WEIGHTS = {**dict.fromkeys(_SELDOM, 0.3), "remove-seat": 0.1, "overrule": 2.0}
_WANTED = 6
_REOPEN_EVERY = 50
_UNDONE = 0.2
"""The share of moves that are also undone, in a copy of the game."""
_TICK = timedelta(seconds=20)


@dataclass
class Played:
    accepted: Counter[str] = field(default_factory=Counter)
    """How often each move was made."""
    refused: Counter[str] = field(default_factory=Counter)
    """How often each was refused for the values that it was given."""
    secrets: Counter[str] = field(default_factory=Counter)
    """How often each was made differently in the twin."""


def check_table(
    rulebook: str | Rulebook,
    *,
    seed: int = 0,
    moves: int = 300,
    hints: Hints | None = None,
    set_up: Callable[[Game], object] | None = None,
) -> Played:
    """Play at random with a GM, Ann, Bo, Cy and an outsider. `set_up` may make moves first, once they have joined.

    Asserts that what is offered is accepted (unless for its values), that every open test can be finished, that
    reopening gives the same views, that the outsider can neither see nor be woken by a secret, that any action can be
    undone, and that undoing the latest leaves every view as it was.
    """
    session = _Session(rulebook, seed, hints or Hints(), set_up)
    for number in range(moves):
        session.play_one(f"move-{number}")
        if number % _REOPEN_EVERY == 0:
            session.check_reopening()
            undo_any(session.real.fork().game, session.random)
    session.check_reopening()
    session.finish_open_tests()
    return session.played


class _Watched:
    """A game, and whether the outsider has been woken."""

    def __init__(self, game: Game, seed: int, outsider: str, clock: Callable[[], datetime]) -> None:
        self.game = game
        self.seed = seed
        self.outsider = outsider
        self.woken = False
        game.clock = clock
        game.listeners.append(self._hear)

    def _hear(self, news: News) -> None:
        self.woken |= self.game.sight(self.outsider).sees(news.concerned)

    def fork(self) -> "_Watched":
        """The game as it reopens from a copy of its record."""
        db = sqlite3.connect(":memory:")
        self.game.record.db.backup(db)
        copy = Game(Record(db), self.game.table.rulebook, self.seed)
        return _Watched(copy, self.seed, self.outsider, self.game.clock)

    def take_look(self) -> Any:
        woken, self.woken = self.woken, False
        return {"woken": woken, "view": plain(self.game.view(self.outsider))}


class _Session:
    def __init__(self, rulebook: str | Rulebook, seed: int, hints: Hints, set_up: Callable[[Game], object] | None):
        self.random = Random(seed)
        self.hints = hints
        self.filler = Filler(self.random, hints)
        self.played = Played()
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.game = Game.create("Random play", rulebook, seed=seed)
        self.game.clock = lambda: self.now
        *_, self.outsider = (self.game.join(name) for name in ("Ann", "Bo", "Cy", OUTSIDER))
        if set_up:
            set_up(self.game)
        self.real = _Watched(self.game, seed, self.outsider, self.game.clock)
        self.twin = self.real.fork()
        self.game.listeners.append(self.filler.hear)
        self.markers = Markers(self.game, self.outsider)

    def play_one(self, id: str) -> None:
        self._pass_time()
        seat, offer = self._pick()
        values = self.filler.fill(offer)
        secret = self._secret(seat, offer, values)
        other_values = self._vary(offer, values, secret) if secret else values
        twin = self.real.fork() if secret and not secret.lasting else self.twin
        before = views_of(self.game) if self.random.random() < _UNDONE else None
        changes = self.game.table.changes
        self.markers.before(values)
        if not self._make(seat, offer, values, id):
            return
        reveals = offer.move in (*COMMON_REVEALS, *self.hints.reveals)
        self.markers.after(offer.move, values, secret, reveals=reveals)
        self.markers.check()
        if before and changes != self.game.table.changes and undo_last_command(copy := self.real.fork().game):
            after = views_of(copy)
            assert before == after, f"undoing {offer.id} leaves a view changed: {_difference(before, after)}"
        twin_made = other_values is not None and _attempt(twin.game, seat, offer, other_values, id)
        if twin is not self.twin:
            _attempt(self.twin.game, seat, offer, values, id)
        look, twin_look = self.real.take_look(), twin.take_look()
        self.twin.woken, now = False, self.now.isoformat().replace("+00:00", "Z")
        # Other values that the game refuses make no twin: the move itself was no secret.
        # Nor is the undoing of a secret that was part of a public action.
        struck = not twin_made and any(each["kind"] == "void" for each in look["view"]["entries"] if each["at"] == now)
        if reveals or struck or (secret and secret.fields and not twin_made):
            self.twin = self.real.fork()
        else:
            assert look == twin_look, f"a secret shows after {offer.id} {values}: {_difference(look, twin_look)}"
            self.played.secrets.update([offer.move] if other_values != values else [])
        self.hints.check(self.game)

    def _pass_time(self) -> None:
        self.now += _TICK
        self.game.tick()
        self.twin.game.tick()
        self.real.woken = self.twin.woken = False  # A twin that is forked from here on would have missed it.

    def _pick(self) -> tuple[str, Offered]:
        seats = [seat for seat in seated(self.game.table) if seat.id != self.outsider]
        seat = self.random.choices(seats, [3 if seat.role is Role.GM else 1 for seat in seats])[0]
        acts_for = seat.role is Role.PLAYER and self.random.random() < 0.15
        view = self.game.view(self.game.gm, seat.id) if acts_for else self.game.view(seat.id)
        assert len({offer.id for offer in view.offers}) == len(view.offers), "two offers have the same id"
        open_to = [offer for offer in view.offers if OUTSIDER not in offer.label or offer.menu == "Open tests"]
        shares = Counter(offer.move for offer in open_to)
        weights = {**_WEIGHTS, **self.hints.weights}
        chances = [weights.get(each.move, 1) * (_WANTED if each.wanted else 1) / shares[each.move] for each in open_to]
        return self.game.gm if acts_for else seat.id, self.random.choices(open_to, chances)[0]

    def _secret(self, seat: str, offer: Offered, values: Mapping[str, Any]) -> Secret | None:
        try:
            attempt = Attempt(
                self.game, seat, offer, {each.name: each.read(values.get(each.name)) for each in offer.fields}
            )
        except BadInput:
            return None
        return common_secret(attempt) if offer.move in COMMON_MOVES else self.hints.secret(attempt)

    def _vary(self, offer: Offered, values: Mapping[str, Any], secret: Secret) -> Mapping[str, Any] | None:
        others = {each.name: self.filler.value(offer.move, each) for each in offer.fields if each.name in secret.fields}
        return {**values, **others} if secret.fields else None

    def _make(self, seat: str, offer: Offered, values: Mapping[str, Any], id: str) -> bool:
        try:
            self.game.command(seat, offer.id, values, id)
        except RulekeeperError as refusal:
            assert offer.fields and not isinstance(refusal, NotOffered), f"{offer.id} was offered, but: {refusal}"
            self.played.refused[offer.move] += 1
            return False
        self.played.accepted[offer.move] += 1
        return True

    def check_reopening(self) -> None:
        reopened = self.real.fork().game
        for seat in [None, *(seat.id for seat in seated(self.game.table))]:
            before, after = self.game.view(seat), reopened.view(seat)
            assert before == after, f"reopening changes a view: {_difference(plain(before), plain(after))}"

    def finish_open_tests(self) -> None:
        for _ in range(10_000):
            if not (prompts := self.game.table.all(Prompt)):
                return
            if prompts[0].options:
                self.game.move(self.game.gm, "choose", prompts[0].id, answer=prompts[0].options[0].value)
            else:
                self.game.move(self.game.gm, "throw", prompts[0].id)
        raise AssertionError("the open tests never come to an end")


def _attempt(game: Game, seat: str, offer: Offered, values: Mapping[str, Any], id: str) -> bool:
    """In a twin, a move may well concern something that only the real game has."""
    with suppress(RulekeeperError):
        game.command(seat, offer.id, values, id)
        return True
    return False


def _difference(one: Any, other: Any, path: str = "") -> str:
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        pairs = [(key, one[key], other[key]) for key in one]
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        pairs = list(zip(range(len(one)), one, other, strict=True))
    else:
        return f"{path} is {one!r:.600} in one, and {other!r:.600} in the other"
    return next((_difference(a, b, f"{path}/{key}") for key, a, b in pairs if a != b), "a list is now a tuple")
