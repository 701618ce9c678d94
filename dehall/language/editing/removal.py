"""Take things out of a sentence with the smallest piece that leaves good English."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from dehall.language.editing.edits import Editor
from dehall.language.editing.shares import breakdown, is_a_share
from dehall.language.meaning.elements import is_thing
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Part
from dehall.language.wording import with_article
from dehall.language.words import words
from dehall.language.words.grammar import ACTING, POSSESSIVE, STAYING
from dehall.language.words.nouns import CLOTHES, PARTS, REGIONS, SUPPORTS
from dehall.language.words.objects import OBJECTS
from dehall.state import Span

_SELF_SUFFICIENT = (STAYING - words("do mount seat hang lean perch lie lay appear")) | words(
    "smile work eat read talk laugh compete practice exercise participate relax gather"
)
"""Verbs that need nothing after them."""
_COMMENTING = words("""
    suggest indicate imply showcase show display demonstrate highlight emphasize create add make give provide
    capture reflect evoke contribute ensure allow include range vary
""")
"""As participles these remark on the main verb, and cannot replace it."""
_OF_SEVERAL = words("together side_by_side each both all")
_MUTUAL = ("each other", "one another")
_NOT_ONLY = re.compile(r"\b(not (?:only|just) )(is |are |do |does )?.*?\b(but)\b", re.I)
_PERSONAL = CLOTHES | PARTS
_CONTAINERS = OBJECTS - SUPPORTS


@dataclass
class Removal:
    """What has to go from one sentence. A phrase can take its part with it, and a part its clause."""

    editor: Editor
    phrases: set[Phrase] = field(default_factory=set)
    parts: set[Part] = field(default_factory=set)
    clauses: set[Clause] = field(default_factory=set)
    absent: set[Phrase] = field(default_factory=set)
    """What is not there, even where its phrase stays in part, as "the man's hat" does."""
    stranded: set[Part] = field(default_factory=set)
    """The parts that go only because what they belong to has gone."""
    false_verbs: set[Part] = field(default_factory=set)
    """The parts whose verb is itself in dispute, and so cannot be what is left of them."""
    stand_ins: dict[Phrase, Part] = field(default_factory=dict)
    """Containers to remove, each with the 'of' part whose nouns can take its place."""
    unpaired: bool = False
    """One is left of 'a cat and a dog', so that a later 'they' stands for nothing."""

    def remove_span(self, span: Span) -> None:
        """Remove the clauses that these characters touch, or only their parts if they hold no main verb."""
        start, end = span
        for clause in self.editor.sentence.clauses:
            if start < clause.end and clause.start < end:
                parts = [part for part in clause.parts if start < part.end and part.start < end]
                if parts and start > clause.start and not any(part.kind == "finite" for part in parts):
                    self.parts.update(parts)
                else:
                    self.clauses.add(clause)

    def as_one(self, clause: Clause, phrase: Phrase) -> None:
        """Remove what takes several, now that the phrase is one thing: 'both', 'next to each other'."""
        if phrase not in clause.subject and not any(part.follows is phrase for part in clause.parts):
            return
        self.parts.update(breakdown(clause, phrase))
        if any(is_a_share([each]) for each in clause.subject if each.start > phrase.start):
            self.clauses.add(clause)
        for part in clause.parts:
            if part.start > phrase.start and any(noun.noun in _MUTUAL for noun in part.nouns):
                self.parts.add(part)
        for token in self.editor.sentence.between(phrase.end, clause.end):
            site = self.editor.locate(token.span)
            own = site.phrase if site else None
            whole = clause.after_of(own) if own else []
            if token.word in _OF_SEVERAL and all(each.pronoun for each in [own, *whole] if each):
                self.editor.cut(token.start, whole[-1].end if whole else token.end)

    def apply(self) -> None:
        """Work out all that goes, and cut it."""
        clauses = self.editor.sentence.clauses
        for container, contents in self.stand_ins.items():
            if self.phrases.intersection(contents.nouns):
                self.phrases.add(container)
            else:
                self.editor.cut(container.start, contents.nouns[0].start)
                clause = next(clause for clause in clauses if contents in clause.parts)
                self.editor.agree(clause, container, len(contents.nouns) > 1 or contents.nouns[0].plural)
        for clause in clauses:
            left = [phrase for phrase in clause.subject if phrase not in self.phrases]
            if len(left) == 1 < len(clause.subject) and not left[0].plural:
                self.as_one(clause, left[0])
                self.unpaired = True
            elif self.unpaired and [phrase.noun for phrase in clause.subject] == ["they"]:
                self.clauses.add(clause)
        size = 0
        while size < (size := len(self.phrases) + len(self.parts) + len(self.clauses)):
            for clause in clauses:
                self._spread_within(clause)
            for before, clause in pairwise(clauses):
                self._spread_between(before, clause)
        self._cut_clauses(clauses)
        for clause in clauses:
            if clause not in self.clauses:
                self._cut_within(clause)
        self._cut_not_only()

    def _cut_not_only(self) -> None:
        """'Not only' goes with its 'but'. If it turned its clause round, all of the sentence does."""
        editor, sentence = self.editor, self.editor.sentence
        pair = _NOT_ONLY.search(editor.text, sentence.outer[0], sentence.end)
        if pair and editor.is_cut(pair.span(3)):
            editor.cut(*((sentence.start, sentence.end) if pair[2] else pair.span(1)))

    def _gone(self, group: list[Phrase]) -> bool:
        return bool(group) and self.phrases.issuperset(group)

    def _spread_within(self, clause: Clause) -> None:
        padded = [None, *clause.parts, None]
        for before, part, after in zip(padded, clause.parts, padded[2:], strict=False):
            if part.kind != "finite" and self._is_stranded(part, before, clause):
                self.stranded.add(part)
                self.parts.add(part)
            one_end = part.preposition == "between" and len(set(part.nouns) - self.phrases) == 1 < len(
                part.nouns
            )
            if self._gone(part.nouns) or one_end or self._is_left_hanging(part, after):
                self.parts.add(part)
                if part.preposition == "of" and part.follows and not is_thing(part.follows):
                    self.phrases.add(part.follows)
            if part in self.parts:
                self.phrases.update(part.nouns)
        unsaid = bool(clause.predicates) and not self._verbs_left(clause)
        if self._gone(clause.subject) or clause.wh in self.phrases or (unsaid and self._heir(clause) is None):
            self.clauses.add(clause)

    def _is_stranded(self, part: Part, before: Part | None, clause: Clause) -> bool:
        """Whether what the part is said of, or leans on, has gone."""
        if clause.inverted and part.adjectives:
            return False
        if part.follows in self.phrases and part.preposition == "on" and not part.nouns:
            return True  # "With a hat on".
        if self._gone(part.hosts):
            return not self._is_shared(part, clause)
        if part.kind == "infinitive" and part.lead:
            return before in self.parts
        leans = part.follows in self.phrases or (before in self.parts and part.follows is None)
        adjacent = not part.lead or part.kind == "relative" or part.preposition in ("such as", "including")
        if not leans or not adjacent or before is None or part.hosts:
            return False
        if before not in self.parts:
            return not self._is_shared(part, clause)
        added = before.preposition in ("with", "including", "such as") and before.verb is EDGE
        placed = part.predicate and all(noun.seeable and noun.noun not in PARTS for noun in part.nouns)
        conjunct = before.kind == "complement" and bool(before.lead)
        if part.kind != "preposition" or conjunct or any(noun.noun in PARTS for noun in part.nouns):
            return True
        if added:
            around = part.predicate == "next to" or not any(map(is_thing, part.nouns))
            return bool(before.lead) or before in self.stranded or not (placed and around)
        if before.preposition == "of" and before.follows and before.follows.noun in REGIONS:
            before = clause.parts[max(clause.parts.index(before) - 1, 0)]
        if before in self.stranded or self._gone(before.hosts) or _is_its_container(part, before):
            return True
        return part.preposition in ("of", "for") or (part.preposition == "with" and not before.verb.word)

    def _is_shared(self, part: Part, clause: Clause) -> bool:
        """Whether a part after a list can be about the rest of it: 'a dog (and a cat) on a sofa'."""
        last = part.hosts[0] if part.hosts else part.follows
        group = next((each.nouns for each in clause.parts if last in each.nouns), clause.subject)
        personal = part.preposition in ("of", "with") or any(noun.noun in _PERSONAL for noun in part.nouns)
        personal |= part.kind == "relative" or (part.action in ACTING and not part.prepositions)
        return last in group and not self._gone(group) and not personal

    def _is_left_hanging(self, part: Part, after: Part | None) -> bool:
        """Whether the part needs the next, which has gone: 'after (leaving it)', 'full (of bread)'."""
        if after is None or after not in self.parts or self._keeps_verb(after):
            return False
        if part.nouns:
            partitive = part.preposition == "of" and part.follows is not None and part.follows.pronoun
            return not after.lead and ((partitive and after.preposition == "with") or _only_leads_in(part))
        if part.adjectives:
            return after.preposition == "of"
        incomplete = part.verb.tag == "ING" and part.action not in _SELF_SUFFICIENT
        if after.lead:
            return (
                incomplete and after.lead[-1].tag == "CONJ" and bool(after.nouns) and not after.prepositions
            )
        return bool(part.prepositions) or (incomplete and after.kind == "infinitive")

    def _spread_between(self, before: Clause, clause: Clause) -> None:
        last = before.parts[-1] if before.parts else None
        embedded = clause.opener.word == "that" or not (clause.lead or clause.opener.word)
        describes = clause.opener.tag == "REL" or clause.opener.word == "where"
        describes |= any(phrase.noun in ("which", "whom") for phrase, _ in clause.phrases()[:2])
        if (embedded or describes) and (last in self.parts or before in self.clauses):
            self.clauses.add(clause)
        trailing = clause.opener.tag == "SUB" and before is not self.editor.sentence.clauses[0]
        if before in self.clauses and (trailing or not clause.subject):
            self.clauses.add(clause)
        if clause in self.clauses and embedded and last and last.verb is not EDGE and not last.nouns:
            self.parts.add(last)
        impersonal = all(each.noun in ("it", "this", "that") for each, _ in before.phrases())
        labels = not (before.finite or before.parts) and any(token.word == ":" for token in clause.lead)
        later = self.editor.sentence.clauses[self.editor.sentence.clauses.index(clause) :]
        if self.clauses.issuperset(later) and (labels or (embedded and impersonal)):
            self.clauses.add(before)  # "Animals:" and "it is clear that" only lead in.

    def _verbs_left(self, clause: Clause) -> list[Part]:
        return [part for part in clause.predicates if part not in self.parts or self._keeps_verb(part)]

    def _keeps_verb(self, part: Part) -> bool:
        """Whether the verb can stay when its prepositional phrase goes: 'is sitting (on a bench)'."""
        if not part.prepositions or not part.hosts or part.negated or self._gone(part.hosts):
            return False
        if part in self.false_verbs or (part.lead and part.kind != "finite"):
            return False
        clause = next(each for each in self.editor.sentence.clauses if part in each.parts)
        if part.verb is not EDGE and clause.wh and clause.parts[-1] is part:
            return not part.locating or part.action == "do"
        in_passing = clause.opener.word in ("as", "while") or (
            part.kind == "participle" and part.follows is not None and part.follows not in part.hosts
        )
        rest = clause.parts[clause.parts.index(part) :]
        if in_passing and part.action in ("sit", "stand", "rest") and self.parts.issuperset(rest):
            return False
        if part.verb.tag == "ED":
            return part.action == "see" and part.kind == "finite"
        return part.action in _SELF_SUFFICIENT and all(host.animate or host.pronoun for host in part.hosts)

    def _heir(self, clause: Clause) -> Part | None:
        """The part that can take over a lost predicate's 'is': 'is (holding a cup and) smiling'."""
        lost = clause.predicates[0]
        if "BE" not in [token.tag for token in lost.auxiliaries] or lost.negated or not clause.subject:
            return None
        left = [
            part for part in clause.parts if part not in self.parts and part.start > clause.subject[0].start
        ]
        later = [part for part in left if part.start > lost.start]
        earlier = [part for part in left if part not in later]
        candidates = [*later[:1], *earlier[:1], *(part for part in earlier if part.kind == "participle")]
        return next((part for part in candidates if _can_follow_be(part, lost)), None)

    def _cut_clauses(self, clauses: list[Clause]) -> None:
        editor = self.editor
        kept = [clause for clause in clauses if clause not in self.clauses]
        if not self.clauses:
            return
        if not any(clause.finite or clause is clauses[0] for clause in kept):
            self.clauses.update(clauses)
            editor.cut(editor.sentence.start, editor.sentence.end)
            return
        first = kept[0]
        subordinate = first.opener.tag == "SUB" and (first is not clauses[0] or len(kept) == 1)
        if subordinate or first is not clauses[0]:
            editor.cut(editor.sentence.start, first.opener.end if subordinate else first.start)
        for clause in clauses:
            if clause in self.clauses and clause.start > first.start:
                editor.cut(clause.lead[0].start if clause.lead else clause.start, clause.end)

    def _cut_within(self, clause: Clause) -> None:
        editor = self.editor
        left = self._cut_from_list(clause.subject)
        if left and len(left) < len(clause.subject) and (len(left) == 1 or clause.existential):
            editor.agree(clause, left[0], left[0].plural, whole_subject=True)
        for part, following in zip(clause.parts, [*clause.parts[1:], None], strict=False):
            if part not in self.parts:
                self._cut_from_list(part.nouns)
            elif self._keeps_verb(part):
                editor.cut(part.prepositions[0].start, part.end)
            elif clause.predicates[:1] == [part]:
                self._cut_predicate(part, clause)
            else:
                self._cut_part(part, following, clause)

    def _cut_predicate(self, part: Part, clause: Clause) -> None:
        """Cut the first predicate, and let another part take its place."""
        editor = self.editor
        verbs = self._verbs_left(clause)
        heir = verbs[0] if verbs else self._heir(clause)
        if heir and verbs:
            editor.cut(part.start, heir.start)
        elif heir and heir.start > part.start:
            editor.replace((part.auxiliaries[-1].end, heir.start), " ")
        elif heir:
            start = heir.lead[0].start if heir.lead else heir.start
            editor.replace(
                (start, heir.start), f" {editor.text[part.auxiliaries[0].start : part.auxiliaries[-1].end]} "
            )
            editor.cut(part.lead[0].start if part.lead else part.start, part.end)

    def _cut_part(self, part: Part, following: Part | None, clause: Clause) -> None:
        """Cut a part with the commas or the 'and' that only it needed."""
        start, end = part.lead[0].start if part.lead else part.start, part.end
        limit = following.start if following else clause.end
        adverbs = [token.end for token in clause.skipped if token.tag == "ADV" and end < token.end <= limit]
        end = max([end, *adverbs]) if clause.subject and clause.subject[0].start < start else end
        if following and following.lead and following not in self.parts:
            joined = following.lead[-1].tag == "CONJ" or (
                following.lead[-1].tag == "SUB" and not clause.finite
            )
            paired = joined and following.kind == part.kind
            enclosed = bool(part.lead) and not joined and clause.predicates[:1] == [following]
            if paired:
                start, end = part.start, following.start
            elif enclosed:
                end = following.lead[-1].end
        self.editor.cut(start, end)
        if clause.existential and clause.subject and clause.operator.start == part.end + 1:
            self.editor.replace(clause.operator.span, f"there {'are' if clause.subject[0].plural else 'is'}")
        second_subject = (
            part.kind == "complement" and part.nouns and part.lead and part.lead[-1].word == "and"
        )
        if (
            second_subject
            and len(clause.subject) == 1
            and any(each.start > end for each in clause.predicates[:1])
        ):
            self.editor.agree(clause, clause.subject[0], clause.subject[0].plural, whole_subject=True)

    def _cut_from_list(self, group: list[Phrase]) -> list[Phrase]:
        """Cut the removed members of a list, join the rest anew, and return them."""
        left = [phrase for phrase in group if phrase not in self.phrases]
        if not left or len(left) == len(group):
            return left
        editor, first = self.editor, left[0]
        joiner = editor.text[group[-2].end : group[-1].start]
        conjunction = " or " if "or" in joiner.split() else " and "
        editor.cut(group[0].start, first.start)
        for token in editor.sentence.between(group[0].start - len("either "), group[0].end):
            if token.word == "either" and len(left) == 1:
                editor.cut(*token.span)
        opening = editor.sentence.between(group[0].start, group[0].first_word.start)
        if len(left) == 1 and [token.word for token in opening[:1]] == ["both"]:
            editor.cut(*opening.pop(0).span)
        enclosed = joiner.startswith(",") and (len(group) == 2 or "as well as" in joiner)
        if enclosed and editor.text.startswith(",", group[-1].end) and not {*group[-2:]} <= {*left}:
            editor.cut(group[-1].end, group[-1].end + 1)
        if left == group[:1] and editor.text[slice(*first.determiner.span)].lower().startswith("neither"):
            editor.replace(first.determiner.span, "no")
        shared = group[0].determiner.word
        if shared == "both":
            shared = next(
                (token.word for token in opening if token.tag == "DET" and token.word != "both"), ""
            )
        if first.start == first.first_word.start and first.head.tag == "NOUN" and first is not group[0]:
            singular = with_article(first.label) != first.label and not first.plural
            if shared and (singular or first.definite or shared in ("no", "any")):
                editor.replace((first.start, first.start), f"{shared} ")
        for one, other in pairwise(left):
            serial = "," if len(left) > 2 and "," in joiner else ""
            editor.replace((one.end, other.start), serial + conjunction if other is left[-1] else ", ")
        editor.cut(left[-1].end, group[-1].end)
        return left


def _is_its_container(part: Part, before: Part) -> bool:
    """Whoever is holding a pizza in a box is not in the box."""
    contains = part.predicate == "in" and all(noun.noun in _CONTAINERS for noun in part.nouns)
    return contains and before.action in ACTING and not before.prepositions


def _only_leads_in(part: Part) -> bool:
    """As in 'two children, one (holding a bear)' and 'with his arm (on a desk)'."""
    noun = part.nouns[-1]
    if part.kind == "complement":
        return bool(part.lead) and noun.head.word == "one"
    own = noun.noun in PARTS and noun.determiner.word in POSSESSIVE
    return own and (part.action, part.preposition) in (("have", ""), ("", "with"))


def _can_follow_be(part: Part, lost: Part) -> bool:
    if part.kind == "participle":
        return part.verb.tag == "ING" and part.action not in _COMMENTING and part.hosts == lost.hosts
    return (
        part.kind == "preposition"
        and bool(part.predicate)
        and any(noun.seeable for noun in part.nouns)
        and not part.lead
    )
