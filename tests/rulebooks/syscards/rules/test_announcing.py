from fractions import Fraction

from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.announcing import announce
from rulekeeper.rulebooks.syscards.rules.entity import Entity, SceneCast
from rulekeeper.rulebooks.syscards.rules.facts import PassedOver, PowerChanged
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, Scene
from tests.support.scenes import Played, act, stand


def refused(played):
    return [id for id, result in played.results.items() if result == "refused"]


def test_a_prepared_act_is_due_later_and_pending_if_the_scene_ends_first():
    played = Played([act("a", "Ann", prepare=1), act("b", "Bo", prepare=10**15)], [])
    assert (played.results, played.each("round")) == ({"a": "done", "b": "pending"}, {"a": 2, "b": 10**15 + 1})


def test_preparing_and_cooling_take_focus_for_whole_rounds():
    tries = ([act(f"try{round}", "Ann", beat=2)] for round in range(2, 7))
    played = Played([act("a", "Ann", prepare=2, cool=2)], *tries, Ann={"velocity": 2})
    assert refused(played) == ["try2", "try4", "try5"]


def test_cooling_follows_an_act_that_was_attempted_and_no_other():
    played = Played(
        [
            act("failed", "Ann", cool=1, rate=50, throw=1),
            act("weak", "Bo", cool=1, value=1),
            act("prevented", "Cy", cool=1),
            act("fast", "Di", against="prevented"),
            act("late", "Ed", cool=1, against="fast"),
        ],
        [act(name, name) for name in ("Ann", "Bo", "Cy", "Ed")],
        Di={"velocity": 2},
    )
    assert refused(played) == ["Ann", "Bo"]


def test_a_continuous_act_cools_after_the_round_in_which_it_stops():
    later = [[act(id, "Ann")] for id in "cd"]
    assert refused(Played([stand("a", "Ann", cool=1)], [], {"end": ["a"], "act": [act("b", "Ann")]}, *later)) == ["c"]


def test_focus_is_how_many_acts_share_an_action_time():
    played = Played([act(id, "Ann") for id in "abcde"], Ann={"focus": 2, "velocity": 2})
    assert played.each("beat") == {"a": 1, "b": 1, "c": 2, "d": 2, "e": None}
    assert played.each("reason")["e"] == "Ann's Focus of 2 is all taken in Round 1"


def test_a_named_beat_is_refused_if_full_though_another_has_room():
    assert refused(Played([act("a", "Ann"), act("b", "Ann", beat=1)], Ann={"velocity": 2})) == ["b"]


def test_a_skills_action_times_count_with_the_entitys_own():
    played = Played([act("a", "Ann"), *(act(id, "Ann", using="x") for id in "bcd")], Ann={"abilities": {"x": 3}})
    assert played.each("beat") == {"a": 1, "b": 1, "c": 3, "d": None}


def test_a_continuous_act_takes_focus_from_its_own_moment_on():
    played = Played([stand("a", "Ann", beat=2), act("b", "Ann"), act("c", "Ann")], Ann={"velocity": 3})
    assert played.each("beat") == {"a": 2, "b": 1, "c": None}


def test_a_continuous_act_takes_the_earliest_beat_from_which_it_can_stand():
    assert Played([act("a", "Ann", beat=2), stand("b", "Ann")], Ann={"velocity": 3}).each("beat")["b"] == 3


def test_later_rounds_count_as_if_every_act_were_attempted():
    played = Played(
        [act("a", "Ann", prepare=1, cool=1, beat=1)],
        [act("b", "Ann", beat=2, cool=1), stand("c", "Ann", beat=2), act("d", "Ann", beat=2)],
        Ann={"velocity": 2},
    )
    assert refused(played) == ["b", "c"]
    assert played.each("reason")["b"].endswith("in Round 3")


def test_an_ending_acts_focus_is_free_from_the_action_time_at_which_it_stops():
    acts = [act("early", "Ann", using="x", beat=1), act("then", "Ann", using="x")]
    played = Played([stand("a", "Ann")], {"end": ["a"], "act": acts}, Ann={"abilities": {"x": 3}})
    assert (refused(played), played.each("beat")["then"]) == (["early"], 2)


def test_an_entity_may_begin_preparing_in_the_round_in_which_its_standing_act_ends():
    assert refused(Played([stand("a", "Ann")], {"end": ["a"], "act": [act("b", "Ann", prepare=1)]})) == []


