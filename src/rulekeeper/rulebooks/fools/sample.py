"""A table to learn on: a brawl in its first round, with an attack waiting to be dodged."""

from rulekeeper.authoring.moves import Cue, Sample

_ROSTER = """\
Name,Tradition,Strength,Dexterity,Stamina,Charisma,Manipulation,Appearance,Perception,Intelligence,Wits,\
Alertness,Athletics,Brawl,Dodge,Firearms,Melee,Stealth,Technology,Computer,Enigmas,Occult,\
Avatar,Library,Resources,Correspondence,Forces,Life,Mind,Arete,Willpower,Weapons
Mara Voss,Akashic Brotherhood,3,4,2,2,2,2,3,2,2,3,3,3,3,,3,2,,,2,3,4,2,1,,1,2,3,3,7,Staff: 4
Idris Bell,Virtual Adepts,1,3,2,2,3,2,3,4,2,2,,,2,3,,2,3,3,3,2,3,1,3,3,2,,1,3,7,Taser: 3
"""

SAMPLE = Sample(
    "A night at the House of Fools",
    ("Ada", "Ben", "Cleo"),
    (
        Cue("", "import-roster", {"roster": _ROSTER}),
        Cue("", "hand-out", {"who": "Mara Voss", "to": "Ada"}),
        Cue("", "hand-out", {"who": "Idris Bell", "to": "Ben"}),
        Cue("", "new-night", {"title": "The winter gathering"}),
        Cue("", "note", {"text": "Someone has broken into the library. Cleo has no sheet, and uses plain numbers."}),
        Cue("Cleo", "start-ritual", {"name": "Warding the door", "target": 6, "who": ["Ben"]}),
        Cue("", "start-fight", {"name": "The library", "who": ["Mara Voss", "Idris Bell"], "extras": "Intruder"}),
        Cue("", "set-order", {"first": ["Intruder"]}),
        Cue("", "mark", {"who": "Idris Bell", "counter": "wounds", "by": 2, "reason": "A falling bookcase."}),
        Cue("", "attack", {"target": "Mara Voss", "pool": 6, "damage": 4}),
        Cue("Cleo", "call-gm", {"place": "the front hall", "reason": "Is the door still open?"}),
    ),
)
