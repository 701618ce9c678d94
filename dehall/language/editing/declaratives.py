"""Turn a question and its answer into a sentence that can be searched for and judged."""

import re

from dehall.language import wording
from dehall.language.lexicon import conjugate, is_name
from dehall.language.meaning.asking import moves
from dehall.language.meaning.elements import is_thing
from dehall.language.meaning.layout import split_layout
from dehall.language.syntax.parser import parse
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Part
from dehall.language.words.grammar import PREDICATES, TAGS
from dehall.language.words.nouns import SCENERY

_YES_NO = re.compile(r"(yes|no)\b[\s,.!]*", re.I)
_LINKS = {"why": "because", "where": "in", "when": "in"}


def statement_of(question: str, answer: str) -> str:
    """One declarative sentence: 'What do cats eat?' and 'fish' give 'Cats eat fish.'

    An answer that is a sentence already comes back as it is, less any opening yes or no.
    """
    answer = " ".join(answer.split())
    bare = split_layout(question)[0]
    asking = [move for move in moves(parse(bare)) if move.mood in ("wh", "yes_no")]
    if not asking or not answer:
        return answer
    clause = asking[-1].clause
    if asking[-1].mood == "yes_no":
        verdict = _YES_NO.match(answer)
        if not verdict or not clause.subject:
            return answer
        if _is_sentence(rest := answer[verdict.end() :], named=True):
            return wording.capitalised(rest)
        said = _uninverted(bare, clause, negated=verdict[1].lower() == "no")
    elif _is_sentence(answer) and not answer.lower().startswith("because"):
        return answer
    else:
        said = _filled(bare, clause, _lowered(answer.rstrip(".!") or answer))
    return wording.capitalised(" ".join(said.split())) + "."


def _is_sentence(answer: str, named: bool = False) -> bool:
    """With `named`, 'it is' does not count."""
    clauses = [clause for sentence in parse(answer)[:1] for clause in sentence.clauses[:1]]
    return any(c.subject and c.finite and not (named and c.subject[0].pronoun) for c in clauses)


def _lowered(answer: str) -> str:
    """Without the capital that it has only because it came first."""
    first, _, rest = answer.partition(" ")
    named = is_name(first) or first[1:2].isupper() or (rest[:1].isupper() and first.lower() not in TAGS)
    return answer if named else answer[0].lower() + answer[1:]


def _generic(text: str, phrase: Phrase) -> str:
    """'The hydrant' as 'a hydrant', since a search knows nothing of this one."""
    pointed = phrase.determiner.word in ("the", "this", "that", "these", "those") and not phrase.owner
    if not pointed or not is_thing(phrase) or phrase.noun in SCENERY or phrase.nouns[0].tag == "NAME":
        return text[phrase.start : phrase.end]
    rest = text[phrase.determiner.end : phrase.end].strip()
    return rest if phrase.plural else wording.with_article(rest)


def _uninverted(text: str, clause: Clause, negated: bool = False) -> str:
    """The clause in the order of a statement, without its wh-phrase or any 'in the picture'."""
    start = clause.subject[-1].end if clause.subject else clause.start
    parts = [part for part in clause.parts if part.start >= start and not (part.idle and part.nouns)]
    said = [text[part.lead[0].start if part.lead else part.start : part.end] for part in parts]
    subject = wording.join_words([_generic(text, phrase) for phrase in clause.subject])
    operator = (clause.operator.word + " not" * negated).replace("can not", "cannot")
    if clause.existential:
        return " ".join(["there", operator, subject, *said])
    at = _predicate_at(parts, clause)
    if not clause.inverted and negated:
        return f"it is not true that {' '.join([subject, *said])}"
    if operator in ("do", "does", "did") and at < len(parts) and (verb := parts[at].verb) is not EDGE:
        form = verb.word if operator == "do" else conjugate(verb.word, "s" if operator == "does" else "past")
        said[at], operator = said[at].replace(text[verb.start : verb.end], form, 1), ""
    return " ".join([subject, *said[:at], operator, *said[at:]])


def _predicate_at(parts: list[Part], clause: Clause) -> int:
    """How many of the parts belong to the subject."""
    for at, part in enumerate(parts):
        if part.kind not in ("preposition", "relative") or not (part.nouns or part.adjectives):
            return at
    return len(parts) if clause.wh or clause.opener.tag == "WH" else max(len(parts) - 1, 0)


def _filled(text: str, clause: Clause, answer: str) -> str:
    """The clause with the answer where its wh-phrase belongs."""
    wh = clause.asked_with
    if (
        wh
        and wh.determiner.word in ("how many", "how much")
        and wh.head.tag == "NOUN"
        and wh.noun not in answer
    ):
        answer += text[wh.determiner.end : wh.end]
    if wh and wh is not clause.wh:
        if wh.determiner.word == "what" and wh.plural and not clause.inverted and clause.under:
            return f"{text[wh.first_word.start : clause.end]} {answer}"
        return text[clause.start : wh.start] + answer + text[wh.end : clause.end]
    said = _uninverted(text, clause).strip()
    (first, _, rest), last = answer.partition(" "), said.rpartition(" ")[2]
    if first == last:
        return f"{said} {rest}"
    if (first, last) == ("to", "for"):
        return f"{said.removesuffix('for')} {answer}"
    link = text[clause.start : wh.start].lower() if wh else _LINKS.get(clause.opener.word, "")
    stranded = any(part.prepositions and not part.nouns for part in clause.parts)
    if stranded or first in PREDICATES or TAGS.get(first) in ("PREP", "TO", "SUB", "ADV"):
        link = ""
    elif link == "because" and not _is_sentence(answer):
        link = "because of"
    return f"{said} {link} {answer}"
