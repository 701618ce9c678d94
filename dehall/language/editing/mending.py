"""Mend the contradicted elements of one sentence. Questions and texts are mended alike."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import TypeVar

from dehall.language.editing.counts import mend_count
from dehall.language.editing.edits import Editor, Site
from dehall.language.editing.removal import Removal
from dehall.language.lexicon import conjugate, look_up
from dehall.language.meaning.denials import denied_parts
from dehall.language.meaning.elements import is_thing
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part, Sentence
from dehall.language.vocabulary import family
from dehall.language.wording import is_mass
from dehall.language.words.nouns import DEPICTIONS
from dehall.language.words.properties import MATERIALS
from dehall.state import Attribute, Claim, Count, Element, Relation, SceneObject, Span, Writing

Spanned = TypeVar("Spanned", Element, Claim)
_JSON_KEY = re.compile(r'"\s*:\s*$')
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")
_KINDS = ("object", "attribute", "count", "relation")
_AIMED = ("smile", "frown", "laugh", "wave", "jump", "run", "fly")
"""After these, 'at' gives a target and not a place."""


def by_sentence(sentences: list[Sentence], items: Iterable[Spanned]) -> dict[Sentence, list[Spanned]]:
    """The elements or claims that start in each sentence."""
    starts = [sentence.start for sentence in sentences]
    found: dict[Sentence, list[Spanned]] = {sentence: [] for sentence in sentences}
    for item in items:
        if item.span and (at := bisect_right(starts, item.span[0])):
            found[sentences[at - 1]].append(item)
    return found


def withdraw_denials(removal: Removal, wrong: list[Element]) -> list[Element]:
    """Remove each denial that speaks of something false, and return the other elements.

    With a word changed or cut, 'no cat is on the red sofa' would deny what nobody checked.
    """
    left = []
    for each in wrong:
        site = removal.editor.locate(each.span) if each.span and each.kind in _KINDS else None
        denied = denied_parts(site.clause) if site and not each.negated else []
        if site is None or site.part not in denied:
            left.append(each)
        elif denied[0].negated and site.clause.subject:
            removal.parts.update(denied)
        else:
            removal.clauses.add(site.clause)
    return left


def mend(removal: Removal, wrong: list[Element], things: dict[str, SceneObject]) -> None:
    """Replace each element by what was found, or mark it for removal. `things` are by id."""
    editor = removal.editor
    located = [
        (each, each.span, editor.locate(each.span)) for each in wrong if each.span and each.kind in _KINDS
    ]
    sites = [(each, span, site) for each, span, site in located if site]
    for each, span, site in located:
        if isinstance(each, Count) and site is None:
            _retally(editor, span, each.found, None)
    labels = {site.phrase: each.found for each, _, site in sites if isinstance(each, SceneObject)}
    recounted = {
        site.phrase
        for each, _, site in sites
        if isinstance(each, Count) and not (site.phrase and site.phrase.tallied)
    }
    for element, span, site in sites:
        if element.negated:
            _reverse(removal, site, element)
        elif isinstance(element, Attribute):
            _mend_attribute(removal, site, span, element)
        elif isinstance(element, Relation):
            _mend_relation(removal, site, span, element, things[element.object_id])
        elif site.phrase is None or site.outer is None:
            continue
        elif isinstance(element, Count) and site.phrase.tallied:
            _retally(editor, span, element.found, site.phrase)
        elif isinstance(element, Count):
            mend_count(removal, site, site.phrase, element, labels.get(site.phrase))
        elif element.found is None:
            _remove_thing(removal, site.clause, site.phrase, site.outer)
        elif site.phrase not in recounted and not site.phrase.elliptical:
            editor.rename(site, site.phrase, element.found)


def _retally(editor: Editor, span: Span, found: str | None, phrase: Phrase | None) -> None:
    """Mend a number that follows its thing, or has a cell to itself. JSON needs a value in its place."""
    if found or _JSON_KEY.search(editor.text, max(span[0] - 20, 0), span[0]):
        editor.replace(span, found or "null")
    else:
        editor.cut(*((phrase.head.end, phrase.end) if phrase else span))


def mend_in_json(removal: Removal, writing: Writing) -> None:
    """Put in what is printed, as JSON can hold it there, or else take out the sentence."""
    editor, span = removal.editor, writing.span or (0, 0)
    found = "" if writing.negated else json.dumps(writing.found or "", ensure_ascii=False)[1:-1]
    quoted = not _JSON_KEY.search(editor.text, max(span[0] - 20, 0), span[0])
    if found and (quoted or _JSON_NUMBER.fullmatch(found)):
        editor.replace(span, found)
    else:
        editor.cut(editor.sentence.start, editor.sentence.end)


def _remove_thing(removal: Removal, clause: Clause, phrase: Phrase, outer: Phrase) -> None:
    """Without the man, "the man's hat" is still 'the hat'. Without the plate, 'a plate of rice' is 'rice'."""
    editor = removal.editor
    held = [part for part in clause.parts if part.follows is phrase and part.preposition == "of"]
    contents = [noun for part in held for noun in part.nouns if is_thing(noun) and not noun.definite]
    removal.absent.add(phrase)
    if phrase is not outer and is_thing(outer):
        editor.replace(
            (outer.start, (outer.first_word if outer.number is EDGE else outer.number).start), "the "
        )
    elif contents and not phrase.definite and phrase.noun not in DEPICTIONS:
        removal.stand_ins[phrase] = held[0]
    else:
        removal.phrases.add(outer)


def _mend_attribute(removal: Removal, site: Site, span: Span, attribute: Attribute) -> None:
    editor, part, found = removal.editor, site.part, attribute.found
    listed = site.phrase.adjectives if site.phrase else part.adjectives if part else []
    token = next((token for token in listed if token.span == span), None)
    if found and family(found) == "rank" and token is None:
        found = None  # "The bus at the back" cannot become "the bus nearest".
    if found and family(found) == "place":
        found = found.rpartition(" ")[2] if token else found
        found += " of" if editor.text[slice(*span)].lower().endswith(" of") else ""
    if found and part and part.action == "make" and MATERIALS.get(found) == "wooden":
        found = "wood"
    if found and part and span == part.verb.span:
        found = _as_verb(found, part)
    repeated = found in [each.word for each in listed] or found in [
        words for _, _, words in editor.changes if len(listed) > 1
    ]
    if found and not repeated:
        editor.replace(span, found)
    elif token:
        drop_adjective(removal, site, token)
    elif part and span[0] == part.verb.start:
        remove_verb(removal, part, alone=span == part.verb.span)
    elif part:
        removal.parts.add(part)


def drop_adjective(removal: Removal, site: Site, token: Token) -> None:
    """The last adjective of a part takes the part with it."""
    listed = site.phrase.adjectives if site.phrase else site.part.adjectives if site.part else []
    if site.phrase or any(each is not token and not removal.editor.is_cut(each.span) for each in listed):
        removal.editor.drop_adjective(listed, token)
    elif site.part:
        removal.parts.add(site.part)


def remove_verb(removal: Removal, part: Part, alone: bool) -> None:
    """A place outlives its verb: 'sits by a tree' leaves 'is by a tree', but 'runs from a dog' nothing."""
    removal.false_verbs.add(part)
    at = part.preposition == "with" or (part.preposition == "at" and part.action not in _AIMED)
    listed = part.kind == "participle" and any(token.tag == "CONJ" for token in part.lead)
    placed = alone and (part.predicate or at) and not listed
    if placed and (part.auxiliaries or part.kind == "participle"):
        removal.editor.cut(part.verb.start, part.prepositions[0].start)
    elif placed and part.verb.tag == "VERB":
        removal.editor.replace((part.verb.start, part.prepositions[0].start), f"{_be_for(part)} ")
    else:
        removal.parts.add(part)


def _mend_relation(removal: Removal, site: Site, span: Span, relation: Relation, other: SceneObject) -> None:
    part, found = site.part, relation.found
    if part is None:
        return
    if len(part.nouns) > 1:
        removal.phrases.update(noun for noun in part.nouns if noun.span == other.span)
    elif found and len(part.hosts) <= 1:
        removal.editor.replace(span, _as_verb(found, part) if span[0] == part.verb.start else found)
    elif span[0] == part.verb.start:
        remove_verb(removal, part, alone=False)
    else:
        removal.parts.add(part)


def _reverse(removal: Removal, site: Site, element: Element) -> None:
    """Turn a false denial round where one word does it, and otherwise remove it."""
    editor = removal.editor
    clause, part, phrase = site.clause, site.part, site.phrase
    opening, *rest = editor.sentence.tokens
    if opening.word == "no" and opening.tag == "ADV" and rest:
        editor.cut(*opening.span)
    if clause.frame:
        editor.cut(*clause.frame)
    elif phrase and isinstance(element, SceneObject):
        alone = (
            len(part.nouns if part else clause.subject) == 1 and phrase.determiner.start < phrase.head.start
        )
        if phrase.determiner.word == "no" and alone:
            countable = not phrase.plural and not is_mass(phrase.noun)
            editor.replace(phrase.determiner.span, "a" if countable else "")
        else:
            removal.phrases.add(site.outer or phrase)
    elif part and part.negated and any(token.tag == "BE" for token in part.auxiliaries):
        editor.cut(*part.denial.span)
    elif part:
        removal.parts.add(part)


def _as_verb(found: str, part: Part) -> str:
    """A value or predicate in the form of the verb that it replaces: 'standing' for 'sits' is 'stands'."""
    if part.verb.tag != "VERB":
        return found
    first, space, rest = found.partition(" ")
    verb, singular = look_up(first).verb, part.verb.entry.form == "s"
    if verb and first.endswith("ing"):
        return (conjugate(verb, "s") if singular else verb) + space + rest
    return f"{_be_for(part)} {found}"


def _be_for(part: Part) -> str:
    return "is" if part.verb.entry.form == "s" else "are"
