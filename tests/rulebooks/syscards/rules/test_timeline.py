from fractions import Fraction

from rulekeeper.rulebooks.syscards.rules.timeline import timeline
from tests.support.scenes import Played, act, stand


def bars(played, first, last):
    drawn = timeline(played.record.closing.cast, played.record.acts.values(), first, last)
    return {bar.act: bar for lane in drawn.lanes for bar in lane.bars}


def spans(bar):
    return [(span.doing, float(span.start), float(span.end)) for span in bar.spans]


def test_an_act_is_prepared_has_its_prep_and_post_time_and_cools():
    bar = bars(Played([act("a", "Ann", prepare=1, cool=1, beat=2)], [], [], [], Ann={"velocity": 2}), 1, 4)["a"]
    assert spans(bar) == [("preparing", 0, 1), ("prep", 1.5, 1.75), ("post", 1.75, 2), ("cooling", 2, 3)]
    assert bar.action == Fraction(7, 4)


def test_a_standing_act_is_a_span_cut_to_the_rounds_shown():
    played = Played([stand("s", "Ann", cool=1)], [], {"end": ["s"]}, [], [])
    assert spans(bars(played, 1, 5)["s"]) == [("prep", 0, 0.5), ("standing", 0.5, 2.5), ("cooling", 3, 4)]
    middle = bars(played, 2, 2)["s"]
    assert (spans(middle), middle.action, middle.stopped) == ([("standing", 1, 2)], None, None)
    assert bars(played, 5, 5) == {}


def test_preparing_ends_where_the_act_is_prevented_and_a_refused_act_has_no_bar():
    shown = bars(Played([act("a", "Ann", prepare=9), act("no", "Ann")], [act("b", "Bo", against="a")], []), 1, 3)
    assert (list(shown), spans(shown["a"]), shown["a"].action) == (["a", "b"], [("preparing", 0, 1.5)], 1.5)
