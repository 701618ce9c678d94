import pytest

from tests.support.web import serving


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client
