"""One table being served: its game, and who may come in."""

from collections.abc import AsyncGenerator, Callable, Container, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime
from time import monotonic
from typing import Any, TypeVar

from rulekeeper.engine.words import fold, quoted
from rulekeeper.host.access import CodeKind, CodeTarget, Forbidden, Ticket, Unrecognised
from rulekeeper.host.awaited import Awaited
from rulekeeper.host.game import Game
from rulekeeper.host.hub import Hub, Update
from rulekeeper.host.keys import Keys, hashed, new_secret
from rulekeeper.host.rejoin_requests import RejoinRequest, RejoinRequests
from rulekeeper.host.throttle import Throttle
from rulekeeper.table.audience import author_reader, with_gm
from rulekeeper.table.moves.seating import join
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Group, Role, Seat, Settings, has_gm, seated
from rulekeeper.table.transaction import Transaction

T = TypeVar("T")

_LINGER = 20
"""Seconds for which a seat with no stream counts as connected after a request, since it may be polling."""


@dataclass(frozen=True)
class Codes:
    """Every way in to a table."""

    join: str
    """Seats a newcomer as a player."""
    watch: str
    """Seats a newcomer as an observer."""
    projector: str
    """Shows what is public, with no seat."""
    groups: Mapping[str, str]
    """The join code of each group that has one, by the group's id."""
    personal: Mapping[str, str]
    """By seat. In a game with no GM, only the asker's own."""


