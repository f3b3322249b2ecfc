"""A botch is a dramatic failure, and someone says what it meant."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.hooks import SeatChanged, Undone, on
from rulekeeper.authoring.moves import PROSE, Ask, MoveOn, Offer
from rulekeeper.authoring.state import GM, GM_ONLY, Settled, Transaction, VisibleState

from ..rules.til_win import Verdict
from ..state.characters import readers_in_play
from ..state.scenes import Botch

MENU = "Botches"
_MOST_UNTOLD = 200


@on(Settled)
def _note_a_botch(table: Transaction, settled: Settled) -> None:
    """Past their limit the oldest lapse. To refuse this one would be to give its thrower the chop again."""
    if settled.result == Verdict.BOTCH:
        asked = settled.asked
        players = [party.reader for party in asked.parties]
        tellers = [GM] if asked.veiled else [*players, GM] if asked.asker or asked.then else [GM, *players]
        botch = Botch(asked.id, "", asked.purpose, tuple(dict.fromkeys(tellers)), asked.party(0), table.action)
        table.put(botch, GM_ONLY if asked.veiled else asked.audience)
        table.tidy(*table.all(Botch)[:-_MOST_UNTOLD])


class TellBotch(MoveOn[Botch], name="tell-botch", label="Say what a botch meant", wanted=True):
    text: Annotated[str, Ask("What it meant", PROSE)] = ""

    @classmethod
    def offers(cls, seen: VisibleState, botch: Botch) -> Iterator[Offer]:
        if any(map(seen.is_, botch.tellers)):
            yield Offer(f"Say what {botch.who}'s botch meant", wanted=seen.is_(botch.tellers[0]))

    def apply(self, table: Transaction, botch: Botch) -> None:
        table.begin_action(botch.action)
        if self.text:
            table.say("botch", f"{botch.who}'s botch: {self.text}", table.audience_of(botch), lines=[botch.purpose])
        table.drop(botch)


@on(SeatChanged, Undone)
def _wait_for_another_teller(table: Transaction, _: object) -> None:
    readers = readers_in_play(table)
    for botch in table.all(Botch):
        table.put(replace(botch, tellers=tuple(each for each in botch.tellers if each in readers)))
