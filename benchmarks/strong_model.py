"""Does checking help a model that is right 80% of the time? The model is SIMULATED; the tools are real.

    python benchmarks/strong_model.py SUITES_FOLDER [--accuracy 0.8] [--seeds 5] [--only existence]

The simulated model gives each row's true answer, taken from COCO's boxes, with seeded errors. Its belief is
its accuracy. It takes no second look, and answers as the weighed evidence says.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

from dehall import Checker
from dehall.language import read_question
from dehall.reasoners import Answer, Perception
from dehall.testing import FakeReasoner


class Simulated(FakeReasoner):
    accuracy = 0.8

    def perceive(self, turn):
        scene = read_question(turn.text).scene.model_copy(deep=True)
        for element in scene.elements:
            denied = element.role == "asked" and self.reply == "no"
            element.belief = 1 - self.accuracy if denied else self.accuracy
        for count in scene.counts:
            count.role, count.value = "seen", int(self.reply)
        return Perception(scene)

    def answer(self, turn):
        if turn.scene.counts:
            count = turn.scene.counts[0]
            return Answer(count.found if (count.probability or 1) < 0.5 else self.reply)
        chances = [each.probability for each in turn.scene.elements if each.role == "asked"]
        if turn.conflicts or None in chances or not chances:
            return Answer("no" if turn.conflicts else self.reply)
        return Answer("yes" if min(chances) >= 0.5 else "no")


def mistaken(expected, dice):
    if expected.isdecimal():
        return str(int(expected) + (dice.choice((-1, 1)) if expected != "1" else 1))
    return "no" if expected == "yes" else "yes"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--accuracy", type=float, default=Simulated.accuracy)
    parser.add_argument("--only", nargs="+", default=["existence", "count", "position"])
    arguments = parser.parse_args()
    rows = [
        json.loads(line) | {"suite": suite}
        for suite in arguments.only
        for line in (arguments.suites / f"{suite}.jsonl").read_text().splitlines()
    ]
    model = Simulated()
    model.accuracy = arguments.accuracy
    checker, marks = Checker(reasoner=model), defaultdict(list)
    for row in sorted(rows, key=lambda row: row["image"]):
        answers = {}
        for seed in range(arguments.seeds):
            dice = random.Random(f"{seed} {row['id']}")
            model.reply = (
                row["expected"] if dice.random() < model.accuracy else mistaken(row["expected"], dice)
            )
            if model.reply not in answers:
                answers[model.reply] = checker.ask(arguments.suites / row["image"], row["question"]).answer
            marks[row["suite"]].append(
                (model.reply == row["expected"], answers[model.reply] == row["expected"])
            )
    for suite, pairs in marks.items():
        alone, checked = (100 * sum(column) / len(pairs) for column in zip(*pairs, strict=True))
        print(f"{suite:10} simulated model alone {alone:.1f}%, checked {checked:.1f}%")


if __name__ == "__main__":
    main()
