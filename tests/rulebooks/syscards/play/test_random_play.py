from dataclasses import replace

from rulekeeper.rulebooks.syscards.play.cards.manifest import moves as card_moves
from rulekeeper.rulebooks.syscards.play.manifest import PLAY
from rulekeeper.testing.random_play import check_table
from tests.support.syscards_hints import HINTS, set_up

SECRETS = {
    *("add-entity", "change-entity", "draft", "edit-draft", "drop-draft", "set-terms", "repeat", "repeat-npcs"),
    *("save-act", "use-saved", "forget-saved", "end-act", "set-power", "cancel-act", "interrupt", "drop-order"),
}


def test_random_play_reaches_every_move_and_no_secret_shows():
    hints = replace(HINTS, weights={**HINTS.weights, **dict.fromkeys(card_moves, 0)})
    games = [check_table("syscards", seed=seed, moves=300, hints=hints, set_up=set_up) for seed in (1, 2, 3)]
    assert PLAY.moves.keys() - card_moves.keys() - {move for game in games for move in game.accepted} == set()
    assert SECRETS - {move for game in games for move in game.secrets} == set()
