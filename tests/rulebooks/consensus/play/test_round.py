import pytest

from rulekeeper.host.game import Game
from rulekeeper.host.samples import play_sample
from rulekeeper.rulebooks.consensus.moves.rounds import STORY_LINES_KEPT
from rulekeeper.rulebooks.consensus.play import PLAY
from rulekeeper.table.refusals import NotOffered, Refused
from tests.support.matrix_games import Matrix


@pytest.fixture
def table():
    return Matrix("Ann", "Bo")


def called(table, *strengths):
    table.argue("Ann", "Rain", strengths[0])
    table.argue("Bo", "Sun", strengths[1])
    table.move("GM", "call-rolls")
    return table


def competing(table, *strengths):
    table.argue("Ann", "Rain", strengths[0])
    table.argue("Bo", "Sun", strengths[1])
    table.move("GM", "compete", arguments=["Ann: Rain", "Bo: Sun"])
    table.move("GM", "call-rolls")
    return table


def test_each_player_makes_one_argument_a_round(table):
    table.argue("Ann", "Rain")
    assert (table.wanted("Ann"), table.wanted("Bo"), table.wanted("GM")) == (set(), {"argue"}, {"rate"})
    with pytest.raises(NotOffered):
        table.argue("Ann", "More rain")


def test_nothing_is_rolled_until_all_arguments_are_in(table):
    table.argue("Ann", "Rain", "strong")
    assert table.card("Rain").odds == "67%"
    assert not {"call-rolls", "roll-all"} & table.moves("GM")


def test_each_rolls_their_own_and_what_succeeds_is_the_story(table):
    called(table, "strong", "weak")
    assert table.wanted("Ann") == table.wanted("Bo") == {"throw"}
    table.roll("Rain", "3", "Ann")
    table.roll("Sun", "4", "Bo")
    assert table.story() == ["Rain"]
    assert [(card.faces, card.result) for card in table.cards()] == [(("3",), "yes"), (("4",), "no")]
    assert table.wanted("GM") == {"next-round"}


def test_the_gm_skips_the_absent_in_one_move_and_rolls_all_in_another():
    table = Matrix("Ann", "Bo", "Cy", "Di")
    table.argue("Ann", "Rain", "average")
    table.argue("Bo", "Sun", "average")
    table.move("GM", "skip")
    table.move("GM", "roll-all")
    assert not table.view().prompts
    assert [bool(card.faces) for card in table.cards()[:4]] == [True, True, False, False]
    assert "Thrown for them by GM." in table.entry("Ann — Rain").lines


def test_voiding_a_skip_lets_that_player_back_in():
    table = Matrix("Ann", "Bo", "Cy")
    table.move("GM", "skip", who=["Ann", "Bo"])
    table.move("GM", "void", entry=table.entry("Ann is skipped").id, reason="She is back")
    assert (table.wanted("Ann"), table.wanted("Bo")) == ({"argue"}, set())


def test_an_argument_with_no_possible_rival_needs_no_call(table):
    table.move("Bo", "sit-out")
    table.argue("Ann", "Rain", "average")
    assert table.wanted("Ann") == {"throw"}


def test_only_one_of_two_competing_arguments_happens(table):
    competing(table, "strong", "weak")
    assert [card.odds for card in table.cards()] == ["80%", "20%"]
    table.roll("Rain", "2", "Ann")
    table.roll("Sun", "A", "Bo")
    assert table.story() == ["Sun"]
    assert [card.result for card in table.cards()] == ["no", "yes"]


def test_two_rivals_rated_always_go_back_to_be_rated_again(table):
    competing(table, "always", "always")
    assert [card.stage for card in table.cards()] == ["judging", "judging"]
    table.on("Rain", "GM", "rate", strength="weak")
    table.on("Sun", "GM", "rate", strength="always")
    assert table.story() == ["Sun"]


def test_the_round_waits_for_the_unexpected_event_that_a_twist_calls_for(table):
    called(table, "strong", "never").roll("Rain", "A,N")
    assert table.wanted("GM") == {"argue"}
    assert "next-round" not in table.moves("GM")
    table.on("The GM", "GM", "argue", text="The river floods")
    assert table.story() == ["Rain", "The river floods"]
    assert table.wanted("GM") == {"next-round"}


def bringing(what, face="4"):
    table = Matrix("Ann", "Bo")
    table.argue("Ann", "Ambush")
    table.move("GM", "foresee", f"brings {what}")
    table.on("Ambush", "GM", "rate", strength="average")
    table.move("Bo", "sit-out")
    table.roll("Ambush", face)
    return table


@pytest.mark.parametrize("what", ["conflict", "trouble"])
def test_an_argument_that_fails_brings_nothing(what):
    assert bringing(what, "3").wanted("GM") == {"next-round"}


def test_the_sides_of_a_conflict_roll_in_rank_order_until_one_succeeds():
    table = bringing("conflict")
    table.move("GM", "rank", first="Bo", second="Ann")
    table.argue("Ann", "Ann wins", "very-strong")
    table.argue("Bo", "Bo wins", "weak")
    assert (table.wanted("Ann"), table.wanted("Bo")) == (set(), {"throw"})
    table.roll("Bo wins", "5", "Bo")
    assert table.story() == ["Ambush", "Bo wins"]


