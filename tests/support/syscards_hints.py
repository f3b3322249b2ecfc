"""What random play needs to know about SysCards."""

from rulekeeper.rulebooks.syscards.state.pieces import Clock, Hide, LiveEntity
from rulekeeper.rulebooks.syscards.state.scene import LiveScene
from rulekeeper.table.offers import offers
from rulekeeper.table.open_tests import Prompt
from rulekeeper.testing.hints import Hints, Secret
from tests.support import cards
from tests.support.scenes import EXAMPLES

_ON_A_DRAFT = ("edit-draft", "drop-draft", "set-terms")
_NUMBERS = ("power", "velocity", "focus", "efficiency", "abilities")
_TERMS = ("power", "beat", "using", "needs", "disrupts", "breaks", "rate", "value", "prepare", "cool", "decisive")


def secret(attempt):
    """None of them lasts, since hidden numbers and drafts sway what happens."""
    move, subject, values = attempt.offer.move, attempt.offer.subject, attempt.values
    scene = LiveScene(attempt.game.table)
    act = scene.acts.get(subject)
    entity = scene.entities.get(act.by if act else subject)
    hidden = entity and entity.hide is not Hide.NOTHING
    if move in ("draft", "repeat-npcs", "repeat", "use-saved") and not values.get("rounds_to_win"):
        actors = values.get("by") or values.get("entities") or [subject]
        return _unless(all(scene.entities[id].hide is Hide.ALL for id in actors))
    if move == "draft" or (move == "set-terms" and act.outline.continuous):  # It may set a Confrontation's Rounds.
        return None
    if move == "disrupt":
        return _unless(scene.entities[scene.acts[values["act"]].by].hide is not Hide.NOTHING)
    if move == "give-health":
        return _unless(hidden)
    if move in _ON_A_DRAFT and not scene.is_open(act):
        return _unless(True)
    if move in _ON_A_DRAFT[::2]:
        return _unless(hidden, _TERMS)
    if move in ("end-act", "set-power", "cancel-act", "drop-order"):
        return _unless(hidden)
    if move == "add-entity":
        return _unless(values["hide"] != Hide.NOTHING if values["hide"] else not values["seat"], _NUMBERS)
    if move == "change-entity":
        return _unless(values["hide"] != Hide.NOTHING, _NUMBERS)
    return _unless(True) if move in ("interrupt", "save-act", "forget-saved") else cards.secret(attempt)


def _unless(hidden, fields=()):
    return Secret(fields, lasting=False) if hidden else None


def check(game):
    moves = {offer.move for offer in offers(game.play, game.sight(game.gm), ("mode", "finish-round", "call-throw"))}
    if game.table.get(Clock).under_way:
        assert "finish-round" in moves
        assert len([prompt for prompt in game.table.all(Prompt) if prompt.about]) == ("call-throw" not in moves)
    else:
        assert "mode" in moves
    names = [entity.name for entity in game.table.all(LiveEntity)]
    assert len(set(names)) == len(names)
    scene = LiveScene(game.table)
    assert all(
        act.detail.held for act in scene.acts.values() if act.status.round < scene.clock.round + scene.clock.under_way
    )
    assert all(act.by in scene.entities and not scene.entities[act.by].out for act in scene.unfinished)
    assert all(game.table.audience_of(act.detail) == scene.everyone[act.by].know_numbers for act in scene.acts.values())


def set_up(game):
    for name, seat in (("Knight", "Ann"), ("Archer", "Bo"), ("Ogre", ""), ("Wolf", ""), ("Scout", "Cy")):
        game.move(game.gm, "add-entity", name=name, power=30, focus=3, seat=seat, health=3 if seat else None)
    game.move(game.gm, "mode")
    game.move(game.gm, "draft", by=["Knight", "Ogre"], name="Hold", continuous=True, power=10)
    game.move(game.gm, "draft", by=["Archer", "Ogre"], name="Aim", prepare=3, power=10)
    game.move(game.gm, "draft", by=["Wolf"], name="Bite", power=5)
    game.move(game.gm, "save-act", "Wolf's Bite")
    game.move(game.gm, "start-round")


def set_up_with_drafts(game):
    set_up(game)
    game.move(game.gm, "draft", by=["Ogre"], name="Beam", at="Knight", continuous=True, needs="staff", power=5)
    game.move(
        game.gm, "draft", by=["Knight"], name="Ray", at="Ogre", continuous=True, disrupts="stick", power=5, rate=30
    )


_SELDOM = ("new-scene", "load-scene", "retire-entity", "copy-entity", "add-entity", "give-entity", "change-entity")
HINTS = Hints(
    values={
        **cards.VALUES,
        "load-scene.file": [path.read_text("utf-8") for path in EXAMPLES],
        "load-scene.rounds": [1, 3, 7],
        "draft.name": ["Cut", "Ward"],
        "draft.continuous": [True, True, False],
        "draft.prepare": [1, 2],
        "power": ["0", "10", "2.5"],
        "value": ["5", "50"],
        "rate": [20, 60],
        "beat": [1, 1, 2],
        "focus": [1, 3],
        "seconds": ["0.05", "2"],
        "abilities": ["", "Dash: 3"],
        "needs": ["wand"],
        "disrupts": ["wand"],
    },
    weights={
        **dict.fromkeys(("ask", "report", "add-counter", "count", "correct", "reveal"), 0.2),
        **dict.fromkeys(_SELDOM, 0.4),
        **dict.fromkeys(("repeat", "repeat-npcs", "cancel-act", "run-on", "show-draft", "withdraw", "impact"), 4),
        **dict.fromkeys(("draft", "start-round", "undo", "void"), 6),
    },
    secret=secret,
    reveals=cards.REVEALS,
    check=check,
)
