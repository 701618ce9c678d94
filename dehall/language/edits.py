"""Change one sentence as little as possible, and keep it good English."""

import re
from dataclasses import dataclass, field

from dehall.language import wording
from dehall.language.lexicon import conjugate
from dehall.language.phrases import Phrase
from dehall.language.syntax import Clause, Part, Sentence, with_owners
from dehall.language.tokens import EDGE, Token
from dehall.language.words.nouns import ALWAYS_PLURAL, SAME_IN_PLURAL
from dehall.state import Span

_PLURAL_OF = {"is": "are", "was": "were", "has": "have", "does": "do", "this": "these", "that": "those"}
_SINGULAR_OF = {many: one for one, many in _PLURAL_OF.items()}
_ARTICLE = re.compile(r"(?<![\w-])(an?)$", re.I)


@dataclass(frozen=True)
class Site:
    """Where in a sentence some characters lie."""

    clause: Clause
    part: Part | None
    phrase: Phrase | None
    outer: Phrase | None
    """The whole of "the man's hat" when `phrase` is the man."""


@dataclass
class Editor:
    """Collects changes to one sentence of `text`."""

    text: str
    sentence: Sentence
    changes: list[tuple[int, int, str]] = field(default_factory=list)

    def locate(self, span: Span) -> Site | None:
        start, end = span
        for clause in self.sentence.clauses:
            for outer, part in clause.phrases():
                for phrase in with_owners(outer):
                    if phrase.start <= start and end <= phrase.end:
                        return Site(clause, part, phrase, outer)
            for part in clause.parts:
                if part.start <= start < part.end:
                    return Site(clause, part, None, None)
        return None

    def replace(self, span: Span, words: str) -> None:
        self.changes.append((*span, words))

    def cut(self, start: int, end: int) -> None:
        self.replace((start, end), "")

    def is_cut(self, span: Span) -> bool:
        return any(start <= span[0] and span[1] <= end and not words for start, end, words in self.changes)

    def rename(self, site: Site, phrase: Phrase, label: str) -> None:
        """Put another noun in the phrase, in the same number where the noun allows."""
        many = phrase.plural and phrase.noun not in ALWAYS_PLURAL
        many |= phrase.noun in SAME_IN_PLURAL and phrase.number.word not in ("", "one", "single")
        words = wording.plural(label) if many else label
        if phrase.pronoun:
            words = wording.with_article(label) if phrase.noun == "person" else f"the {label}"
        elif phrase.determiner is EDGE and phrase.number is EDGE and not many and phrase.owner is None:
            if (phrase.plural or wording.is_mass(phrase.noun)) and wording.with_article(label) != label:
                self.replace((phrase.start, phrase.start), "a ")
        elif phrase.determiner.word in ("a", "an") and wording.with_article(label) == label:
            self.cut(*(phrase.determiner.span if phrase.measure is EDGE else (0, 0)))
        self.replace(
            (phrase.nouns[0].start if len(phrase.nouns) > len(phrase.core) else phrase.span[0], phrase.end),
            words,
        )
        if phrase.measure.word == "pair" and not many and not wording.is_plural(label):
            self.cut(phrase.measure.start, (phrase.adjectives + phrase.nouns)[0].start)
        elif phrase is site.outer and (many or wording.is_plural(label)) != phrase.plural:
            self.agree(site.clause, phrase, many or wording.is_plural(label))

    def recount(self, site: Site, phrase: Phrase, number: int | None, label: str | None) -> None:
        """Give the phrase another number, or none. `label` is its new noun, if that changes too."""
        first = (phrase.adjectives + phrase.nouns)[0]
        definite = phrase.definite and phrase.measure is EDGE
        start = phrase.determiner.end if definite and phrase.determiner.word != "both" else phrase.start
        start = phrase.owner.end + 2 if phrase.owner else start
        words = ["the"] if phrase.determiner.word == "both" or (phrase.definite and not definite) else []
        if number and (number > 1 or not phrase.definite):
            words.append(str(number) if phrase.number.word.isdecimal() else wording.number_word(number))
        elif not number and not phrase.plural and not phrase.definite:
            words.append("a")
        self.replace((start, first.start), " ".join(words) + " " * bool(words))
        many = number > 1 if number else phrase.plural
        if label or many != phrase.plural:
            noun = label or self.text[phrase.span[0] : phrase.head.start] + phrase.noun
            self.replace(phrase.span, wording.plural(noun) if many else noun)
        if many != phrase.plural or phrase.noun in SAME_IN_PLURAL:
            self.agree(site.clause, phrase, many)

    def agree(self, clause: Clause, phrase: Phrase, many: bool, whole_subject: bool = False) -> None:
        """Make the phrase's determiner and verbs singular or plural."""
        verbs = [phrase.determiner] if not whole_subject else []
        alone = (
            whole_subject
            or clause.subject == [phrase]
            or (clause.existential and clause.subject[:1] == [phrase])
        )
        verbs += [clause.operator] if alone else []
        for part in clause.parts:
            if (part.kind == "finite" and alone) or (part.kind == "relative" and phrase in part.hosts):
                bare = clause.operator.tag == "AUX" and part.kind == "finite"
                verbs += [] if bare else [(part.auxiliaries or [part.verb])[0]]
        for token in verbs:
            word = (_PLURAL_OF if many else _SINGULAR_OF).get(token.word)
            if token.tag == "VERB" and token.entry.verb and word is None:
                word = token.entry.verb if many else conjugate(token.entry.verb, "s")
            if word and word != token.word:
                self.replace(token.span, word)

    def drop_adjective(self, listed: list[Token], token: Token) -> None:
        """Cut one of a list of adjectives, with the adverb and joiner that belong to it."""
        tokens = self.sentence.tokens
        first = last = tokens.index(token)
        while first and tokens[first - 1].tag == "ADV":
            first -= 1
        kept_before = any(each.start < token.start and not self.is_cut(each.span) for each in listed)
        if kept_before and tokens[first - 1].tag in ("MARK", "CONJ"):
            while tokens[first - 1].tag in ("MARK", "CONJ"):
                first -= 1
        elif token is not listed[-1]:
            while tokens[last + 1].tag in ("MARK", "CONJ"):
                last += 1
        self.cut(tokens[first].start, tokens[last].end)

    def result(self) -> str:
        """The sentence after all changes. Empty if no word is left."""
        start, end = self.sentence.start, self.sentence.end
        capital = self.text[start].isupper()
        pieces: list[str] = []
        at, fresh = start, ""
        for begin, stop, words in sorted(
            self.changes, key=lambda change: (change[0], change[1] > change[0], -change[1])
        ):
            if begin >= at:
                pieces.append(fresh + self.text[at:begin])
                at, fresh = stop, words
            elif not words:
                at = max(at, stop)
        out = ""
        for piece in [*pieces, fresh + self.text[at:end]]:
            out = _seam(out, piece)
        if not any(character.isalnum() for character in out):
            return ""
        return wording.capitalised(out) if capital else out


def _seam(left: str, right: str) -> str:
    """Join two stretches, mending the space, the commas and 'a' or 'an' between them."""
    left, right = left.rstrip(" "), right.lstrip(" ")
    if not left or not right:
        return left or right.lstrip(",;: ")
    if right[0] in ".,;:!?)…":
        return left.rstrip(",;:( ") + right
    if right[0] in "'’" or right.startswith(("n't", "n’t")) or left[-1] in '("“*':
        return left + right
    if article := _ARTICLE.search(left):
        left = left[: article.start() + 1] + wording.article(right)[1:]
    return f"{left} {right}"
