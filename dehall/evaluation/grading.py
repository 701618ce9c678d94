"""What every benchmark is made of: cases, the replies to them, and the marks that a reply earns."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dehall.batch import Row

YES_OR_NO = "Answer yes or no."
BRIEFLY = "Answer with a single word or phrase."

Marks = dict[str, tuple[float, float]]
"""By metric, what a reply adds above and below the line. A metric is the ratio of the two sums."""
Rates = dict[str, NDArray[np.float64]]
"""By metric, its value from 0 to 1 in each sample of the photos."""


@dataclass(frozen=True)
class Reply:
    """What the checked or the unchecked model said."""

    text: str
    caveats: Sequence[str] = ()
    """DeHall's sentences on what it could not check."""
    disputes: bool | None = None
    """Whether DeHall found a conflict or a contradiction. None for the unchecked model."""
    vouches: bool | None = None
    """Whether DeHall called a text supported. None for the unchecked model."""

    @property
    def body(self) -> str:
        """The text without its caveats."""
        text = self.text
        for caveat in self.caveats:
            text = text.replace(caveat, "")
        return text.strip() or self.text


@dataclass(frozen=True)
class Grade:
    """How good one reply is."""

    marks: Marks
    right: bool | None
    """None if nothing here can say."""
    closed: bool = False
    """It has one right answer, so the report's `confidence` should predict `right`."""


@dataclass(frozen=True)
class Case:
    """A row, and how to grade a reply to it. A row that failed has no reply, and is wrong."""

    row: Row
    grade: Callable[[Reply | None], Grade]
    part: str = ""


@dataclass(frozen=True)
class Benchmark:
    """How to read a benchmark's file, given its folder of images, and the metrics that are not ratios."""

    load: Callable[[Path, Path], list[Case]]
    derive: Callable[[Rates], Rates] = lambda rates: rates
    notes: Mapping[str, str] = field(default_factory=dict)
    """By metric, what a reader must know of it."""


def share(hit: bool, *names: str) -> Marks:
    """One row toward each of these metrics."""
    return dict.fromkeys(names, (hit, 1))


def by_kind(hit: bool, name: str, kind: str | None) -> Marks:
    """One row toward a metric, and toward its group for the row's kind."""
    return share(hit, name, *([f"{name}.{kind}"] if kind else []))


def yes_or_no(text: str) -> bool | None:
    """A reply's first yes or no."""
    found = re.search(r"\b(?:(yes)|no)\b", text, re.IGNORECASE)
    return bool(found[1]) if found else None


def classification(said: bool | None, truth: bool, *, positive: bool, group: str = "") -> Marks:
    """Accuracy, precision, recall and F1. A reply that is neither yes nor no claims nothing, and is wrong."""
    claimed, actual = said == positive, truth == positive
    hit = claimed and actual
    marks: Marks = {
        "accuracy": (said == truth, 1),
        "precision": (hit, claimed),
        "recall": (hit, actual),
        "f1": (2 * hit, claimed + actual),
    }
    return {f"{name}.{group}" if group else name: mark for name, mark in marks.items()}


def plain_words(text: str) -> list[str]:
    """Lower-case words without punctuation or articles, as answers are compared in VQA."""
    return [word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the")]


def contains(text: str, answer: str) -> bool:
    """Whether the answer's words stand together in the text."""
    return f" {' '.join(plain_words(answer))} " in f" {' '.join(plain_words(text))} "
