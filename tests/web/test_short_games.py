"""The games that `scripts/wine` and `scripts/browsers` play stay playable."""

import pytest

from tests.support.hosts import open_table
from tests.support.short_games import GAMES, play


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.rulebook)
def test_a_short_game_comes_to_its_result(api, game):
    assert game.words in play(game, open_table(api, rulebook=game.rulebook))
