"""The Master's moves on the scene as a whole: its mode, its clock, its dice, and beginning another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.words import NAME_LIMIT, counted, fold, listed, printable
from rulekeeper.rulebooks.syscards.play.board import Board, LiveAct
from rulekeeper.rulebooks.syscards.play.cast import between_rounds, dismiss, place, renumber
from rulekeeper.rulebooks.syscards.play.keeping import drop_acts, keep_scene, put_draft, put_order
from rulekeeper.rulebooks.syscards.play.ordering import order_for
from rulekeeper.rulebooks.syscards.play.pieces import ActSeen, Clock, Drawn, Figure, Mode, Outline, Plan, Terms
from rulekeeper.rulebooks.syscards.play.telling import in_seconds
from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.amounts import Amount, written
from rulekeeper.rulebooks.syscards.rules.entity import Cast
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, Scene
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.fields import Choice, Field, Upload, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.pieces import ONLY
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MENU = "The scene"
_MOST_ROUNDS_LOADED = 50
_MOST_ACTS_LOADED = 1000
_DRAWN = {
    Drawn.NPCS: Choice(Drawn.NPCS.value, "The NPCs'", "Each player is asked for their own."),
    Drawn.EVERYONE: Choice(Drawn.EVERYONE.value, "Everyone's", "A Round plays out as soon as it starts."),
    Drawn.NOBODY: Choice(Drawn.NOBODY.value, "Nobody's", "You are asked for the NPCs', and can use real dice."),
}


def set_up(turn: Transaction) -> None:
    turn.put(Clock(ONLY), PUBLIC)


@moves.for_gm("mode")
def _offer_mode(sight: VisibleState) -> Iterator[Offer]:
    if between_rounds(sight):
        if sight.get(Clock).mode is Mode.TALE:
            mode, help = Mode.ACTION, "Time goes in Rounds, and everyone drafts their Acts."
        else:
            mode, help = Mode.TALE, "The story is told freely. The scene waits as it is, with its standing Acts."
        label = f"Go to {mode.capitalize()} Mode"
        yield Offer(label, partial(_go_to, mode), step=mode.value, menu=MENU, help=help, undoable=True)


def _go_to(mode: Mode, turn: Transaction) -> None:
    clock = turn.put(replace(turn.get(Clock), mode=mode))
    turn.say("mode", f"{mode.capitalize()} Mode, at {in_seconds(clock.seconds)}", data={"mode": mode.value})


@moves.for_gm("anchor")
def _offer_anchor(sight: VisibleState) -> Iterator[Offer]:
    if between_rounds(sight):
        fields = [Field("seconds", "text", "Seconds to a Round", default=written(sight.get(Clock).round_seconds))]
        yield Offer("Anchor the Round", _anchor, fields, menu=MENU, undoable=True)


def _anchor(turn: Transaction, seconds: str) -> None:
    clock = turn.put(replace(turn.get(Clock), round_seconds=Amount(above_zero=True).read(seconds, "a Round's length")))
    turn.say("clock", f"From Round {clock.round:,}, a Round lasts {written(clock.round_seconds)} s")


@moves.for_gm("pass-time")
def _offer_pass_time(sight: VisibleState) -> Iterator[Offer]:
    if sight.get(Clock).mode is Mode.TALE:
        fields = [Field("seconds", "text", "Seconds", default="60")]
        yield Offer("Move the clock on", _pass_time, fields, menu=MENU, undoable=True)


def _pass_time(turn: Transaction, seconds: str) -> None:
    clock, passed = turn.get(Clock), Amount(above_zero=True).read(seconds, "the time")
    clock = turn.put(replace(clock, seconds=clock.seconds + passed))
    turn.say("clock", f"The clock moves on by {in_seconds(passed)}, to {in_seconds(clock.seconds)}")


@moves.for_gm("dice")
def _offer_dice(sight: VisibleState) -> Iterator[Offer]:
    if between_rounds(sight):
        now = sight.get(Clock).drawn.value
        fields = [Field("drawn", "choice", "Throws that are drawn unasked", default=now, choices=list(_DRAWN.values()))]
        yield Offer("Whose dice are drawn", _dice, fields, menu=MENU, undoable=True)


def _dice(turn: Transaction, drawn: str) -> None:
    clock = turn.put(replace(turn.get(Clock), drawn=Drawn(drawn)))
    turn.say("dice", f"{_DRAWN[clock.drawn].label} throws in a Round are drawn unasked")


@moves.for_gm("new-scene")
def _offer_new(sight: VisibleState) -> Iterator[Offer]:
    if between_rounds(sight):
        figures = sight.once(Board).figures.values()
        stay = [figure.id for figure in figures if figure.seat]
        fields = [
            Field("title", "text", "Title", required=False),
            Field("keep", "several", "Who stays", default=stay, required=False, choices=named_choices(figures)),
        ]
        help = "Every Act and draft is cleared away, and the clock starts again."
        yield Offer("Begin a new scene", _new_scene, fields, menu=MENU, help=help)


def _new_scene(turn: Transaction, title: str, keep: Sequence[str]) -> None:
    _clear(turn, keep)
    turn.put(replace(turn.get(Clock), title=title))
    turn.say("scene", f"A new scene: {title}" if title else "A new scene")


def _clear(turn: Transaction, keep: Sequence[str]) -> None:
    drop_acts(turn, [seen.id for seen in turn.all(ActSeen)])
    for figure in turn.all(Figure):
        if figure.id in keep:
            turn.put(replace(figure, passed=0))
        else:
            dismiss(turn, figure)
    keep_scene(turn, Scene(Cast()))


@moves.for_gm("load-scene")
def _offer_load(sight: VisibleState) -> Iterator[Offer]:
    if between_rounds(sight):
        rounds = Field("rounds", "number", "Rounds of it to draft", default=1, least=0, most=_MOST_ROUNDS_LOADED)
        fields = [Field("file", "file", "Scene file"), replace(rounds, folded=True)]
        help = (
            "It begins a new scene, with the file's Entities as hidden NPCs. The players' Entities stay, and one that "
            "the file names takes the file's numbers."
        )
        yield Offer("Load a scene file", _load, fields, menu=MENU, help=help)


def _load(turn: Transaction, file: Upload, rounds: int) -> None:
    from rulekeeper.rulebooks.syscards.files.scene import read_scene  # Only a table that loads one pays for this.

    with within(file.name or "the scene file"):
        script = read_scene(file.content)
        if sum(len(each.acts) for each in script.rounds[:rounds]) > _MOST_ACTS_LOADED:
            raise BadInput(f"those Rounds hold too many Acts: the limit is {_MOST_ACTS_LOADED:,}")
    staying = {fold(figure.name): figure for figure in Board(turn).figures.values() if figure.seat}
    _clear(turn, [figure.id for figure in staying.values()])
    figures = {}
    for entity in script.opening.cast.entities:
        if figure := staying.get(fold(entity.name)):
            renumber(turn, figure, entity)
        figures[entity.name] = figure or place(turn, replace(entity, name=printable(entity.name)))
    title = printable(" ".join(script.title.split()))[:NAME_LIMIT]
    turn.put(replace(turn.get(Clock), title=title, mode=Mode.ACTION, round_seconds=script.opening.round_seconds))
    _draft_rounds(turn, script.rounds[:rounds], {name: figure.id for name, figure in figures.items()})
    cast = f"{counted(len(figures), 'Entity', 'Entities')}: {listed(figure.name for figure in figures.values())}."
    lines = [cast, f"A Round lasts {written(script.opening.round_seconds)} s."]
    turn.say("scene", f"A new scene: {title}" if title else "A new scene", lines=lines)


def _draft_rounds(turn: Transaction, rounds: Sequence[Announcements], entities: Mapping[str, str]) -> None:
    ids = {act.id: turn.new_id("act") for each in rounds for act in each.acts}
    for round, each in enumerate(rounds, 1):
        for act in each.acts:
            put_draft(turn, LiveAct.drafted(ids[act.id], entities[act.by], round, _plan(act, entities, ids)))
        orders = [
            *(order_for(id, "end", round) for id in each.end),
            *(order_for(change.act, "power", round, change.power) for change in each.power),
            *(order_for(id, "cancel", round) for id in each.cancel),
            *(order_for(id, "interrupt", round) for id in each.interrupt),
        ]
        for order in orders:
            if turn.find(ActSeen, id := ids.get(order.act, "")):
                put_order(turn, order_for(id, order.order, round, order.power))


def _plan(act: Act, entities: Mapping[str, str], ids: Mapping[str, str]) -> Plan:
    """Its throws are left behind: at a table, dice wait for the Master's call."""
    outline = Outline(
        printable(act.id),
        printable(act.does),
        at=entities.get(act.at or "", ""),
        against=ids.get(act.against or "", ""),
        helps=ids.get(act.helps or "", ""),
        continuous=act.continuous,
        rounds_to_win=act.rounds_to_win,
    )
    terms = Terms(
        using=act.using or "",
        beat=act.beat,
        power=act.power,
        needs=act.needs,
        disrupts=act.disrupts or "",
        breaks=act.breaks,
        rate=act.rate,
        value=act.value,
        prepare=act.prepare,
        cool=act.cool,
        decisive=act.decisive,
        rated=True,
    )
    return Plan(outline, terms)
