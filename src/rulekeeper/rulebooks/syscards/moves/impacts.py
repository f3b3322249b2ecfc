"""What an Act brings about. The book has no rule for damage, so health is a counter that the Master may give."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.features import counters
from rulekeeper.authoring.hooks import Corrected, Undone, on
from rulekeeper.authoring.moves import PROSE, Ask, By, Choice, Form, Move, Offer, Refused, pick
from rulekeeper.authoring.state import PUBLIC, Transaction, VisibleState

from ..state.facts import ImpactNoted
from ..state.pieces import ActStatus, LiveEntity
from ..state.scene import LiveAct, is_between_rounds, scene_of
from .entities import HEALTH, MoveOnEntity, give_health, health_of, stop_acting

MENU = "Acts"


def _attempted(seen: VisibleState) -> list[Choice]:
    scene = scene_of(seen)
    acts = (act for act in reversed(list(scene.acts.values())) if act.status.result.attempted)
    return [pick(act, scene.called(act), group=f"Round {act.status.result_round:,}") for act in acts]


class NoteImpact(Move, name="impact", label="Note an Impact", by=By.GM):
    """Everyone will see it."""

    act: Annotated[LiveAct, Ask("Act", among=_attempted)]
    text: Annotated[str, Ask("Its Impact", PROSE)] = ""
    harm: Annotated[int | None, Ask("Health that its target loses", HEALTH)] = None

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.set("act", default=_attempted(seen)[0].value)
        target = scene_of(seen).acts[form.chosen("act")].outline.at if form.chosen("act") else ""
        form.set("harm", folded=not health_of(seen, target))

    def apply(self, table: Transaction) -> None:
        act, text = self.act.status, self.text
        if not (text or self.harm):
            raise BadInput("say what its Impact is, or how much health its target loses")
        health = health_of(table, act.outline.at)
        if self.harm and not health:
            raise Refused("that Act is not aimed at an Entity that has health: give its target some first")
        if health and not text:
            name = f" {health.name}" if table.audience_of(health) == PUBLIC else ""
            text = f"{table.get(LiveEntity, act.outline.at).name} loses {self.harm:,}{name}"
        table.rely_on(act)
        table.put(replace(act, impact=text, impact_entry=table.log(ImpactNoted(act.id, text)).id))
        if health and self.harm:
            counters.count(table, health, -min(self.harm, health.value), scene_of(table.seen).called(self.act))


@on(Corrected)
def _reword_impact(table: Transaction, corrected: Corrected) -> None:
    noted = corrected.entry.fact(ImpactNoted)
    if noted and (act := table.find(ActStatus, noted.act)) and act.impact_entry in ("", corrected.entry.id):
        table.put(replace(act, impact=noted.text))


class GiveHealth(MoveOnEntity, name="give-health", label="Give {} health"):
    """A counter that you lower beside each hit. At 0 the Entity is out. It is as hidden as the Entity's numbers."""

    value: Annotated[int, Ask("Starts at", HEALTH)] = 10
    name: Annotated[str, Ask("Called")] = "Health"

    @classmethod
    def offers(cls, seen: VisibleState, entity: LiveEntity) -> Iterator[Offer]:
        if not health_of(seen, entity.id):
            yield from super().offers(seen, entity)

    def apply(self, table: Transaction, entity: LiveEntity) -> None:
        give_health(table, entity, self.name, self.value)


class PutCounterAway(counters.RemoveCounter):
    def apply(self, table: Transaction, counter: counters.Counter) -> None:
        super().apply(table, counter)
        check_health(table)


def check_health(table: Transaction) -> None:
    """Ruling: an Entity goes out, or comes back, only between Rounds."""
    for entity in table.all(LiveEntity) if is_between_rounds(table) else ():
        out = bool((health := health_of(table, entity.id)) and not health.value)
        if out != entity.out and not entity.retired:
            lines = stop_acting(table, entity) if out else []
            table.put(replace(entity, out=out))
            table.say("entity", f"{entity.name} {'is out' if out else 'can act again'}", lines=lines, signed=False)


@on(counters.Counted, Undone)
def _follow_health(table: Transaction, _: object) -> None:
    check_health(table)
