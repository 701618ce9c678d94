"""A checker whose replies show which photo and words it got, and small batch files for it."""

import csv
import json
import os
import signal
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from dehall import Checker
from dehall.errors import ModelError, SetupError
from dehall.reasoners import Answer
from dehall.testing import FakeDetector, FakeReasoner


@dataclass
class EchoReasoner(FakeReasoner):
    """Answers '<photo width>: <question>', after raising or calling what `faults` holds for the question."""

    faults: dict = field(default_factory=dict)
    asked: list = field(default_factory=list)

    def answer(self, turn):
        self.asked.append(turn.question)
        fault = self.faults.get(turn.question)
        if isinstance(fault, BaseException):
            raise fault
        if fault:
            fault()
        return Answer(f"{turn.photo.width}: {turn.question}")


def echo_checker(faults=None, **options):
    parts = {"detector": FakeDetector(), "matcher": "off"} | options
    return Checker(reasoner=EchoReasoner(labels=["dog"], faults=faults or {}), **parts)


def worker_checker(notes):
    """For a Ray worker. It leaves a note of each start, and some questions go wrong."""
    with (Path(notes) / f"started-{os.getpid()}").open("x") as note:
        note.write(os.environ["OMP_NUM_THREADS"])

    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    def die_once():
        if not (died := Path(notes) / "died").exists():
            died.touch()
            die()

    faults = {
        "die once": die_once,
        "die": die,
        "model": ModelError("No reply."),
        "key": SetupError("Bad key."),
    }
    return echo_checker(faults)


def write_photo(path, width):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (width, 16), "red").save(path)


def write_lines(path, items):
    path.write_text("".join(json.dumps(item) + "\n" for item in items), encoding="utf-8")
    return path


def write_batch(folder, questions, photos=2, name="rows.jsonl"):
    """Row n, from 0, is about a photo that is 20 + n % photos pixels wide."""
    for number in range(photos):
        write_photo(folder / f"{number}.png", 20 + number)
    rows = [{"id": n, "image": f"{n % photos}.png", "question": words} for n, words in enumerate(questions)]
    return write_lines(folder / name, rows)


def answers(path):
    results = [json.loads(line) for line in path.read_text().splitlines()]
    return [result.get("answer") or result["error"] for result in results]


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))
