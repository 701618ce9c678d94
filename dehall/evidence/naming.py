"""Settle what a question is about, as exactly as the picture allows, and which passages are about that.

The model proposes a name. Its rivals are the titles of the passages that a search for the question found.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from dehall import language
from dehall.evidence.look import Look
from dehall.evidence.scale import logit
from dehall.state import Source
from dehall.tools import Line, Probe
from dehall.tools.search.text import stems
from dehall.tools.search.topic import topic_of

SURE = 0.7
_LONGEST_NAME = 4
# In log-odds.
_PLAINLY = 1.5
_CLEAR_LEAD = 1.0
_HEADINGS = 3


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


def settle(proposed: str, sources: Sequence[Source], printed: Sequence[str], look: Look) -> Naming:
    """Weigh the proposed name against the passages' titles. A name that is printed on the thing wins."""
    titles = [
        each for each in dict.fromkeys(map(topic_of, sources)) if 0 < len(each.split()) <= _LONGEST_NAME
    ]
    if named := next((t for line in printed for t in titles if stems(t) and stems(t) <= stems(line)), None):
        return Naming((named,), 0.95, tuple(each for each in titles if each != named))
    rivals = tuple(language.as_common(each) for each in titles if stems(each) != stems(proposed))
    # A proper name is worth a probe only as a kind of the proposed thing, as 'Eiffel Tower' is.
    names = [proposed, *(each for each in rivals if each.islower() or _head(each) == _head(proposed))]
    if (scores := look.match([_probe(name) for name in names])) is None:
        return Naming((proposed,), 0.0, rivals)
    odds = {name: logit(score) for name, score in zip(names, scores, strict=True)}

    def stands_out(name: str) -> bool:
        """A model says yes to 'steam locomotive' and to 'diesel locomotive' alike, if it cannot tell."""
        kin = (odds[each] for each in names[1:] if each != name and _head(each) == _head(name))
        return odds[name] >= max([_PLAINLY, *(each + _CLEAR_LEAD for each in kin)])

    clear = sorted(filter(stands_out, names[1:]), key=lambda name: -odds[name])
    finer = [name for name in clear if stems(proposed) < stems(name)]
    titled = len(rivals) < len(titles)
    other = [name for name in clear if not titled or odds[name] > odds[proposed] + _CLEAR_LEAD]
    best = next(iter(finer or other), proposed)
    own = (best, proposed) if finer else (best,)
    return Naming(own, scores[names.index(best)], tuple(each for each in rivals if each != best))


def _head(name: str) -> set[str]:
    return stems(name.rpartition(" ")[2])


def _probe(name: str) -> Probe:
    called = language.in_general(name)
    return Probe(called, f"Is this {called}?")
