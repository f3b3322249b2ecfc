"""Doing again in one move what was done or kept before, with its Rate and its target."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.moves import Ask, By, Form, MoveOn, Offer, pick
from rulekeeper.authoring.state import Transaction, VisibleState
from rulekeeper.authoring.words import fold, listed

from ..state.pieces import ActPlan, Clock, LastActs, LiveEntity, SavedAct
from ..state.scene import LiveAct, LiveScene, at_hand, is_drafting, plays, scene_of
from .drafts import MoveForRound, MoveOnAct, new_draft, put_down
from .fields import Target

MENU = "Acts"


def repeatable(seen: VisibleState) -> Mapping[str, Sequence[ActPlan]]:
    """By Entity, for those with no draft: its last Acts that are over, and would be allowed again."""
    scene = scene_of(seen)
    drafted, going_on = {draft.by for draft in scene.drafts}, {(act.by, act.outline.name) for act in scene.going_on}
    free = (each for each in scene.entities.values() if plays(seen, each) and not (each.out or each.id in drafted))
    trials = {
        LiveAct.drafted(f"{last.id}.{place}", last.id, scene.clock.round, plan): plan
        for last in filter(None, (seen.find(LastActs, each.id) for each in free if is_drafting(seen)))
        for place, plan in enumerate(last.plans)
        if (last.id, plan.outline.name) not in going_on
    }
    refused = LiveScene(seen, list(trials)).refusals if trials else {}
    plans = defaultdict(list)
    for trial, plan in trials.items():
        if trial.id not in refused:
            plans[trial.by].append(plan)
    return dict(plans)


def last_acts(seen: VisibleState, entity: str) -> str:
    return listed(dict.fromkeys(plan.outline.name for plan in seen.once(repeatable).get(entity, ())))


def has_lost_target(seen: VisibleState, entity: str) -> bool:
    targets = (scene_of(seen).entities.get(at) for plan in seen.once(repeatable)[entity] if (at := plan.outline.at))
    return any(target is None or target.out for target in targets)


def ready(seen: VisibleState, *, npcs: bool) -> list[LiveEntity]:
    """The NPCs, or the undecided players' Entities, that can repeat with no new target."""
    scene = scene_of(seen)
    able = (scene.entities[id] for id in seen.once(repeatable) if not has_lost_target(seen, id))
    return [each for each in able if (not each.seat if npcs else each.id in scene.undecided)]


def repeat(table: Transaction, entities: Iterable[LiveEntity], at: str = "") -> None:
    def aimed(plan: ActPlan) -> ActPlan:
        if not at or plan.outline.at in ("", at):
            return plan
        return ActPlan(replace(plan.outline, at=at), replace(plan.terms, rated=plan.terms.rated and table.seen.is_gm))

    plans = table.seen.once(repeatable)
    if drafts := [new_draft(table, each.id, aimed(plan)) for each in entities for plan in plans[each.id]]:
        put_down(table, drafts)


def _ask_for_target(form: Form, *, required: bool) -> None:
    form.set("at", required=required, help="Its last target is gone." if required else "In place of the last target.")


class RepeatActs(MoveOn[LiveEntity], name="repeat", label="Repeat an Entity's last Acts", subjects=at_hand):
    at: Target = ""

    @classmethod
    def offers(cls, seen: VisibleState, entity: LiveEntity) -> Iterator[Offer]:
        if acts := last_acts(seen, entity.id):
            yield Offer(f"Repeat {entity.name}'s {acts}", seen.get(Clock).round)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, entity: LiveEntity) -> None:
        _ask_for_target(form, required=has_lost_target(seen, entity.id))
        if not any(plan.outline.at for plan in seen.once(repeatable)[entity.id]):
            form.omit("at")

    def apply(self, table: Transaction, entity: LiveEntity) -> None:
        repeat(table, [entity], self.at)


def _npcs(seen: VisibleState) -> list[LiveEntity]:
    return [entity for id in seen.once(repeatable) if not (entity := seen.get(LiveEntity, id)).seat]


class RepeatNPCs(MoveForRound, name="repeat-npcs", label="Have NPCs repeat their Acts", by=By.GM):
    entities: Annotated[tuple[LiveEntity, ...], Ask("Which", among=_npcs)]
    at: Target = ""

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.set("entities", default=(able := ready(seen, npcs=True)) or _npcs(seen))
        _ask_for_target(form, required=not able)

    def apply(self, table: Transaction) -> None:
        repeat(table, self.entities, self.at)


def saved_by(seen: VisibleState) -> Mapping[str, Sequence[SavedAct]]:
    saved = defaultdict(list)
    for each in seen.all(SavedAct):
        saved[each.by].append(each)
    return saved


class SaveAct(MoveOnAct, name="save-act", label="Keep {} to use again"):
    """With its Rate and target, to announce in one tap. It takes the place of one of the same name."""

    @classmethod
    def fits(cls, seen: VisibleState, draft: LiveAct) -> bool:
        return scene_of(seen).plan_of(draft) not in (each.plan for each in seen.once(saved_by)[draft.by])

    def apply(self, table: Transaction, draft: LiveAct) -> None:
        name, saved = fold(draft.outline.name), table.seen.once(saved_by)[draft.by]
        id = next((each.id for each in saved if fold(each.plan.outline.name) == name), table.new_id())
        table.put(SavedAct(id, draft.by, scene_of(table.seen).plan_of(draft)), table.get(LiveEntity, draft.by).keepers)


class MoveOnSaved(MoveOn[LiveEntity], subjects=at_hand):
    act: Annotated[SavedAct, Ask("Kept Act")]

    @classmethod
    def offers(cls, seen: VisibleState, entity: LiveEntity) -> Iterator[Offer]:
        if seen.once(saved_by)[entity.id] and not entity.out:
            yield Offer(cls.spec.label.format(entity.name), seen.get(Clock).round)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, entity: LiveEntity) -> None:
        def gist(plan: ActPlan) -> str:
            target, rate = scene_of(seen).entities.get(plan.outline.at), plan.terms.rate
            return ", ".join(
                filter(None, [f"at {target.name}" if target else "", "" if rate is None else f"Rate {rate}"])
            )

        saved = seen.once(saved_by)[entity.id]
        form.set("act", among=[pick(each, each.plan.outline.name, gist(each.plan)) for each in saved])


class UseSaved(MoveOnSaved, name="use-saved", label="Announce a kept Act for {}", when=is_drafting):
    def apply(self, table: Transaction, entity: LiveEntity) -> None:
        put_down(table, [new_draft(table, entity.id, self.act.plan)])


class ForgetSaved(MoveOnSaved, name="forget-saved", label="Forget a kept Act of {}'s"):
    def apply(self, table: Transaction, entity: LiveEntity) -> None:
        table.drop(self.act)
