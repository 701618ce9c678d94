"""Random words about random scenes, with tools that are sure, unsure, off or failing."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest
from PIL import Image

from dehall import Checker, CheckReport, Report
from dehall.reasoners.guided import GuidedReasoner
from dehall.state import Exchange, Source
from dehall.testing import FakeJudge, FakeSearch
from dehall.tools import Detection
from tests.support.scenes import CLASSES, PHOTO, ScriptedVlm

WORDS = {
    "N": ["dog", "cat", "cup", "bicycle", "motorcycle", "woman", "hat", "animal", "other dog", "skis"],
    "S": ["dogs", "cups", "people", "women", "hats", "red cars", "cats or dogs"],
    "A": ["red", "blue", "small", "wooden", "sitting", "not red", "on the left", "in the middle"],
    "R": ["left of", "above", "under", "on", "next to", "holding", "behind", "not right of"],
    "K": ["no", "zero", "two", "3", "100", "at least two", "fewer than three", "any", "both"],
}
QUESTIONS = """Is there a N?|Is there no N?|Is there a A N or a N?|Are there K S?|Are there K S R the N?
    |Is the N A?|Is the A N R the N?|Is the N A or A?|Is it a N or a N?|How many S are there?
    |How many S are R the A N?|how many S are A|What colour is the N R the N?|Where are the K S?
    |What is next to the N?|Describe the A N in detail.|Why is the N A?|Can the N fly?|is it A
    |What does the N usually eat?\nA. meat\nB. S|How many S are there?\nA. K\nB. K|N K R A?"""
TEXTS = "There is a A N R the N.|There are K S.|The N is A.|K S are R a N and a N.|It is A."
BLANK = Image.new("L", (40, 30))


def filled(rng, patterns):
    pattern = rng.choice(patterns.split("|")).strip()
    return re.sub(r"(?<!\n)\b[NSARK]\b", lambda slot: rng.choice(WORDS[slot[0]]), pattern)


@dataclass
class Arbitrary:
    """A detector and matcher whose output depends only on the seed and on what is asked."""

    seed: int
    classes: frozenset | None
    failing: float

    def _draw(self, *asked):
        rng = random.Random(repr((self.seed, asked)))
        if rng.random() < self.failing:
            raise OSError
        return rng

    def detect(self, photo, labels, *, closer=False):
        found = []
        for label in labels:
            rng = self._draw(label, closer)
            for _ in range(rng.choice([0, 0, 1, 1, 2, 3, 14])):
                x, y = rng.randrange(500), rng.randrange(300)
                box = x, y, x + rng.randint(1, 100), y + rng.randint(1, 100)
                found.append(Detection(label, rng.choice([1.0, 0.99, rng.random()]), box))
        return found

    def match(self, photo, probes, box=None):
        return [(rng := self._draw(each, box)).choice([0.0, 1.0, rng.random()]) for each in probes]


def arbitrary(seed):
    rng = random.Random(seed)
    tools = Arbitrary(seed, rng.choice([CLASSES, CLASSES, None]), rng.choice([0, 0, 0, 0.1]))
    return Checker(
        reasoner=GuidedReasoner(ScriptedVlm(rng.choice(["", "Red.", "Two", filled(rng, TEXTS)]))),
        detector=rng.choice([tools] * 6 + ["off"]),
        matcher=rng.choice([tools] * 6 + ["off"]),
        policy=rng.choice(["weigh"] * 4 + ["veto", "detector"]),
        without=rng.choice([[]] * 9 + [["perception"], ["scene_verification"], ["question_validation"]]),
        search=FakeSearch([Source(text="A dog or a cat can eat meat.")]),
        judge=FakeJudge(rng.choice(["supported", "contradicted", "unknown"])),
    )


def assert_sound(report):
    assert type(report).model_validate_json(report.model_dump_json()) == report
    for element in report.scene_graph.elements:
        assert element.verdict == "unknown" or 0 < element.probability < 1


@pytest.mark.parametrize("seed", range(40))
def test_any_question_or_text_gives_a_sound_report(seed):
    rng, checker = random.Random(seed), arbitrary(seed)
    history = []
    for _ in range(8):
        photo = BLANK if rng.random() < 0.1 else PHOTO
        report = checker.ask(photo, filled(rng, QUESTIONS), history=history)
        assert isinstance(report, Report)
        assert_sound(report)
        assert report.answer
        assert not re.search(r"\b(?:is|are) (?:only )?([\w ]+?)(?: \w+)?, not \1\.", report.answer)
        assert report.confidence is None or 0 <= report.confidence <= 1
        assert all(each in report.answer for each in report.unchecked)
        history = [Exchange(question=report.question, answer=report.answer)]

    text = " ".join(filled(rng, TEXTS) for _ in range(4))
    checked = checker.check(PHOTO, text)
    assert isinstance(checked, CheckReport)
    assert_sound(checked)
    assert checked.verdict == "contradicted" or checked.corrected_text == text


def test_threads_get_the_answers_that_one_thread_does():
    rng, checker = random.Random(0), arbitrary(1)
    questions = [filled(rng, QUESTIONS) for _ in range(32)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda question: checker.ask(PHOTO, question), questions))
    assert together == [checker.ask(PHOTO, question) for question in questions]
