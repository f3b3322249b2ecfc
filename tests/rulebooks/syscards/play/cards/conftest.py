import pytest

from tests.support.cards import with_deck


@pytest.fixture
def table():
    return with_deck()
