"""The Master's moves on the scene as a whole: its mode, its clock, its dice, and beginning another."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from fractions import Fraction
from typing import Annotated

from rulekeeper.authoring import BadInput, HouseRules, Number, within
from rulekeeper.authoring.hooks import TableOpened, on
from rulekeeper.authoring.moves import Ask, By, Form, Move, Offer, Upload, pick
from rulekeeper.authoring.state import ONLY, Transaction, VisibleState
from rulekeeper.authoring.words import NAME_LIMIT, counted, fold, listed

from ..files.scene import read_scene
from ..rules.act import Act
from ..rules.amounts import Amount, in_seconds, written
from ..rules.entity import SceneCast
from ..rules.scene import Announcements, Scene
from ..rules.script import Script
from ..state.facts import ModeChanged
from ..state.pieces import ActPlan, ActStatus, Clock, Drawn, LiveEntity, Mode, Numbers, Outline, PlannedTerms, Stamp
from ..state.scene import LiveAct, is_between_rounds
from .bookkeeping import SCENE, drop_acts, keep_scene, put_act, put_order, stamp
from .entities import Entrance, dismiss, renumber
from .fields import present
from .orders import order_for

MENU = "The scene"
_ROUNDS_LOADED = Number(0, 50)
_MOST_ACTS_LOADED = 1000
_SECONDS = Amount(above_zero=True)
_DRAWN = {
    Drawn.NPCS: pick(Drawn.NPCS, "The NPCs'", "Each player is asked for their own."),
    Drawn.EVERYONE: pick(Drawn.EVERYONE, "Everyone's", "A Round plays out as soon as it starts."),
    Drawn.NOBODY: pick(Drawn.NOBODY, "Nobody's", "You are asked for the NPCs', and can use real dice."),
}


@on(TableOpened)
def _set_the_clock(table: Transaction, _: TableOpened) -> None:
    table.put(Clock(ONLY))


class SceneMove(Move, by=By.GM, when=is_between_rounds):
    pass


class SwitchMode(SceneMove, name="mode", label="Go to Action Mode or Tale Mode"):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if seen.get(Clock).mode is Mode.TALE:
            yield Offer(
                "Go to Action Mode", Mode.ACTION, help="Time goes in Rounds, and everyone announces their Acts."
            )
        else:
            yield Offer("Go to Tale Mode", Mode.TALE, help="The story is told freely, and the scene waits as it is.")

    def apply(self, table: Transaction) -> None:
        clock = table.put(replace(table.get(Clock), mode=Mode(self.step)))
        table.log(ModeChanged(clock.mode, story=[f"{clock.mode.capitalize()} Mode, at {in_seconds(clock.seconds)}"]))


class AnchorRound(SceneMove, name="anchor", label="Anchor the Round to another length"):
    seconds: Annotated[Fraction, Ask("Seconds to a Round", _SECONDS)]

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.set("seconds", default=seen.get(Clock).round_seconds)

    def apply(self, table: Transaction) -> None:
        clock = table.put(replace(table.get(Clock), round_seconds=self.seconds))
        table.say("clock", f"From Round {clock.round:,}, a Round lasts {written(self.seconds)} s")


def _is_tale_mode(seen: VisibleState) -> bool:
    return seen.get(Clock).mode is Mode.TALE


class PassTime(SceneMove, name="pass-time", label="Move the clock on", when=_is_tale_mode):
    seconds: Annotated[Fraction, Ask("Seconds", _SECONDS)] = Fraction(60)

    def apply(self, table: Transaction) -> None:
        clock = table.put(replace(table.get(Clock), seconds=table.get(Clock).seconds + self.seconds))
        table.say("clock", f"The clock moves on by {in_seconds(self.seconds)}, to {in_seconds(clock.seconds)}")


class ChooseDice(SceneMove, name="dice", label="Say whose dice the program throws"):
    drawn: Annotated[Drawn, Ask("Throws that it makes unasked", among=list(_DRAWN.values()))]

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.start_from(seen.get(Clock))

    def apply(self, table: Transaction) -> None:
        table.put(replace(table.get(Clock), drawn=self.drawn))
        table.say("dice", f"{_DRAWN[self.drawn].label} throws in a Round are made unasked")


class NewScene(SceneMove, name="new-scene", label="Begin a new scene"):
    """Every Act is cleared away, and the clock starts again."""

    title: Annotated[str, Ask("Title")] = ""
    keep: Annotated[tuple[str, ...], Ask("Who stays", among=present)] = ()

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.set("keep", default=[entity for entity in present(seen) if entity.seat])

    def apply(self, table: Transaction) -> None:
        _begin(table, self.title, self.keep)


def _begin(table: Transaction, title: str, keep: Collection[str], lines: Sequence[str] = ()) -> None:
    table.say("scene", f"A new scene: {title}" if title else "A new scene", lines=lines)
    table.drop(*table.all(Stamp))
    stamp(table, SCENE.id)
    drop_acts(table, table.all(ActStatus))
    for entity in table.all(LiveEntity):
        if entity.id in keep:
            table.put(replace(entity, passed=0))
        else:
            dismiss(table, entity)
            table.drop(entity, table.get(Numbers, entity.id))
    keep_scene(table, Scene(SceneCast()))
    table.put(replace(table.get(Clock), title=title))


def _read(file: Upload, _: HouseRules) -> Script:
    """Only as much as a table can use, since all of it must come back from another process."""
    with within(file.name or "the scene file"):
        script = read_scene(file.content)
    return replace(script, rounds=script.rounds[: _ROUNDS_LOADED.most])


class LoadScene(SceneMove, name="load-scene", label="Load a scene file"):
    """It begins a new scene, with the file's Entities as hidden NPCs. The players' Entities stay, and one that the
    file names takes the file's numbers.
    """

    file: Annotated[Script, Ask("Scene file", file=_read)]
    rounds: Annotated[int, Ask("Rounds of it to announce", _ROUNDS_LOADED, folded=True)] = 1

    def apply(self, table: Transaction) -> None:
        opening, rounds = self.file.opening, self.file.rounds[: self.rounds]
        if sum(len(each.acts) for each in rounds) > _MOST_ACTS_LOADED:
            raise BadInput(f"those Rounds hold too many Acts: the limit is {_MOST_ACTS_LOADED:,}")
        staying = {fold(each.name): each for each in present(table.seen) if each.seat}
        names = [entity.name for entity in opening.cast.entities]
        cast = f"{counted(len(names), 'Entity', 'Entities')}: {listed(names)}."
        lines = [cast, f"A Round lasts {written(opening.round_seconds)} s."]
        _begin(table, " ".join(self.file.title.split())[:NAME_LIMIT], [each.id for each in staying.values()], lines)
        table.put(replace(table.get(Clock), mode=Mode.ACTION, round_seconds=opening.round_seconds))
        entrance, ids = Entrance(table), {}
        for entity in opening.cast.entities:
            if live := staying.get(fold(entity.name)):
                renumber(table, live, entity)
            ids[entity.name] = (live or entrance.place(entity)).id
        _draft_rounds(table, rounds, ids)


def _draft_rounds(table: Transaction, rounds: Sequence[Announcements], entities: Mapping[str, str]) -> None:
    able = {name for name, id in entities.items() if not table.get(LiveEntity, id).out}
    ids = {act.id: table.new_id("act") for each in rounds for act in each.acts if act.by in able}
    for round, each in enumerate(rounds, 1):
        for act in (act for act in each.acts if act.id in ids):
            put_act(table, LiveAct.drafted(ids[act.id], entities[act.by], round, _plan(act, entities, ids)))
        orders = [
            *(order_for(id, "end", round) for id in each.end),
            *(order_for(change.act, "power", round, change.power) for change in each.power),
            *(order_for(id, "cancel", round) for id in each.cancel),
            *(order_for(id, "interrupt", round) for id in each.interrupt),
        ]
        for order in orders:
            if table.find(ActStatus, id := ids.get(order.act, "")):
                put_order(table, order_for(id, order.order, round, order.power))


def _plan(act: Act, entities: Mapping[str, str], ids: Mapping[str, str]) -> ActPlan:
    """Its throws are left behind: at a table, dice wait for the Master's call."""
    at, against, helps = entities.get(act.at or "", ""), ids.get(act.against or "", ""), ids.get(act.helps or "", "")
    terms = {each.name: value for each in fields(PlannedTerms) if (value := getattr(act, each.name, None)) is not None}
    outline = Outline(act.id, act.does, at, against, helps, None, act.continuous, act.rounds_to_win)
    return ActPlan(outline, PlannedTerms(**terms, rated=True))
