"""Every limit that a command can meet, at its edge and just past it."""

import pytest

from tests.support.command_line import rulekeeper
from tests.support.edges import AT_THE_EDGE

LADDER = "--die d100 --rule 'ladder=a 80, b 70, c 60, d 50, e 40, f 30'"


def several(word, count):
    return " ".join([word] * count)


@pytest.mark.parametrize(
    ("limit", "line"),
    [
        (200, "fools til-win --pool {}".format),
        (200, "odds fools til-win --pool {0} --difficulty 2".format),
        (200, "fools til-lose --pool '100 + {} - 100'".format),
        (200, "fools til-win --pool 200 --difficulty {}".format),
        (20, lambda count: f"consensus compete {several('weak', count)}"),
        (20, lambda count: f"consensus conflict {several('weak', count)}"),
        (20, lambda count: f"odds consensus compete {several('weak', count)}"),
        (20, lambda count: f"syscards challenge {several('5', count)}"),
        (8, lambda count: f"odds syscards challenge {' '.join(str(90 * side) for side in range(count))}"),
        (5, lambda count: f"odds consensus compete {several('a', 6)} {' '.join('abcdef'[:count])} {LADDER}"),
        (10, lambda count: f"odds consensus compete {several('a', count - 5)} b c d e f {LADDER}"),
        (4000, lambda size: f"syscards destiny '{'below 40: '.ljust(size, 'z')}'"),
    ],
)
def test_terms_at_the_edge_are_answered_and_one_more_is_told_the_limit(limit, line):
    assert f"{limit:,}" in rulekeeper(line(limit + 1)).complaint
    assert rulekeeper(line(limit), "--json").json.keys() & {"result", "odds"}


def test_difficulty_starts_at_one():
    assert "from 1 to 200" in rulekeeper("fools til-win --pool 3 --difficulty 0").complaint


@pytest.mark.parametrize("edge", AT_THE_EDGE, ids=lambda edge: edge.what)
def test_a_file_at_the_edge_is_read_and_one_more_is_told_the_limit(edge, tmp_path):
    def given(size):
        (path := tmp_path / "file").write_bytes(edge.make(size))
        return rulekeeper(edge.command, path, "--json")

    assert edge.named in given(edge.limit + 1).complaint
    assert given(edge.limit).out.startswith("{")