def test_an_interrupted_act_frees_nothing_for_that_rounds_announcements():
    assert refused(Played([stand("a", "Ann")], {"interrupt": ["a"], "act": [act("b", "Ann")]})) == ["b"]


def test_acts_that_name_no_power_share_what_all_the_others_leave():
    acts = [act("a", "Ann"), act("b", "Ann"), act("c", "Ann", power=0.5), act("d", "Ann"), act("e", "Ann")]
    played = Played(acts, Ann={"power": 10.5, "focus": 4})
    assert played.each("power") == {"a": "10/3", "b": "10/3", "c": 0.5, "d": "10/3", "e": 0}


def test_power_is_held_while_preparing_and_standing_and_not_while_cooling():
    played = Played(
        [act("a", "Ann", power=1, prepare=1), stand("b", "Ann", power=2), act("c", "Ann", power=4, cool=1)],
        [act("over", "Ann", power=8), act("rest", "Ann")],
        Ann={"power": 10, "focus": 9},
    )
    assert played.each("reason")["over"] == "it names Power 8, and Ann has 7 left"
    assert played.each("power")["rest"] == 7


def test_an_ending_acts_power_is_free_for_all_that_rounds_new_acts():
    played = Played(
        [stand("a", "Ann")],
        {"end": ["a"], "act": [act("b", "Ann", using="x")]},
        Ann={"power": 10, "focus": 2, "abilities": {"x": 3}},
    )
    assert (played.each("power")["b"], played.each("beat")["b"]) == (10, 1)


def test_a_prevented_or_cancelled_act_holds_nothing_from_the_next_round():
    played = Played(
        [act("a", "Ann", prepare=5), act("b", "Bo", prepare=5), act("stop", "Cy", against="a")],
        {"cancel": ["b"], "act": [act("a2", "Ann", power=9), act("b2", "Bo")]},
        [act("b3", "Bo", power=9)],
        Ann={"power": 9},
        Bo={"power": 9},
    )
    assert (played.results["a"], played.results["b"], refused(played)) == ("prevented", "cancelled", ["b2"])


def test_cancelling_forfeits_the_round_that_the_act_was_due_in():
    played = Played(
        [act("a", "Ann", prepare=2), act("b", "Ann", prepare=2), stand("s", "Ann")],
        {"cancel": ["a"], "act": [act("meanwhile", "Ann")]},
        [act("then", "Ann"), act("afresh", "Ann", prepare=1)],
        [],
        Ann={"focus": 9},
    )
    assert played.order == ["s", "meanwhile", "afresh"]
    assert [played.results[id] for id in ("a", "b", "then")] == ["cancelled", "cancelled", "refused"]
    assert played.stops == {}


def test_new_powers_apply_decreases_first_and_one_too_high_is_passed_over():
    played = Played(
        [stand("a", "Ann"), stand("b", "Ann")],
        {"power": {"a": 8, "b": 2}},
        {"power": {"b": 3}},
        Ann={"power": 10, "focus": 2},
    )
    assert [(fact.act, fact.power) for fact in played.facts(PowerChanged)] == [("b", 2), ("a", 8)]
    assert [fact.reason for fact in played.facts(PassedOver)] == ["Ann can give it Power 2 at most"]
    assert played.each("power") == {"a": 5, "b": 5}


def test_what_cannot_apply_to_an_act_is_passed_over():
    played = Played(
        [stand("s", "Ann"), stand("p", "Bo", prepare=1)],
        {"end": ["p"], "power": {"p": 0}, "cancel": ["s"], "interrupt": ["p"]},
    )
    assert [fact.announcement for fact in played.facts(PassedOver)] == ["end", "power", "cancel", "interrupt"]
    assert (played.results, played.stops) == ({"s": "done", "p": "done"}, {})


def test_a_draft_is_told_at_once_why_it_is_not_allowed():
    drafts = (
        Act("fine", "Ann"),
        Act("greedy", "Ann", power=Fraction(1)),
        Act("ghost", "Nobody"),
        Act("lost", "Ann", against="gone"),
        Act("late", "Ann", beat=2),
    )
    assert announce(Scene(SceneCast((Entity("Ann", focus=9),))), Announcements(acts=drafts)).refusals == {
        "greedy": "it names Power 1, and Ann has 0 left",
        "ghost": "there is no Entity called 'Nobody'",
        "lost": "no Act called 'gone' is under way",
        "late": "there is no beat 2: Velocity 1 has 1 Action Time",
    }
