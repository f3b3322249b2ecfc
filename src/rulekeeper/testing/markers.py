"""Following secret words: each text that random play types holds a marker of its own, which must not get out."""

import json
import re
from collections.abc import Mapping
from typing import Any

from rulekeeper.host.game import Game
from rulekeeper.table.entries import Entry
from rulekeeper.table.seats import Role, seated
from rulekeeper.table.values import plain
from rulekeeper.testing.hints import Secret

MARKER = re.compile(r"marker\d+x")
_AMENDMENTS = ("undo", "void", "correct", "overrule", "mend", "ask-to-mend")


class Markers:
    def __init__(self, game: Game, outsider: str) -> None:
        self._game = game
        self._outsider = outsider
        self._secret: dict[str, str] = {}
        """Each with the move that it was typed in."""
        self._amended: set[str] = set()
        """Reasons and corrections, which no move of the game's own may tell."""
        self._subject: Entry | None = None

    def before(self, values: Mapping[str, Any]) -> None:
        said = self._game.record.said(str(values.get("entry")))
        self._subject = said.entry if said and said.entry.seen_by and not said.entry.revealed else None
        if said and self._game.sight(self._outsider).sees(said.audience):
            self._subject = None

    def after(self, move: str, values: Mapping[str, Any], secret: Secret | None, *, reveals: bool) -> None:
        if self._subject and move in _AMENDMENTS:
            self._secret |= dict.fromkeys(typed := _in(values), move)
            self._amended |= _in(values.get("reason")) & typed
        elif self._subject and move == "reveal":
            entry = self._subject
            self._tell(_in([entry.wording, entry.lines, "" if entry.corrected else entry.test and plain(entry.test)]))
            self._tell(_in([entry.by, entry.seen_by]) | (self._secret.keys() - self._amended if entry.data else set()))
        elif secret and secret.lasting:
            self._secret |= dict.fromkeys(_in([values.get(name) for name in secret.fields] or values), move)
        elif reveals:
            self._tell(self._secret.keys() - self._amended)

    def check(self) -> None:
        """An observer reads no secret but their own notes, and what is said of those."""
        watching = {seat.id: ("note", *_AMENDMENTS) for seat in seated(self._game.table, Role.OBSERVER)}
        for seat, allowed in {**watching, self._outsider: ()}.items():
            seen = _in(plain(self._game.view(seat))) & self._secret.keys()
            out = {each: self._secret[each] for each in seen if self._secret[each] not in allowed}
            assert not out, f"a secret word is out: {out}"

    def _tell(self, markers: set[str]) -> None:
        self._secret = {marker: move for marker, move in self._secret.items() if marker not in markers}


def _in(data: object) -> set[str]:
    return set(MARKER.findall(json.dumps(data, default=str)))
