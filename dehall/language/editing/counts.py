"""Mend a false number, and the words that lean on it."""

from itertools import takewhile

from dehall.language.editing.edits import Site
from dehall.language.editing.removal import Removal
from dehall.language.editing.shares import breakdown, is_a_share
from dehall.language.syntax.phrases import Phrase
from dehall.state import Count


def number_found(count: Count) -> int | None:
    """The number to put in place of a false one. What is there, but not at least twice, is there once."""
    if count.found and count.found.isdecimal():
        return int(count.found)
    return 1 if (count.bound, count.value) == ("at_least", 2) else None


def mend_count(removal: Removal, site: Site, phrase: Phrase, count: Count, label: str | None) -> None:
    """`label` is the phrase's new noun, if that changes too."""
    editor, clause, number = removal.editor, site.clause, number_found(count)
    if ordinal := next((token for token in phrase.adjectives if token.span == count.span), None):
        editor.drop_adjective(phrase.adjectives, ordinal)
        removal.parts.update(p for p in clause.parts if p.follows is phrase and p.preposition == "from")
        if label:
            editor.rename(site, phrase, label)
        return
    editor.recount(site, phrase, number, label)
    removal.parts.update(breakdown(clause, phrase))
    later = editor.sentence.clauses[editor.sentence.clauses.index(clause) + 1 :]
    removal.clauses.update(takewhile(lambda each: is_a_share(each.subject), later))
    if number == 1:
        removal.as_one(clause, phrase)
    elif number != 2:
        for token in editor.sentence.between(phrase.end, clause.end):
            if token.word == "both" and token.tag == "PRON":
                editor.replace(token.span, "all")
