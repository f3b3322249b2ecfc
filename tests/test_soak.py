"""The short form of scripts/soak."""

import pytest

from tests.support import junk, soak
from tests.support.servers import ServerProcess


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("data")) as server:
        yield server


def test_a_crowd_on_bad_connections_loses_nothing_and_learns_no_secret(server):
    assert soak.crowd(server, 12, seconds=1.5, seed=1, pace=0.1)


def test_kills_at_random_moments_lose_nothing_acknowledged(server):
    assert soak.kills(server, 2, seed=1)


def test_odd_values_in_offered_moves_are_refused_or_accepted_but_never_a_fault(server):
    assert junk.offered_moves(server, 60, seed=1)


def test_every_route_answers_as_its_description_says(server):
    assert junk.described_routes(server, 4, seed=1)
