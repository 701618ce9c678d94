"""Tell English from other languages and from noise."""

import re
import unicodedata

from dehall.language.lexicon import is_word, look_up
from dehall.language.syntax.tree import Sentence
from dehall.language.words import words
from dehall.language.words.grammar import PREDICATES, TAGS

_FOREIGN = words("""
    el la los las un una es que de del en hay esta donde cual le les une est des du il y quel quelle combien
    der die das ist ein eine und wie wo welche gibt im auf di che della sono nella um uma qual tem na da het
    een er van op zijn hoeveel hat sur dans ce se ada apa ini czy jest
""")
"""Common words of other languages that an English dictionary also lists."""


def is_foreign(word: str) -> bool:
    """Whether a word is surely of another language, as 'hat' and 'die' need not be."""
    entry = look_up(word)
    if word in _FOREIGN:
        return not (entry.seeable or entry.verb)
    return word.isalpha() and not unicodedata.name(word[0], "").startswith("LATIN")


def is_english(sentences: list[Sentence]) -> bool:
    """Whether most words are English."""
    return _score(sentences) > 0


def is_foreign_sentence(sentence: Sentence) -> bool:
    """Whether most words are not. A sentence of names or numbers is neither."""
    return _score([sentence]) < 0


def _score(sentences: list[Sentence]) -> int:
    """Names count for neither side, and function words count double."""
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
            elif token.word in _FOREIGN or not (token.word.isascii() or is_word(token.word)):
                score -= 2
            else:
                score += 1 if all(map(is_word, re.split("[ -]", token.word))) else -1
    return score
