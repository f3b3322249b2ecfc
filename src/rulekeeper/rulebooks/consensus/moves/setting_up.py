"""How the table plays: a GM or none, its habits, the scene and its tracks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.features import counters
from rulekeeper.authoring.moves import PROSE, Ask, By, Extras, Form, Move, Offer, rename_seat
from rulekeeper.authoring.state import GM_ONLY, PUBLIC, Settings, Transaction, VisibleState, has_gm

from ..files.scenario import ScenarioTrack
from ..rules.style import STYLE_KINDS, Style
from ..state.turn_order import TurnOrder, order_of
from ..state.wording import lines_of
from .cast import recast
from .fields import style_fields
from .flow import move_on

MENU = "Table"


def _is_between_arguments(seen: VisibleState) -> bool:
    return not order_of(seen).unsettled


class SwitchGM(Move, name="gm", label="Play with no GM, or with one again", by=By.GM, when=_is_between_arguments):
    name: Annotated[str, Ask("Your name")] = ""

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if has_gm(seen):
            help = "You play too, alone or with friends, and see no more than they do. The GM's duties pass round."
            yield Offer("Play with no GM", "none", help=help)
        else:
            yield Offer(
                "Become the GM", "take", help="You will see every secret, past ones too, and the table is told."
            )

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        if not has_gm(seen):
            form.omit("name")

    def apply(self, table: Transaction) -> None:
        """A player who went on being called GM would confuse the story."""
        stepping_down, old = has_gm(table), table.seat.name
        if stepping_down and (name := self.name or ("Narrator" if old == table.rulebook.gm else old)) != old:
            rename_seat(table, table.seat, name)
        table.put(replace(table.get(Settings), gm_plays=stepping_down))
        table.say(
            "table",
            "There is no GM: everyone plays" if stepping_down else f"{old} is now the GM, and sees every secret",
        )
        recast(table)


class SetStyle(Move, name="style", label="How we play", by=By.GM, edits=True):
    """Arguments already made, and a clock already running, stay as they are."""

    settings: Extras

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.add(*style_fields(order_of(seen).style))

    def apply(self, table: Transaction) -> None:
        adopt_style(
            table, Style(**{name: STYLE_KINDS[name].read(value, name) for name, value in self.settings.items()})
        )
        move_on(table)


def adopt_style(table: Transaction, style: Style) -> None:
    setup = TurnOrder(table).setup
    lines = [
        f"{new.label}: {next((each.label for each in new.choices if each.value == new.default), new.default)}"
        for old, new in zip(style_fields(setup.style), style_fields(style), strict=True)
        if old != new
    ]
    if lines:
        table.put(replace(setup, style=style))
        table.say("table", "How we play, from here on", lines=lines)


class PlayByPost(Move, name="by-post", label="Play by post, or stop", by=By.GM):
    time: Annotated[str, Ask("Time to argue in each round", help="Such as 2 days, or 0 for no deadline.")] = "2 days"

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if order_of(seen).setup.by_post:
            yield Offer("Stop playing by post", "stop")
        else:
            help = "A round then waits only for the arguments and the judging. Mark any rivals before you judge."
            yield Offer("Play by post", "start", help=help)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        if form.step == "stop":
            form.omit("time")

    def apply(self, table: Transaction) -> None:
        setup = table.put(replace(TurnOrder(table).setup, by_post=self.step == "start"))
        if setup.by_post:
            table.say("table", "By post: the dice are drawn once all is judged, and the next round opens by itself")
            minutes = STYLE_KINDS["minutes"].read(self.time, "'Time to argue'")
            adopt_style(table, replace(setup.style, order="together", minutes=minutes, at_deadline="skip"))
        else:
            table.say("table", "Players roll for themselves again, and the GM opens each round")
        move_on(table)


class SetScene(Move, name="briefing", label="Set the scene", by=By.GM, edits=True):
    text: Annotated[str, Ask("The situation, for everyone", PROSE)] = ""
    facts: Annotated[str, Ask("True at the start", PROSE, help="One fact to a line.")] = ""
    round_names: Annotated[str, Ask("The rounds' names or dates", PROSE, help="One to a line: March 2031.")] = ""

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        setup = order_of(seen).setup
        form.start_from(
            {"text": setup.briefing, "facts": "\n".join(setup.facts), "round_names": "\n".join(setup.round_names)}
        )

    def apply(self, table: Transaction) -> None:
        set_scene(table, self.text, lines_of(self.facts), lines_of(self.round_names))


def set_scene(table: Transaction, text: str, facts: tuple[str, ...], round_names: tuple[str, ...]) -> None:
    old = TurnOrder(table).setup
    table.put(replace(old, briefing=text, facts=facts, round_names=round_names))
    if text != old.briefing:
        table.say("briefing", "The briefing" if text else "The briefing is put away", lines=[text])
    if facts != old.facts:
        table.say("briefing", "True at the start", lines=facts or ["Nothing is stated."])


class AddTrack(Move, name="add-track", label="Add a track", by=By.GM):
    """A number that you move as things happen: morale, funds, the tide."""

    name: Annotated[str, Ask("Name")]
    start: Annotated[int, Ask("Starts at")] = ScenarioTrack.start
    least: Annotated[int, Ask("Lowest")] = ScenarioTrack.least
    most: Annotated[int, Ask("Highest")] = ScenarioTrack.most
    secret: Annotated[bool, Ask("Only the GM sees it")] = False

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        if not has_gm(seen):
            form.omit("secret")

    def apply(self, table: Transaction) -> None:
        lay_track(table, ScenarioTrack(self.name, self.start, self.least, self.most, self.secret))


def lay_track(table: Transaction, track: ScenarioTrack) -> None:
    audience = GM_ONLY if track.secret else PUBLIC
    counters.add_counter(table, track.name, track.start, audience, least=track.least, most=track.most)
