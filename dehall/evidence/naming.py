"""Settle what a question is about, as exactly as the picture allows, and which passages are about that.

The model proposes a name. Its rivals are the titles of the passages that bear most on the question.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from dehall import language
from dehall.evidence.scale import logit, sigmoid
from dehall.evidence.verifier import Verifier
from dehall.state import SceneGraph, SceneObject, Source
from dehall.tools import Line, Probe
from dehall.tools.search.text import stems
from dehall.tools.search.topic import topic_of

SURE = 0.7
_LONGEST_NAME = 4
_RIVALS = 8
_HEADINGS = 3
# In log-odds.
_PLAINLY = 1.4
_UNPROMPTED = 2.5
_CLEAR_LEAD = 1.0


@dataclass(frozen=True)
class Naming:
    """What the thing is called."""

    names: tuple[str, ...]
    """The most exact first, as 'brown bear' before 'bear'."""
    probability: float
    rivals: tuple[str, ...] = ()

    def heads(self, source: Source) -> bool:
        """Whether a passage's title is the thing's name, or has it, as 'What do lions eat?' does."""
        topic = stems(topic_of(source))
        if any(topic == stems(rival) for rival in self.rivals):
            return False
        return any(stems(name) <= topic for name in self.names)

    def is_mentioned(self, source: Source) -> bool:
        """Whether a passage names the thing, and is not about one of its kin: 'Polar bear' for 'bear'."""
        own = stems(self.names[0])
        return own <= stems(source.text) and not own & stems(topic_of(source))


def headings(lines: Sequence[Line]) -> list[str]:
    """The words in the largest print, among which is a product's name."""
    worded = [line for line in lines if sum(map(str.isalpha, line.text)) > len(line.text) / 2]
    tallest = sorted(worded, key=lambda line: -min(line.box[2] - line.box[0], line.box[3] - line.box[1]))
    return [line.text for line in tallest[:_HEADINGS]]


def settle(proposed: str, sources: Sequence[Source], printed: Sequence[str], verifier: Verifier) -> Naming:
    """Weigh the proposed name against the titles of `sources`, which has the most relevant first."""
    topics = dict.fromkeys(map(topic_of, sources))
    titles = [
        language.as_common(each) for each in topics if stems(each) and len(each.split()) <= _LONGEST_NAME
    ]
    if named := next((title for line in printed for title in titles if stems(title) <= stems(line)), None):
        return Naming((named,), 0.95, tuple(each for each in titles if each != named))
    others = [each for each in titles if stems(each) != stems(proposed)]
    rivals = [each for at, each in enumerate(others) if at < _RIVALS or _head(each) == _head(proposed)]
    odds = _odds([proposed, *rivals], verifier)

    finer = _outstanding([each for each in rivals if stems(proposed) < stems(each)], odds)
    # 'Gull' for 'seagull' is the model's own name in other words, if the picture agrees.
    reworded = [each for each in rivals if each.lower() in proposed.lower() and odds[each] > 0]
    other = [each for each in _outstanding(rivals, odds) if odds[each] >= _UNPROMPTED]
    if len(others) < len(titles):
        reworded, other = [], [each for each in other if odds[each] > odds[proposed] + _CLEAR_LEAD]
    best = next(iter(finer or reworded or other), proposed)
    chance = sigmoid(odds[best])
    if chance < SURE:  # It may be a small part of the picture, which a detector can still find.
        [thing] = verifier.verify(
            SceneGraph(objects=[SceneObject(id="o1", label=best, role="asked")])
        ).objects
        chance = max(chance, thing.probability or 0)
    return Naming((best, proposed) if finer else (best,), chance, tuple(e for e in others if e != best))


def _odds(names: list[str], verifier: Verifier) -> dict[str, float]:
    """The log-odds of each name. A model says that there is an albatross sooner than that it is one."""
    called = [language.in_general(name) for name in names]
    asked = [Probe(e, q) for e in called for q in (f"Is this {e}?", f"Is there {e} in the image?")]
    scores = [logit(score, 0.9999) for score in verifier.look.match(asked) or [0.5] * len(asked)]
    pairs = zip(names, scores[::2], scores[1::2], strict=True)
    return {name: (this + there) / 2 if this > 0 else min(this, there) for name, this, there in pairs}


def _outstanding(names: list[str], odds: dict[str, float]) -> list[str]:
    """The one that is plainly so and well ahead. A model that cannot tell says yes to several."""
    return [
        name
        for name in names
        if odds[name] >= max([_PLAINLY, *(odds[each] + _CLEAR_LEAD for each in names if each != name)])
    ]


def _head(name: str) -> set[str]:
    return stems(name.rpartition(" ")[2])
