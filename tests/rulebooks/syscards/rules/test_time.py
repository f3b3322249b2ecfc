from fractions import Fraction

import pytest

from rulekeeper.rulebooks.syscards.rules.beats import action_time, tick
from tests.support.scenes import Played, act


def test_a_round_is_half_a_second_unless_it_is_anchored():
    assert Played([], [], [], Ann={}).json["seconds"] == 1.5
    assert Played([], [], [], top={"round_seconds": 0.05}, Ann={}).json["seconds"] == 0.15


def test_the_fastest_entity_sets_the_beat_and_the_round_keeps_its_length():
    played = Played([], Ann={"velocity": 3}, Bo={"abilities": {"dash": 9}})
    assert (played.json["seconds"], played.json["beat_seconds"]) == (0.5, "1/6")


def test_an_action_time_is_half_way_through_its_beat():
    assert [action_time(beat, 3) for beat in (1, 2, 3)] == [Fraction(1, 6), Fraction(1, 2), Fraction(5, 6)]


def test_ticks_keep_the_closest_action_times_apart():
    ticks = {
        action_time(beat, velocity): tick(beat, velocity)
        for velocity in (998, 999, 1000)
        for beat in range(1, velocity + 1)
    }
    assert [ticks[time] for time in sorted(ticks)] == sorted(set(ticks.values()))


def test_the_faster_is_first_where_action_times_coincide():
    played = Played([act("slow", "Ogre"), *(act(id, "Sprite") for id in "abc")], Sprite={"velocity": 3})
    assert played.order == ["a", "b", "slow", "c"]


def test_a_skill_has_a_velocity_of_its_own():
    played = Played([act("shot", "Ann"), act("cut", "Bo", using="draw")], Bo={"abilities": {"draw": 4}})
    assert played.order == ["cut", "shot"]


def test_different_velocities_hold_no_challenge():
    played = Played([act("a", "Ann", against="b"), act("b", "Bo", against="a", beat=2)], Bo={"velocity": 3})
    assert played.results == {"a": "prevented", "b": "done"}


@pytest.mark.parametrize(
    ("velocity", "ratio", "tale"), [(10, 10, True), (9, 10, False), (2, 1, True), (1, 1, False), (3, 3, True)]
)
def test_an_act_enough_times_as_fast_is_in_tale_mode_and_makes_no_throw(velocity, ratio, tale):
    played = Played([act("a", "Ann", rate=99, throw=1)], rules={"tale_ratio": ratio}, Ann={"velocity": velocity}, Bo={})
    assert (played.each("tale"), played.results) == ({"a": tale}, {"a": "done" if tale else "failed"})


def test_an_act_faces_what_it_is_against_else_what_it_is_at_else_the_fastest_other():
    played = Played(
        [
            act("against-fast", "Ann", against="draw", at="Slow"),
            act("at-slow", "Ann", at="Slow"),
            act("at-nothing", "Ann"),
            act("helping", "Ann", helps="draw", at="Slow"),
            act("draw", "Slow", using="draw", prepare=1),
        ],
        Ann={"velocity": 10},
        Slow={"abilities": {"draw": 5}},
        Quick={"velocity": 2},
    )
    assert [id for id, tale in played.each("tale").items() if tale] == ["at-slow", "helping"]


def test_an_act_faces_a_finished_act_as_it_would_any_other():
    played = Played([act("a", "Ann")], [], [act("b", "Bo", against="a")], Bo={"velocity": 10}, Cy={"velocity": 5})
    assert played.each("tale")["b"]


def test_there_is_no_tale_mode_with_no_other_entity():
    assert Played([act("a", "Ann")], Ann={"velocity": 1000}).each("tale") == {"a": False}


def test_necessary_values_hold_in_tale_mode():
    assert Played([act("a", "Ann", value=1)], Ann={"velocity": 10}, Bo={}).results == {"a": "too-weak"}
