"""Fields that several moves share."""

from functools import lru_cache

from rulekeeper.engine.terms import Number
from rulekeeper.engine.words import percent
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.rules.ladder import Ladder, in_words, strengths
from rulekeeper.rulebooks.consensus.rules.scale import scale
from rulekeeper.rulebooks.consensus.rules.style import STYLE_KINDS, Style, Way
from rulekeeper.table.fields import Choice, Field, prose

WAYS = {
    Way.STRENGTH: Choice(Way.STRENGTH.value, "Rate its strength", "The book's way: one rating, one die."),
    Way.WEIGH: Choice(Way.WEIGH.value, "Weigh the reasons", "Two dice, plus reasons for, less reasons against."),
    Way.POLL: Choice(Way.POLL.value, "Poll the table", "Sealed chances, and a d100 against the median."),
    Way.UNOPPOSED: Choice(Way.UNOPPOSED.value, "Pass it if unopposed", "Weighed if anyone objects."),
    Way.VOTE: Choice(Way.VOTE.value, "Vote on its strength", "The others vote, and the middle vote stands."),
}
_STYLE = {
    "judging": ("Arguments are judged", list(WAYS.values())),
    "order": (
        "Actors argue",
        [
            Choice("together", "All at once", "Arguments may compete."),
            Choice("in-turn", "In turn", "Each is rolled before the next is made."),
        ],
    ),
    "rounds": ("Rounds (0 for no end)", []),
    "minutes": ("Minutes to argue (0 for no clock; a day is 1440)", []),
    "at_deadline": ("When time is up", [Choice("skip", "Skip the absent"), Choice("wait", "Wait for the GM")]),
    "polls_by": ("Votes count", [Choice("seat", "One for each seat"), Choice("side", "One for each side")]),
    "die": ("Die", [Choice("piecepack", "Piecepack"), Choice("d6", "d6"), Choice("d100", "d100")]),
}


def style_fields(style: Style) -> list[Field]:
    return [
        Field(name, "number", label, default=getattr(style, name), least=kind.least, most=kind.most)
        if isinstance(kind := STYLE_KINDS[name], Number)
        else Field(name, "choice", label, default=getattr(style, name), choices=choices)
        for name, (label, choices) in _STYLE.items()
    ]


def argument_fields(text: str = "", reasons: str = "", label: str = "What happens?") -> list[Field]:
    return [
        prose("text", label, default=text or None),
        prose("reasons", "Why?", default=reasons or None, required=False, help="One reason to a line."),
    ]


def strength_field(floor: Floor, *more: Choice, default: str | None = None) -> Field:
    choices = [*_strength_choices(floor.style.die, floor.ladder), *more]
    return Field("strength", "choice", "How strong is it?", choices=choices, default=default)


@lru_cache
def _strength_choices(die: str, ladder: Ladder) -> tuple[Choice, ...]:
    chance = scale(die, ladder).chance
    return tuple(Choice(each, in_words(each).capitalize(), percent(chance(each))) for each in strengths(ladder))
