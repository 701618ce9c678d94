"""Read a text about a photo: what it says is there, and what it says about the world."""

from dataclasses import replace
from functools import cache
from itertools import takewhile

from dehall.language.meaning.antecedents import antecedents
from dehall.language.meaning.english import is_english
from dehall.language.meaning.generics import is_aside, is_general, is_supposed, is_worldly
from dehall.language.meaning.statements import Presence, TextBuilder
from dehall.language.reading import Reading
from dehall.language.syntax.parser import parse
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Sentence
from dehall.language.wording import be, capitalised
from dehall.state import Claim, Span


def read_text(text: str, presence: Presence = lambda label: "unknown") -> Reading:
    """Every mention in a text as an element with the role `stated`, and its claims about the world.

    What 'a cat or a dog', 'at most two cats' and 'not holding a cat' leave to check depends on whether there
    is a cat. `presence` is asked that, for such wording alone.
    """
    sentences = parse(text)
    if not is_english(sentences):
        return Reading(analysed=False)
    builder = TextBuilder(presence=cache(presence))
    meant = antecedents(sentences)
    claims: list[Claim] = []
    general: Phrase | None = None
    for sentence in sentences:
        if sentence.tokens[-1].word == "?":
            continue
        for at, clause in enumerate(sentence.clauses):
            if is_general(clause, sentence) or (general and _carries_on(clause, general, at)):
                general = _claim(text, clause, general, meant, claims)
            elif not is_supposed(clause):
                general = None
                said = sentence.between(clause.start, clause.end)
                builder.state(_without_asides(text, clause, sentence, claims), said, meant)
    return Reading(builder.scene, claims=claims, skipped=builder.skipped)


def _without_asides(text: str, clause: Clause, sentence: Sentence, claims: list[Claim]) -> Clause:
    """Add a general remark in passing as a claim, and return the rest of the clause."""
    for at, part in enumerate(clause.parts):
        if not is_aside(part) or part.follows is None:
            continue
        aside = list(takewhile(lambda each: each.kind != "finite", clause.parts[at:]))
        start, end = part.start, aside[-1].end
        said = sentence.between(start, end)
        if any(map(is_worldly, said)):
            link = "" if part.kind == "relative" else f" {be(part.follows.head.word)} "
            remark = text[said[0].end if part.kind == "relative" else start : end]
            _add_claim(claims, text[part.follows.start : part.follows.end] + link + remark, (start, end))
            return replace(clause, parts=[each for each in clause.parts if each not in aside])
    return clause


def _add_claim(claims: list[Claim], words: str, span: Span) -> None:
    claims.append(Claim(id=f"k{len(claims) + 1}", text=capitalised(f"{words}."), span=span))


def _carries_on(clause: Clause, general: Phrase, at: int) -> bool:
    """Whether a clause after a general one stays general: 'Zebras live in Africa. They eat grass.'"""
    if any(part.verb.tag == "ING" for part in clause.predicates) or not clause.predicates:
        return False
    pronoun = bool(clause.subject) and clause.subject[0].noun == ("they" if general.plural else "it")
    return pronoun or (at > 0 and not clause.lead)


def _claim(
    text: str, clause: Clause, general: Phrase | None, meant: dict[Phrase, Phrase], claims: list[Claim]
) -> Phrase | None:
    """Add a clause as a claim that can stand alone, and return what it is about."""
    subject = clause.subject[0] if clause.subject else None
    start = subject.start if subject and clause.opener is not EDGE else clause.start
    words = text[start : clause.end]
    if subject and subject.pronoun and (named := general or meant.get(subject)):
        words = text[start : subject.start] + text[named.start : named.end] + text[subject.end : clause.end]
        subject = named
    _add_claim(claims, words, (start, clause.end))
    return subject
