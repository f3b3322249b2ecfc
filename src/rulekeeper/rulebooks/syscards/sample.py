"""A fight to learn on, stopped in the middle of a Confrontation with a great blow about to fall."""

from rulekeeper.authoring.moves import Cue, Sample


def _master(move: str, label: str = "", /, **values: object) -> Cue:
    return Cue("", move, values, label)


SAMPLE = Sample(
    "The bridge at Kessel",
    ("Ada", "Ben"),
    (
        _master("new-scene", title="The bridge at Kessel"),
        _master("add-entity", name="Ember", power="80", efficiency=10, seat="Ada"),
        _master("add-entity", name="Wren", power="30", velocity=3, efficiency=20, seat="Ben"),
        _master("add-entity", name="Frost Witch", power="70"),
        _master("add-entity", name="Troll", power="90"),
        _master("add-entity", name="Goblin", power="10", velocity=2),
        _master("copy-entity", "Goblin"),
        _master("mode"),
        _master("dice", drawn="everyone"),
        _master("draft", by=["Frost Witch"], name="Ice beam", at="Ember", continuous=True, power="55", needs="staff"),
        _master("show-draft", "Ice beam"),
        Cue(
            "Ada", "draft", {"name": "Fire beam", "against": "Frost Witch's Ice beam", "continuous": True, "power": 60}
        ),
        _master("set-terms", "Fire beam", rounds_to_win=3),
        Cue("Ben", "draft", {"name": "Quick shot", "at": "Goblin"}),
        _master("set-terms", "Quick shot", rate=40),
        Cue("Ben", "save-act"),
        _master("draft", by=["Goblin", "Goblin 2"], name="Stab", at="Wren", rate=60),
        _master("start-round"),
        Cue("Ben", "repeat"),
        _master("repeat-npcs"),
        _master("draft", by=["Troll"], name="Boulder", at="Ember", rate=30, prepare=1, cool=1),
        _master("start-round"),
        _master("dice", drawn="npcs"),
        Cue("Ben", "draft", {"name": "Shot at its arm", "against": "Troll's Boulder"}),
    ),
)
