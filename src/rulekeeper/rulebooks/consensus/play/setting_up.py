"""Before the first round: a GM or none, the way to play, and a scenario."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rulekeeper.engine.errors import within
from rulekeeper.engine.words import fold
from rulekeeper.rulebooks.consensus.files.scenario import Role, Scenario, Track, read_scenario, shipped
from rulekeeper.rulebooks.consensus.play.cast import enrol, recast, retire
from rulekeeper.rulebooks.consensus.play.fields import style_fields
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import move_on
from rulekeeper.rulebooks.consensus.play.pieces import GM_NOTES, Actor, Brief, History, Round, Setup
from rulekeeper.rulebooks.consensus.play.secrets import give_brief
from rulekeeper.rulebooks.consensus.play.telling import gist
from rulekeeper.rulebooks.consensus.play.tracks import lay_track
from rulekeeper.rulebooks.consensus.rules.style import Style
from rulekeeper.table.audience import PUBLIC
from rulekeeper.features.counters import Counter
from rulekeeper.table.fields import Choice, Field, Upload, prose
from rulekeeper.table.moves.house_rules import MENU, adopt_rules
from rulekeeper.table.moves.seating import rename_seat
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.pieces import ONLY
from rulekeeper.table.seats import Settings
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()


def set_up(turn: Transaction) -> None:
    turn.put(Setup(ONLY), PUBLIC)
    turn.put(Round(ONLY), PUBLIC)


@moves.for_gm("gm")
def _offer_gm(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    if floor.unsettled:
        return
    if floor.has_gm:
        help = "You play too, alone or with friends, and see no more than they do. The GM's duties pass round."
        name = Field("name", "text", "Your name", required=False)
        yield Offer("Play with no GM", _step_down, [name], step="none", menu=MENU, help=help)
    else:
        help = "You will see every secret, past ones too, and the table is told."
        yield Offer("Become the GM", _switch_gm, step="take", menu=MENU, help=help)


def _step_down(turn: Transaction, name: str) -> None:
    """A player who went on being called GM would confuse the story."""
    name = name or ("Narrator" if turn.seat.name == turn.rulebook.gm else turn.seat.name)
    if name != turn.seat.name:
        rename_seat(turn, turn.seat, name)
    _switch_gm(turn)


def _switch_gm(turn: Transaction) -> None:
    settings = turn.get(Settings)
    turn.put(replace(settings, gm_plays=not settings.gm_plays))
    taken = f"{turn.seat.name} is now the GM, and sees every secret"
    turn.say("table", taken if settings.gm_plays else "There is no GM: everyone plays")
    recast(turn)


@moves.for_gm("style")
def _offer_style(sight: VisibleState) -> Iterator[Offer]:
    help = "Arguments already made, and a clock already running, stay as they are."
    yield Offer("How we play", _restyle, style_fields(sight.once(Floor).style), menu=MENU, help=help)


def _restyle(turn: Transaction, **given: Any) -> None:
    _adopt_style(turn, Style(**given))
    move_on(turn)


def _adopt_style(turn: Transaction, style: Style) -> None:
    setup = Floor(turn).setup
    lines = [
        f"{new.label}: {next((each.label for each in new.choices if each.value == new.default), new.default)}"
        for old, new in zip(style_fields(setup.style), style_fields(style), strict=True)
        if old != new
    ]
    if lines:
        turn.put(replace(setup, style=style), PUBLIC)
        turn.say("table", "How we play, from here on", lines=lines)


@moves.for_gm("briefing")
def _offer_briefing(sight: VisibleState) -> Iterator[Offer]:
    field = prose("text", "The situation, for everyone", default=sight.once(Floor).setup.briefing, required=False)
    yield Offer("Set the scene", _set_briefing, [field], menu=MENU, undoable=True)


def _set_briefing(turn: Transaction, text: str) -> None:
    setup = Floor(turn).setup
    if text != setup.briefing:
        turn.put(replace(setup, briefing=text), PUBLIC)
        turn.say("briefing", "The briefing" if text else "The briefing is put away", lines=[text])


@moves.for_gm("scenario")
def _offer_shipped(sight: VisibleState) -> Iterator[Offer]:
    if not sight.once(Floor).round.number:
        choices = [Choice(name, each.title, _in_short(each)) for name, each in shipped().items()]
        field = Field("name", "choice", "Scenario", choices=choices)
        yield Offer("Start from a scenario", lambda turn, name: _stage(turn, shipped()[name]), [field], menu=MENU)


def _in_short(scenario: Scenario) -> str:
    return f"{len(scenario.actors)} sides, {scenario.style.rounds} rounds. {gist(scenario.briefing)}"


@moves.for_gm("load-scenario")
def _offer_load(sight: VisibleState) -> Iterator[Offer]:
    if not sight.once(Floor).round.number:
        help = "It takes the place of the actors and tracks that are here. Sides of the same name keep their players."
        yield Offer("Load a scenario file", _load, [Field("file", "file", "Scenario (TOML)")], menu=MENU, help=help)


def _load(turn: Transaction, file: Upload) -> None:
    with within(file.name or "the scenario"):
        scenario = read_scenario(file.content)
    _stage(turn, scenario)


def _stage(turn: Transaction, scenario: Scenario) -> None:
    turn.put(replace(turn.get(Settings), name=scenario.title))
    turn.say("table", f"The scenario is {scenario.title}")
    _set_briefing(turn, scenario.briefing)
    _adopt_style(turn, scenario.style)
    adopt_rules(turn, {switch.name: switch.setting(scenario.rules) for switch in turn.rulebook.switches})
    give_brief(turn, Brief(GM_NOTES, scenario.gm_notes))
    _stage_actors(turn, scenario)
    for counter in turn.all(Counter):
        if counter.owner is None:
            turn.drop(counter)
    for track in scenario.tracks:
        lay_track(turn, track)
    recast(turn)


def _stage_actors(turn: Transaction, scenario: Scenario) -> None:
    """A side that is there already keeps its id, and with it its players and its printed code."""
    old = [actor for actor in Floor(turn).actors if actor.joinable or scenario.actors]
    names = {fold(role.name) for role in scenario.actors}
    sides = {fold(actor.name): actor for actor in old if actor.joinable and fold(actor.name) in names}
    for actor in old:
        retire(turn, actor.id)
        if actor not in sides.values() and (brief := turn.find(Brief, actor.id)):
            turn.drop(brief)
    for role in scenario.actors:
        if side := sides.get(fold(role.name)):
            id = turn.put(Actor(turn.put(replace(side, name=role.name)).id, role.about), PUBLIC).id
        else:
            id = enrol(turn, role.name, role.about, side=True)
        give_brief(turn, Brief(id, role.brief, role.objectives))


def staged(sight: VisibleState) -> Scenario:
    """The table as a scenario, so far as the seat may know it."""
    floor = sight.once(Floor)

    def brief(id: str) -> Brief:
        return sight.find(Brief, id) or Brief(id)

    def start(counter: Counter) -> int:
        return history.values[0] if (history := sight.find(History, counter.id)) else counter.value

    return Scenario(
        title=sight.get(Settings).name,
        briefing=floor.setup.briefing,
        gm_notes=brief(GM_NOTES).text,
        style=floor.style,
        rules=floor.rules,
        actors=tuple(
            Role(group.name, actor.about, brief(group.id).text, brief(group.id).objectives)
            for group in floor.actors
            if not (actor := sight.get(Actor, group.id)).seat
        ),
        tracks=tuple(
            Track(each.name, start(each), each.least, each.most, secret=sight.audience_of(each) != PUBLIC)
            for each in sight.all(Counter)
            if each.owner is None
        ),
    )