class Room:
    """A seat is named by its id, and the projector by None. `by` is the seat that asks: it must have been admitted.

    `device` is a secret that a browser was given before it had a token. With it, a second tap does what the first did.
    """

    def __init__(self, id: str, game: Game, commands: Throttle, taken: Container[str]) -> None:
        self.id = id
        self.game = game
        self.hub = Hub(game)
        self.keys = Keys(game.record, taken)
        self.rejoin_requests = RejoinRequests()
        self.opening = new_secret()
        """Differs each time the table is opened."""
        self._commands = commands
        self._polled: dict[str | None, float] = {}
        self._awaited: dict[str, Awaited] = {}
        self._shared: dict[object, Any] = {}

    def shared(self, make: Callable[["Room"], T]) -> T:
        """What `make` gives, made once and kept for as long as the table is open."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: T = self._shared[make]
        return made

    def admit(self, token: str) -> str | None:
        """Whose token this is. Tokens are too long to guess, so a wrong one slows nobody."""
        seat = self.keys.seat_of(token)
        if seat is None:
            raise Unrecognised("this link is not for this table, or has been ended: come back with your personal code")
        if seat and not self._present(seat):
            raise Unrecognised("this seat is no longer at the table")
        self._polled[seat or None] = monotonic()
        return seat or None

    def command(
        self, seat: str | None, offer: str, values: Mapping[str, object], id: str, played: datetime | None = None
    ) -> Sequence[str]:
        """`Game.command`, within the rate limit."""
        if seat is None:
            raise Forbidden("a projector can only look on")
        self._commands.spend((self.id, seat))
        return self.game.command(seat, offer, values, id, played)

    async def follow(self, token: str, after: str = "", *, presence: bool = False) -> AsyncGenerator[Update]:
        """`Hub.follow`, while the token holds. With `presence`, `connected` and `waiting_to_rejoin` also wake a GM."""
        try:
            seat = self.admit(token)
        except Unrecognised:
            return
        self._polled.pop(seat)
        async with aclosing(self.hub.follow(seat, after, presence=presence)) as updates:
            async for update in updates:
                yield update

    def connected(self, by: str | None) -> list[str]:
        self._require_gm(by, "see who is connected")
        return [seat.id for seat in seated(self.game.table) if self.is_connected(seat.id)]

    def is_connected(self, seat: str) -> bool:
        return seat in self.hub.streams or (seat in self._polled and monotonic() - self._polled[seat] < _LINGER)

    def awaited(self, by: str | None) -> set[str]:
        self._require_gm(by, "see who is awaited")
        gm = self.game.sight(by).seat.id
        if gm not in self._awaited:
            self._awaited[gm] = Awaited(self.game, gm)
        return self._awaited[gm].seats()

    def look_up(self, code: str) -> CodeTarget | None:
        """Use `Host.look_up`, which slows guessing."""
        if (meaning := self.keys.meaning(code)) is None:
            return None
        way, subject = meaning
        if way is CodeKind.PERSONAL and not self._present(subject):
            return None
        if way is CodeKind.JOIN and subject and subject not in self._joinable():
            return None
        return CodeTarget(self.id, way, subject)

    def join(self, target: CodeTarget, name: str, device: str = "") -> Ticket:
        if not target.for_newcomers:
            raise Forbidden(f"that is a {target.way} code, not a join code")
        role = Role.OBSERVER if target.way is CodeKind.WATCH else Role.PLAYER
        token = self._token_for(device, fold(name))
        return self._issued(token) or self._ticket_with(
            lambda table: join(table, name, role, target.subject), lambda seat: self._ticket(seat.id, token)
        )

    def has_joined(self, name: str, device: str) -> bool:
        """Whether this device took a seat under this name, though the reply may never have reached it."""
        return self._issued(self._token_for(device, fold(name))) is not None

    def enter(self, target: CodeTarget, device: str = "") -> Ticket:
        """Come in by the projector's code, or a personal one. Others may know that, so the seat is told of each use."""
        if target.for_newcomers:
            raise Forbidden("that is a join code: to come back to a seat, give its personal code")
        if target.way is CodeKind.PROJECTOR:
            return self._quiet_ticket("")
        if issued := self._issued(token := self._token_for(device, target.way, target.subject)):
            return issued
        self._commands.spend((self.id, target.subject))
        if self.rejoin_requests.withdraw(device):
            self.hub.ring()
        news = f"{self._seat(target.subject).name} comes in on another device, by personal code"
        audience = with_gm(author_reader(target.subject))
        return self._ticket_with(
            lambda table: table.say("seat", news, audience), lambda _: self._ticket(target.subject, token)
        )

    def enter_as_gm(self) -> Ticket:
        """For whoever has shown the host key. The GM's other devices stay in."""
        return self._quiet_ticket(self.game.gm)

    def may_know_code(self, by: str | None, seat: str) -> bool:
        """A GM who plays may not, since a personal code opens all of its seat's secrets."""
        return by == seat or (by is not None and self._seat(by).role is Role.GM and has_gm(self.game.table))

    def personal_code(self, by: str | None, seat: str) -> str:
        if not self.may_know_code(by, seat):
            self._require_gm(by, "look up another seat's code")
            raise Forbidden("at this table each seat's code is its own secret: issue a new link instead")
        with self.game.record.transaction():
            return self.keys.code(CodeKind.PERSONAL, self._seat(seat).id)

    def codes(self, by: str | None) -> Codes:
        self._require_gm(by, "look up the table's codes")
        code = self.keys.code
        with self.game.record.transaction():
            groups = {group: code(CodeKind.JOIN, group) for group in self._joinable()}
            known = [seat.id for seat in seated(self.game.table) if self.may_know_code(by, seat.id)]
            personal = {seat: code(CodeKind.PERSONAL, seat) for seat in known}
            return Codes(code(CodeKind.JOIN), code(CodeKind.WATCH), code(CodeKind.PROJECTOR), groups, personal)

    def projected_code(self) -> str:
        """The join code, for a projector to show while newcomers are welcome."""
        with self.game.record.transaction():
            return self.keys.code(CodeKind.JOIN) if self.game.table.get(Settings).joining else ""

    def sign_out(self, token: str) -> None:
        """End one device's token. The seat and its other devices stay."""
        with self.game.record.transaction():
            self.keys.end_token(token)

    def new_link(self, by: str | None, seat: str) -> Ticket:
        """End a seat's tokens, streams and personal code, and give it new ones. The host asks as `game.gm`."""
        self._require_gm(by, "issue a new link")
        news = f"{self._seat(seat).name} has a new link, and the old ones no longer work"

        def renew(_: object) -> Ticket:
            self.keys.end_tokens(seat)
            self.keys.new_code(CodeKind.PERSONAL, seat)
            return self._ticket(seat)

        ticket = self._ticket_with(lambda table: table.say("seat", news), renew)
        self.hub.end(seat)
        self.rejoin_requests.forget_seat(seat)
        self._polled.pop(seat, None)
        return ticket

    def new_codes(self, by: str | None) -> Codes:
        """Replace every code but the personal ones, and shut out the projectors. Seats stay as they are."""
        self._require_gm(by, "change the table's codes")
        with self.game.record.transaction():
            for way, subject in self.keys.codes().values():
                if way is not CodeKind.PERSONAL:
                    self.keys.new_code(way, subject)
            self.keys.end_tokens("")
        self.hub.end(None)
        return self.codes(by)

    def knock(self, seat: str, client: str, device: str) -> RejoinRequest:
        """For someone who has shown a join code."""
        if self._seat(seat).role is Role.GM:
            raise Forbidden(f"a {self.game.table.rulebook.gm} comes back with their personal code, or the host key")
        knocked = self.rejoin_requests.add(seat, client, device)
        self.hub.ring()
        return knocked

    def waiting_to_rejoin(self, by: str | None) -> list[RejoinRequest]:
        self._require_gm(by, "see who is knocking")
        return [knock for knock in self.rejoin_requests.waiting() if self._present(knock.seat)]

    def answer_knock(self, by: str | None, id: str, *, let_in: bool) -> None:
        self._require_gm(by, "answer a knock")
        knock = self.rejoin_requests.get(id)
        if not let_in:
            self.rejoin_requests.forget(knock)
        elif not knock.let_in:
            news = f"{self._seat(knock.seat).name} is let back in on another device"
            self.game.as_host(lambda table: table.say("seat", news))
            knock.let_in = True
        self.hub.ring()

    def claim(self, device: str) -> Ticket | None:
        """None while the GM has not answered. It can be asked again, in case the reply is lost."""
        knock = self.rejoin_requests.made_by(device)
        return self._quiet_ticket(self._seat(knock.seat).id) if knock.let_in else None

    def close(self) -> None:
        self.hub.end_all()
        self.game.close()

    def _ticket_with(self, act: Callable[[Transaction], T], issue: Callable[[T], Ticket]) -> Ticket:
        """A token that is saved together with what the record says of it."""
        issued = []
        self.game.as_host(act, lambda result: issued.append(issue(result)))
        return issued[0]

    def _quiet_ticket(self, seat: str) -> Ticket:
        with self.game.record.transaction():
            return self._ticket(seat)

    def _token_for(self, device: str, *purpose: str) -> str:
        return hashed(repr([device, self.id, *purpose])) if device else new_secret()

    def _issued(self, token: str) -> Ticket | None:
        seat = self.keys.seat_of(token)
        return Ticket(self.id, seat, token) if seat and self._present(seat) else None

    def _ticket(self, seat: str, token: str = "") -> Ticket:
        if seat:
            self.keys.code(CodeKind.PERSONAL, seat)
        return Ticket(self.id, seat or None, self.keys.new_token(seat, token))

    def _joinable(self) -> list[str]:
        return [group.id for group in self.game.table.all(Group) if group.joinable]

    def _present(self, seat: str) -> bool:
        found = self.game.table.find(Seat, seat)
        return found is not None and found.role is not Role.REMOVED

    def _seat(self, seat: str) -> Seat:
        if not self._present(seat):
            raise Refused(f"there is no seat {quoted(seat)} at this table")
        return self.game.table.get(Seat, seat)

    def _require_gm(self, by: str | None, to: str) -> None:
        if not self.game.sight(by).is_gm:
            raise Forbidden(f"only the {self.game.table.rulebook.gm} can {to}")
