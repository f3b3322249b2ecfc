"""Plain dice: a roll at any table, and a table for any game."""

from rulekeeper.authoring import Rulebook

from .rules.roll import DiceRoll, FreeRoll

__all__ = ["DiceRoll"]

RULEBOOK = Rulebook(
    name="dice",
    title="Plain dice",
    blurb="For any other game: dice, notes and counters, on one record.",
    credit="The notation is the one that most dice programs share, and belongs to no game.",
    tests=(DiceRoll,),
    other_tests=(FreeRoll,),
    play=f"{__name__}.play:PLAY",
    terminal=f"{__name__}.terminal:TERMINAL",
    pages=f"{__name__}.pages:PAGES",
)
