"""A table's tokens and codes. They are kept in its file, but are not events, and no export holds them."""

import re
import secrets
from collections.abc import Container
from hashlib import sha256

from rulekeeper.engine.words import fold
from rulekeeper.host.access import CodeKind
from rulekeeper.host.record import Record
from rulekeeper.table.seats import Role, Seat

_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
"""No vowels, so that a code spells nothing, and none that look alike."""
_LENGTHS = {CodeKind.JOIN: 6, CodeKind.WATCH: 6, CodeKind.PERSONAL: 8, CodeKind.PROJECTOR: 8}
_TOKENS_A_SEAT = 32


def random_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def tidy_code(typed: str) -> str:
    """A code as it is kept, whatever its case, spaces and hyphens."""
    return re.sub("[^A-Z0-9]", "", fold(typed).upper())


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Keys:
    """The caller holds the transaction for whatever is written. A projector's tokens are those of the seat ""."""

    def __init__(self, record: Record, taken: Container[str] = ()) -> None:
        """`taken` holds the codes of other tables."""
        self._record = record
        self._taken = taken

    def seat_of(self, token: str) -> str | None:
        found = self._record.rows("SELECT seat FROM tokens WHERE hash = ?", hashed(token))
        return found[0][0] if found else None

    def new_token(self, seat: str, token: str = "") -> str:
        """A seat's other devices keep theirs, but for the oldest of very many."""
        token = token or new_secret()
        self._record.rows("INSERT OR REPLACE INTO tokens VALUES (NULL, ?, ?)", hashed(token), seat)
        oldest = "SELECT seq FROM tokens WHERE seat = ? ORDER BY seq DESC LIMIT -1 OFFSET ?"
        self._record.rows(f"DELETE FROM tokens WHERE seq IN ({oldest})", seat, _TOKENS_A_SEAT)
        return token

    def end_token(self, token: str) -> None:
        self._record.rows("DELETE FROM tokens WHERE hash = ?", hashed(token))

    def end_tokens(self, seat: str) -> None:
        self._record.rows("DELETE FROM tokens WHERE seat = ?", seat)

    def replace_with(self, other: Record) -> None:
        """Take the tokens and codes of another copy of the table, but none of a seat that has been removed there."""
        for name in ("tokens", "codes"):
            self._record.rows(f"DELETE FROM {name}")
            self._record.db.executemany(f"INSERT INTO {name} VALUES (?, ?, ?)", other.rows(f"SELECT * FROM {name}"))
        for seat in other.open_of(Seat):
            if seat.role is Role.REMOVED:
                self.end_tokens(seat.id)
                self.new_code(CodeKind.PERSONAL, seat.id)

    def codes(self) -> dict[str, tuple[CodeKind, str]]:
        return {code: (CodeKind(way), subject) for code, way, subject in self._record.rows("SELECT * FROM codes")}

    def meaning(self, code: str) -> tuple[CodeKind, str] | None:
        found = self._record.rows("SELECT kind, subject FROM codes WHERE code = ?", code)
        return (CodeKind(found[0][0]), found[0][1]) if found else None

    def code(self, way: CodeKind, subject: str = "") -> str:
        """Made the first time that it is wanted."""
        found = self._record.rows("SELECT code FROM codes WHERE kind = ? AND subject = ?", way, subject)
        return found[0][0] if found else self.new_code(way, subject)

    def new_code(self, way: CodeKind, subject: str = "") -> str:
        """The old one stops working."""
        while (code := random_code(_LENGTHS[way])) in self._taken or self.meaning(code):
            pass
        self._record.rows("INSERT OR REPLACE INTO codes VALUES (?, ?, ?)", code, way, subject)
        return code
