"""A picture and a checker whose tools see exactly what a test plants."""

import math
import random

from PIL import Image

from dehall import Checker
from dehall.images import load_photo
from dehall.reasoners.guided import GuidedReasoner
from dehall.testing import FakeDetector, FakeMatcher

_TILES = Image.frombytes("RGB", (6, 4), random.Random(0).randbytes(72))
PHOTO = load_photo(_TILES.resize((600, 400), Image.Resampling.NEAREST))
LEFT, MIDDLE, RIGHT = (20, 100, 160, 300), (230, 100, 370, 300), (440, 100, 580, 300)
CLASSES = frozenset({"bicycle", "motorcycle", "cat", "dog", "cup", "laptop", "person", "car"})


class ScriptedVlm:
    """Writes one reply, and favours the replies that hold one word."""

    def __init__(self, reply="Something.", favourite="Yes"):
        self.reply, self.favourite, self.questions = reply, favourite, []

    def load(self):
        pass

    def score(self, photo, box, pairs):
        return [math.log(0.9 if self.favourite in reply else 0.01) for _, reply in pairs]

    def write(self, photo, question, usage, **options):
        self.questions.append(question)
        return self.reply


def guided(boxes=(), scores=(), vlm=None, **options):
    tools = {"detector": FakeDetector(dict(boxes), CLASSES), "matcher": FakeMatcher(dict(scores))}
    return Checker(reasoner=GuidedReasoner(vlm or ScriptedVlm()), **tools | {"extractor": "off"} | options)
