from rulekeeper.rulebooks.syscards.rules.story import Story
from tests.support.scenes import Played, act


def told(played):
    return Story().lines(played.record.facts)


def test_an_act_against_one_that_failed_says_that_there_was_nothing_to_oppose():
    played = Played([act("cut", "A", rate=50, throw=1), act("parry", "B", against="cut")], A={"velocity": 2})
    assert told(played)[-1] == "B's parry is done, though A's cut had come to nothing."


def test_an_act_that_is_left_no_share_of_power_says_so():
    played = Played([act("shove", "A", power=15), act("carry", "A"), act("watch", "B")], A={"power": 15, "focus": 2})
    assert told(played)[1:3] == ["A's carry is announced (Power 0).", "B's watch is announced."]
