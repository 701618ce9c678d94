"""Cut a sentence into tokens that remember their characters."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from dehall.language.lexicon import SEEABLE, Entry, is_name, is_word, look_up, noun_plural, respell
from dehall.language.sentences import ABBREVIATION, QUOTATION
from dehall.language.syntax.idioms import idioms
from dehall.language.syntax.numbers import leading_number
from dehall.language.words import words
from dehall.language.words.grammar import (
    BOUNDS,
    DEFINITE,
    MULTITUDES,
    NUMBER_VALUES,
    PREDICATES,
    SPELLINGS,
    TAGS,
)
from dehall.language.words.nouns import ANIMALS, PEOPLE, PICTURES, THINGS
from dehall.language.words.properties import SHADES, TINTS, VISIBLE
from dehall.state import Span

_TOKEN = re.compile(
    rf"""(?P<quote>{QUOTATION})
      | (?P<item>(?:^|(?<=\n))\ {{0,8}}(?:\d{{1,3}}[.)]|[-–])(?=\ ))
      | https?://\S*[^\s.!?] | {ABBREVIATION}
      | [~≈<>$€£]?\d+(?:[.,:/]\d+)+[+%]? | [~≈<>$€£]\d+ | \d+[+%] | \w+\ o['’]clock
      | [^\W_]{{1,8}}?(?=n['’]t\b) | n['’]t\b | (?<=\w)['’](?:s|re|m|ve|ll|d)\b | (?<=s)['’](?=\ \w)
      | [^\W_]+(?:-[^\W_]+)* | [.!?…]+ | [,;:()&×#/–—-]""",
    re.I | re.X,
)
_LONGEST_NUMBER = 6
_JOINING = words(
    "covered drawn shaped lined filled colored coloured themed haired sleeved powered eaten sized lighted lit"
)
_UNITS = words("way story storey tier layer lane door wheel seat star piece year person man engine")
_NAMESAKES = words("baby chocolate olive forest mint cherry lemon rose jet brick")
"""Things that lend their name to a shade."""


@dataclass(eq=False, slots=True)
class Token:
    """A word, a fixed expression such as 'in front of', a quotation or a mark."""

    start: int
    end: int
    word: str
    """In lower case, with contractions and slips spelled out."""
    tag: str = ""

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def entry(self) -> Entry:
        return look_up(self.word)

    @property
    def is_number(self) -> bool:
        return self.word.isdecimal() or self.word in NUMBER_VALUES

    @property
    def is_figure(self) -> bool:
        """A number, or a time, price or the like."""
        digits = self.word.lstrip("~≈<>$€£")[:1].isdecimal()
        return digits or self.is_number or self.word in MULTITUDES or self.word.endswith("o'clock")


EDGE = Token(0, 0, "", "END")
"""Stands before and after every sentence."""


def tokens_of(text: str, span: Span) -> list[Token]:
    """A sentence's tokens, with its closing mark. Only names, quotations and marks are tagged yet."""
    return _joined(_with_numbers(_plain(_with_apostrophes(_with_names(_cut(text, span), text)))))


def _cut(text: str, span: Span) -> list[Token]:
    tokens: list[Token] = []
    closing: list[Token] = []
    for match in _TOKEN.finditer(text, *span):
        word = match[0].lower().replace("’", "'")
        if match["item"] or (closing and word == ")"):
            continue
        closing = [Token(*match.span(), word, "END")] if word[0] in ".!?…" else []
        named = look_up(word[1:-1]).noun in THINGS if match["quote"] else False
        if named and tokens and tokens[-1].word in ("a", "an", "any", "many"):
            tokens.append(Token(match.start() + 1, match.end() - 1, word[1:-1]))
        elif match["quote"]:
            tokens.append(Token(*match.span(), '"', "QUOTE"))
        elif not closing:
            tokens += _spelled_out("," if word in "#/" else word, *match.span())
    return tokens + closing if tokens else []


def _with_numbers(tokens: list[Token]) -> list[Token]:
    """Make one token, in digits, of a number such as 'twenty two'."""
    found: list[Token] = []
    at = 0
    while at < len(tokens):
        words = [token.word for token in tokens[at : at + _LONGEST_NUMBER]]
        may = tokens[at].is_number or words[0] in ("a", "hundred") or not words[0].isalpha()
        value, size = (may and leading_number(words)) or (None, 1)
        found.append(Token(tokens[at].start, tokens[at + size - 1].end, str(value)) if value else tokens[at])
        at += size
    return found


def _spelled_out(word: str, start: int, end: int) -> list[Token]:
    """One token, or several for 'whats' and 'black-and-white'."""
    first, joiner, second = word.partition("-and-")
    if first in SHADES and second in SHADES:
        left, right = start + len(first), start + len(first + joiner)
        return [Token(start, left, first), Token(left, right, "and"), Token(right, end, second)]
    if "-" in word and word not in THINGS and look_up(word.replace("-", " ")).noun in THINGS:
        return [Token(start, end, word.replace("-", " "))]
    first, _, second = SPELLINGS.get(word, word).partition(" ")
    if not second:
        return [Token(start, end, first)]
    middle = min(start + len(first), end - 1)
    return [Token(start, middle, first), Token(middle, end, second)]


def _with_names(tokens: list[Token], text: str) -> list[Token]:
    """Tag proper names, unless capitals say nothing, as in a title. Respell the other words."""
    content = [t for t in tokens if t.word[0].isalpha() and t.word not in TAGS and t.word not in PREDICATES]
    capitals = {token for token in content if text[token.start].isupper()}
    verbal = any(TAGS.get(token.word) in ("BE", "HAVE") and text[token.start].islower() for token in tokens)
    if not verbal and len(capitals) > max(2, 2 * (len(content) - len(capitals))):
        capitals = set()
    for before, token, after in zip([EDGE, *tokens], tokens, [*tokens[1:], EDGE], strict=False):
        written = text[token.start : token.end]
        if token not in capitals or (written.isupper() and is_word(token.word)):
            continue
        if before is EDGE or before.word in (":", "-"):
            named = is_name(written) or (after in capitals and not (token.entry.verb or after.entry.seeable))
        else:
            named = not token.entry.seeable or before.tag == "NAME" or after in capitals
        heads = before is EDGE and after.word == ":" and _is_topic(token, tokens)
        token.tag = "NAME" if named and not heads else ""
    for token in content:
        token.word = token.word if token.tag else respell(token.word)
    return tokens


def _is_topic(label: Token, tokens: list[Token]) -> bool:
    """Tell 'Tech: a laptop' from 'Max: a dog' and 'Paris: a street'."""
    bearers = (each.entry.noun in PEOPLE or each.entry.noun in ANIMALS for each in tokens)
    return label.entry.known and not any(bearers)


def _with_apostrophes(tokens: list[Token]) -> list[Token]:
    """Read 'the dogs collar' as "the dog's collar"."""
    found: list[Token] = []
    for at, token in enumerate(tokens):
        owner = token.word.removesuffix("s")
        if owner != token.word and (owner in PEOPLE or owner in ANIMALS) and _is_owner(tokens, at):
            found += [Token(token.start, token.end - 1, owner), Token(token.end - 1, token.end, "'s")]
        else:
            found.append(token)
    return found


def _is_owner(tokens: list[Token], at: int) -> bool:
    owned = tokens[at + 1] if at + 1 < len(tokens) else EDGE
    if at and tokens[at - 1].word in ("a", "an"):
        return owned.entry.noun is not None and owned.word not in TAGS and owned.word not in PREDICATES
    if (
        not at
        or tokens[at - 1].word not in DEFINITE
        or not (owned.entry.seeable or owned.word in ("name", "color"))
    ):
        return False
    no_plural = noun_plural(tokens[at].word[:-1]) != tokens[at].word
    earlier = {token.word for token in tokens[max(at - 3, 0) : at]}
    singular = bool(earlier & {"is", "'s", "does", "this", "that"})
    return no_plural or singular or not (owned.entry.verb or earlier & {"are", "were"})


def _plain(tokens: list[Token]) -> list[Token]:
    """Put plain words in the place of each idiom."""
    said = " ".join(token.word for token in tokens)
    for pattern, plain in idioms():
        for match in reversed(list(pattern.finditer(said))):
            start, end = match.span(pattern.groups)
            offsets = list(accumulate((len(token.word) + 1 for token in tokens), initial=0))
            first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, end)
            run = tokens[first:last]
            tokens[first:last] = [
                Token(old.start, run[-1].end if word == plain[-1] else old.end, word)
                for old, word in zip(run, plain, strict=False)
            ]
            said = " ".join(token.word for token in tokens)
    return tokens


def _joined(tokens: list[Token]) -> list[Token]:
    """Make one token of each fixed expression, the longest first."""
    joined: list[Token] = []
    at = 0
    while at < len(tokens):
        run = tokens[at : at + _expression(tokens, at, joined[-1] if joined else EDGE)]
        word = " ".join(token.word for token in run)
        if len(run) == 1 and _is_split(tokens[at : at + 2]) and _expression(tokens, at + 1, run[0]) == 1:
            run, word = tokens[at : at + 2], word + tokens[at + 1].word
        joined.append(Token(run[0].start, run[-1].end, word) if run[1:] else run[0])
        at += len(run)
    return joined


def _is_split(pair: list[Token]) -> bool:
    """Whether two words are the halves of one, as 'suit cases' are and 'green house' need not be."""
    first, *rest = pair
    if not rest or first.tag or rest[0].tag or first.word in TAGS or first.word in PREDICATES:
        return False
    nominal = first.word not in SHADES and rest[0].entry.usual.startswith("NN")
    return nominal and look_up(first.word + rest[0].word).seeable


def _expression(tokens: list[Token], at: int, before: Token) -> int:
    """How many tokens from here belong together."""
    first = tokens[at]
    if first.tag or (
        first.word in ("left", "right", "outside", "inside")
        and before.word in ("the", "top", "bottom", "far")
    ):
        return 1
    if first.word == "up" and not any(token.is_number for token in tokens[at + 2 : at + 3]):
        return 1  # Not the "up to" of "up to three".
    for size in range(min(_expressions()[1].get(first.word, 1), len(tokens) - at), 1, -1):
        *start, last = (token.word for token in tokens[at : at + size])
        if any(" ".join([*start, end]) in _expressions()[0] for end in (last, look_up(last).noun or last)):
            return size
    second, third = [*tokens[at + 1 : at + 3], EDGE, EDGE][:2]
    if first.word in TINTS and second.word in SHADES and (first.word not in ("light", "sky") or third.word):
        return 2 if first.word not in ("light", "sky") or third.entry.seeable or before.word != "the" else 1
    follows = third.word.isalpha() and third.word not in TAGS and third.word not in PREDICATES
    return 2 if follows and first.word not in TAGS and _is_one_modifier(before, first, second, third) else 1


def _is_one_modifier(before: Token, first: Token, second: Token, third: Token) -> bool:
    """Whether two words lack their hyphen, as in 'snow covered', 'tiger striped' and 'a two door car'."""
    if second.word in _JOINING or (first.word == "half" and second.word in VISIBLE):
        return True
    if first.is_number:
        return second.word in _UNITS and before.word in ("a", "an")
    if second.word in ("striped", "spotted") and first.word in ANIMALS:
        return third.entry.seeable
    return first.word in _NAMESAKES and second.word in SHADES and third.entry.seeable


@cache
def _expressions() -> tuple[frozenset[str], dict[str, int]]:
    """The expressions of several words, and the most words in one that starts with each word."""
    known = frozenset(
        entry for entry in SEEABLE.union(TAGS, PREDICATES, BOUNDS, VISIBLE, PICTURES) if " " in entry
    )
    return known, {
        entry.split()[0]: len(entry.split()) for entry in sorted(known, key=lambda e: e.count(" "))
    }
