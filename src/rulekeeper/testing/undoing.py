"""Checking Undo, on a copy of a game in random play."""

from collections.abc import Mapping
from random import Random
from typing import Any

from rulekeeper.host.game import Game
from rulekeeper.table.events import Said
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import seated
from rulekeeper.table.undo import heading_of
from rulekeeper.table.values import plain

ANY_NUMBER = 1_000_000
_FAIR_REFUSALS = ("undone already", "your own place")


def views_of(game: Game) -> Mapping[str, Any]:
    """Every seat's, without the record."""
    return {seat.name: plain(game.view(seat.id)) | {"entries": [], "more": False} for seat in seated(game.table)}


def undo_last_command(game: Game) -> bool:
    """False if it carried an earlier action on, was itself an undo, or is a secret from whoever keeps the table."""
    positions = game.record.latest_positions()
    changesets = [game.record.changeset(each) for each in positions if each[0] == positions[0][0]]
    actions = [each[0].entry.action if isinstance(each[0], Said) else heading_of(each).action for each in changesets]
    earlier = any(each[0] < positions[0][0] for action in actions for each in game.record.positions_of(action))
    if earlier or any(heading_of(each).undoes for each in changesets):
        return False
    try:
        for action in dict.fromkeys(actions):
            _undo(game, action)
    except Refused as refusal:
        assert "there is no entry" in str(refusal), f"an action cannot be undone: {refusal}"
        return False
    return True


def undo_any(game: Game, random: Random) -> None:
    known = game.record.read(game.sight(game.gm).readers)
    standing: list[Said] = [said for said in known if said.entry.voidable and not said.entry.voided]
    if standing:
        _undo(game, random.choice(standing).entry.id)
        views_of(game)


def _undo(game: Game, id: str) -> None:
    try:
        game.move(game.gm, "undo", entry=id, along=ANY_NUMBER)
    except Refused as refusal:
        if not any(words in str(refusal) for words in _FAIR_REFUSALS):
            raise
