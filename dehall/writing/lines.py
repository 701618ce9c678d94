"""A line of writing, as a reader gives it."""

import math
from dataclasses import dataclass

from dehall.state import Box

Point = tuple[float, float]

LEGIBLE = 0.75
"""The score below which a line is writing that could not be made out."""
SURE = 0.92
"""The score from which a reading is put into an answer or a correction without a caveat."""


@dataclass(frozen=True)
class Line:
    """A run of writing on one baseline. Writing that was seen and not made out has a low score."""

    text: str
    score: float
    box: Box
    corners: tuple[Point, ...] = ()
    """If it is tilted or turned: the top left of its first letter, then the other three, clockwise."""
    scores: tuple[float, ...] = ()
    """A score for each character of `text`, if the reader has them."""

    @property
    def outline(self) -> tuple[Point, ...]:
        left, top, right, bottom = self.box
        return self.corners or ((left, top), (right, top), (right, bottom), (left, bottom))

    @property
    def length(self) -> float:
        return math.dist(*self.outline[:2])

    @property
    def size(self) -> float:
        """The height of its letters with their margins, in pixels."""
        return max(1.0, math.dist(*self.outline[1:3]))

    @property
    def angle(self) -> float:
        """The direction in which it reads, in radians clockwise from rightwards."""
        (x0, y0), (x1, y1) = self.outline[:2]
        return math.atan2(y1 - y0, x1 - x0)

    def sureness(self, start: int = 0, end: int | None = None) -> float:
        """How sure the reader is of these characters: one doubtful digit makes a doubtful number."""
        scored = list(zip(self.text, self.scores, strict=False))[start:end]
        scores = [score for letter, score in scored if letter not in " .,:;-'"]
        return (min(scores) + sum(scores) / len(scores)) / 2 if scores else self.score


def around(points: list[Point] | tuple[Point, ...]) -> Box:
    xs, ys = zip(*points, strict=True)
    return max(0, math.floor(min(xs))), max(0, math.floor(min(ys))), math.ceil(max(xs)), math.ceil(max(ys))


def share_in(one: Box, other: Box) -> float:
    """The share of the first box that lies in the other."""
    width, height = (max(0, min(one[at + 2], other[at + 2]) - max(one[at], other[at])) for at in (0, 1))
    return width * height / max(1, (one[2] - one[0]) * (one[3] - one[1]))
