"""Spell out what a follow-up question leaves to the conversation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from dehall.language import wording
from dehall.language.editing.edits import Editor, edited
from dehall.language.meaning.antecedents import POSSESSIVES, PRONOUNS, agrees, is_denied, pronoun_of
from dehall.language.meaning.elements import is_thing, may_be_thing
from dehall.language.meaning.layout import split_layout
from dehall.language.syntax.parser import parse
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Sentence, with_owners
from dehall.state import Exchange

_ELLIPSIS = re.compile(r"(?:(?:and|so|ok|okay),? )?(?:what|how) about (.+)|and,? (.+)", re.I | re.S)
_POINTING = {"this": "it", "that": "it", "these": "they", "those": "they"}
_TURNS_REMEMBERED = 3


def resolve_references(question: str, history: Sequence[Exchange]) -> str:
    """The question with 'it', 'that one' or 'and the cat?' spelled out from the latest turns."""
    if not history:
        return question
    if whole := _completed(question, history):
        return whole
    resolver = _Resolver(
        [topic for turn in reversed(history[-_TURNS_REMEMBERED:]) for topic in _topics(turn)]
    )
    editors = [Editor(question, sentence) for sentence in parse(split_layout(question)[0])]
    for editor in editors:
        for phrase, _, clause in editor.sentence.phrases():
            resolver.spell_out(editor, phrase, clause)
    return edited(question, editors)


@dataclass
class _Resolver:
    topics: list[Phrase]
    """What the conversation was about, the likeliest first."""
    own: list[tuple[Phrase, Clause]] = field(default_factory=list)
    """What the question has itself named so far."""

    def spell_out(self, editor: Editor, phrase: Phrase, clause: Clause) -> None:
        word = phrase.head.word
        if word in ("one", "ones", "other", "others", "how many") and phrase.determiner.word and self.topics:
            self._supply_noun(editor, phrase)
            return
        possessive = phrase.determiner.word in POSSESSIVES
        pronoun = pronoun_of(phrase, clause)
        if phrase.pronoun and word in _POINTING and not _points_at_photo(clause):
            pronoun = _POINTING[word]
        nearer = (each for each, where in self.own[-9:] if possessive or where is not clause)
        topic = self._topic(pronoun) if pronoun else None
        if topic and not any(agrees(pronoun, each) for each in nearer):
            many = pronoun in ("they", "them")
            name = f"the {wording.plural(topic.label) if many else topic.label}"
            if possessive:
                editor.replace(phrase.determiner.span, name + ("'" if many and name[-1] == "s" else "'s"))
            else:
                editor.replace(phrase.span, name)
            self.own.append((topic, clause))
        if phrase.seeable:
            self.own.append((phrase, clause))

    def _topic(self, pronoun: str) -> Phrase | None:
        """The likeliest topic that agrees. Failing that, 'they' can mean the kind of a single thing."""
        agreeing = [topic for topic in self.topics if agrees(pronoun, topic)]
        return next(iter(agreeing or (self.topics if pronoun in ("they", "them") else [])), None)

    def _supply_noun(self, editor: Editor, phrase: Phrase) -> None:
        """'The other one', 'which ones', 'how many'."""
        word = phrase.head.word
        named = [each for each, _ in self.own[-1:]] or self.topics
        noun = named[0].label if word in ("one", "other") else wording.plural(named[0].label)
        editor.replace(
            phrase.head.span, noun if word in ("one", "ones") else f"{word.removesuffix('s')} {noun}"
        )
        if phrase.determiner.word in _POINTING:
            editor.replace(phrase.determiner.span, "the")


def _points_at_photo(clause: Clause) -> bool:
    """'What is this?' and 'is this a park?' are not about the last topic."""
    classifies = any(part.nouns and not part.prepositions and part.copular for part in clause.parts[:1])
    identifies = clause.wh is not None and clause.wh.noun not in ("color", "colour") and not clause.parts
    return classifies or identifies or clause.opener.word in ("where", "when")


def _topics(exchange: Exchange) -> list[Phrase]:
    """What a turn was about, the likeliest first, without what its answer denied."""
    question = parse(split_layout(exchange.question)[0])
    clauses = [clause for sentence in question for clause in sentence.clauses]
    said, denied = _mentions(parse(exchange.answer))
    asked, _ = _mentions(question)
    if re.match(r"no\b", exchange.answer, re.I) and any(clause.existential for clause in clauses):
        denied |= {phrase.noun for phrase in asked[:1]}
    known = {phrase.noun for phrase in asked}
    new = [phrase for phrase in said if phrase.noun not in known]
    sought = any(wh.noun in ("what", "who") or wh.seeable for clause in clauses if (wh := clause.asked_with))
    ranked = (new if sought or denied else []) + asked[:1] + said + asked
    return [phrase for phrase in ranked if phrase.noun not in denied]


def _mentions(sentences: list[Sentence]) -> tuple[list[Phrase], set[str]]:
    """The things named, and the nouns of those denied."""
    found, denied = [], set()
    for outer, part, clause in (each for sentence in sentences for each in sentence.phrases()):
        for phrase in with_owners(outer):
            topical = phrase.seeable or (part is None and phrase.definite)
            if not (is_thing(phrase) or (may_be_thing(phrase) and topical)):
                continue
            if is_denied(phrase, clause) or (part and part.negated and not phrase.definite):
                denied.add(phrase.noun)
            elif phrase.determiner.word not in ("what", "which"):
                found.append(phrase)
    return found, denied


def _fragment(question: str) -> tuple[str, Phrase] | None:
    """The words after 'and' or 'what about', with their noun phrase, if they are no whole question."""
    match = _ELLIPSIS.fullmatch(question.strip().rstrip("?.! "))
    words = (match[1] or match[2]) if match else ""
    clauses = [clause for sentence in parse(words) for clause in sentence.clauses]
    if len(clauses) != 1 or clauses[0].finite or len(clauses[0].subject) != 1 or clauses[0].asked_with:
        return None
    return words, clauses[0].subject[0]


def _completed(question: str, history: Sequence[Exchange]) -> str | None:
    """For 'and the cat?', the last whole question with the cat as its subject."""
    fragment = _fragment(question)
    whole = next((turn.question for turn in reversed(history) if not _fragment(turn.question)), "")
    if fragment is None:
        return None
    words, new = fragment
    for sentence in parse(split_layout(whole)[0]):
        for old, _, clause in sentence.phrases():
            if not (old.seeable or old.noun in PRONOUNS):
                continue
            editor = Editor(whole, sentence)
            if old.determiner.word == "how many":
                counted = (
                    words[new.first_word.start : new.span[0]] + wording.plural(new.label) + words[new.end :]
                )
                editor.replace((old.determiner.end, old.end), f" {counted}")
            else:
                if clause.existential and new.definite:
                    words = wording.with_article(words[new.first_word.start : new.end]) + words[new.end :]
                editor.replace((old.start, old.end), words)
                editor.agree(clause, old, new.plural, whole_subject=old in clause.subject)
            result = editor.result()
            points = new.noun in ("one", "other") or new.determiner.word in POSSESSIVES
            return resolve_references(result, history) if points and not _fragment(result) else result
    return None
