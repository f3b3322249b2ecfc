"""House of Fools at the table: many scenes at once, each seen only by those in it and the GMs."""

from rulekeeper.authoring.moves import Play

from .moves import botches, by_hand, calls, nights, proposals, rituals, roster, sheets, tests, wounds
from .moves.combat import actions, flow, setup
from .sample import SAMPLE
from .state import attendance, characters, combat, scenes
from .view.table import whole_view

_MOVES = (tests, by_hand, proposals, botches, actions, setup, flow, rituals, calls, wounds, sheets, roster, nights)

PLAY = Play(
    parts=[combat, characters, scenes, attendance, *_MOVES],
    picture=whole_view,
    parties=characters.parties,
    private_tests=True,
    sample=SAMPLE,
)
