from rulekeeper.rulebooks.syscards.rules.facts import ChallengeThrow, Threw
from tests.support.scenes import Played, act, stand

FAST = {"velocity": 2}


def test_an_act_with_no_rate_needs_no_throw():
    assert Played([act("a", "Ann")], rolls=[]).results == {"a": "done"}


def test_throws_are_made_as_action_times_come():
    played = Played([act("slow", "Ann", rate=50), act("fast", "Bo", rate=50)], rolls=[49, 50], Bo=FAST)
    assert played.results == {"slow": "done", "fast": "failed"}
    assert [fact.shortfall for fact in played.facts(Threw)] == [1, 0]


def test_the_efficiency_rule_reaches_scenes():
    def order_and_result(ruling):
        acts = [act("a", "Ann", at="Bo", rate=50, throw=45, challenge=45), act("b", "Bo", at="Ann", challenge=50)]
        played = Played(acts, rules={"efficiency": ruling}, Ann={"efficiency": 10})
        return played.order[0], played.results["a"]

    assert [order_and_result(each) for each in ("none", "challenges", "all")] == [
        ("b", "failed"),
        ("a", "failed"),
        ("a", "done"),
    ]


def test_acts_each_at_the_others_entity_hold_a_challenge_and_one_alone_does_not():
    assert Played([act("a", "Ann", at="Bo"), act("b", "Bo", at="Ann")], rolls=[1, 2]).order == ["b", "a"]
    assert Played([act("a", "Ann", at="Bo"), act("b", "Bo")], rolls=[]).order == ["a", "b"]


def test_acts_on_different_beats_hold_no_challenge():
    played = Played([act("a", "Ann", against="b", beat=2), act("b", "Bo", against="a")], Ann=FAST, Bo=FAST)
    assert played.results == {"a": "prevented", "b": "done"}


def test_a_linked_group_holds_one_challenge_in_the_place_of_its_first_act():
    acts = [act("x", "X"), act("a", "A", at="B"), act("y", "Y"), act("b", "B", at="A"), act("c", "C", against="b")]
    assert Played(acts, rolls=[20, 10, 30]).order == ["x", "c", "a", "y"]


def test_every_tie_is_settled_the_highest_first():
    acts = [act("a", "A", at="B"), act("b", "A", at="B"), act("c", "B", at="A"), act("d", "B", at="A")]
    played = Played(acts, rolls=[5, 9, 5, 9, 1, 1, 1, 2, 4, 3], A={"focus": 2}, B={"focus": 2})
    assert played.order == ["d", "b", "a", "c"]
    assert "".join(fact.act for fact in played.facts(ChallengeThrow)) == "abcdbdbdac"


def test_real_challenge_throws_are_used_before_any_is_rolled():
    acts = [act("a", "Ann", at="Bo", challenge=[7, 7]), act("b", "Bo", at="Ann", challenge=7)]
    assert Played(acts, rolls=[7, 1, 2]).order == ["b", "a"]


def test_a_prevented_act_takes_no_part_in_a_challenge_and_links_no_others():
    acts = [act("a", "A", against="m"), act("m", "M"), act("b", "B", against="m"), act("f", "F", against="m", beat=2)]
    assert Played(acts, rolls=[], F={"velocity": 3}).order == ["f", "a", "b"]


def test_an_act_against_one_that_has_happened_is_too_late_in_any_later_round():
    played = Played([act("a", "Ann")], [], [act("b", "Bo", against="a", prepare=1)], [])
    assert played.results["b"] == "too-late"


def test_an_act_against_one_that_came_to_nothing_or_has_stopped_is_done():
    played = Played(
        [act("failed", "Ann", rate=9, throw=1), act("refused", "Ann"), stand("stopped", "Bo")],
        {"end": ["stopped"]},
        [act(f"at-{id}", id, against=id) for id in ("failed", "refused", "stopped")],
    )
    assert {result for id, result in played.results.items() if id.startswith("at-")} == {"done"}


def test_an_act_is_too_late_for_a_continuous_act_that_has_just_won_the_challenge():
    played = Played([stand("s", "Ann"), act("a", "Bo", against="s")], rolls=[2, 1], Bo={"power": 99})
    assert (played.results["a"], played.stops) == ("too-late", {})


def test_an_act_is_too_late_for_a_faster_one_still_to_come_in_this_round_only():
    played = Played(
        [
            act("now", "Ann", beat=2),
            act("later", "Bo", prepare=1),
            act("a", "Cy", against="now"),
            act("b", "Di", against="later"),
        ],
        Ann=FAST,
        Bo=FAST,
    )
    assert played.results == {"now": "done", "later": "prevented", "a": "too-late", "b": "done"}


def test_a_continuous_act_is_never_too_late_and_prevents_nothing_faster():
    played = Played(
        [act("past", "Ann"), act("next", "Ann"), stand("a", "Bo", against="past"), stand("b", "Cy", against="next")],
        Ann=FAST,
    )
    assert set(played.results.values()) == {"done"}


def test_too_late_comes_before_the_throw_and_the_throw_before_the_value():
    played = Played(
        [act("a", "Ann"), act("late", "Bo", against="a", rate=50), act("both", "Cy", rate=50, value=9)],
        rolls=[1],
        Ann=FAST,
    )
    assert (played.results["late"], played.results["both"]) == ("too-late", "failed")


def test_power_that_equals_a_necessary_value_reaches_it():
    played = Played([act("a", "Ann", value=10)], [act("b", "Ann", value=10.1)], Ann={"power": 10})
    assert played.results == {"a": "done", "b": "too-weak"}


def test_any_act_prevents_an_ordinary_one_and_an_ordinary_act_a_continuous_one():
    played = Played(
        [act("o", "A"), stand("c", "B"), stand("x", "F", against="o"), act("y", "G", against="c")], F=FAST, G=FAST
    )
    assert (played.results["o"], played.results["c"]) == ("prevented", "prevented")


def test_an_act_may_oppose_or_help_its_own_entitys():
    played = Played(
        [stand("s", "Ann", power=4)],
        [act("a", "Ann", against="s", power=2), act("h", "Ann", helps="a", power=2)],
        Ann={"focus": 3, "power": 8},
    )
    assert played.stops == {"s": (2, "broken")}
