"""Whether a passage is about what a claim is about."""

import re

from dehall.state import Source
from dehall.tools.search.text import stems

_OPENING = re.compile(r"^(?:(?:a|an|the|all|most|many|some|every|there is|there are|it is)\s+)+", re.I)
# The words before a nearby auxiliary verb, or else a name, or else the first word.
_SUBJECT = re.compile(
    r"(?:\S+\s+){1,4}?"
    r"(?=(?:is|are|was|were|has|have|had|do|does|did|can|cannot|must|should|will)(?:n['’]t)?\b)"
    r"|\S+(?:\s+[A-Z]\S*)*"
)
# As in "Marnie (film)" and "Banana - Wikipedia".
_TITLE_SUFFIX = re.compile(r"\s\(.*|\s[-–—|]\s.*")
_COUNT = re.compile(r"\b(?:\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) \w+", re.I)


def topic_of(source: Source) -> str:
    """The passage's title, without the name of its site."""
    return _TITLE_SUFFIX.sub("", source.title).strip()


def on_topic(claim: str, source: Source) -> bool:
    """True if the claim names the passage's title, or the passage names the claim's subject."""
    title = stems(topic_of(source))
    if title and title <= stems(claim):
        return True
    subject = _SUBJECT.search(_OPENING.sub("", claim.strip()))
    return subject is not None and stems(subject[0]) <= stems(f"{source.title} {source.text}")


def covers_counts(claim: str, source: Source) -> bool:
    """True if, for each count such as 'four wheels', the passage has the number or what it counts."""
    words = stems(f"{source.title} {source.text}")
    return all(stems(count) & words for count in _COUNT.findall(claim))
