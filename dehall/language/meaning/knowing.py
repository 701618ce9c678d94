"""Tell a question about the world from one about the picture, by a fitted linear classifier.

Each word's weight was worked out from its embedding, so a word that no example had counts like its
synonyms, and no model has to be loaded. benchmarks/commonsense/fit_wordings.py makes the weights.
"""

import json
import math
import re
from functools import cache
from importlib.resources import files

from dehall.language.lexicon import look_up
from dehall.language.reading import Reading
from dehall.language.words import words

UNIT = 0.05
"""The step to which a word's weight is rounded."""
_SHAPING = words("is are do does was were did have has many much")
_LONGEST = 40


def words_of(question: str) -> list[str]:
    return re.findall(r"[a-z]+", question.lower())[-_LONGEST:]


def patterns_of(reading: Reading) -> set[str]:
    """Its words, its runs of up to three with only the part of speech of content words, and its form."""
    said = words_of(reading.stem)
    tags = ((word, look_up(word).usual) for word in said)
    shape = ["^", *(t[:3] if t[:2] in ("NN", "VB", "JJ") and w not in _SHAPING else w for w, t in tags), "$"]
    runs = {" ".join(shape[at : at + size]) for size in (1, 2, 3) for at in range(len(shape) - size + 1)}
    return {*said, *runs, f"form:{reading.form}", f"complete:{reading.complete}", "any"}


def odds_of_knowledge(reading: Reading) -> float:
    """The log-odds that the answer rests on facts that the picture does not show."""
    by_word, by_pattern = _weights()
    said = words_of(reading.stem)
    forms = ((word, look_up(word).noun, look_up(word).verb) for word in said)
    meaning = sum(next((by_word[form] for form in each if form in by_word), 0.0) for each in forms)
    return meaning / math.sqrt(len(said) or 1) + sum(by_pattern.get(each, 0) for each in patterns_of(reading))


@cache
def _weights() -> tuple[dict[str, float], dict[str, float]]:
    stored = json.loads((files(__package__) / "knowing.json").read_bytes())
    by_word = {
        word: int(steps) * UNIT for steps, listed in stored["words"].items() for word in listed.split()
    }
    return by_word, stored["patterns"]
