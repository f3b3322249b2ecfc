"""Fields that several moves share."""

from functools import lru_cache
from typing import Annotated

from rulekeeper.authoring import Number
from rulekeeper.authoring.moves import PROSE, Ask, Choice, Field, Fields, pick
from rulekeeper.authoring.state import VisibleState
from rulekeeper.authoring.words import percent

from ..rules.ladder import Ladder, in_words, strengths
from ..rules.scale import scale
from ..rules.style import STYLE_KINDS, Style, Way
from ..state.turn_order import order_of

WAYS = {
    Way.STRENGTH: pick(Way.STRENGTH, "Rate its strength", "The book's way: one rating, one die."),
    Way.WEIGH: pick(Way.WEIGH, "Weigh the reasons", "Two dice, plus reasons for, less reasons against."),
    Way.POLL: pick(Way.POLL, "Poll the table", "Sealed chances, and a d100 against the median."),
    Way.UNOPPOSED: pick(Way.UNOPPOSED, "Pass it if unopposed", "Weighed if anyone objects."),
    Way.VOTE: pick(Way.VOTE, "Vote on its strength", "The others vote, and the middle vote stands."),
}
_ORDERS = [
    Choice("together", "All at once", "Arguments may compete."),
    Choice("in-turn", "In turn", "Each is rolled before the next is made."),
]
_DICE = [
    Choice("d6", "Ordinary dice", "Six sides. High is good."),
    Choice("piecepack", "Piecepack", "The book's own die: null, 2, 3, 4, 5 and ace, the best."),
    Choice("d100", "Percentile dice", "Low is good."),
]
_STYLE = {
    "judging": ("Arguments are judged", list(WAYS.values())),
    "die": ("Dice", _DICE),
    "order": ("Actors argue", _ORDERS),
    "rounds": ("Rounds (0 for no end)", []),
    "minutes": ("Time to argue", []),
    "at_deadline": ("When time is up", [Choice("skip", "Skip the absent"), Choice("wait", "Wait for the GM")]),
    "polls_by": ("Votes count", [Choice("seat", "One for each seat"), Choice("side", "One for each side")]),
}


def style_fields(style: Style) -> list[Field]:
    def field(name: str, label: str, choices: list[Choice]) -> Field:
        kind, value = STYLE_KINDS[name], getattr(style, name)
        if name == "minutes":
            return Field(name, "text", label, default=value, help="Minutes, or such as 2 days. 0 for no clock.")
        if isinstance(kind, Number):
            return Field(name, "number", label, default=value, least=kind.least, most=kind.most)
        return Field(name, "choice", label, default=value, choices=choices)

    return [field(name, *shape) for name, shape in _STYLE.items()]


class Claim(Fields):
    text: Annotated[str, Ask("What happens?", PROSE)]
    reasons: Annotated[str, Ask("Why?", PROSE, help="One reason to a line.")] = ""


def strength_choices(seen: VisibleState) -> tuple[Choice, ...]:
    return _strength_choices(order_of(seen).style.die, order_of(seen).ladder)


@lru_cache
def _strength_choices(die: str, ladder: Ladder) -> tuple[Choice, ...]:
    chance = scale(die, ladder).chance
    return tuple(Choice(each, in_words(each).capitalize(), percent(chance(each))) for each in strengths(ladder))
