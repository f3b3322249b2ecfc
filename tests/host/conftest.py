from contextlib import closing

import pytest

from rulekeeper.host.hosting import Host
from tests.support.hosts import Clock, play_an_evening, sit_at_file
from tests.support.tables import sit_down


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tables" / "friday.sqlite"


@pytest.fixture
def table(path):
    sitting = sit_at_file(path)
    with sitting.game:
        yield sitting


@pytest.fixture
def evening():
    sitting = play_an_evening(sit_down())
    with sitting.game:
        yield sitting


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def host(tmp_path, clock):
    with closing(Host(tmp_path, key="key", clock=clock)) as host:
        yield host


@pytest.fixture
def room(host):
    return host.room(host.create("Friday", "fools").table)
