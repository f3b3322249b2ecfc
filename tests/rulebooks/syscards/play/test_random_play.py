from dataclasses import replace

from rulekeeper.rulebooks.syscards.play import PLAY
from rulekeeper.rulebooks.syscards.state.scene import MOST_IN_FOREGROUND
from rulekeeper.testing.random_play import check_table
from tests.support.cards import REVEALS
from tests.support.syscards_hints import HINTS, set_up, set_up_with_drafts

CARD_MOVES = {
    move for move in PLAY.moves if move.endswith(("-card", "-cards", "-owner", "-attribute", "-zone", "-deck"))
}
SCENE_MOVES = PLAY.moves.keys() - CARD_MOVES - {"pick-out"}
SECRETS = {
    *("add-entity", "change-entity", "draft", "edit-draft", "drop-draft", "set-terms", "repeat", "repeat-npcs"),
    *("save-act", "use-saved", "forget-saved", "end-act", "set-power", "cancel-act", "interrupt", "drop-order"),
    *("disrupt", "give-health"),
}
LEADING_TO = {
    "call-throw": ["start-round", "withdraw"],
    "finish-round": ["start-round"],
    "drop-order": ["end-act"],
    "pass-time": ["mode"],
    "remove-zone": ["set-zone"],
    "remove-attribute": ["set-attribute"],
    "hide-card": ["show-card"],
}


def missed(moves, secrets, left_out):
    """Short games, each leaning towards whatever those before it have missed."""
    unmade, untried = set(moves), set(secrets)
    for seed in range(20):
        wanted = {each for move in unmade | untried for each in (move, *LEADING_TO.get(move, ()))}
        weights = {**HINTS.weights, **dict.fromkeys(left_out, 0), **dict.fromkeys(wanted, 30)}
        hints, opening = replace(HINTS, weights=weights), set_up if seed % 2 else set_up_with_drafts
        played = check_table("syscards", seed=seed, moves=40, hints=hints, set_up=opening)
        unmade -= played.accepted.keys()
        untried -= played.secrets.keys()
        if not unmade | untried:
            break
    return unmade | untried


def test_random_play_reaches_every_move_of_a_scene_and_no_secret_shows():
    assert missed(SCENE_MOVES, SECRETS, CARD_MOVES) == set()


def test_random_play_reaches_every_move_on_cards_and_no_secret_shows():
    assert missed(CARD_MOVES, CARD_MOVES - {*REVEALS, "hide-card"}, SCENE_MOVES) == set()


def test_random_play_in_a_crowd_shows_no_secret():
    def crowded(game):
        set_up(game)
        game.move(game.gm, "copy-entity", "Ogre", copies=MOST_IN_FOREGROUND)

    weights = {
        **HINTS.weights,
        **dict.fromkeys([*CARD_MOVES, "new-scene", "load-scene", "undo", "void"], 0),
        "pick-out": 12,
    }
    played = check_table("syscards", seed=0, moves=15, hints=replace(HINTS, weights=weights), set_up=crowded)
    assert "pick-out" in played.accepted
