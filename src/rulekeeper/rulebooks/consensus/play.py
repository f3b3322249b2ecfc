"""A matrix game at the table: rounds of arguments, with a GM or without, alone or in teams."""

from rulekeeper.authoring.features import board, deadlines, groups, handouts, pictures, reports, rounds
from rulekeeper.authoring.moves import Play

from .moves import arguing, cast, clock, corrections, judging, outcomes, scenarios, secrets, setting_up, stakes, umpire
from .moves import rounds as own_rounds
from .sample import SAMPLE
from .state import pieces
from .view.table import whole_view

_FEATURES = (rounds, deadlines, groups, reports, pictures, board, handouts)
_MOVES = (
    arguing,
    judging,
    stakes,
    umpire,
    own_rounds,
    clock,
    secrets,
    cast,
    setting_up,
    scenarios,
    outcomes,
    corrections,
)

PLAY = Play(
    parts=[*_FEATURES, pieces, *_MOVES],
    picture=whole_view,
    parties=cast.parties,
    chairs=rounds.is_chair,
    unasked=False,
    sample=SAMPLE,
    announced=(
        "round",
        "argument",
        "story",
        "failed",
        "conflict",
        "trouble",
        "handout",
        "game-over",
        "void",
        "correction",
    ),
)
