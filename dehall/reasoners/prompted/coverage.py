"""Which words of a model's prose no element accounts for. The model is not asked: it would miss the same."""

import re
from collections.abc import Iterable

from dehall.language.lexicon import look_up
from dehall.language.words import words
from dehall.language.words.discourse import FILLERS
from dehall.language.words.grammar import NUMBER_VALUES, PLACING, SEEMING, SHOWING, TAGS
from dehall.language.words.nouns import PICTURES
from dehall.state import Clause, Count, SceneGraph, Span, Writing

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’][^\W\d_]+)?")
_CLITIC = re.compile(r"(?:n['’]t|['’]\w+)$")
_GRAMMAR = ("DET", "PRON", "WH", "BE", "HAVE", "AUX", "NOT", "THERE", "CONJ", "TO")
_IDLE = (
    {word for word, tag in TAGS.items() if tag in _GRAMMAR}
    | FILLERS
    | PICTURES
    | words("of in on at by with for from as ca wo")
    # These say what kind of fact follows.
    | words("say read write print text word label color colour number total make")
    | SHOWING
    | PLACING
    | SEEMING
)
_SPELLINGS = {"grey": "gray"}


def stems(texts: Iterable[str]) -> set[str]:
    return {stem for text in texts for word in _WORD.findall(text) for stem in _stems(word)}


def accounted(scene: SceneGraph) -> set[str]:
    """The stems of the words that its elements state, or that were found in their place."""
    known: set[str] = set()
    for each in scene.elements:
        own = stems([scene.describe(each), each.found or ""])
        if isinstance(each, Writing):
            own |= stems(line.text for line in each.read)
        if isinstance(each, Count):
            own |= {"least", "most"}
        # A matcher agrees with almost any number.
        known |= {stem for stem in own if not stem[0].isdigit()} if isinstance(each, Clause) else own
    return known


def uncovered(text: str, known: set[str], within: Span | None = None) -> list[Span]:
    """The phrases whose content words are not among `known`."""
    phrases: list[Span] = []
    joins = False
    for word in _WORD.finditer(text, *within or (0, len(text))):
        if not _IDLE.isdisjoint(own := _stems(word[0])):
            continue
        if not known.isdisjoint(own):
            joins = False
            continue
        if joins and not re.search(r"[.!?:;\n]", text[phrases[-1][1] : word.start()]):
            phrases[-1] = phrases[-1][0], word.end()
        else:
            phrases.append(word.span())
        joins = True
    return phrases


def _stems(word: str) -> set[str]:
    """'Two' and '2.00' are both '2', and 'sits' and 'sitting' both 'sit'."""
    word = _CLITIC.sub("", word.lower()) or word.lower()
    if word in NUMBER_VALUES:
        return {str(NUMBER_VALUES[word])}
    if word[0].isdigit():
        digits = re.sub(r",(?=\d{3}\b)", "", word)
        return {digits.rstrip("0").rstrip(".") or "0" if digits.count(".") == 1 else digits}
    entry = look_up(word)
    return {_SPELLINGS.get(word, word), entry.noun or word, entry.verb or word}
