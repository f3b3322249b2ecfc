"""SysCards, a percentile game in which everyone acts at once."""

from rulekeeper.authoring import Rulebook

from .rules.challenge import Challenge
from .rules.destiny import DestinyCheck
from .rules.rate import RateThrow
from .rules.side_throw import SideThrow
from .rules.switches import TALE_RATIO

__all__ = ["Challenge", "DestinyCheck", "RateThrow"]

RULEBOOK = Rulebook(
    name="syscards",
    title="SysCards",
    blurb="Percentile dice, and Rounds in which everyone acts at once.",
    credit="From syscards.blogspot.com.",
    tests=(RateThrow, Challenge, DestinyCheck),
    other_tests=(SideThrow,),
    other_switches=(TALE_RATIO,),
    gm="Master",
    play=f"{__name__}.play:PLAY",
    pages=f"{__name__}.pages:PAGES",
    terminal=f"{__name__}.terminal:TERMINAL",
)
