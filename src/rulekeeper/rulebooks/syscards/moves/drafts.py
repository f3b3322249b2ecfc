"""Drafting Acts. A draft says nothing in the record, and is free to change until the Round starts."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Annotated

from rulekeeper.authoring.moves import Ask, By, Form, Move, MoveOn, Offer, Refused
from rulekeeper.authoring.state import PUBLIC, Transaction, VisibleState

from ..state.pieces import ActPlan, Clock, LiveEntity, Outline, PlannedTerms
from ..state.scene import MOST_IN_FOREGROUND, LiveAct, LiveScene, at_hand, is_drafting, own_drafts, plays, scene_of
from .bookkeeping import drop_acts, put_act, stamp
from .confrontations import agree_on_rounds
from .fields import ActFields, MasterFields, offer_choices, present, start_from_act

MENU = "Acts"


def new_draft(table: Transaction, by: str, plan: ActPlan) -> LiveAct:
    return LiveAct.drafted(table.new_id("act"), by, table.get(Clock).round, plan)


def put_down(table: Transaction, drafts: Sequence[LiveAct]) -> None:
    """Refuse at once what the Round would refuse. It is judged from what the seat knows, so as to tell no secret."""
    before, scene = scene_of(table.seen).refusals, LiveScene(table.seen, drafts)
    ids, actors = {draft.id for draft in drafts}, {draft.by for draft in drafts}
    for id, reason in scene.refusals.items():
        if id in ids:
            raise Refused(reason)
        if id not in before and scene.acts[id].by in actors:
            raise Refused(f"{scene.called(scene.acts[id])} would then be refused: {reason}")
    for draft in drafts:
        put_act(table, draft)


def _actors(seen: VisibleState) -> list[LiveEntity]:
    return [entity for entity in present(seen) if plays(seen, entity) and not entity.out]


class MoveForRound(Move, when=is_drafting):
    """One that comes too late for its Round is refused, and not made for the next."""

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        yield Offer(step=seen.get(Clock).round)


class DraftAct(MoveForRound, name="draft", label="Announce an Act"):
    """It can be changed until the Round starts."""

    by: Annotated[tuple[LiveEntity, ...], Ask("Who", among=_actors)]
    act: ActFields
    master: MasterFields

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        if len(actors := _actors(seen)) == 1:
            form.set("by", default=actors, folded=True)
        chosen = form.all_chosen("by")
        offer_choices(form, seen, [each for each in actors if each.id in chosen] or actors)
        form.put_first("by", "name", "at", "rate")
        form.omit(*(each.name for each in fields(MasterFields) if not seen.is_gm))

    def apply(self, table: Transaction) -> None:
        outline = self.act.outline(Outline("", rounds_to_win=self.master.rounds_to_win))
        terms = self.act.terms(self.master.terms(PlannedTerms()) if table.seen.is_gm else PlannedTerms())
        put_down(table, drafts := [new_draft(table, each.id, ActPlan(outline, terms)) for each in self.by])
        if outline.rounds_to_win:
            agree_on_rounds(table, drafts[0].id, outline.rounds_to_win)


class MoveOnAct(MoveOn[LiveAct], subjects=own_drafts):
    """Its label has a place for the Act's name."""

    @classmethod
    def offers(cls, seen: VisibleState, act: LiveAct) -> Iterator[Offer]:
        if cls.fits(seen, act):
            yield Offer(cls.spec.label.format(scene_of(seen).called(act)), seen.get(Clock).round)

    @classmethod
    def fits(cls, seen: VisibleState, act: LiveAct) -> bool:
        return True


def _editable(seen: VisibleState) -> list[LiveAct]:
    """Each form lists every Entity and Act, and one Entity can have any number of drafts."""
    places = {entity.id: place for place, entity in enumerate(at_hand(seen))}
    return sorted(own_drafts(seen), key=lambda draft: places[draft.by])[: 2 * MOST_IN_FOREGROUND]


class EditDraft(MoveOnAct, name="edit-draft", label="Change {}", subjects=_editable, edits=True):
    act: ActFields

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, draft: LiveAct) -> None:
        offer_choices(form, seen, [seen.get(LiveEntity, draft.by)], draft)
        start_from_act(form, scene_of(seen).bound(draft), draft.terms)

    def apply(self, table: Transaction, draft: LiveAct) -> None:
        old = scene_of(table.seen).bound(draft)
        outline, terms = self.act.outline(old), self.act.terms(draft.terms)
        if (outline, terms) == (old, draft.terms):
            return
        if (outline.against, outline.helps) == (old.against, old.helps):
            # The form cannot say all that a draft may name: a hidden draft, or an Act that is yet to be repeated.
            outline = replace(
                outline, against=draft.outline.against, helps=draft.outline.helps, echo=draft.outline.echo
            )
        put_down(table, [draft.following(outline, replace(terms, rated=terms.rated and table.seen.is_gm))])


class DropDraft(MoveOnAct, name="drop-draft", label="Take back {}"):
    def apply(self, table: Transaction, draft: LiveAct) -> None:
        drop_acts(table, [draft.status])
        stamp(table, draft.by)


class ShowDraft(MoveOnAct, name="show-draft", label="Show {} to the players", by=By.GM):
    """Everyone will see what it is, but not its numbers, and can announce an Act against it."""

    @classmethod
    def fits(cls, seen: VisibleState, draft: LiveAct) -> bool:
        return not scene_of(seen).is_open(draft)

    def apply(self, table: Transaction, draft: LiveAct) -> None:
        table.put(draft.status, PUBLIC)


class PassRound(
    MoveOn[LiveEntity],
    name="pass",
    label="No Act this Round",
    by=By.PLAYER,
    when=is_drafting,
    subjects=at_hand,
    wanted=True,
):
    """Silence means no Act too. This tells the Master not to wait."""

    @classmethod
    def offers(cls, seen: VisibleState, entity: LiveEntity) -> Iterator[Offer]:
        if entity.id in scene_of(seen).undecided:
            yield Offer(f"No Act for {entity.name}", seen.get(Clock).round)

    def apply(self, table: Transaction, entity: LiveEntity) -> None:
        table.put(replace(entity, passed=table.get(Clock).round))
