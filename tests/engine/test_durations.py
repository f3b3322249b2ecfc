from datetime import timedelta

import pytest

from rulekeeper import BadInput
from rulekeeper.engine.durations import Duration

DEADLINE = Duration(timedelta(seconds=10), timedelta(days=60))


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (
            90,
            ["1.5 hours", "90 min", "90", 90, "1,5 h", "1h30", "1h 30m", "1 hour and 30 minutes", "1½ hrs", "90mins."],
        ),
        (90, ["one and a half hours", "1 1/2 hours"]),
        (30, ["half an hour", ".5h", "1/2 hour", "1800 s"]),
        (7 * 1440, ["1 week", "a week", "1wk", "7 Days"]),
        (3600, ["2 days, 12 hours", "2.5d"]),
    ],
)
def test_a_length_of_time_is_read_however_it_is_put_and_reads_back(minutes, spellings):
    length = timedelta(minutes=minutes)
    assert [DEADLINE.read(typed, "it") for typed in (*spellings, DEADLINE.write(length))] == [length] * (
        len(spellings) + 1
    )


def test_a_number_alone_counts_in_the_unit_that_is_given():
    assert Duration(timedelta(), timedelta(days=9), bare="day").read("2", "it") == timedelta(days=2)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("1:30", "could be 1 h 30 min or 1 min 30 s"),
        *((typed, "a length of time") for typed in ("", "soon", "2 months", "-5", "1 day 3", "5 ms", "1,000 min")),
        *((typed, "from 10 seconds to 60 days") for typed in ("0", "9 weeks", "9" * 70)),
    ],
)
def test_what_is_no_plain_length_of_time_is_refused(typed, says):
    with pytest.raises(BadInput, match=says):
        DEADLINE.read(typed, "it")
