from fractions import Fraction

import pytest

from rulekeeper.rulebooks.syscards.rules.facts import Confronted, GotThrough, Stopped, Weighed
from tests.support.scenes import Played, act, stand

STRONG, WEAK = {"power": 60}, {"power": 40}


def beams(red=None, blue=None):
    return [
        stand("red", "Red", against="blue", challenge=2, **red or {}),
        stand("blue", "Blue", against="red", challenge=1, **blue or {}),
    ]


def test_it_stands_for_a_slower_act_at_the_same_moment():
    played = Played([act("a", "Bo", against="s"), stand("s", "Ann", beat=2)], Ann=STRONG | {"velocity": 3})
    assert played.results["a"] == "too-weak"


def test_it_stands_through_the_prep_time_of_its_last_round_and_is_gone_by_the_action_time():
    acts = [act(id, "Bo", against="s") for id in ("prep", "action")]
    played = Played([stand("s", "Ann")], {"end": ["s"], "act": acts}, Ann=STRONG, Bo={"velocity": 3})
    assert (played.results["prep"], played.results["action"]) == ("too-weak", "done")


def test_a_standing_act_cannot_be_challenged_and_a_slower_act_that_reaches_its_power_breaks_it():
    played = Played([stand("s", "Ann")], [act("a", "Bo", against="s")], rolls=[], Ann=WEAK | {"velocity": 9}, Bo=WEAK)
    assert played.facts(Stopped) == [Stopped("s", "broken", 2, Fraction(1, 2), "a")]


def test_an_act_that_does_not_break_gets_through_and_the_other_stands():
    played = Played([stand("s", "Ann")], [act("a", "Bo", against="s", breaks=False)])
    assert (played.facts(GotThrough), played.stops) == ([GotThrough("a", "s")], {})


def test_its_holder_may_change_its_power_and_forfeits_nothing():
    acts = [act("a", "Bo", against="s"), act("b", "Ann")]
    played = Played([stand("s", "Ann")], {"power": {"s": 40}, "act": acts}, Ann=STRONG | {"focus": 2}, Bo=WEAK)
    assert (played.stops, played.results["b"], played.each("power")["b"]) == ({"s": (2, "broken")}, "done", 20)


def test_disrupting_an_element_needs_no_power_and_stops_every_other_act_that_needs_it_once():
    played = Played(
        [stand("a", "Ann", needs=["The Floor"]), stand("b", "Bo", needs=["air", "the floor"]), stand("c", "Cy")],
        [stand("quake", "Di", against="a", disrupts="the floor", needs=["the floor"])],
        [stand("again", "Ann", needs=["the floor"])],
        Ann=STRONG,
    )
    assert played.stops == {"a": (2, "interrupted"), "b": (2, "interrupted")}
    assert played.facts(Confronted) == []


def test_disrupting_what_an_act_does_not_need_leaves_its_power_to_be_met():
    played = Played([stand("s", "Ann", needs=["wand"])], [act("a", "Bo", against="s", disrupts="hat")], Ann=STRONG)
    assert (played.results["a"], played.stops) == ("too-weak", {})


def test_end_and_interrupt_stop_it_at_its_own_first_action_time_and_end_wins():
    played = Played(
        [stand("a", "Ann", beat=3), stand("b", "Bo")], {"end": ["b"], "interrupt": ["a", "b"]}, Ann={"velocity": 3}
    )
    stops = [(fact.act, fact.why, fact.time) for fact in played.facts(Stopped)]
    assert stops == [("a", "interrupted", Fraction(1, 6)), ("b", "ended", Fraction(1, 2))]


def test_acts_in_one_challenge_confront_whatever_their_power_and_are_weighed_from_the_following_round():
    assert Played(beams(), Red=STRONG, Blue=WEAK).stops == {}
    played = Played(beams(), [], Red=STRONG, Blue=WEAK)
    assert (played.stops, len(played.facts(Confronted))) == ({"blue": (2, "overcome")}, 1)


def test_a_later_continuous_act_must_reach_the_standing_ones_power_to_confront_it():
    tries = [[stand("weak", "Bo", against="s", power=39)], [stand("strong", "Bo", against="s")], []]
    played = Played([stand("s", "Ann")], *tries, Ann=WEAK, Bo=STRONG)
    assert (played.results["weak"], played.stops) == ("too-weak", {"s": (4, "overcome")})


def test_a_confrontation_waits_for_the_other_to_come_to_stand():
    played = Played([stand("red", "Red", against="blue"), stand("blue", "Blue", prepare=1)], [], [], Red=STRONG)
    assert played.stops == {"blue": (3, "overcome")}


def test_priority_settles_it_if_the_first_act_is_decisive():
    assert Played(beams(red={"decisive": True})).results == {"red": "done", "blue": "prevented"}
    assert Played(beams(blue={"decisive": True})).results == {"red": "done", "blue": "done"}


def test_a_decisive_act_still_prevents_nothing_faster():
    played = Played([stand("a", "Ann", against="b", decisive=True), stand("b", "Bo", beat=2)], Bo={"velocity": 2})
    assert (played.results["b"], len(played.facts(Confronted))) == ("done", 1)


@pytest.mark.parametrize(("red", "blue", "round"), [(3, 2, 4), (1, 2, 3)])
def test_the_larger_number_of_rounds_to_win_holds(red, blue, round):
    played = Played(beams({"rounds_to_win": red}, {"rounds_to_win": blue}), [], [], [], Red=STRONG)
    assert played.stops == {"blue": (round, "overcome")}


def test_equal_power_leads_for_nobody_and_resets_the_count():
    changes = [{}, {"power": {"red": 40}}, {"power": {"red": 41}}, {}]
    played = Played(beams({"rounds_to_win": 2}), *changes, Red=STRONG, Blue=WEAK)
    assert [fact.rounds_led for fact in played.facts(Weighed)] == [1, 0, 1, 2]
    assert played.stops == {"blue": (5, "overcome")}


def test_a_confrontation_ends_with_no_winner_if_a_side_stops_for_another_reason():
    played = Played(beams(), [act("a", "Cy", against="red")], [], Red=STRONG, Cy=STRONG)
    assert (played.stops, played.facts(Weighed)) == ({"red": (2, "broken")}, [])


def test_confrontations_are_weighed_at_the_middle_of_the_round_though_nobody_acts_then():
    two = {"velocity": 2}
    played = Played(beams(), [act("a", "Cy", against="blue", beat=2)], Red=STRONG | two, Blue=WEAK | two, Cy=two)
    assert (played.facts(Stopped)[0].time, played.results["a"]) == (Fraction(1, 2), "done")


def test_three_acts_confront_in_pairs_all_weighed_before_any_stops():
    acts = [stand("a", "A", against="b"), stand("b", "B", against="c"), stand("c", "C")]
    played = Played(acts, [], rolls=[3, 2, 1], A=STRONG, B=WEAK)
    assert played.stops == {"b": (2, "overcome"), "c": (2, "overcome")}
