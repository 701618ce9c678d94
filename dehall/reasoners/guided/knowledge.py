"""Questions that need outside knowledge: the model names the subject, and the sources give the answer."""

import re
from textwrap import shorten

from dehall import language
from dehall.language import Reading
from dehall.language.meaning.pointing import GENERAL
from dehall.language.wording import capitalised
from dehall.models.vlm import BRIEFLY, Vlm
from dehall.reasoners.guided import risks
from dehall.reasoners.guided.asking import best_option, lettered, number_first, say
from dehall.reasoners.guided.declining import cannot_tell
from dehall.reasoners.guided.reading import reading_of
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Claim

_NAME_TOKENS = 10
_LONGEST_QUOTE = 320
_AROUND_A_NAME = re.compile(r"^(?:(?:this|it) is )?(?:an?|the) |(?:[.,]| (?:and|with|in|on) ).*", re.I)
_EVASION = re.compile(r"\b(?:not|no|cannot|can't|unable|unknown|unclear|unanswerable)\b", re.I)


def induce_claims(vlm: Vlm, turn: Turn) -> list[Claim]:
    """The model's answer as a claim. If it has none, the claim holds only the question, to be looked up."""
    reading = reading_of(turn, turn.text)
    printed = reading.of_writing == "value" and any(each.found for each in turn.scene.writings[:1])
    if not reading.needs_knowledge or printed:
        return []
    name = _subject(vlm, turn, reading)
    if reading.form == "yes_no":
        reply = "yes"
    elif reading.options:
        reply = reading.options[best_option(vlm, turn, reading.stem, reading.options)]
    else:
        reply = "" if risks.risk(reading.stem) else say(vlm, turn, reading.stem)
        news = _lemmas(reply) - _lemmas(f"{reading.stem} {name}")
        reply = reply if news and not _EVASION.search(reply) else ""
    return [language.claim_of(reading.stem, name, reply)]


def from_claims(turn: Turn, reading: Reading, opening: bool) -> Answer | None:
    """The answer that the sources give, or None if they leave it to the model."""
    if claim := next((each for each in reversed(turn.claims) if each.verdict == "supported"), None):
        text = _stated(claim, reading, opening)
    elif claim := next((each for each in turn.claims if each.verdict == "contradicted"), None):
        text = "No." if reading.form == "yes_no" and opening else ""
        if reading.form != "yes_no":
            text = "I cannot tell: the sources contradict the model's answer, and no other was found in them."
    else:
        if any(each.status == "judged" and each.answer for each in turn.claims):
            turn.unchecked.append(
                "The sources found do not settle this, so it rests on the model's own knowledge."
            )
        silent = turn.claims and not any(each.answer for each in turn.claims)
        return cannot_tell("the model does not know, and no source gave the answer") if silent else None
    return Answer(" ".join(filter(None, [text, _cited(claim), _taken_for(claim)])), claim.confidence)


def _subject(vlm: Vlm, turn: Turn, reading: Reading) -> str:
    """What 'this animal' is. Empty if the question names its own subject, as in 'What do pandas eat?'."""
    pointer = language.find_pointer(reading.stem)
    if pointer is None and "the" not in reading.stem.lower().split():
        return ""
    noun = pointer.noun if pointer else ""
    name = _name(vlm, turn, noun)
    if not noun and name in GENERAL:
        name = _name(vlm, turn, f"kind of {name}") or name
    return noun if pointer and noun and not pointer.general and noun not in name.lower() else name


def _name(vlm: Vlm, turn: Turn, kind: str) -> str:
    asked = f"What {kind} is this?" if kind else "What is this?"
    reply = vlm.write(turn.photo, asked + BRIEFLY, turn.usage, limit=_NAME_TOKENS, sentences=1)
    name = _AROUND_A_NAME.sub("", reply.strip())
    name = language.as_common(name.capitalize() if name.isupper() else name)
    return language.singular(name) if name and name.islower() else name


def _lemmas(text: str) -> set[str]:
    return {lemma for lemma, _ in language.content_words(text)}


def _stated(claim: Claim, reading: Reading, opening: bool) -> str:
    if reading.form == "yes_no":
        return "Yes." if opening else ""
    text = f"{capitalised((claim.answer or claim.text).rstrip('.'))}."
    if reading.form == "choice":
        given = _lemmas(text)
        key = max(reading.options, key=lambda key: len(_lemmas(reading.options[key]) & given))
        return lettered(key, reading.options[key]) if _lemmas(reading.options[key]) & given else text
    return number_first(text, reading.stem) if reading.form == "count" else text


def _cited(claim: Claim) -> str:
    if not claim.evidence:
        return ""
    source = claim.evidence[0]
    words = claim.text if claim.text in source.text else source.text
    name = f"“{source.title}”" if source.title else "One source"
    link = f" ({source.url})" if source.url else ""
    return f"{name}{link} says: “{shorten(words, _LONGEST_QUOTE, placeholder='…')}”"


def _taken_for(claim: Claim) -> str:
    """The answer holds only if the name does, so the user must see the name."""
    unsaid = claim.subject and claim.subject.lower() not in claim.question.lower()
    return f"I take this to be {language.in_general(claim.subject)}." if unsaid else ""
