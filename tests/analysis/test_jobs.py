import os
import time
from contextlib import closing
from functools import partial

import pytest

from rulekeeper import BadInput, rulebooks
from rulekeeper.analysis.jobs import MOST_WAITING, Busy, Jobs

FOR_EVER = partial(time.sleep, 600)


def until(condition, *wanted):
    for _ in range(3000):
        if condition():
            return
        for job in wanted:
            job.want()
        time.sleep(0.01)
    pytest.fail("it never happened")


def result(job):
    until(lambda: job.done, job)
    return job.result()


@pytest.fixture
def jobs():
    with closing(Jobs()) as jobs:
        yield jobs


def test_work_is_done_in_another_process_and_only_once(jobs):
    first = result(jobs.ask("a", os.getpid))
    assert first != os.getpid()
    assert result(jobs.ask("a", os.getpid)) == first
    assert result(jobs.ask("b", os.getpid)) != first


def test_an_outcome_is_kept_only_as_long_as_was_asked(jobs):
    assert result(jobs.ask("a", os.getpid, keep=0)) != result(jobs.ask("a", os.getpid))


def test_a_complaint_comes_back_as_it_was_made(jobs):
    with pytest.raises(BadInput, match="did you mean 'fools'"):
        result(jobs.ask("a", partial(rulebooks.find, "fool")))


def test_work_that_prints_does_not_spoil_its_answer(jobs):
    assert result(jobs.ask("a", partial(print, "hello", flush=True))) is None


@pytest.mark.parametrize("work", [partial(os._exit, 3), partial(divmod, 1, 0)])
def test_a_process_that_dies_is_reported_and_the_next_job_runs(jobs, work):
    with pytest.raises(Busy, match="ended without an answer"):
        result(jobs.ask("a", work))
    assert result(jobs.ask("b", partial(pow, 2, 3))) == 8


def test_work_is_stopped_at_the_time_limit(jobs):
    with pytest.raises(BadInput, match=r"stopped after 0\.2 seconds"):
        result(jobs.ask("a", FOR_EVER, time_limit=0.2))


def test_a_job_waits_its_turn_which_comes_when_nobody_wants_the_one_ahead():
    with closing(Jobs(at_once=1, patience=1)) as jobs:
        ahead, behind = jobs.ask("ahead", FOR_EVER), jobs.ask("behind", partial(pow, 2, 3))
        until(lambda: ahead.begun, ahead, behind)
        assert not behind.begun
        assert result(behind) == 8
        assert ahead.done
        assert jobs.ask("ahead", FOR_EVER) is not ahead


def test_a_job_goes_on_unasked_for_while_it_is_in_nobodys_way():
    with closing(Jobs(patience=1)) as jobs:
        job = jobs.ask("a", partial(time.sleep, 1.5))
        until(lambda: job.done)
        assert job.result() is None


def test_the_queue_has_an_end_and_closing_stops_all_of_it():
    with closing(Jobs(at_once=1)) as jobs:
        queue = [jobs.ask(number, FOR_EVER) for number in range(MOST_WAITING)]
        with pytest.raises(Busy, match="too many questions"):
            jobs.ask("one more", FOR_EVER)
    assert all(job.done for job in queue)
