from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from rulekeeper.host.hosting import Host
from rulekeeper.web.app import create_app
from tests.support.hosts import open_table
from tests.support.servers import HOST_KEY


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """The application in this process. Its clocks for rates stand still."""
    with closing(Host(tmp_path_factory.mktemp("data"), key=HOST_KEY)) as host, TestClient(create_app(host)) as client:
        host.commands.clock = host.guesses.clock = lambda: 0
        yield client


@pytest.fixture
def keeper(api):
    """The GM of a new table."""
    return open_table(api)
