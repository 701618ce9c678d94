"""Account for the words of a text: which are read, which a probe must judge, and which nothing can."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from dehall.language.lexicon import is_word, respell
from dehall.language.meaning.english import is_foreign
from dehall.language.meaning.stance import is_opinion
from dehall.language.syntax.tokens import Token
from dehall.language.syntax.tree import Clause, Sentence
from dehall.language.words import words
from dehall.language.words.discourse import DENIALS, FILLERS, FRAMES, HEADINGS, MOODS, OPINIONS, SEEING
from dehall.language.words.grammar import PLACING, SEEMING, SHOWING
from dehall.language.words.nouns import COLLECTIONS, PICTURES
from dehall.state import SceneGraph, Span, Unread

FOREIGN = "it is not in English"
UNKNOWN = "it is not a known English word"
NUMBER = "the number could not be checked"
NAME = "a name cannot be checked by looking"
QUOTED = "the quoted words were not read in the picture"
DENIAL = "its denial or limit could not be checked"
CODE = "it is code"
UNPARSED = "its wording could not be read"
UNREAL = "a picture does not show what could or will happen"

_OPEN_CLASSES = ("NOUN", "NAME", "ADJ", "ADV", "NUM", "VERB", "ING", "ED", "PREP", "QUOTE")
_IDLE_WORDS = FILLERS | OPINIONS | words("of with for as including such_as along_with in_addition_to one")
_IDLE_NOUNS = PICTURES | MOODS | FRAMES | COLLECTIONS - words("bed sea line")
_IDLE_VERBS = SHOWING | PLACING | SEEMING | SEEING | words("be do suggest indicate imply")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?|[^\w\s\x00-\xbf\u2000-\u206f\u3000-\u3002\ufe0f\ufeff×→]")
"""A word, or a sign such as an emoji."""
_ENDING = re.compile(r"['’](?:s|re|m|ve|ll|d)$|^\w+n['’]t$")


class Marks:
    """A set of a text's characters."""

    def __init__(self, size: int, spans: Iterable[Span | None] = ()) -> None:
        self._marked = bytearray(size)
        self.add(spans)

    def add(self, spans: Iterable[Span | None]) -> None:
        for start, end in filter(None, spans):
            self._marked[start:end] = b"\1" * (end - start)

    def __contains__(self, span: Span) -> bool:
        return 1 in self._marked[slice(*span)]


def is_content(token: Token) -> bool:
    """Whether a word could make a statement about a picture false."""
    if token.tag not in _OPEN_CLASSES or token.word in _IDLE_WORDS or token.word in DENIALS:
        return False
    if token.tag in ("VERB", "ING", "ED"):
        return token.entry.verb not in _IDLE_VERBS
    return token.tag not in ("NOUN", "ADJ") or (token.entry.noun or token.word) not in _IDLE_NOUNS


def is_denial(token: Token) -> bool:
    """The 'no' that opens a reply denies nothing in it."""
    return token.word in DENIALS and (token.word, token.tag) != ("no", "ADV")


def _links(token: Token) -> bool:
    return token.tag in ("DET", "TO", "POSS", "PRON") or token.word in ("of", "with", "for")


def _compared_from(tokens: list[Token], than: Token) -> int:
    """Where the comparison starts: 'than laptops' means nothing without 'more cups'."""
    earlier = reversed(tokens[: tokens.index(than)])
    degrees = (t for t in earlier if t.word in ("more", "less") or t.entry.usual in ("JJR", "RBR"))
    return next(degrees, than).start


