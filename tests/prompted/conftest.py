import pytest
import tenacity

from dehall import Checker
from dehall.images import load_photo
from dehall.testing import FakeDetector, FakeMatcher
from tests.support.chat_server import ChatServer


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr("dehall.retry.BACKOFF", tenacity.wait_none())


@pytest.fixture(scope="session")
def photo(samples):
    return load_photo(samples["motorcycle"], trusted=True)


@pytest.fixture
def server():
    with ChatServer() as running:
        yield running


@pytest.fixture
def checker(server):
    """Makes a checker on the scripted server, whose tools see one red motorcycle."""

    def make(**options):
        tools = {
            "detector": FakeDetector({"motorcycle": [(100, 80, 680, 450)]}),
            "matcher": FakeMatcher({"a motorcycle": 0.98, "a red motorcycle": 0.98}),
        }
        return Checker(**server.options | tools | options)

    return make
