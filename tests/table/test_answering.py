import pytest

from rulekeeper import BadInput
from rulekeeper.table.refusals import NotOffered, Refused
from tests.support.tables import sit_down


def thrown(entry):
    return [(answer.value, answer.source) for answer in entry.test.answers]


def test_an_entry_says_who_what_for_the_terms_the_faces_and_the_result(table):
    table.ask(pool=4, difficulty=1, purpose="Pick the lock")
    (entry,) = table.move(table.ann, "enter", rolls="tie, rock/scissors")
    assert entry.text == "Ann — Pick the lock: success"
    assert entry.test.terms == {"pool": 4, "difficulty": 1, "at_half": "ask"}
    assert entry.test.rulings == {"overcome_difficulty": "reach", "ties": "neither"}
    assert thrown(entry) == [("tie", "typed"), ("win", "typed")]


def test_several_seats_each_get_a_test_and_answer_in_any_order(table):
    table.ask("til-lose", who=["Ann", "Bo"], pool=3)
    assert len(table.game.view(table.gm).prompts) == 2
    assert table.move(table.bo, "throw")[0].test.who == ("Bo",)
    assert (table.wanted(table.ann), table.wanted(table.bo), table.wanted(table.gm)) == (
        {"throw", "show-hand"},
        set(),
        set(),
    )


def test_throw_for_me_runs_to_the_choice_and_pressing_on_runs_to_the_end(table):
    table.ask(pool=6, difficulty=4)
    assert table.move(table.ann, "throw") == []
    (entry,) = table.move(table.ann, "choose", answer="press")
    assert [source for _, source in thrown(entry)][:5] == ["drawn"] * 3 + ["chosen", "drawn"]


def test_the_choice_shows_the_odds_of_each_answer_and_real_throws_stay_real_after_it(table):
    table.ask(pool=6, difficulty=1)
    table.move(table.ann, "enter", rolls="t l t")
    assert [(option.value, option.note) for option in table.prompt(table.ann).options] == [
        ("press", "70% success, 30% botch"),
        ("quit", "100% failure"),
    ]
    table.move(table.ann, "choose", answer="press")
    assert table.prompt(table.ann).question == "chop 4 of 6"


def test_a_second_tap_on_the_same_prompt_throws_nothing(table):
    table.ask(pool=8, difficulty=8)
    offer = table.offer(table.ann, "show-hand")
    table.game.command(table.ann, offer.id, {"hand": "rock"}, "first tab")
    with pytest.raises(NotOffered):
        table.game.command(table.ann, offer.id, {"hand": "rock"}, "second tab")
    assert len(table.prompt(table.ann).answers) == 1


@pytest.mark.parametrize("first", ["ann", "bo"])
def test_two_hands_make_a_chop_whichever_comes_first(table, first):
    table.ask(pool=2, difficulty=1, others=["Bo"])
    hands = {"ann": "paper", "bo": "rock"}
    for name in sorted(hands, key=lambda name: name != first):
        table.move(getattr(table, name), "show-hand", hand=hands[name])
    (answer,) = table.last(table.bo).test.answers
    assert (answer.value, answer.source, answer.hands) == ("win", "hands", ("paper", "rock"))


def test_a_hand_against_the_universe_is_met_by_a_drawn_one(table):
    table.ask("til-lose", pool=1)
    (answer,) = table.move(table.ann, "show-hand", hand="rock")[0].test.answers
    assert answer.source == "drawn"
    assert answer.value == {"rock": "tie", "paper": "loss", "scissors": "win"}[answer.hands[1]]


def test_a_player_cannot_answer_anothers_test(table):
    table.ask()
    with pytest.raises(NotOffered):
        table.game.command(table.bo, table.offer(table.ann, "throw").id)


def test_each_side_throws_its_own_die():
    table = sit_down("syscards")
    table.ask("challenge", efficiencies="0, 0", others=["Bo"])
    with pytest.raises(Refused, match="Bo's"):
        table.move(table.ann, "enter", rolls="99, 1")
    table.move(table.ann, "throw")
    assert (table.wanted(table.ann), table.wanted(table.bo)) == (set(), {"throw"})


