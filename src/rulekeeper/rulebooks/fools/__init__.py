"""Mage: House of Fools, a live-action game settled by rock-paper-scissors."""

from rulekeeper.authoring import Rulebook

from .rules.characters.switches import SWITCHES
from .rules.til_lose import ThrowTilYouLose
from .rules.til_win import ThrowTilYouWin, Verdict

__all__ = ["ThrowTilYouLose", "ThrowTilYouWin", "Verdict"]

RULEBOOK = Rulebook(
    name="fools",
    title="Mage: House of Fools",
    blurb="Live action, settled by rock-paper-scissors.",
    credit="Posted at drydem.dreamwidth.org, 24 August 2004. Built on White Wolf's Mage: the Ascension (Revised).",
    tests=(ThrowTilYouWin, ThrowTilYouLose),
    other_switches=SWITCHES,
    play=f"{__name__}.play:PLAY",
    terminal=f"{__name__}.terminal:TERMINAL",
    pages=f"{__name__}.pages:PAGES",
)
