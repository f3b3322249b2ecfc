"""The Master's say on an Act: its Rate and other terms, what it confronts, and what it disrupts."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.moves import Ask, By, Extras, Field, Form, Move, MoveOn, Offer, pick
from rulekeeper.authoring.state import Transaction, VisibleState
from rulekeeper.authoring.words import fold, listed, quoted

from ..rules.act import ROUNDS_TO_WIN
from ..rules.rate import PERCENTAGE
from ..state.scene import LiveAct, foreground, is_drafting, own_acts, scene_of
from .bookkeeping import put_act
from .confrontations import Contest, agree_on_rounds, contests_seen
from .drafts import MoveOnAct, put_down
from .fields import RATE_HELP, MasterFields, start_from_act

MENU = "Acts"


def rateable(seen: VisibleState) -> Mapping[str, LiveAct]:
    """The drafts in the foreground, and any others that wait for a Rate, by the name of the field for each."""
    near = seen.once(foreground)
    return {f"rate-{draft.id}": draft for draft in scene_of(seen).drafts if draft.by in near or not draft.terms.rated}


class WithRates(Move, by=By.GM, when=is_drafting, edits=True, listed=False):
    rates: Extras

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        rate = Field("", "number", "", required=False, least=PERCENTAGE.least, most=PERCENTAGE.most, help=RATE_HELP)
        for name, draft in rateable(seen).items():
            form.add(
                replace(rate, name=name, label=f"Rate for {scene_of(seen).called(draft)}", default=draft.terms.rate)
            )

    def apply(self, table: Transaction) -> None:
        """A draft that had no Rate, and is given none, goes on waiting."""
        for name, draft in rateable(table.seen).items():
            rate = given if isinstance(given := self.rates[name], int) else None
            if rate is not None or draft.terms.rate is not None:
                table.put(replace(draft.detail, terms=replace(draft.terms, rate=rate, rated=True)))


class SetRates(WithRates, name="set-rates", label="Tell the Rates now"):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if rateable(seen):
            yield Offer()


class SetTerms(MoveOnAct, name="set-terms", label="Set terms for {}", by=By.GM, subjects=own_acts, edits=True):
    master: MasterFields

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, act: LiveAct) -> None:
        start_from_act(form, act.outline, act.terms)
        form.set("rounds_to_win", default=_rounds_for(seen, act))
        for name in ("rate", "value", "prepare", "cool", "rounds_to_win", "decisive"):
            form.set(name, folded=name != "rounds_to_win" if act.stands else name == "decisive")
        if act.detail.held:
            form.omit("prepare", "cool")

    def apply(self, table: Transaction, act: LiveAct) -> None:
        terms = self.master.terms(act.terms)
        if act.detail.held:  # The Rounds that an Act takes up are fixed once it is announced.
            put_act(table, act.following(act.outline, replace(terms, prepare=act.terms.prepare, cool=act.terms.cool)))
        else:
            put_down(table, [act.following(act.outline, terms)])
        if self.master.rounds_to_win != _rounds_for(table.seen, act):
            agree_on_rounds(table, act.id, self.master.rounds_to_win)


def _rounds_for(seen: VisibleState, act: LiveAct) -> int | None:
    fought = (each for each in seen.once(contests_seen) if each.joined and act in (each.act, each.other))
    return next((each.rounds for each in fought), act.outline.rounds_to_win)


def _contests_at_hand(seen: VisibleState) -> list[Contest]:
    near = seen.once(foreground)
    return [each for each in seen.once(contests_seen) if each.act.by in near or each.other.by in near]


class Confront(
    MoveOn[Contest],
    name="confront",
    label="Set a Confrontation",
    by=By.GM,
    when=is_drafting,
    subjects=_contests_at_hand,
):
    """From the Round after both stand, the greater Power leads."""

    rounds: Annotated[int, Ask("Rounds in a row that win it", ROUNDS_TO_WIN)] = 1

    @classmethod
    def offers(cls, seen: VisibleState, contest: Contest) -> Iterator[Offer]:
        yield Offer(f"A Confrontation: {listed(map(scene_of(seen).called, [contest.act, contest.other]))}")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, contest: Contest) -> None:
        form.set("rounds", default=contest.rounds or 1)

    def apply(self, table: Transaction, contest: Contest) -> None:
        if not contest.joined:
            outline = replace(contest.act.outline, against=contest.other.id, echo=None)
            put_act(table, contest.act.following(outline, replace(contest.act.terms, decisive=False)))
        if not contest.joined or self.rounds != contest.rounds:
            agree_on_rounds(table, contest.id, self.rounds)


def needing(seen: VisibleState, act: LiveAct, *, disrupted: bool) -> list[LiveAct]:
    """The other Continuous Acts that need an Element: those that this one would disrupt, or those that it would not."""
    others = (each for each in scene_of(seen).unfinished if each.terms.needs and each.outline.continuous)
    element = fold(act.terms.disrupts)
    return [each for each in others if each is not act and (element in map(fold, each.terms.needs)) == disrupted]


class Disrupt(MoveOnAct, name="disrupt", label="Say what {} disrupts", by=By.GM, subjects=own_acts):
    """Its player's word becomes another name for what that Act needs. They are not told."""

    act: Annotated[LiveAct, Ask("The Act that needs it")]

    @classmethod
    def fits(cls, seen: VisibleState, act: LiveAct) -> bool:
        return bool(act.terms.disrupts and not act.stands and needing(seen, act, disrupted=False))

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, act: LiveAct) -> None:
        others, called = needing(seen, act, disrupted=False), scene_of(seen).called
        choices = [pick(each, called(each), f"needs {listed(each.terms.needs)}") for each in others]
        form.set("act", f"The Act that needs {quoted(act.terms.disrupts)}", among=choices)

    def apply(self, table: Transaction, act: LiveAct) -> None:
        needs = (*self.act.terms.needs, act.terms.disrupts)
        put_act(table, self.act.following(self.act.outline, replace(self.act.terms, needs=needs)))