class Coverage:
    """What the elements of a scene leave of a text. `moot` words need no element of their own."""

    def __init__(self, text: str, scene: SceneGraph, moot: Iterable[Span] = ()) -> None:
        self.text = text
        self._read = Marks(len(text), [each.span for each in scene.elements if each.kind != "clause"])
        self._read.add(moot)
        self._written = Marks(len(text), [each.span for each in scene.writings])
        self._counted = Marks(len(text), [*(each.span for each in scene.counts), *moot])

    def open_tokens(self, clause: Clause, sentence: Sentence) -> list[Token]:
        """The content words and denials of a clause that no element covers."""
        idle = [(part.start, part.end) for part in clause.parts if is_opinion(part)] + clause.asides
        pointing = [part for part in clause.parts if part.idle and not part.negated]
        idle += [(part.start, part.nouns[0].start if part.nouns else part.end) for part in pointing]
        pictured = [part for part in clause.parts if part.nouns and all(noun.picture for noun in part.nouns)]
        idle += [token.span for part in pictured for token in part.prepositions if token.word in ("in", "on")]
        idle += [phrase.limit.span for phrase, _ in clause.phrases()]
        said = [
            token
            for token in sentence.between(clause.start, clause.end)
            if (is_content(token) or is_denial(token))
            and not any(start <= token.start < end for start, end in idle)
        ]
        heading = not (clause.finite or clause.parts) and all(
            (token.entry.noun or token.word) in HEADINGS for token in said
        )
        return [] if heading else [token for token in said if self.is_open(token)]

    def is_open(self, token: Token) -> bool:
        return token.span not in self._read

    def phrases(self, tokens: list[Token], opened: list[Token], clauses: list[Clause]) -> list[str]:
        """The open words in runs, each with the preposition before it and the noun after a last one."""
        parts = [part for clause in clauses for part in clause.parts]
        found, end = [], 0
        for _, run in groupby(tokens, key=lambda token: token in opened or _links(token)):
            said = list(run)
            if content := [token for token in said if token in opened and token.start >= end]:
                end = next((part.end for part in parts if content[-1] in part.prepositions), content[-1].end)
                measures = said[0].word == "of" and content[-1].tag == "ADJ"  # "A group of young men".
                start = said[0].start if said[0].tag == "PREP" and not measures else content[0].start
                if said[0].word == "than":
                    start = _compared_from(tokens, said[0])
                found.append(" ".join(self.text[start:end].split()))
        return found

    def stray(self, sentence: Sentence) -> Iterator[Unread]:
        """The words that the grammar put in no clause."""
        for token in sentence.tokens:
            placed = any(clause.start <= token.start < clause.end for clause in sentence.clauses)
            if not placed and is_content(token) and self.is_open(token):
                yield Unread(span=token.span, reason=UNPARSED)

    def lost(self, seen: Marks) -> Iterator[Unread]:
        """The words outside all that was `seen`."""
        for match in _WORD.finditer(self.text):
            if match.span() not in seen:
                yield Unread(span=match.span(), reason=UNPARSED)

    def strange(self, span: Span) -> Iterator[Unread]:
        """The words here that are no English. It reads the characters, so that no step can lose a word."""
        for match in _WORD.finditer(self.text, *span):
            word = _ENDING.sub("", match[0].lower())
            if word and not word[0].isdecimal() and match.span() not in self._written:
                if is_foreign(word):
                    yield Unread(span=match.span(), reason=FOREIGN)
                elif not is_word(respell(word)):
                    yield Unread(span=match.span(), reason=NAME if match[0][0].isupper() else UNKNOWN)

    def unjudgeable(self, clause: Clause, sentence: Sentence) -> Iterator[Unread]:
        """The numbers, names and quotations that no element covers. A model agrees with almost any."""
        for token in sentence.between(clause.start, clause.end):
            if token.span in self._written:
                continue
            if token.tag in ("QUOTE", "NAME"):
                yield Unread(span=token.span, reason=QUOTED if token.tag == "QUOTE" else NAME)
            elif _is_figure(token) and token.span not in self._counted:
                yield Unread(span=token.span, reason=NUMBER)


def _is_figure(token: Token) -> bool:
    """'One dog' is often only 'a dog'."""
    return token.is_figure and token.word not in ("one", "single")


def merged(text: str, unread: list[Unread]) -> list[Unread]:
    """In order, with those that overlap, or adjoin for the same reason, made one."""
    found: list[Unread] = []
    for each in sorted(unread, key=lambda each: (each.span[0], -each.span[1])):
        last = found[-1] if found else None
        if last and (
            each.span[0] < last.span[1]
            or (each.reason == last.reason and not text[last.span[1] : each.span[0]].strip(" -"))
        ):
            last.span = last.span[0], max(last.span[1], each.span[1])
        else:
            found.append(each)
    return found
