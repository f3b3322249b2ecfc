from dataclasses import replace

from rulekeeper.rulebooks.syscards.play import PLAY
from rulekeeper.rulebooks.syscards.play.cards import moves as card_moves
from rulekeeper.rulebooks.syscards.play.foreground import MOST_IN_FOREGROUND
from rulekeeper.testing.random_play import check_table
from tests.support.syscards_hints import HINTS, set_up

SECRETS = {
    *("add-entity", "change-entity", "draft", "edit-draft", "drop-draft", "set-terms", "repeat", "repeat-npcs"),
    *("save-act", "use-saved", "forget-saved", "end-act", "set-power", "cancel-act", "interrupt", "drop-order"),
}


MOVES = PLAY.moves.keys() - card_moves.keys() - {"pick-out"}


def test_random_play_reaches_every_move_and_no_secret_shows():
    """Short games, each leaning towards whatever those before it have missed."""
    unmade, untried = set(MOVES), set(SECRETS)
    for seed in range(30):
        weights = {**HINTS.weights, **dict.fromkeys(card_moves, 0), **dict.fromkeys(unmade | untried, 12)}
        played = check_table("syscards", seed=seed, moves=80, hints=replace(HINTS, weights=weights), set_up=set_up)
        unmade -= played.accepted.keys()
        untried -= played.secrets.keys()
        if not unmade | untried:
            break
    assert (unmade, untried) == (set(), set())


def test_random_play_in_a_crowd_shows_no_secret():
    def crowded(game):
        set_up(game)
        game.move(game.gm, "copy-entity", "Ogre", copies=MOST_IN_FOREGROUND)

    weights = {**HINTS.weights, **dict.fromkeys([*card_moves, "new-scene", "load-scene"], 0), "pick-out": 12}
    played = check_table("syscards", seed=0, moves=25, hints=replace(HINTS, weights=weights), set_up=crowded)
    assert "pick-out" in played.accepted
