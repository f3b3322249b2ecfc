import asyncio
import time
from contextlib import closing
from functools import partial
from uuid import uuid4

import pytest

from rulekeeper.web.odds.jobs import MOST_WAITING, Jobs
from rulekeeper.web.workers import Busy, Workers

pytestmark = pytest.mark.anyio
FOR_EVER = partial(time.sleep, 600)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def workers():
    with closing(Workers()) as workers:
        yield workers


async def until(condition, *wanted):
    async with asyncio.timeout(60):
        while not condition():
            for job in wanted:
                job.want()
            await asyncio.sleep(0.01)


async def result(job):
    await until(lambda: job.done, job)
    return job.result()


async def test_work_is_done_only_once_while_its_answer_is_kept(workers):
    jobs = Jobs(workers)
    first = await result(jobs.ask("a", uuid4))
    assert await result(jobs.ask("a", uuid4)) == first
    assert await result(jobs.ask("b", uuid4, keep=0)) != await result(jobs.ask("b", uuid4))


async def test_a_bug_is_reported_and_the_next_job_runs(workers, caplog):
    jobs = Jobs(workers)
    with pytest.raises(Busy, match="ended without an answer"):
        await result(jobs.ask("a", partial(divmod, 1, 0)))
    assert "ZeroDivisionError" in caplog.text
    assert await result(jobs.ask("b", partial(pow, 2, 3))) == 8


async def test_a_job_waits_its_turn_which_comes_when_nobody_wants_the_one_ahead(workers):
    jobs = Jobs(workers, at_once=1, patience=1)
    ahead, behind = jobs.ask("ahead", FOR_EVER), jobs.ask("behind", partial(pow, 2, 3))
    await until(lambda: ahead.begun, ahead, behind)
    assert not behind.begun
    assert await result(behind) == 8
    assert ahead.done
    assert jobs.ask("ahead", FOR_EVER) is not ahead


async def test_a_job_goes_on_unasked_for_while_it_is_in_nobodys_way(workers):
    job = Jobs(workers, patience=1).ask("a", partial(time.sleep, 1.5))
    await until(lambda: job.done)
    assert job.result() is None


async def test_the_queue_has_an_end_and_leaves_a_worker_for_the_tables(workers):
    jobs = Jobs(workers)
    queue = [jobs.ask(number, FOR_EVER) for number in range(MOST_WAITING)]
    with pytest.raises(Busy, match="too many questions"):
        jobs.ask("one more", FOR_EVER)
    await until(lambda: queue[1].begun, *queue)
    assert await workers.run(partial(pow, 2, 3), seconds=60) == 8
