from collections import Counter

from rulekeeper import rulebooks
from rulekeeper.host.plays import COMMON_MOVES as COMMON
from rulekeeper.rulebooks.syscards.play.cards import moves
from rulekeeper.testing import check_table
from rulekeeper.testing.hints import Hints
from tests.support.cards import REVEALS, VALUES, secret


def test_random_play_reaches_every_card_move_and_tells_no_secret():
    others = dict.fromkeys([*rulebooks.find("syscards").part("play").moves, *COMMON], 0)
    weights = {**others, **dict.fromkeys(moves, 1), "void": 1, "set-role": 0.1, "remove-seat": 0.05, "play-cards": 0.4}
    hints = Hints(values=VALUES, weights={**weights, "note": 0.01}, secret=secret, reveals=REVEALS)
    accepted, secrets = Counter(), Counter()
    for seed in range(2):
        played = check_table("syscards", seed=seed, moves=250, hints=hints)
        accepted += played.accepted
        secrets += played.secrets
    assert set(accepted) >= {*moves, "void"}
    assert set(secrets) >= set(moves) - {*REVEALS, "hide-card"}
