"""Work in other processes."""

import asyncio
import multiprocessing
import os
import time
from contextlib import closing, suppress
from functools import partial

import pytest

from rulekeeper import BadInput, rulebooks
from rulekeeper.host import storage
from rulekeeper.host.faults import Damaged
from rulekeeper.web.workers import PROCESSES, Busy, Workers

FOR_EVER = partial(time.sleep, 600)


@pytest.fixture(scope="module")
def workers():
    with closing(Workers()) as workers:
        yield workers


def run(workers, work, seconds=60):
    return asyncio.run(workers.run(work, seconds=seconds))


def test_work_is_done_by_a_few_other_processes_which_stay_for_more(workers):
    used = {run(workers, os.getpid) for _ in range(PROCESSES + 2)}
    assert os.getpid() not in used
    assert len(used) <= PROCESSES


def test_a_complaint_comes_back_as_it_was_made(workers, tmp_path):
    with pytest.raises(BadInput, match="did you mean 'fools'"):
        run(workers, partial(rulebooks.find, "fool"))
    (path := tmp_path / "empty.sqlite").touch()
    with pytest.raises(Damaged) as here:
        storage.for_reading(path)
    with pytest.raises(Damaged) as there:
        run(workers, partial(storage.for_reading, path))
    assert str(there.value) == str(here.value)


def test_work_is_stopped_at_the_time_limit(workers):
    with pytest.raises(BadInput, match=r"stopped after 0\.2 seconds"):
        run(workers, FOR_EVER, 0.2)


def test_a_process_that_dies_is_reported_and_the_next_work_is_done(workers):
    with pytest.raises(Busy, match="ended without an answer"):
        run(workers, partial(os._exit, 3))
    assert run(workers, partial(pow, 2, 3)) == 8


def test_work_goes_on_after_an_idle_process_is_killed(workers):
    used = run(workers, os.getpid)
    (process,) = [each for each in multiprocessing.active_children() if each.pid == used]
    process.kill()
    process.join()
    for _ in range(3):
        with suppress(Busy):
            run(workers, partial(time.sleep, 0.2))
    assert run(workers, partial(pow, 2, 3)) == 8
