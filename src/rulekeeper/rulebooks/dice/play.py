"""A table of plain dice. Every other table has its `parts` too."""

from rulekeeper.authoring.moves import Cue, Play, Sample

from . import moves, notes

SAMPLE = Sample(
    "The old mill",
    ["Ada", "Ben"],
    [
        Cue("", "note", {"text": "The mill door is barred, but there is a window above the wheel."}),
        Cue("Ada", "note", {"text": "/roll 2d6+1 >= 8 # to climb the wheel"}),
        Cue("Ben", "note", {"text": "/roll 2d20kh+3 # to keep watch"}),
        Cue("", "add-counter", {"name": "Torches", "value": 3}),
        Cue("", "roll-dice", {"expression": "d20+2 >= 12 # to hear the miller", "who": ["Ben"]}),
    ],
)

PLAY = Play(parts=[notes, moves], unasked=False, sample=SAMPLE)
