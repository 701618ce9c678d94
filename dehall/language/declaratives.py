"""Turn a question and its answer into a sentence that can be searched for and judged."""

import re

from dehall.language import wording
from dehall.language.antecedents import is_dummy
from dehall.language.asking import moves
from dehall.language.edits import Editor
from dehall.language.layout import split_layout
from dehall.language.lexicon import conjugate
from dehall.language.parser import parse
from dehall.language.phrases import Phrase
from dehall.language.syntax import Clause
from dehall.language.tokens import EDGE
from dehall.language.words import words

_GENERAL_NOUNS = words("""
    animal creature pet bird thing object item vehicle food fruit vegetable dish plant device appliance tool
    machine one species
""")
_YES_NO = re.compile(r"(yes|no)\b[\s,.!]*", re.I)
_LINKS = {"why": "because", "where": "in", "when": "in"}


def name_subject(question: str, label: str) -> str:
    """The question with its first 'it', 'this' or 'this animal' replaced by the label: 'a cat'."""
    for sentence in parse(split_layout(question)[0]):
        for phrase, _, clause in sentence.phrases():
            pointing = phrase.pronoun and phrase.noun in ("it", "this", "that", "they", "these", "those")
            if (pointing and not is_dummy(phrase, clause)) or (
                phrase.definite and phrase.noun in _GENERAL_NOUNS and not phrase.wh
            ):
                editor = Editor(question, sentence)
                editor.replace(
                    (phrase.start, phrase.end),
                    wording.plural(label) if phrase.plural else wording.with_article(label),
                )
                if wording.is_plural(label) and phrase in clause.subject:
                    editor.agree(clause, phrase, True, whole_subject=True)
                return question[: sentence.start] + editor.result() + question[sentence.end :]
    return question


def statement_of(question: str, answer: str) -> str:
    """One declarative sentence: 'What do cats eat?' and 'fish' give 'Cats eat fish.'"""
    answer = " ".join(answer.split())
    bare = split_layout(question)[0]
    asking = [move for move in moves(parse(bare)) if move.mood in ("wh", "yes_no")]
    verdict = _YES_NO.match(answer)
    rest = answer[verdict.end() :] if verdict and asking and asking[-1].mood == "yes_no" else answer
    if not asking or (_is_sentence(rest) and rest[:7].lower() != "because"):
        return answer if rest is answer else wording.capitalised(rest)
    clause = asking[-1].clause
    if asking[-1].mood == "yes_no":
        if not verdict:
            return answer
        said = _uninverted(bare, clause, negated=verdict[1].lower() == "no")
    else:
        said = _filled(bare, clause, _lowered(answer.rstrip(".!")))
    return wording.capitalised(" ".join(said.split())) + "."


def _is_sentence(answer: str) -> bool:
    return any(
        clause.subject and clause.finite for sentence in parse(answer) for clause in sentence.clauses[:1]
    )


def _lowered(answer: str) -> str:
    tokens = [token for sentence in parse(answer) for token in sentence.tokens]
    return (
        answer
        if not tokens or tokens[0].tag == "NAME" or answer[:2].isupper()
        else answer[0].lower() + answer[1:]
    )


def _generic(text: str, phrase: Phrase) -> str:
    """'The hydrant' as 'a hydrant', since a search knows nothing of this one."""
    if (
        phrase.determiner.word not in ("the", "this", "that", "these", "those")
        or not phrase.seeable
        or phrase.owner
    ):
        return text[phrase.start : phrase.end]
    rest = text[phrase.determiner.end : phrase.end].strip()
    return rest if phrase.plural else wording.with_article(rest)


def _uninverted(text: str, clause: Clause, negated: bool = False) -> str:
    """The clause in the order of a statement, without its wh-phrase."""
    parts = [part for part in clause.parts if not (part.idle and part.nouns)]
    operator = clause.operator.word + " not" * negated
    if not clause.subject:
        return f"there {operator}" if clause.existential else ""
    subject = " and ".join(_generic(text, phrase) for phrase in clause.subject)
    said = [
        text[part.lead[0].start if part.lead else part.start : part.end]
        for part in parts
        if part.start >= clause.subject[0].end
    ]
    if clause.existential:
        return " ".join(["there", operator, subject, *said])
    parts = parts[len(parts) - len(said) :]
    at = next((at for at, part in enumerate(parts) if part.kind not in ("preposition", "relative")), None)
    if at is None:
        at = len(parts) if clause.wh or clause.opener is not EDGE else max(len(parts) - 1, 0)
    verb = parts[at].verb if at < len(parts) else EDGE
    if operator in ("do", "does", "did") and verb is not EDGE:
        if operator != "do":
            form = (
                "has"
                if (verb.word, operator) == ("have", "does")
                else conjugate(verb.word, "s" if operator == "does" else "past")
            )
            said[at] = said[at].replace(text[verb.start : verb.end], form, 1)
        operator = ""
    return " ".join([subject, *said[:at], operator, *said[at:]])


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
        return text[clause.start : wh.start] + answer + text[wh.end : clause.end]
    said = _uninverted(text, clause)
    first, last = answer.partition(" ")[0], said.split()[-1] if said.split() else ""
    if first == last:
        return f"{said} {answer.partition(' ')[2]}"
    if first == "to" and last == "for":
        return f"{said.rstrip().removesuffix('for')} {answer}"
    link = _LINKS.get(clause.opener.word, "")
    if wh and clause.start < wh.start:
        link = text[clause.start : wh.start].lower()
    stranded = any(part.prepositions and not part.nouns for part in clause.parts)
    tokens = [token for sentence in parse(answer) for token in sentence.tokens]
    if stranded or (tokens and tokens[0].tag in ("PREP", "TO", "SUB", "ADV")):
        link = ""
    elif link == "because" and not _is_sentence(answer):
        link = "because of"
    return f"{said} {link} {answer}"
