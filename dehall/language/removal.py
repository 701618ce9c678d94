"""Take things out of a sentence with the smallest piece that leaves good English."""

from dataclasses import dataclass, field

from dehall.language.edits import Editor
from dehall.language.phrases import Phrase
from dehall.language.syntax import Clause, Part
from dehall.language.tokens import EDGE
from dehall.language.words.grammar import STAYING

_SELF_SUFFICIENT = (STAYING - {"do", "mount", "seat"}) | {"smile", "work", "eat", "read", "talk", "gather"}


@dataclass
class Removal:
    """What has to go from one sentence. Removing a phrase can take its part with it, and a part its clause."""

    editor: Editor
    phrases: set[Phrase] = field(default_factory=set)
    parts: set[Part] = field(default_factory=set)
    clauses: set[Clause] = field(default_factory=set)

    def apply(self) -> None:
        """Work out all that goes, and cut it."""
        clauses = self.editor.sentence.clauses
        for clause in clauses:
            self._spread(clause)
        for before, clause in zip(clauses, clauses[1:], strict=False):
            leans = not clause.lead or clause.opener is not EDGE or not clause.finite
            if before in self.clauses and not clause.subject and not clause.existential:
                self.clauses.add(clause)
            elif not clause.lead and clause.opener.word in ("", "that") and before.parts[-1:] and leans:
                if before.parts[-1] in self.parts or before in self.clauses and clause.under:
                    self.clauses.add(clause)
        for before, clause in reversed(list(zip(clauses, clauses[1:], strict=False))):
            if clause in self.clauses and clause.under and before.parts and not before.parts[-1].nouns:
                if clause.opener.word in ("", "that"):
                    self.parts.add(before.parts[-1])
                    self._spread(before)
        self._cut_clauses(clauses)
        for clause in clauses:
            if clause not in self.clauses:
                self._cut_within(clause)

    def _spread(self, clause: Clause) -> None:
        for part in clause.parts:
            leans = part.follows in self.phrases and (not part.lead or part.kind == "relative")
            hangs = leans and (part.follows in part.hosts or not (part.hosts or part.predicate))
            orphaned = bool(part.hosts) and self.phrases.issuperset(part.hosts)
            if part.kind != "finite" and (
                hangs and not self._shared(part, clause) or orphaned and not self._shared(part, clause)
            ):
                self.parts.add(part)
            if part.nouns and self.phrases.issuperset(part.nouns):
                self.parts.add(part)
                if part.preposition == "of" and part.follows and not part.follows.seeable:
                    self.phrases.add(part.follows)
            if part in self.parts:
                self.phrases.update(part.nouns)
        if any(
            part.nouns and part not in self.parts and self.phrases.issuperset(part.nouns)
            for part in clause.parts
        ):
            return self._spread(clause)
        if clause.subject and self.phrases.issuperset(clause.subject):
            self.clauses.add(clause)
        predicates = clause.predicates
        if predicates and all(part in self.parts and not self._leaves_verb(part) for part in predicates):
            heir = self._heir(predicates[0], clause)
            if heir is None:
                self.clauses.add(clause)
        return None

    def _shared(self, part: Part, clause: Clause) -> bool:
        """Whether a part after a list still has a member of the list to be about."""
        group = next((each.nouns for each in clause.parts if part.follows in each.nouns), clause.subject)
        plain = part.preposition != "of" and part.kind != "relative" and part.action not in ("wear", "hold")
        return (
            plain
            and part.follows in group
            and not self.phrases.issuperset(group)
            and (part.idle or part.locating)
        )

    def _leaves_verb(self, part: Part) -> bool:
        """Whether the verb can stay when its prepositional phrase goes: 'is sitting (on a bench)'."""
        return (
            bool(part.prepositions)
            and part.action in _SELF_SUFFICIENT
            and part.verb.tag != "ED"
            and all(host.animate or host.pronoun for host in part.hosts)
            and bool(part.hosts)
            and not self.phrases.issuperset(part.hosts)
        )

    def _heir(self, part: Part, clause: Clause) -> Part | None:
        """The next part, if it can follow this one's 'is': 'is (holding a cup and) smiling'."""
        later = [each for each in clause.parts if each.start > part.start and each not in self.parts]
        if not later or not part.auxiliaries or part.auxiliaries[-1].tag != "BE" or part.negated:
            return None
        heir = later[0]
        acts = (
            heir.verb.tag == "ING"
            and heir.hosts == part.hosts
            and heir.action in _SELF_SUFFICIENT | {"hold", "wear"}
        )
        placed = heir.kind == "preposition" and heir.predicate and any(noun.seeable for noun in heir.nouns)
        return heir if acts or (placed and not heir.lead) else None

    def _cut_clauses(self, clauses: list[Clause]) -> None:
        editor = self.editor
        kept = [clause for clause in clauses if clause not in self.clauses]
        if not any(clause.finite or clause is clauses[0] for clause in kept):
            self.clauses.update(clauses)
            editor.cut(editor.sentence.start, editor.sentence.end)
            return
        first = kept[0]
        if first is not clauses[0]:
            editor.cut(editor.sentence.start, first.opener.end if first.opener.tag == "SUB" else first.start)
        elif first.opener.tag == "SUB" and len(kept) == 1 < len(clauses):
            editor.cut(*first.opener.span)
        for clause in clauses:
            if clause in self.clauses and clause.start > first.start:
                editor.cut(clause.lead[0].start if clause.lead else clause.start, clause.end)

    def _cut_within(self, clause: Clause) -> None:
        editor = self.editor
        left = self._cut_from_list(clause.subject)
        if left and len(left) < len(clause.subject) and (len(left) == 1 or clause.existential):
            editor.agree(clause, left[0], left[0].plural, whole_subject=True)
        survivors = [part for part in clause.predicates if part not in self.parts or self._leaves_verb(part)]
        for at, part in enumerate(clause.parts):
            following = next((each for each in clause.parts[at + 1 :] if each not in self.parts), None)
            if part not in self.parts:
                self._cut_from_list(part.nouns)
            elif self._leaves_verb(part):
                editor.cut(part.prepositions[0].start, part.end)
            elif clause.predicates[:1] == [part] and (
                heir := survivors[0] if survivors else self._heir(part, clause)
            ):
                editor.cut(part.start if survivors else part.auxiliaries[-1].end, heir.start)
            elif (
                following
                and following.lead
                and not part.lead
                and following.kind == part.kind
                and following is clause.parts[at + 1]
            ):
                editor.cut(part.start, following.start)
            else:
                editor.cut(part.lead[0].start if part.lead else part.start, self._end_of(part, clause))

    def _end_of(self, part: Part, clause: Clause) -> int:
        """Past the comma that closes a part set off by commas before the verb."""
        later = next((each for each in clause.parts if each.start > part.start), None)
        closes = (
            later and later.kind == "finite" and later is clause.predicates[0] and part.lead and later.lead
        )
        return later.start if later and closes else part.end

    def _cut_from_list(self, group: list[Phrase]) -> list[Phrase]:
        """Cut the removed members of a list, join the rest anew, and return them."""
        left = [phrase for phrase in group if phrase not in self.phrases]
        if not left or len(left) == len(group):
            return left
        editor = self.editor
        last_joiner = editor.text[group[-2].end : group[-1].start]
        conjunction = " or " if "or" in last_joiner.split() else " and "
        editor.cut(group[0].start, left[0].start)
        if (
            left[0].determiner is EDGE
            and not left[0].plural
            and left[0].number is EDGE
            and not left[0].pronoun
        ):
            shared = group[0].determiner.word
            if shared and left[0] is not group[0] and left[0].head.tag == "NOUN":
                editor.replace((left[0].start, left[0].start), f"{shared} ")
        for one, other in zip(left, left[1:], strict=False):
            final = other is left[-1]
            oxford = "," if final and len(left) > 2 and "," in last_joiner else ""
            editor.replace((one.end, other.start), oxford + conjunction if final else ", ")
        editor.cut(left[-1].end, group[-1].end)
        return left
