from rulekeeper.rulebooks.syscards.rules.facts import Weighed
from tests.support.scenes import Played, act, stand

TEN = {"power": 10}


def test_helpers_go_just_before_the_act_fastest_first_then_as_announced():
    acts = [act("push", "Ann", value=30), act("b", "Bo", helps="push"), act("c", "Cy", helps="push", beat=3)]
    played = Played([act("other", "Di"), *acts], Ann=TEN, Bo=TEN, Cy=TEN | {"velocity": 3})
    assert (played.order, played.results["push"]) == (["other", "c", "b", "push"], "done")


def test_a_helper_adds_its_power_only_if_it_is_done():
    acts = [act("push", "Ann", value=20), act("b", "Bo", helps="push", rate=50, throw=1)]
    assert Played(acts, Ann=TEN, Bo=TEN).results == {"push": "too-weak", "b": "failed"}


def test_a_helper_takes_focus_at_its_own_beat():
    played = Played([act("push", "Ann"), act("h", "Bo", helps="push"), act("b", "Bo")], Bo={"velocity": 3})
    assert (played.each("beat")["b"], played.order) == (2, ["b", "h", "push"])


def test_a_helper_of_a_standing_act_goes_at_its_own_beat_before_other_acts_and_for_that_round():
    played = Played(
        [stand("wall", "Ann")],
        [
            act("early", "Cy", against="wall", breaks=False, power=10),
            act("level", "Cy", against="wall", power=10),
            act("h", "Bo", helps="wall"),
        ],
        [act("next", "Cy", against="wall", power=10)],
        Ann=TEN,
        Bo=TEN,
        Cy={"power": 20, "velocity": 3},
    )
    assert played.order == ["wall", "early", "h", "level", "next"]
    assert [played.results[id] for id in ("early", "level", "next")] == ["done", "too-weak", "done"]


def test_a_continuous_helper_adds_its_power_for_as_long_as_it_stands():
    played = Played(
        [stand("red", "Ann", against="blue", rounds_to_win=9), stand("blue", "Bo"), stand("h", "Cy", helps="blue")],
        [],
        {"end": ["h"]},
        rolls=[2, 1],
        Ann={"power": 15},
        Bo=TEN,
        Cy=TEN,
    )
    assert [(fact.acts[0], fact.powers) for fact in played.facts(Weighed)] == [("blue", (20, 15)), ("red", (15, 10))]


def test_a_helper_is_too_late_unless_the_act_stands_or_is_attempted_in_this_round():
    helped = ["finished", "prepared", "prevented", "late", "cancelled", "refused"]
    acts = [
        act("prepared", "B", prepare=1),
        act("prevented", "C"),
        act("fast", "F", against="prevented"),
        act("late", "D", against="fast"),
        act("cancelled", "E"),
        act("refused", "E"),
        *(act(f"help-{id}", id, helps=id, rate=50) for id in helped),
    ]
    played = Played([act("finished", "A")], {"act": acts, "cancel": ["cancelled"]}, rolls=[], F={"velocity": 2})
    assert [played.results[f"help-{id}"] for id in helped] == ["too-late"] * len(helped)


def test_a_continuous_helper_ends_as_soon_as_what_it_helps_stops_or_fails_to_stand():
    helped = [act("once", "A"), stand("fails", "B", rate=9, throw=1), stand("stops", "C")]
    helpers = [stand(f"help-{each['id']}", each["id"], helps=each["id"]) for each in helped]
    assert Played(helped + helpers, {"interrupt": ["stops"]}).stops == {
        "stops": (2, "interrupted"),
        "help-once": (1, "ended"),
        "help-fails": (1, "ended"),
        "help-stops": (2, "ended"),
    }


def test_a_continuous_helper_that_disrupts_what_it_helps_ends_with_it():
    played = Played([stand("s", "Ann", needs=["wand"])], [stand("h", "Bo", helps="s", disrupts="wand")])
    assert played.stops == {"s": (2, "interrupted"), "h": (2, "ended")}


def test_a_helper_holds_no_challenge():
    acts = [act("a", "Ann", at="Bo"), act("h", "Bo", at="Ann", helps="c"), act("c", "Cy")]
    assert Played(acts, rolls=[]).order == ["a", "h", "c"]


def test_an_act_that_names_a_helper_is_refused():
    played = Played(
        [act("early", "Cy", against="h"), act("a", "Ann"), act("h", "Bo", helps="a")], [act("later", "Cy", helps="h")]
    )
    assert played.results == {"early": "refused", "a": "done", "h": "done", "later": "refused"}
