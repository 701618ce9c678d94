"""Read a text about a photo: what it says is there, and what it says about the world."""

from dataclasses import replace
from itertools import takewhile

from dehall.language.meaning.antecedents import antecedents, is_denied
from dehall.language.meaning.elements import SceneBuilder, commits, is_coloured, is_thing
from dehall.language.meaning.english import is_english
from dehall.language.meaning.generics import is_aside, is_general, is_supposed, is_worldly
from dehall.language.reading import Reading
from dehall.language.syntax.parser import parse
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Part, Sentence, with_owners
from dehall.language.wording import be, capitalised
from dehall.language.words.nouns import PEOPLE
from dehall.state import Claim, Span


def read_text(text: str) -> Reading:
    """Every mention in a text as an element with the role `stated`, and its claims about the world."""
    sentences = parse(text)
    if not is_english(sentences):
        return Reading(analysed=False)
    builder = SceneBuilder()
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
                _state(builder, _without_asides(text, clause, sentence, claims), meant)
    return Reading(builder.scene, claims=claims)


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


def _state(builder: SceneBuilder, clause: Clause, meant: dict[Phrase, Phrase]) -> None:
    """Add all that one clause says is in the photo."""
    mentioned: list[Phrase] = []
    for outer, part in clause.phrases():
        if outer.noun in ("he", "she") and meant.get(outer) in builder.objects:
            builder.objects[outer] = builder.objects[meant[outer]]
        for phrase in with_owners(outer):
            awaited = part is not None and part.preposition == "for" and phrase.definite
            if (
                phrase.wh
                or not (is_thing(phrase) or is_coloured(phrase))
                or not (awaited or commits(part, phrase))
            ):
                continue
            if _denies(phrase, part, clause):
                if _denies_outright(phrase, part, clause):
                    builder.thing(phrase, "stated", negated=True)
            elif _asserts(phrase, part, clause):
                builder.thing(phrase, "stated")
                builder.modifiers(phrase, "stated")
                mentioned.append(phrase)
    for part in clause.parts:
        guessed = clause.disjunctive and any(host in clause.subject for host in part.hosts)
        if not (part.supposed or guessed or clause.is_option(part)):
            builder.part(part, clause, "stated", part.hosts)
    for phrase in mentioned:
        whole = clause.existential or phrase.definite or phrase.measure.word == "total"
        builder.count(phrase, "stated", open_ended=phrase.noun in PEOPLE and not whole)


def _denies(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    group = part.nouns if part else clause.subject
    if any(is_denied(each, clause) for each in [phrase, *group[:1]]):
        return True
    if part is None:
        return any(each.negated and each.idle for each in clause.predicates)
    return part.negated and not phrase.definite


def _denies_outright(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    """Whether it says that there is none at all, and not just none that is red or on the sofa."""
    seen = part is not None and part.showing and not any(map(is_thing, clause.subject))
    rest = [each for each in clause.parts if each is not part and not each.lead]
    return (
        (part is None or seen)
        and not phrase.adjectives
        and phrase.number is EDGE
        and all(p.idle for p in rest)
    )


def _asserts(phrase: Phrase, part: Part | None, clause: Clause) -> bool:
    """Whether it is said or guessed to be there, and is not what would or will be."""
    last = (part.nouns if part else clause.subject or [phrase])[-1]
    either = part.disjunctive if part else clause.disjunctive
    if either and last is not phrase and last.core[1:] and last.start == last.span[0] and not is_thing(last):
        return False  # 'A train or bus station'.
    unreal = clause.operator.word in ("would", "will") or (part is not None and part.kind == "infinitive")
    verbs = [each for each in clause.predicates if part is None or each.start <= part.start]
    unreal |= any(each.supposed for each in [*verbs, *filter(None, [part])])
    return phrase.definite or not unreal
