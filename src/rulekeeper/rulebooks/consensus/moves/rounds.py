"""Opening a round, calling for its rolls, and ending the game."""

from collections.abc import Iterator
from dataclasses import replace

from rulekeeper.authoring.features import rounds
from rulekeeper.authoring.hooks import on
from rulekeeper.authoring.moves import By, Move, Offer
from rulekeeper.authoring.state import Transaction, VisibleState
from rulekeeper.authoring.words import counted, listed

from ..state.pieces import REFEREE, AddedReason, OpenArgument, Project, StoryLine, Wording, latest_story
from ..state.turn_order import Lot, TurnOrder, order_of
from .flow import begin_round, move_on, throw_for_all
from .outcomes import keep_time

MENU = "The round"
STORY_LINES_KEPT = 12


@on(rounds.RoundEnding)
def _clear_away(table: Transaction, _: rounds.RoundEnding) -> None:
    table.tidy(*table.all(OpenArgument), *table.all(AddedReason), *latest_story(table)[:-STORY_LINES_KEPT])
    table.tidy(*(project for project in table.all(Project) if project.done == project.needs))
    table.tidy(*(wording for wording in table.all(Wording) if not table.find(StoryLine, wording.id)))


@on(rounds.RoundBegan)
def _start_the_clock(table: Transaction, _: rounds.RoundBegan) -> None:
    keep_time(table)


def _naming_the_skipped(label: str, order: TurnOrder) -> str:
    names = [actor.name for actor in order.unplayed]
    return f"{label}, without {counted(len(names), 'side') if names[3:] else listed(names)}" if names else label


class BeginRound(rounds.NextRound, by=By.PARTICIPANT):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        """With no GM any player may, so that nobody has to wait for the chair."""
        order = order_of(seen)
        if (seen.is_gm or not order.has_gm) and order.finished:
            extra = order.is_last_round or order.round.over
            label = "Play one more round" if extra else f"Begin round {order.round.number + 1}"
            wanted = order.presides(seen) and not (extra or order.solo or order.unplayed)
            yield Offer(_naming_the_skipped(label, order), order.round.number, wanted)

    def apply(self, table: Transaction) -> None:
        begin_round(table)


class EndTheStory(rounds.EndGame, wanted=True):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if not (order := order_of(seen)).unsettled:
            wanted = order.is_last_round and order.finished and order.presides(seen) and not order.unplayed
            yield Offer(step=order.round.number, wanted=wanted)

    def apply(self, table: Transaction) -> None:
        super().apply(table)
        keep_time(table)


def _may_call(order: TurnOrder) -> bool:
    return any(order.due(lot) or not order.awaited for lot in order.ready)


def _is_time_to_roll(seen: VisibleState) -> bool:
    order = order_of(seen)
    return order.presides(seen) and not order.unplayed and all(map(order.judged, order.made))


def _has_no_phone(order: TurnOrder, lot: Lot) -> bool:
    return not any(each.actor == REFEREE or order.players_of(each.actor) for each in lot)


def _call(table: Transaction) -> None:
    order = TurnOrder(table)
    if not (order.round.called or all(map(order.due, order.ready)) or order.awaited):
        table.put(replace(order.round, called=True))
        table.say("called", "The arguments are in: roll for them")
    move_on(table)


class CallRolls(Move, name="call-rolls", label="Call for the rolls", by=By.CHAIR, wanted=True):
    """Mark any that compete first. Each player then rolls their own."""

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if _may_call(order := order_of(seen)):
            wanted = _is_time_to_roll(seen) and not all(_has_no_phone(order, lot) for lot in order.ready)
            yield Offer(_naming_the_skipped("Call for the rolls", order), order.round.number, wanted)

    def apply(self, table: Transaction) -> None:
        _call(table)


class RollAll(Move, name="roll-all", label="Roll them all", by=By.CHAIR, wanted=True):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        """It is the next step only when it takes no roll from a player."""
        order = order_of(seen)
        rolling = [each for each in order.arguments if each.test]
        if _may_call(order):
            wanted = _is_time_to_roll(seen) and all(_has_no_phone(order, lot) for lot in [*order.ready, rolling])
            yield Offer(_naming_the_skipped("Roll them all", order), order.round.number, wanted)
        elif rolling:
            wanted = order.presides(seen) and _has_no_phone(order, rolling)
            yield Offer("Roll all that is left", order.round.number, wanted)

    def apply(self, table: Transaction) -> None:
        _call(table)
        throw_for_all(table)
