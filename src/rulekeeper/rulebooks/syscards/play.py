"""SysCards at the table."""

from rulekeeper.authoring.moves import Play

from .moves import cards, dealing, decks, drafts, entities, impacts, orders, repeats, rounds, scenes, terms
from .sample import SAMPLE
from .state import cards as card_pieces
from .state import pieces
from .view.table import whole_view

_MOVES = (rounds, drafts, terms, repeats, orders, entities, impacts, scenes, cards, dealing, decks)

PLAY = Play(
    parts=[pieces, card_pieces, *_MOVES], picture=whole_view, parties=entities.parties, unasked=False, sample=SAMPLE
)