def test_a_fight_needs_two_different_sides():
    with pytest.raises(Refused, match="from 2 to 20 different sides"):
        bringing("conflict").move("GM", "rank", first="Bo", second="Bo")


@pytest.mark.parametrize(("face", "troubles"), [("4", []), ("3", ["A broken leg"])])
def test_trouble_stands_unless_the_saving_argument_succeeds(face, troubles):
    table = bringing("trouble")
    table.move("GM", "trouble", text="A broken leg", actor="Bo")
    table.argue("Bo", "I land in hay", "average")
    table.roll("I land in hay", face)
    assert table.actor("Bo").troubles == troubles


def test_trouble_that_is_not_argued_against_stands_until_an_argument_lifts_it():
    table = bringing("trouble")
    table.move("GM", "trouble", text="A broken leg")
    table.on("Ann", "GM", "retract")
    table.move("GM", "next-round")
    assert table.actor("Ann").troubles == ["A broken leg"]
    table.argue("Bo", "I set the bone", "always", towards="Ending trouble for Ann: A broken leg")
    table.move("Ann", "sit-out")
    assert table.actor("Ann").troubles == []


def test_a_long_project_needs_its_successes():
    table = Matrix("Ann")
    table.argue("Ann", "We dig")
    table.move("GM", "project", name="A canal", needs=2)
    table.move("GM", "rate", strength="always")
    for strength, done in (("never", 1), ("always", 2)):
        table.move("GM", "next-round")
        table.argue("Ann", "We dig on", strength, towards="The project: A canal")
        assert table.picture().projects[0].done == done
    assert table.entry("It happens").lines == ("The project “A canal” is finished.",)


def test_voiding_a_roll_takes_back_its_story_and_its_twist(table):
    called(table, "strong", "never").roll("Rain", "A,A")
    table.move("GM", "void", entry=table.entry("Ann — Rain").id, reason="A cocked die")
    assert (table.story(), len(table.cards()), table.wanted("Ann")) == ([], 2, {"throw"})


def test_overruling_a_roll_changes_the_story(table):
    called(table, "strong", "never").roll("Rain", "2")
    table.move("GM", "overrule", entry=table.entry("Ann — Rain").id, result="yes", reason="It was agreed")
    assert table.story() == ["Rain"]


def test_a_withdrawn_roll_is_judged_again(table):
    called(table, "strong", "never").move("GM", "withdraw")
    table.on("Rain", "GM", "rate", strength="weak")
    assert table.view().prompts[0].described == "weak, on piecepack"


def test_a_strength_that_leaves_the_ladder_must_be_given_again(table):
    table.argue("Ann", "Rain", "strong")
    table.move("GM", "house-rules", ladder="likely 75, unlikely 25")
    assert table.wanted("GM") == {"rate"}
    table.move("GM", "rate", strength="likely")
    assert table.card("Rain").judged == "likely"


def test_a_player_may_take_back_an_argument_until_it_is_judged(table):
    table.argue("Ann", "Rian")
    table.move("Ann", "retract")
    table.argue("Ann", "Rain", "strong")
    assert [card.text for card in table.cards()] == ["Rain"]
    assert "retract" not in table.moves("Ann")


def test_the_round_does_not_wait_for_a_seat_that_is_removed(table):
    table.argue("Ann", "Rain", "average")
    table.move("GM", "remove-seat", seat="Bo")
    assert table.wanted("Ann") == {"throw"}


def test_the_last_planned_round_asks_for_the_end_and_allows_another():
    table = Matrix("Ann", rounds=1)
    table.argue("Ann", "Rain", "always")
    assert table.wanted("GM") == {"end-game"}
    table.move("GM", "end-game")
    assert (table.picture().phase, table.wanted("Ann")) == ("over", set())
    table.move("GM", "next-round")
    assert table.wanted("Ann") == {"argue"}


def test_memory_holds_only_the_latest_of_a_long_story():
    table = Matrix("Ann")
    for number in range(STORY_LINES_KEPT + 5):
        table.argue("Ann", f"Day {number}", "always")
        table.move("GM", "next-round")
    assert table.story() == [f"Day {number + 5}" for number in range(STORY_LINES_KEPT)]


def test_a_track_remembers_where_it_stood_as_each_round_began():
    table = Matrix(begin=False)
    table.move("GM", "add-track", name="Morale", start=5)
    for change in (2, -4):
        table.move("GM", "next-round")
        table.move("GM", "count", by=change)
    assert table.picture().tracks[0].history == (5, 7, 3)
    with pytest.raises(Refused, match="from 0 to 10"):
        table.move("GM", "count", by=-4)


def test_the_sample_stops_with_rivals_marked_and_one_argument_to_rate():
    game = Game.create("Sample", "consensus")
    play_sample(game, PLAY.sample)
    view = game.view(game.gm)
    assert [lot.contest for lot in view.picture.lots] == ["competition", ""]
    assert [offer.move for offer in view.offers if offer.wanted] == ["rate"]


def test_the_only_two_arguments_need_no_picking_to_compete(table):
    table.argue("Ann", "Rain")
    table.argue("Bo", "Sun")
    table.move("GM", "compete")
    assert [lot.contest for lot in table.picture().lots] == ["competition"]
