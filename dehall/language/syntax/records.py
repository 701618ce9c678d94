"""Read a thing's values where they follow it without a verb: 'Dogs: 2', 'Bus: red', or a row of a table."""

from dehall.language.lexicon import is_visible
from dehall.language.syntax.attachment import attach
from dehall.language.syntax.phrases import Chunk, Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Sentence
from dehall.language.words import words

_ABSENT = words("no none false absent zero 0")
_DASHES = (":", "-", "–", "—")


def with_values(chunks: list[Chunk]) -> list[Chunk]:
    """The chunks of a statement, with each such number or 'no' moved into its noun phrase."""
    if chunks[-1].word.startswith("?"):
        return chunks
    found: list[Chunk] = []
    padded, at = [*chunks, EDGE, EDGE, EDGE], 0
    while at < len(chunks):
        label, link, value, after = padded[at : at + 4]
        found.append(label)
        at += 1
        linked = link.word in (*_DASHES, "×") or (link.word, after.word) == ("(", ")")
        tallied = isinstance(label, Phrase) and label.determiner.word == "how many" and link.tag == "BE"
        last = after.tag in ("END", "MARK", "CONJ")
        if (linked or tallied) and last and isinstance(label, Phrase) and _give(label, value):
            label.end = (after if link.word == "(" else value).end
            at += 2 + (link.word == "(")
            if isinstance(comma := padded[at], Token) and comma.word == "," and padded[at + 1].tag == "NP":
                comma.word = ";"  # The next thing's entry.
        elif link.word == ":" and last and (word := _alone(value)).word in _ABSENT - {"0", "zero"}:
            word.word, word.tag = "not", "NOT"
            found.append(word)
            at += 2
        elif link.word in _DASHES and isinstance(link, Token) and _is_thing(label) and _describes(value):
            link.word = ","
    return found


def link_cell(first: Sentence, cell: Sentence, counts: bool) -> None:
    """Read a cell as said of the thing that `first` names. `counts`: a number in it says how many."""
    if (
        len(first.clauses) != 1
        or first.clauses[0].finite
        or not all(map(_is_thing, first.clauses[0].subject))
    ):
        return
    subject, clause = first.clauses[0].subject, next(iter(cell.clauses), None)
    value: Chunk = clause.subject[0] if clause and clause.subject else cell.tokens[0]
    if len(subject) != 1:
        return
    if counts and (value.start, value.end) == (cell.start, cell.end) and _give(subject[0], value):
        cell.clauses = []
    elif clause and not (clause.subject or clause.existential):
        clause.subject = subject
        attach(clause)
        for part in clause.parts[:1]:
            part.hosts = subject
        clause.subject, clause.topic = [], subject[0]


def _give(label: Phrase, value: Chunk) -> bool:
    """Give a thing its number or its absence. False if the value is neither."""
    word = _alone(value)
    if not _is_thing(label) or label.number is not EDGE or not (word.is_number or word.word in _ABSENT):
        return False
    label.determiner = EDGE if label.wh else label.determiner
    if word.word in _ABSENT:
        label.determiner = Token(*word.span, "no", "DET")
    else:
        label.number, label.limit = word, value.limit if isinstance(value, Phrase) else EDGE
    return True


def _alone(value: Chunk) -> Token:
    """The one word of a value."""
    if isinstance(value, Token):
        return value
    return value.head if len(value.nouns) == 1 and not value.adjectives else EDGE


def _is_thing(chunk: Chunk) -> bool:
    return isinstance(chunk, Phrase) and chunk.head.tag == "NOUN" and is_visible(chunk.noun)


def _describes(value: Chunk) -> bool:
    return value.tag in ("ADJ", "ING", "ED", "PREP")
