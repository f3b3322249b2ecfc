import pytest

from tests.support.larp import Evening


@pytest.fixture
def larp():
    return Evening()