def test_the_gm_throws_for_someone_absent_and_the_record_says_so(table):
    table.ask("til-lose")
    assert table.move(table.gm, "throw")[0].lines[-1] == "Thrown for them by GM."


def test_a_bad_or_surplus_face_is_refused_and_the_test_stands_as_it_was(table):
    table.ask(pool=4, difficulty=1)
    for rolls, cause in [("t, banana", "banana"), ("w, l", "too many"), (",", "no throw")]:
        with pytest.raises(BadInput, match=cause):
            table.move(table.ann, "enter", rolls=rolls)
    assert table.prompt(table.ann).answers == ()


def test_withdrawing_keeps_what_was_thrown_in_the_record(table):
    table.ask(pool=6)
    table.move(table.ann, "enter", rolls="l")
    (entry,) = table.move(table.gm, "withdraw", reason="Wrong door")
    assert entry.lines == ("Wrong door", "Thrown: loss.")
    assert not table.game.view(table.ann).prompts


def test_a_player_may_call_off_their_own_test_only_until_something_is_thrown(table):
    table.move(table.ann, "test", "til-win", pool=6)
    assert "withdraw" in table.moves(table.ann) - table.moves(table.bo)
    table.move(table.ann, "enter", rolls="l")
    assert "withdraw" not in table.moves(table.ann)


def test_a_mistyped_throw_is_mended_by_starting_again(table):
    table.ask(pool=6)
    table.move(table.ann, "enter", rolls="l")
    (entry,) = table.move(table.gm, "start-again", reason="That was a win")
    assert "Thrown: loss." in entry.lines
    assert table.prompt(table.ann).answers == ()


@pytest.mark.parametrize(
    ("values", "result"),
    [({"rolls": "t,l,t"}, "failure"), ({"rolls": "t,l,t,l,l,l"}, "botch"), ({"result": "Botch"}, "botch")],
)
def test_a_test_thrown_elsewhere_is_recorded_in_one_move_as_reported(table, values, result):
    (entry,) = table.move(table.ann, "report", "til-win", pool=6, **values)
    assert (entry.test.result, entry.test.reported) == (result, True)


@pytest.mark.parametrize(
    ("values", "cause"),
    [({}, "what was thrown"), ({"rolls": "t"}, "chop"), ({"rolls": "w", "result": "botch"}, "give success")],
)
def test_a_report_that_does_not_add_up_is_refused(table, values, cause):
    with pytest.raises(BadInput, match=cause):
        table.move(table.ann, "report", "til-win", pool=6, difficulty=1, **values)


def test_an_open_test_thrown_by_hand_takes_just_its_result(table):
    table.ask("til-lose", pool=5)
    (entry,) = table.move(table.ann, "tell-result", result="3")
    assert (entry.test.result, entry.test.reported, entry.test.answers) == (3, True, ())


def test_house_rules_touch_only_later_tests(table):
    table.ask(pool=2, difficulty=1)
    table.move(table.gm, "house-rules", overcome_difficulty="exceed")
    table.ask(who=["Bo"], pool=2, difficulty=1)
    assert table.move(table.ann, "enter", rolls="w")[0].test.result == "success"
    assert table.move(table.bo, "enter", rolls="w, l")[0].test.result == "failure"


def test_a_huge_test_is_asked_without_waiting_for_its_odds(table):
    table.ask(pool=200, difficulty=100)
    assert table.prompt(table.ann).odds == ""
    with pytest.raises(BadInput, match="200"):
        table.ask(pool=201)


def test_a_report_that_stops_short_says_how_far_it_got(table):
    with pytest.raises(BadInput, match="after 1 roll, a chop is needed"):
        table.move(table.ann, "report", "til-lose", pool=4, rolls="win")


def test_the_form_for_a_report_says_what_it_takes(table):
    offers = {offer.subject: offer for offer in table.game.view(table.ann).offers if offer.move == "report"}
    fields = {field.name: field for field in offers["til-win"].fields}
    assert [choice.value for choice in fields["rolls"].choices] == ["win", "tie", "loss"]
    assert fields["result"].help == "Such as success, failure or botch."
