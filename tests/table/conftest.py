import pytest

from tests.support.tables import sit_down


@pytest.fixture
def table():
    return sit_down()
