"""A finished question lets go of its photo without waiting for the garbage collector."""

import weakref
from contextlib import suppress

import pytest
from PIL import Image

from dehall import Checker
from dehall.errors import ModelError
from dehall.images import load_photo
from dehall.testing import FakeDetector, FakeMatcher, FakeReasoner
from tests.support.chat_server import ChatServer

pytestmark = pytest.mark.usefixtures("no_collector")

PHOTOS, CACHED = 48, 32
TOOLS = {"detector": FakeDetector({"dog": [(10, 10, 90, 90)]}), "matcher": FakeMatcher()}


class Failing(FakeReasoner):
    def answer(self, turn):
        raise ModelError("No reply.")


def left_alive(run):
    seen = []
    for number in range(PHOTOS):
        photo = load_photo(Image.linear_gradient("L").resize((100 + number, 100)))
        seen.append(weakref.ref(photo))
        run(photo, "Is the dog near a cat?")
    return sum(photo() is not None for photo in seen)


@pytest.mark.parametrize("job", ["ask", "check"])
def test_only_cached_photos_outlive_their_questions(job):
    checker = Checker(reasoner=FakeReasoner(["dog", "cat"]), **TOOLS)
    assert left_alive(getattr(checker, job)) <= CACHED


def test_with_a_hosted_model():
    with ChatServer() as server:
        assert left_alive(Checker(**server.options, **TOOLS).ask) <= CACHED


def test_when_every_question_fails():
    def ask(photo, question):
        with suppress(ModelError):
            checker.ask(photo, question)

    checker = Checker(reasoner=Failing(["dog"]), **TOOLS)
    assert left_alive(ask) <= CACHED
