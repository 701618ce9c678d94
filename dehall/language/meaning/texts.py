"""Read a text about a photo: what it says is there, and what it says about the world."""

from dataclasses import replace

from dehall.language.meaning.antecedents import antecedents, is_denied
from dehall.language.meaning.elements import SceneBuilder, commits, is_coloured, is_thing
from dehall.language.meaning.english import is_english
from dehall.language.reading import Reading
from dehall.language.syntax.parser import parse
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part, Sentence, with_owners
from dehall.language.wording import be, capitalised
from dehall.language.words.grammar import GENERAL, SUPPOSING
from dehall.language.words.nouns import KINDS, PEOPLE, REGIONS
from dehall.state import Claim

_MEANWHILE = ("as", "while", "when", "where")
_HERE = ("background", "foreground", "left", "right")
_DEICTIC = ("i", "you", "we", "this", "that")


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
            if is_general(clause, sentence) or (general and _carries_on(clause, at)):
                general = _claim(text, clause, general, meant, claims)
            elif not is_supposed(clause):
                general = None
                _state(builder, _without_asides(text, clause, sentence, claims), meant)
    return Reading(builder.scene, claims=claims)


def is_supposed(clause: Clause) -> bool:
    """'If a dog came in', 'imagine a dog'."""
    command = clause.parts[0].action if clause.parts and not clause.subject else ""
    return (
        bool(SUPPOSING.intersection((clause.opener.word, clause.under, command)))
        or clause.opener.word == "whether"
    )


def is_general(clause: Clause, sentence: Sentence) -> bool:
    """Whether a clause is about a kind of thing or a named thing, and not about this photo."""
    if not clause.subject or not clause.predicates or clause.existential or clause.opener.word in _MEANWHILE:
        return False
    subject, verb = clause.subject[0], clause.predicates[0]
    phrases = [phrase for phrase, _ in clause.phrases()]
    here = any(phrase.picture or phrase.noun in _HERE for phrase in phrases)
    if here or is_supposed(clause) or verb.verb.tag == "ING" or verb.idle or subject.noun in _DEICTIC:
        return False
    placed = any(
        part.locating and part.prepositions and any(map(is_thing, part.nouns)) for part in clause.parts
    )
    end = next(
        (part.start for part in clause.parts if _is_aside(part) and part.start > verb.start), clause.end
    )
    said = [token for token in sentence.tokens if verb.start <= token.start < end]
    if any(map(_is_worldly, said)):
        return subject.seeable or subject.pronoun or subject.head.tag == "NAME" or not subject.definite
    if any(phrase.head.tag == "NAME" for phrase in with_owners(subject)):
        return not placed
    if subject.determiner.word in ("all", "most") or _is_bare(subject):
        pointed = any(p.determiner is not EDGE and (p.seeable or p.noun in REGIONS) for p in phrases[1:])
        return not (pointed or placed or subject.definite or (verb.copular and verb.verb is not EDGE))
    defines = verb.verb is EDGE and not verb.prepositions and bool(verb.nouns) and not subject.pronoun
    return defines and (verb.nouns[0].measure.entry.noun in KINDS or subject.determiner.word in ("a", "an"))


def _is_worldly(token: Token) -> bool:
    year = token.word.isdecimal() and len(token.word) == 4
    return year or token.word in GENERAL or token.entry.noun in GENERAL


def _is_bare(subject: Phrase) -> bool:
    """'Zebras' or 'water', but not the 'man' of a terse caption."""
    unquantified = subject.determiner is EDGE and subject.number is EDGE and subject.measure is EDGE
    pointing = any(token.word in ("other", "different") for token in subject.adjectives)
    terse = not subject.plural and subject.animate
    return unquantified and subject.head.tag == "NOUN" and not (subject.owner or pointing or terse)


def _is_aside(part: Part) -> bool:
    """', which lives in Africa', ', a breed from Canada'."""
    return (
        part.kind in ("relative", "complement")
        and bool(part.lead)
        and part.lead[-1].word == ","
        and part.follows is not None
    )


def _without_asides(text: str, clause: Clause, sentence: Sentence, claims: list[Claim]) -> Clause:
    """Add a general remark in passing as a claim, and return the rest of the clause."""
    for at, part in enumerate(clause.parts):
        if not _is_aside(part) or part.follows is None:
            continue
        stop = next(
            (n for n, each in enumerate(clause.parts) if n > at and each.kind == "finite"), len(clause.parts)
        )
        span = part.start, clause.parts[stop - 1].end
        said = [token for token in sentence.tokens if span[0] <= token.start < span[1]]
        if any(map(_is_worldly, said)):
            about = text[part.follows.start : part.follows.end]
            remark = (
                text[said[0].end : span[1]]
                if part.kind == "relative"
                else f" {be(part.follows.head.word)} {text[slice(*span)]}"
            )
            claims.append(Claim(id=f"k{len(claims) + 1}", text=capitalised(f"{about}{remark}."), span=span))
            return replace(clause, parts=clause.parts[:at] + clause.parts[stop:])
    return clause


def _carries_on(clause: Clause, at: int) -> bool:
    """Whether a clause after a general one stays general: 'Zebras live in Africa. They eat grass.'"""
    if any(part.verb.tag == "ING" for part in clause.predicates) or not clause.predicates:
        return False
    pronoun = bool(clause.subject) and clause.subject[0].noun in ("it", "they")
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
    claims.append(Claim(id=f"k{len(claims) + 1}", text=capitalised(f"{words}."), span=(start, clause.end)))
    return subject


def _state(builder: SceneBuilder, clause: Clause, meant: dict[Phrase, Phrase]) -> None:
    """Add all that one clause says is in the photo."""
    mentioned: list[Phrase] = []
    for outer, part in clause.phrases():
        if outer.noun in ("he", "she") and meant.get(outer) in builder.objects:
            builder.objects[outer] = builder.objects[meant[outer]]
        for phrase in with_owners(outer):
            if phrase.wh or not (is_thing(phrase) or is_coloured(phrase)) or not commits(part, phrase):
                continue
            if _denies(phrase, part, clause):
                if _denies_outright(phrase, part, clause):
                    builder.thing(phrase, "stated", negated=True)
            elif _asserts(phrase, part, clause):
                builder.thing(phrase, "stated")
                builder.modifiers(phrase, "stated")
                mentioned.append(phrase)
    for part in clause.parts:
        if not part.supposed and not clause.is_option(part):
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
    if part.disjunctive and len(part.nouns) > 1 if part else clause.disjunctive:
        return False
    if phrase.definite:
        return True
    unreal = part.kind == "infinitive" or part.supposed if part else False
    in_scope = [each for each in clause.predicates if part is None or each.start <= part.start]
    return (
        not unreal
        and not any(each.supposed for each in in_scope)
        and clause.operator.word not in ("would", "will")
    )
