"""A Round's facts, told twice: for everyone, and with the hidden numbers for the Master."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rulekeeper.rulebooks.syscards.play.board import Board
from rulekeeper.rulebooks.syscards.play.pieces import Hide
from rulekeeper.rulebooks.syscards.rules.act import Act, Result
from rulekeeper.rulebooks.syscards.rules.amounts import written
from rulekeeper.rulebooks.syscards.rules.facts import Fact, Refused, Resolved, Stopped
from rulekeeper.rulebooks.syscards.rules.story import Story
from rulekeeper.table.audience import GM_ONLY
from rulekeeper.table.entries import TestRecord
from rulekeeper.table.transaction import Transaction


def in_seconds(seconds: Fraction) -> str:
    minutes, rest = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    parts = [f"{hours:,} h" * bool(hours), f"{minutes} min" * bool(minutes), f"{written(rest)} s" * bool(rest)]
    return " ".join(filter(None, parts)) or "0 s"


def told_alone(drawn: Sequence[TestRecord]) -> list[str]:
    """For throws that no line of the story tells, as when a Challenge is still waiting for another side."""
    return [f"{each.who[0]} threw {each.answers[0].value} ({each.purpose}, {each.described})." for each in drawn]


class Teller:
    """Tells those of the facts that come after the first `told`."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._earlier = [board.commitment(act) for act in board.acts.values() if act.seen.round < board.clock.round]
        self._hidden = {figure.name for figure in board.everyone.values() if figure.hide is not Hide.NOTHING}

    def public(self, facts: Sequence[Fact], told: int = 0) -> list[str]:
        acts = self._board.acts
        refused = {fact.act.id for fact in facts if isinstance(fact, Refused)}
        refused.update(id for id, act in acts.items() if act.seen.result is Result.REFUSED)
        unseen = {id for id in refused if not self._board.is_open(acts[id])}

        def name(act: Act) -> str:
            return "an Act that came to nothing" if act.id in unseen else self._name(act)

        return self._lines(Story(self._earlier, name, self._hidden), facts, told)

    def say(
        self,
        turn: Transaction,
        kind: str,
        text: str,
        facts: Sequence[Fact],
        told: int = 0,
        drawn: Sequence[TestRecord] = (),
    ) -> None:
        turn.say(kind, text, lines=self.public(facts, told), drawn=drawn, data=self._data(facts[told:]))

    def say_so_far(self, turn: Transaction, facts: Sequence[Fact], told: int, drawn: Sequence[TestRecord]) -> None:
        """In mid-Round the first piece of news is the headline, which is all that a phone's notice shows."""
        if lines := self.public(facts, told) or told_alone(drawn):
            turn.say("results", lines[0].removesuffix("."), lines=lines[1:], drawn=drawn, data=self._data(facts[told:]))

    def confide(
        self, turn: Transaction, round: str, facts: Sequence[Fact], told: int = 0, drawn: Sequence[TestRecord] = ()
    ) -> None:
        """Give the Master the lines that say more than everyone is told."""
        public = set(self.public(facts, told))
        whole = self._lines(Story(self._earlier, self._name), facts, told)
        if lines := [line for line in whole if line not in public] or told_alone(drawn):
            turn.say("hidden-numbers", f"{round}, with its hidden numbers", GM_ONLY, lines=lines, drawn=drawn)

    def _lines(self, story: Story, facts: Sequence[Fact], told: int) -> list[str]:
        return story.lines([self._worded(fact) for fact in facts], told)

    def _worded(self, fact: Fact) -> Fact:
        if isinstance(fact, Refused):
            return replace(fact, reason=self._board.worded(fact.act.id, fact.reason))
        return fact

    def _name(self, act: Act) -> str:
        return self._board.called(self._board.acts[act.id])

    def _data(self, facts: Sequence[Fact]) -> Mapping[str, Any]:
        return {
            "round": self._board.clock.round,
            "results": {fact.act: fact.result.value for fact in facts if isinstance(fact, Resolved)},
            "stopped": {fact.act: fact.why.value for fact in facts if isinstance(fact, Stopped)},
        }
