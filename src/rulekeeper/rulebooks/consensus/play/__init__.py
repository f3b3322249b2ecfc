"""A matrix game at the table: rounds of arguments, with a GM or without, alone or in teams."""

from rulekeeper.rulebooks.consensus.play import (
    arguing,
    cast,
    clock,
    judging,
    mending,
    rounds,
    secrets,
    setting_up,
    stakes,
    tracks,
)
from rulekeeper.rulebooks.consensus.play.flow import ROLLED, TIME_UP
from rulekeeper.rulebooks.consensus.play.outcomes import after_the_roll
from rulekeeper.rulebooks.consensus.play.picturing import picture
from rulekeeper.rulebooks.consensus.play.sample import SAMPLE
from rulekeeper.table.old_moves import old_play

from rulekeeper.features import rounds as _r, deadlines as _d
_PARTS = (arguing, judging, stakes, rounds, clock, secrets, cast, tracks, setting_up, mending)

PLAY = old_play(__name__, 
    moves={name: move for part in _PARTS for name, move in part.moves.items()},
    sequels={ROLLED: after_the_roll},
    alarms={TIME_UP: clock.time_up},
    set_up=setting_up.set_up,
    seat_changed=cast.seat_changed,
    picture=picture,
    parties=cast.parties,
    unasked=False,
    parts=[_r, _d],
    chairs=_r.is_chair,
    sample=SAMPLE,
)
