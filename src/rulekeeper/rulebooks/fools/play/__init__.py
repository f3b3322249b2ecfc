"""House of Fools at the table: many scenes at once, each seen only by those in it and the GMs."""

from rulekeeper.rulebooks.fools.play import (
    actions,
    botches,
    calls,
    characters,
    fighting,
    marking,
    marshalling,
    nights,
    proposals,
    rituals,
    rolling,
    roster,
    sheets,
)
from rulekeeper.rulebooks.fools.play.picture import picture
from rulekeeper.rulebooks.fools.play.sample import SAMPLE
from rulekeeper.table.old_moves import old_play

_PARTS = (rolling, proposals, botches, fighting, marshalling, rituals, calls, marking, sheets, roster, nights)

PLAY = old_play(
    __name__,
    moves={name: move for part in _PARTS for name, move in part.moves.items()},
    sequels={**actions.SEQUELS, proposals.SEQUEL: proposals.after_opposing, rituals.SEQUEL: rituals.add_successes},
    after_test=botches.note_botch,
    seat_changed=roster.seat_changed,
    picture=picture,
    parties=characters.parties,
    private_tests=True,
    sample=SAMPLE,
)
