import pytest

from benchmarks import report
from benchmarks.measure import Disagreement, measure
from benchmarks.rows import AtMost, Contender, Faster, Row, Under


def costing(label, cost, answer=7):
    return Contender(label, "benchmarks.rows:Sample", (cost, answer))


def test_the_ratio_is_against_the_best_of_the_others():
    row = Row("sum", "a sum", costing("ours", 2), [costing("slow", 300), costing("quick", 40)], Faster(50))
    assert report.line(measure(row, 1)) == (
        "| a sum | 2 ms | slow 300 ms; quick 40 ms | 20 times faster | 50 times faster | **no** |"
    )


def test_answers_that_disagree_stop_the_benchmark():
    with pytest.raises(Disagreement, match="from peer"):
        measure(Row("sum", "a sum", costing("ours", 1), [costing("peer", 1, answer=8)], AtMost(2)), 1)


@pytest.mark.parametrize(("target", "within", "past"), [(Faster(5), 2, 3), (AtMost(1.5), 15, 16), (Under(5), 4, 5)])
def test_a_target_is_met_only_within_its_bound(target, within, past):
    assert target.met(within, 10)
    assert not target.met(past, 10)
