"""Spell out what a follow-up question leaves to the conversation."""

import re
from collections.abc import Sequence

from dehall.language import wording
from dehall.language.antecedents import POSSESSIVES, PRONOUNS, agrees, is_denied, is_dummy
from dehall.language.edits import Editor
from dehall.language.elements import is_thing, may_be_thing
from dehall.language.layout import split_layout
from dehall.language.parser import parse
from dehall.language.phrases import Phrase
from dehall.language.syntax import Clause, Sentence, with_owners
from dehall.state import Exchange

_ELLIPSIS = re.compile(
    r"(?:(?:and|so|ok|okay),? )?(?:what|how) about (?P<new>.+)|and,? (?P<also>.+)", re.I | re.S
)
_POINTING = ("this", "that", "these", "those")


def resolve_references(question: str, history: Sequence[Exchange]) -> str:
    """The question with 'it', 'that one' or 'and the cat?' spelled out from the latest turns."""
    if not history:
        return question
    if whole := _completed(question, history):
        return whole
    topics = [topic for exchange in reversed(history[-3:]) for topic in _topics(exchange)]
    pieces, at = [], 0
    own: list[Phrase] = []
    for sentence in parse(split_layout(question)[0]):
        editor = Editor(question, sentence)
        for phrase, _, clause in sentence.phrases():
            own += _spell_out(editor, phrase, clause, topics, own)
        if editor.changes:
            pieces += [question[at : sentence.start], editor.result()]
            at = sentence.end
    return "".join([*pieces, question[at:]])


def _spell_out(
    editor: Editor, phrase: Phrase, clause: Clause, topics: list[Phrase], own: list[Phrase]
) -> list[Phrase]:
    """Edit one phrase if it points back, and return what later pronouns of the question can stand for."""
    word = phrase.head.word
    pronoun = POSSESSIVES.get(phrase.determiner.word) or (word if word in PRONOUNS else "")
    if word in _POINTING and phrase.pronoun and not _asks_what_it_is(clause):
        pronoun = "they" if phrase.plural else "it"
    if (
        word in ("one", "ones", "other", "others", "how many")
        and topics
        and (phrase.determiner.word or word != "one")
    ):
        label = wording.plural(topics[0].label) if word not in ("one", "other") else topics[0].label
        editor.replace(
            phrase.head.span, label if word in ("one", "ones") else f"{word.removesuffix('s')} {label}"
        )
        if phrase.determiner.word in _POINTING:
            editor.replace(phrase.determiner.span, "the")
        return topics[:1]
    local = any(
        agrees(pronoun, each)
        and (
            each not in clause.subject
            or word not in PRONOUNS
            or editor.text[each.end : phrase.start].count(" ") > 3
        )
        for each in own
    )
    if not pronoun or is_dummy(phrase, clause) or local:
        return [phrase] if phrase.seeable else []
    many = pronoun in ("they", "them")
    topic = next((topic for topic in topics if agrees(pronoun, topic)), None)
    topic = topic or next(
        (each for each in topics if many or (pronoun == "it" and agrees("they", each) and not each.animate)),
        None,
    )
    if topic is None:
        return []
    name = f"the {wording.plural(topic.label) if many else topic.label}"
    if word in PRONOUNS or word in _POINTING:
        editor.replace(phrase.span, name)
    else:
        editor.replace(phrase.determiner.span, name + ("'" if name.endswith("s") and many else "'s"))
    return [topic]


def _asks_what_it_is(clause: Clause) -> bool:
    """'What is this?' and 'is this a park?' point at the photo, not at the last topic."""
    named = any(part.nouns and not part.prepositions and part.copular for part in clause.parts[:1])
    return (
        named
        or clause.opener.word in ("where", "when")
        or (clause.wh is not None and clause.wh.noun not in ("color", "colour") and not clause.parts)
    )


def _topics(exchange: Exchange) -> list[Phrase]:
    """What a turn was about, likeliest first, without what its answer denied."""
    said, denied = _mentions(parse(exchange.answer))
    asked, _ = _mentions(parse(split_layout(exchange.question)[0]))
    questions = [clause for sentence in parse(exchange.question) for clause in sentence.clauses]
    sought = any(wh.noun in ("what", "who") or wh.seeable for c in questions if (wh := c.asked_with))
    if re.match(r"no\b", exchange.answer, re.I) and any(clause.existential for clause in questions):
        denied |= {phrase.noun for phrase in asked[:1]}
    known = {phrase.noun for phrase in asked}
    new = [phrase for phrase in said if phrase.noun not in known]
    ranked = new + said + asked if sought or denied else asked[:1] + said + asked
    return [phrase for phrase in ranked if phrase.noun not in denied]


def _mentions(sentences: list[Sentence]) -> tuple[list[Phrase], set[str]]:
    found, denied = [], set()
    for sentence in sentences:
        for outer, part, clause in sentence.phrases():
            for phrase in with_owners(outer):
                if not (
                    is_thing(phrase)
                    or (may_be_thing(phrase) and (phrase.seeable or part is None and phrase.definite))
                ):
                    continue
                if is_denied(phrase, clause) or (part and part.negated and not phrase.definite):
                    denied.add(phrase.noun)
                elif phrase.determiner.word not in ("what", "which"):
                    found.append(phrase)
    return found, denied


def _completed(question: str, history: Sequence[Exchange]) -> str | None:
    """For 'and the cat?', the last whole question with the cat as its subject."""
    match = _ELLIPSIS.fullmatch(question.strip().rstrip("?.! "))
    words = (match["new"] or match["also"]) if match else ""
    clauses = [clause for sentence in parse(words) for clause in sentence.clauses]
    if len(clauses) != 1 or clauses[0].finite or len(clauses[0].subject) != 1 or clauses[0].asked_with:
        return None
    new = clauses[0].subject[0]
    words = resolve_references(words, history) if new.noun in ("one", "other") else words
    for exchange in reversed(history):
        if _ELLIPSIS.fullmatch(exchange.question.strip()):
            continue
        for sentence in parse(split_layout(exchange.question)[0]):
            for old, _, clause in sentence.phrases():
                if old.seeable or old.noun in PRONOUNS:
                    return _swapped(Editor(exchange.question, sentence), clause, old, new, words)
        break
    return None


def _swapped(editor: Editor, clause: Clause, old: Phrase, new: Phrase, words: str) -> str:
    if old.determiner.word == "how many":
        start = (new.adjectives + new.nouns)[0].start
        editor.replace(
            (old.determiner.end, old.end),
            words[start : new.span[0]] + wording.plural(new.label) + words[new.end :],
        )
    else:
        if clause.existential and new.definite:
            words = wording.with_article(words[new.determiner.end :].strip())
        editor.replace((old.start, old.end), words)
        editor.agree(clause, old, new.plural, whole_subject=old in clause.subject)
    return editor.result()
