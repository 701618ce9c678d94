"""Put what a sentence asserts into clauses that stand alone, for a model to judge whole."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from dehall import state
from dehall.language import wording
from dehall.language.markup.rewriting import Change, reworded
from dehall.language.meaning.antecedents import PRONOUNS
from dehall.language.meaning.coverage import Coverage
from dehall.language.meaning.elements import is_visible_thing
from dehall.language.meaning.judgeable import judgeable
from dehall.language.meaning.stance import is_opinion
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part, Sentence
from dehall.state import SceneGraph, Unread
from dehall.state.scene import owners

_LONGEST = 25
"""In words. In a longer statement, a small model overlooks one that is false."""
_UNTIDY = re.compile(r"^[\s,;:×–—-]+|[\s,;:.(–—-]+$|\s+(?=[,;:).]|['’]\w)|(?<=\()\s+|\(\s*\)|,\s*(?=,)")


@dataclass
class _Piece:
    """A stretch of a sentence, and how to reword it so that it stands alone."""

    start: int
    end: int
    clause: Clause
    opening: str
    """The subject to put first, if the stretch starts after its own."""
    changes: list[Change]
    open: list[Token]
    negated: bool


class Wholes:
    """Adds the `Clause` elements to a scene that holds a text's other elements."""

    def __init__(self, scene: SceneGraph, coverage: Coverage, meant: dict[Phrase, Phrase]) -> None:
        self.scene, self.coverage, self.meant = scene, coverage, meant
        self.text = coverage.text
        self.unread: list[Unread] = []
        self._elements = sorted(scene.elements, key=lambda each: each.span or (0, 0))
        self._starts = [each.span[0] if each.span else 0 for each in self._elements]

    def add(self, sentence: Sentence, clauses: list[Clause]) -> list[Unread]:
        """Add the clauses of one sentence, and return what is unread."""
        self.unread = []
        pieces = [piece for clause in clauses for piece in self._pieces(sentence, clause)]
        group: list[_Piece] = []
        for piece in pieces:
            if group and not self._runs_on(group, piece, sentence):
                self._add_whole(sentence, group)
                group = []
            group.append(piece)
        if group:
            self._add_whole(sentence, group)
        return self.unread

    def _runs_on(self, group: list[_Piece], piece: _Piece, sentence: Sentence) -> bool:
        between = sentence.between(group[-1].end, piece.start)
        adjoins = all(token.tag in ("MARK", "CONJ", "SUB", "REL", "ADV") for token in between)
        short = len(self.text[group[0].start : piece.end].split()) <= _LONGEST
        return adjoins and short and not (piece.negated or group[-1].negated)

    def _pieces(self, sentence: Sentence, clause: Clause) -> Iterator[_Piece]:
        """The clause, cut where a comma or 'and' starts a new verb, without what no probe can judge."""
        inside = self._within(clause.start, clause.end)
        left = judgeable(clause, sentence, self.coverage, has_elements=bool(inside))
        self.unread += left.unread
        opinion = bool(clause.predicates) and all(map(is_opinion, clause.predicates))
        settled = opinion or left.unread or any(each.negated for each in inside)
        if left.nothing or (settled and not left.open and not left.negated):
            return
        start = clause.opener.end if clause.opener.tag in ("SUB", "REL") else clause.start
        cuts = [part for part in clause.parts[1:] if _stands_alone(part, clause) and not left.negated]
        openings = [_about(clause), *map(self._opening, cuts)]
        ends = [*(part.lead[0].start for part in cuts), clause.end]
        for first, last, opening in zip([start, *(part.start for part in cuts)], ends, openings, strict=True):
            own = [token for token in left.open if first <= token.start < last]
            yield _Piece(first, last, clause, opening, left.changes, own, left.negated)

    def _within(self, start: int, end: int) -> list[state.Element]:
        return self._elements[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _opening(self, part: Part) -> str:
        hosts = [self.meant.get(host, host) if host.pronoun else host for host in part.hosts]
        many = len(hosts) > 1 or hosts[0].plural
        verb = ("are " if many else "is ") * (part.kind == "participle")
        return f"{wording.join_words([_name(host) for host in hosts])} {verb}"

    def _add_whole(self, sentence: Sentence, group: list[_Piece]) -> None:
        start, end = group[0].start, group[-1].end
        tokens = sentence.between(start, end)
        inside = self._within(start, end)
        opened = [token for piece in group for token in piece.open]
        rest = self.coverage.phrases(tokens, opened, [piece.clause for piece in group])
        labels_unread = self.unread and self.text[end : end + 4].lstrip().startswith(":")
        if not inside and (labels_unread or not rest):
            return
        changes = {change for piece in group for change in piece.changes}
        for phrase, clause in ((each, piece.clause) for piece in group for each, _ in piece.clause.phrases()):
            meant = self.meant.get(phrase)
            if phrase.like and phrase.like.start < start:
                changes.add((*phrase.head.span, _with_its_noun(phrase)))
            elif meant and meant.start < start and _is_plainly(phrase, meant, clause):
                changes.add((*phrase.span, f"{_name(meant)} "))
        words = reworded(self.text, list(changes), (start, end))
        words = group[0].opening + words[:1].lower() + words[1:] if group[0].opening else words
        self.scene.clauses.append(
            state.Clause(
                id=f"c{len(self.scene.clauses) + 1}",
                role="stated",
                span=(tokens[0].start, tokens[-1].end),
                text=wording.capitalised(" ".join(_UNTIDY.sub("", words).split())) + ".",
                negated=group[0].negated,
                parts=list(dict.fromkeys(name for each in inside for name in (*owners(each), each.id))),
                rest=rest,
            )
        )


def _stands_alone(part: Part, clause: Clause) -> bool:
    verbal = part.kind in ("finite", "participle")
    return verbal and bool(part.lead and part.hosts) and not clause.is_option(part)


def _is_plainly(phrase: Phrase, meant: Phrase, clause: Clause) -> bool:
    """Whether a pronoun stands for this thing. In 'it is a garage' it may as well stand for the scene."""
    equates = any(
        part.nouns and (part.preposition == "like" or (part.copular and not part.prepositions))
        for part in clause.predicates
    )
    return phrase.noun in PRONOUNS and is_visible_thing(meant) and not (phrase.noun == "it" and equates)


def _about(clause: Clause) -> str:
    """The subject that a cell or sub-item leaves to the thing that heads it."""
    topic = clause.topic
    return f"{_name(topic)} {('are ' if topic.plural else 'is ') * (not clause.finite)}" if topic else ""


def _name(phrase: Phrase) -> str:
    if phrase.pronoun:
        return phrase.head.word
    return f"the {wording.plural(phrase.label) if phrase.plural else phrase.label}"


def _with_its_noun(phrase: Phrase) -> str:
    noun = wording.plural(phrase.label) if phrase.plural else phrase.label
    replaced = phrase.head.word in ("one", "ones") and phrase.determiner is not EDGE
    return noun if replaced or not phrase.elliptical else f"{phrase.head.word} {noun}"
