from tests.support.matrix_playthrough import whole_game


def test_a_whole_game_shows_each_seat_what_it_showed_before():
    whole_game().check(__file__)
