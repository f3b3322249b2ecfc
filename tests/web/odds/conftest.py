import pytest

from tests.support.servers import ServerProcess


@pytest.fixture(scope="module")
def odds_server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("data")) as server:
        server.client.headers["Accept"] = "text/html"
        yield server


@pytest.fixture
def client(odds_server):
    odds_server.client.cookies.clear()
    return odds_server.client
