"""A botch is a dramatic failure, and someone says what it meant."""

from collections.abc import Iterator
from functools import partial

from rulekeeper.rulebooks.fools.rules.til_win import Verdict
from rulekeeper.table.audience import GM, GM_ONLY, Reader
from rulekeeper.table.fields import prose
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.open_tests import Settled
from rulekeeper.table.pieces import Piece
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()


class Botch(Piece, kind="fools.botch"):
    """One that still lacks its line. It has the test's id."""

    who: str
    purpose: str
    tellers: tuple[Reader, ...]
    """Those who may write the line. The game waits for the first."""


def note_botch(turn: Transaction, settled: Settled) -> None:
    if settled.result != Verdict.BOTCH:
        return
    asked = settled.asked
    players = [party.reader for party in asked.parties]
    tellers = [GM] if asked.veiled else [*players, GM] if asked.asker or asked.then else [GM, *players]
    botch = Botch(asked.id, asked.party(0).name, asked.purpose, tuple(tellers))
    turn.put(botch, GM_ONLY if asked.veiled else asked.audience)


@moves.add("tell-botch")
def _offer_tell(sight: VisibleState) -> Iterator[Offer]:
    for botch in sight.all(Botch) if sight.plays else ():
        if any(map(sight.is_, botch.tellers)):
            fields = [prose("text", "What it meant", required=False, help="Leave it empty to write nothing.")]
            label, wanted = f"Say what {botch.who}'s botch meant", sight.is_(botch.tellers[0])
            do = partial(_tell, botch)
            yield Offer(label, do, fields, subject=botch.id, wanted=wanted, menu="Botches", undoable=True)


def _tell(botch: Botch, turn: Transaction, text: str) -> None:
    if text:
        turn.say("botch", f"{botch.who}'s botch: {text}", turn.audience_of(botch), lines=[botch.purpose])
    turn.drop(botch)
