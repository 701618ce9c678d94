"""Decide what each part of a clause is said of. Where English leaves that open, it is said of nothing."""

from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Part
from dehall.language.words.grammar import ACTING, DIRECTIONS, STAYING
from dehall.language.words.nouns import CLOTHES, PARTS, REGIONS, SCENERY


def attach(clause: Clause) -> None:
    """Fill in the hosts of the clause's parts."""
    holders = dict(clause.phrases())
    topic = clause.subject
    verbal: Part | None = None
    for previous, part in zip([None, *clause.parts], clause.parts, strict=False):
        if clause.subject and part.start < clause.subject[0].start:
            part.hosts = clause.subject if previous is None and not clause.inverted else []
            continue
        if part.kind == "finite":
            _attach_finite(part, verbal, clause)
        elif part.follows and (not part.lead or part.kind == "relative"):
            part.hosts = _after_noun(part, part.follows, holders.get(part.follows), clause)
        elif part.kind == "participle":
            part.hosts = verbal.hosts if verbal and verbal.hosts and not verbal.showing else topic
        elif previous and _continues(part, previous):
            part.hosts = previous.hosts
        elif previous is None and not part.nouns:
            part.hosts = clause.subject
        if _presents(part, clause) and part.nouns:
            topic = part.nouns
        verbal = part if part.verb.word or part.auxiliaries else verbal


def _attach_finite(part: Part, verbal: Part | None, clause: Clause) -> None:
    """A verb is the subject's, unless it carries on a relative or infinitive, or runs into another verb."""
    if verbal and verbal.kind == "relative" and part.lead and part.lead[-1].tag == "CONJ":
        part.kind, part.hosts = "relative", verbal.hosts
    elif (
        verbal
        and verbal.kind == "infinitive"
        and part.lead
        and part.verb.entry.form == "base"
        and not part.auxiliaries
    ):
        part.kind = "infinitive"
    elif part.lead or not (verbal and verbal.kind == "finite"):
        part.hosts = clause.subject


def _continues(part: Part, previous: Part) -> bool:
    """Whether a place or adjective has the same hosts as the part before: 'sits down | by the door'."""
    if part.kind == "infinitive" or (part.nouns and not part.prepositions):
        return False
    return part.lead[-1].tag == "CONJ" if part.lead else previous.locating and not previous.nouns


def _presents(part: Part, clause: Clause) -> bool:
    """Whether the part only leads in to its nouns, as 'the image shows' and 'a photo of' do."""
    if part.preposition == "of":
        return part.follows is not None and not part.follows.seeable and part.follows.noun not in REGIONS
    onlooker = all(
        phrase.picture or phrase.noun in ("i", "you", "we", "this", "it") for phrase in clause.subject
    )
    about = part.preposition in ("about", "at") and not clause.subject
    return onlooker and (part.showing or about or (part.copular and not part.prepositions))


def _after_noun(part: Part, noun: Phrase, holder: Part | None, clause: Clause) -> list[Phrase]:
    if part.kind == "infinitive":
        return []
    if holder is None or part.preposition == "of" or _presents(holder, clause):
        return [noun]
    if _is_another_subject(holder, clause) and part.kind == "preposition" and noun.noun not in CLOTHES:
        return [noun]
    if holder.idle or (noun.noun in CLOTHES and part.kind != "relative") or noun.noun in REGIONS:
        return holder.hosts
    if part.kind == "relative":
        return [noun] if holder.kind != "preposition" or noun.animate else []
    if part.kind == "preposition":
        if clause.asked_with and part.predicate in DIRECTIONS and noun.definite and not _has_thing(holder):
            return [noun]  # "What is written on the sign above the door?"
        beside = part.predicate == "next to" and holder.locating
        return [host for host in holder.hosts if beside and host.noun not in SCENERY]
    if part.kind != "participle" or noun.noun in PARTS:
        return []
    doers = [host for host in holder.hosts if host.animate]
    if doers and not noun.animate and part.verb.tag == "ING":
        theirs = part.action in ACTING or (part.action in STAYING and holder.preposition != "with")
        return doers if theirs else []
    return [noun] if not doers and (noun.animate or holder.preposition == "with") else []


def _is_another_subject(part: Part, clause: Clause) -> bool:
    """'There is a cat on the left | and a dog | on the right.'"""
    listing = all(_presents(each, clause) or (each.copular and each.predicate) for each in clause.predicates)
    named = all(noun.seeable and noun.noun not in PARTS for noun in part.nouns)
    return part.kind == "complement" and bool(part.lead) and listing and named and not clause.wh


def _has_thing(part: Part) -> bool:
    return any(host.seeable and not host.wh for host in part.hosts)
