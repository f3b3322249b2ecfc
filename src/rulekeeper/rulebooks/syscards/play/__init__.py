"""SysCards at the table: a live scene, and the cards that its Entities come from."""

from rulekeeper.rulebooks.syscards.play import (
    cards,
    cast,
    drafting,
    foreground,
    ordering,
    rating,
    repeating,
    rounds,
    staging,
)
from rulekeeper.rulebooks.syscards.play.board import Board
from rulekeeper.rulebooks.syscards.play.picture import picture
from rulekeeper.rulebooks.syscards.play.sample import SAMPLE
from rulekeeper.table.old_moves import old_play
from rulekeeper.table.play import Play
from rulekeeper.table.seats import Party
from rulekeeper.table.visible import VisibleState, seats_as_parties

_PARTS = (rounds, drafting, rating, repeating, ordering, cast, foreground, staging, cards)


def _parties(sight: VisibleState) -> list[Party]:
    """A Destiny Check or a counter may be a seat's or an Entity's."""
    return [*seats_as_parties(sight), *(figure.party for figure in sight.once(Board).figures.values())]


PLAY = old_play(
    __name__,
    moves={name: move for part in _PARTS for name, move in part.moves.items()},
    sequels={rounds.SEQUEL: rounds.after_throw},
    set_up=staging.set_up,
    seat_changed=cast.unseat,
    picture=picture,
    parties=_parties,
    unasked=False,
    sample=SAMPLE,
)
