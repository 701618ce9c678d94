from dataclasses import dataclass, field

import pytest

from dehall import Checker
from dehall.reasoners import Answer
from dehall.testing import FakeDetector, FakeReasoner


@dataclass
class Scripted(FakeReasoner):
    """`script` holds the unchecked and the checked reply, by some words of the question."""

    script: dict = field(default_factory=dict)
    prompts: list = field(default_factory=list)

    def _replies(self, question):
        return next(replies for words, replies in self.script.items() if words in question)

    def answer(self, turn):
        return Answer(self._replies(turn.question)[1], confidence=0.75)

    def answer_unchecked(self, photo, question, usage):
        self.prompts.append(question)
        return self._replies(question)[0]


@pytest.fixture
def scripted():
    """Makes a checker that follows a script. It looks for dogs, and its detector finds none."""
    return lambda script, **options: Checker(
        reasoner=Scripted(labels=["dog"], script=script), detector=FakeDetector(), matcher="off", **options
    )
