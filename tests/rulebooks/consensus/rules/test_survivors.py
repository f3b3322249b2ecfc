from hypothesis import given, settings
from hypothesis import strategies as st

from rulekeeper.engine.walk import Odds, walk
from rulekeeper.rulebooks.consensus import Competition


@st.composite
def competitions(draw):
    percents = draw(st.lists(st.integers(15, 85), min_size=1, max_size=6))
    ladder = {f"rung-{place}": percent for place, percent in enumerate(percents)}
    rolling = draw(st.lists(st.sampled_from(list(ladder)), min_size=2, max_size=6))
    return Competition(
        draw(st.permutations(rolling + ["never"] * draw(st.integers(0, 2)))),
        draw(st.sampled_from(["piecepack", "d6", "d100"])),
        all_miss=draw(st.sampled_from(["again", "nothing"])),
        ladder=ladder,
    )


@settings(derandomize=True, deadline=None, max_examples=100)
@given(competitions())
def test_the_closed_form_equals_the_walk(test):
    assert Odds(test.closed_form()) == walk(test.start()).results
