"""SysCards, a percentile game in which everyone acts at once."""

from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.rulebooks.syscards.rules.challenge import Challenge
from rulekeeper.rulebooks.syscards.rules.destiny import DestinyCheck
from rulekeeper.rulebooks.syscards.rules.rate import RateThrow
from rulekeeper.rulebooks.syscards.rules.side_throw import SideThrow
from rulekeeper.rulebooks.syscards.rules.switches import TALE_RATIO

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
