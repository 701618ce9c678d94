"""Tell English from other languages and from noise."""

from dehall.language.syntax.tree import Sentence
from dehall.language.words import words
from dehall.language.words.grammar import PREDICATES, TAGS

_FOREIGN = words("""
    el la los las un una es que de del en hay esta donde cual le les une est des du il y quel quelle combien
    der die das ist ein eine und wie wo welche gibt im auf di che della sono nella um uma qual tem na da het
    een er van op zijn hoeveel hat sur dans ce se ada apa ini czy jest
""")
"""Common words of other languages that an English dictionary also lists."""


def is_english(sentences: list[Sentence]) -> bool:
    """Whether most words are English. Names count for neither side, and function words count double."""
    score = 0
    for sentence in sentences:
        # "Hay" and "hat" are things to see, except among foreign letters.
        accented = not all(token.word.isascii() for token in sentence.tokens if token.word.isalpha())
        for token in sentence.tokens:
            score += token.word.isdecimal() and len(sentence.tokens) <= 2
            if not token.word[0].isalpha() or (token.tag == "NAME" and token.word.isascii()):
                continue
            if (
                (token.entry.seeable and not (accented and token.word in _FOREIGN))
                or token.word in PREDICATES
                or (token.word in TAGS and len(token.word) > 1)
            ):
                score += 2
            elif token.word in _FOREIGN or not token.word.isascii():
                score -= 2
            else:
                score += 1 if token.entry.known else -1
    return score > 0
