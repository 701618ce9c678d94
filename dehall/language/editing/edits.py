"""Change one sentence as little as possible, and keep it good English."""

import re
from dataclasses import dataclass, field

from dehall.language import wording
from dehall.language.lexicon import conjugate
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part, Sentence, with_owners
from dehall.language.words.nouns import ALWAYS_PLURAL, COLLECTIVES
from dehall.state import Span

_PLURAL_OF = {"is": "are", "was": "were", "has": "have", "does": "do", "this": "these", "that": "those"}
_SINGULAR_OF = {many: one for one, many in _PLURAL_OF.items()}
_OPENING_MARK = re.compile(r"\s[*_`[]+$")
_CLOSING_MARK = re.compile(r"[*_`\]]+(?:[\s.,;:(]|$)")
_ARTICLE = re.compile(r"(?<![\w-])(an?)( [*_`[]{1,3})?$", re.I)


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

    def current(self, span: Span) -> str:
        """These characters, or the words that have replaced them."""
        replaced = (
            words for start, end, words in self.changes if words and start <= span[0] and end == span[1]
        )
        return next(replaced, self.text[slice(*span)])

    def is_cut(self, span: Span) -> bool:
        """Whether these characters go, with at most a joiner in their place."""
        covering = (words for start, end, words in self.changes if start <= span[0] and span[1] <= end)
        return any(words.strip(", ") in ("", "and", "or") for words in covering)

    def rename(self, site: Site, phrase: Phrase, label: str) -> None:
        """Put another noun in the phrase, in the same number where the noun allows."""
        if phrase.pronoun:
            self.replace(
                phrase.span, wording.with_article(label) if phrase.noun == "person" else f"the {label}"
            )
            return
        several = phrase.plural and phrase.noun not in ALWAYS_PLURAL
        many = several or wording.is_plural(label)
        takes_article = not several and wording.with_article(label) != label
        first = phrase.first_word
        if phrase.measure.word == "pair" and not many:
            self.cut(phrase.measure.start, first.start)
        elif phrase.determiner.word in ("a", "an") and phrase.measure is EDGE and not takes_article:
            self.cut(phrase.start, first.start)
        elif phrase.start == first.start and takes_article and not phrase.definite and _needs_none(phrase):
            self.replace((phrase.start, phrase.start), "a ")
        self.replace(
            (min(phrase.nouns[0].start, phrase.span[0]), phrase.head.end),
            wording.plural(label) if several else label,
        )
        if phrase is site.outer and many != (several or phrase.plural):
            self.agree(site.clause, phrase, many)

    def recount(self, site: Site, phrase: Phrase, number: int | None, label: str | None) -> None:
        """Give the phrase another number, or none. `label` is its new noun, if that changes too."""
        words = ""
        if (
            number == 1
            and phrase.number is EDGE
            and phrase.measure.entry.noun in COLLECTIVES
            and not phrase.definite
        ):
            words = "a "
        elif number and (number > 1 or not phrase.definite):
            in_digits = self.text[slice(*phrase.number.span)].isdecimal()
            words = f"{number if in_digits else wording.number_word(number)} "
        elif not (number or phrase.plural or phrase.definite):
            words = "a "
        for token in site.clause.skipped:
            if number is None and token.word in ("in total", "altogether"):
                self.cut(*token.span)
        if phrase.definite and phrase.number is not EDGE and phrase.determiner.word != "all":
            start = (phrase.number if phrase.limit is EDGE else phrase.limit).start
        else:
            start, words = phrase.start, "the " * phrase.definite + words
        numeral = (
            phrase.number.end + 1
            if phrase.first_word.start < phrase.number.start
            else phrase.first_word.start
        )
        self.replace((start, numeral), words)
        many = number > 1 if number else phrase.plural
        if label or many != phrase.plural:
            noun = label or self.text[phrase.span[0] : phrase.head.start] + phrase.noun
            self.replace(phrase.span, wording.plural(noun) if many else noun)
        if many != phrase.plural:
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
        text, at = self.text, self.sentence.start
        out = ""
        for start, end, words in sorted(self.changes, key=_order):
            if start < at and (words or end <= at):
                continue
            out = _seam(_seam(out, text[at:start]), words)
            cut = text[max(at, start) : end]
            at = end + (text[end : end + 1] == ")" and cut.count("(") > cut.count(")"))
        out = _seam(out, text[at : self.sentence.end])
        if not any(character.isalnum() for character in out):
            return ""
        out = out.rstrip(" ")
        return wording.capitalised(out) if text[self.sentence.start].isupper() else out


def _needs_none(phrase: Phrase) -> bool:
    """'Broccoli' and 'skis' go without an article. The 'dog' of a terse caption only leaves it out."""
    return wording.with_article(phrase.label) == phrase.label


def _order(change: tuple[int, int, str]) -> tuple[int, bool, int, str]:
    """From left to right. At one place, insertions come first and then the widest change."""
    start, end, words = change
    return start, end > start, -end, words


def _seam(left: str, right: str) -> str:
    """Join two stretches, mending the space, the commas and 'a' or 'an' between them."""
    if not left.strip():
        return right.lstrip(",;: ")
    if not right.strip():
        return left if left.endswith(" ") else left + right
    space = " " if left.endswith(" ") or right.startswith(" ") else ""
    left, right = left.rstrip(" "), right.lstrip(" ")
    if _OPENING_MARK.search(left, max(len(left) - 4, 0)) or _CLOSING_MARK.match(right):
        space = ""
    if right[0] in ".,;:!?)…":
        return left.rstrip(",;:( ") + right
    if (article := _ARTICLE.search(left, max(len(left) - 6, 0))) and (space or article[2]):
        left = left[: article.start() + 1] + wording.article(right.lstrip("*_`["))[1:] + (article[2] or "")
    return left + space + right


def edited(text: str, editors: list[Editor]) -> str:
    """The text with its edited sentences in place."""
    pieces, at = [], 0
    for editor in editors:
        if editor.changes:
            pieces += [text[at : editor.sentence.start], editor.result()]
            at = editor.sentence.end
    return "".join([*pieces, text[at:]])
