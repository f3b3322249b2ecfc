"""A Round's facts, told twice: for everyone, and with the hidden numbers for the Master."""

from collections.abc import Sequence

from rulekeeper.authoring.state import GM_ONLY, Audience, TestRecord, Transaction

from ..rules.act import Act, Result
from ..rules.facts import ActRefused, Resolved, SceneFact, Stopped
from ..rules.story import Story
from ..state.facts import ActsSettled
from ..state.pieces import Hide
from ..state.scene import LiveScene

HIDDEN_NUMBERS = "hidden-numbers"


class RoundLog:
    """Tells those of the facts that come after the first `told`."""

    def __init__(self, table: Transaction, scene: LiveScene, facts: Sequence[SceneFact], told: int = 0) -> None:
        self._table, self._scene, self._told = table, scene, told
        self._facts = [
            fact._replace(reason=scene.worded(fact.act.id, fact.reason)) if isinstance(fact, ActRefused) else fact
            for fact in facts
        ]
        self._earlier = [scene.commitment(act) for act in scene.acts.values() if act.status.round < scene.clock.round]
        refused = {fact.act.id for fact in facts if isinstance(fact, ActRefused)}
        refused.update(id for id, act in scene.acts.items() if act.status.result is Result.REFUSED)
        self._unseen = {id for id in refused if not scene.is_open(scene.acts[id])}
        hidden = {each.name for each in scene.everyone.values() if each.hide is not Hide.NOTHING}
        self.public = Story(self._earlier, self._public_name, hidden).lines(self._facts, told)

    def tell(self, kind: type[ActsSettled], heading: str = "", drawn: Sequence[TestRecord] = ()) -> None:
        """With no heading the first piece of news is the headline, which is all that a phone's notice shows."""
        news = self._facts[self._told :]
        results = {fact.act: fact.result for fact in news if isinstance(fact, Resolved)}
        stopped = {fact.act: fact.why for fact in news if isinstance(fact, Stopped)}
        story = [heading, *self.public] if heading else self.public
        fact = kind(self._scene.clock.round, results, stopped, kind is ActsSettled and bool(heading), story=story)
        self._table.log(fact, drawn=drawn, signed=kind is not ActsSettled)

    def confide(self, round: int, drawn: Sequence[TestRecord] = ()) -> None:
        """Give the Master the lines that say more than everyone is told."""
        public, whole = set(self.public), Story(self._earlier, self._name).lines(self._facts, self._told)
        if lines := [line for line in whole if line not in public]:
            text = f"Round {round:,}, with its hidden numbers"
            self._table.say(HIDDEN_NUMBERS, text, GM_ONLY, lines=lines, drawn=drawn, signed=False)
        elif drawn:
            self.tell_throws(drawn, GM_ONLY)

    def tell_throws(self, drawn: Sequence[TestRecord], audience: Audience) -> None:
        """For those that no line of the story tells, as when a Challenge is still waiting for another side."""
        lines = [f"{each.who[0]} threw {each.answers[0].value} ({each.purpose}, {each.described})." for each in drawn]
        text = f"Thrown in Round {self._scene.clock.round:,}"
        self._table.say(HIDDEN_NUMBERS, text, audience, lines=lines, drawn=drawn, signed=False)

    def _name(self, act: Act) -> str:
        return self._scene.called(self._scene.acts[act.id])

    def _public_name(self, act: Act) -> str:
        return "an Act that came to nothing" if act.id in self._unseen else self._name(act)
