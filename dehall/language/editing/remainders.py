"""Mend a clause that is false as a whole, though none of its parts is."""

from itertools import pairwise

from dehall.language.editing.edits import Site
from dehall.language.editing.mending import drop_adjective, remove_verb
from dehall.language.editing.removal import Removal
from dehall.language.meaning.coverage import Coverage
from dehall.language.syntax.tokens import Token
from dehall.state import Clause


def drop_rest(removal: Removal, whole: Clause, coverage: Coverage) -> None:
    """Take out the words that no other element covers. With none, or after a denial, all of it goes."""
    editor, (start, end) = removal.editor, whole.span or (0, 0)
    sites = [
        (token, editor.locate(token.span))
        for clause in editor.sentence.clauses
        for token in coverage.open_tokens(clause, editor.sentence)
        if start <= token.start < end
        and any(coverage.text[slice(*token.span)] in each for each in whole.rest)
    ]
    if whole.negated or not sites:
        removal.remove_span((start, end))
        return
    for token, site in sites:
        if site is None or (token.tag == "ADV" and (site.phrase or token.word.endswith("ly"))):
            editor.cut(*token.span)
        else:
            _drop(removal, token, site)
    for clause in editor.sentence.clauses:
        for before, part in pairwise(clause.parts):
            completes = part.preposition in ("to", "of") and not (part.lead or part.hosts)
            if completes and (before in removal.parts or part.follows in removal.phrases):
                removal.parts.add(part)  # "In comparison | to the boy".


def _drop(removal: Removal, token: Token, site: Site) -> None:
    phrase, part = site.phrase, site.part
    if phrase and token is phrase.head:
        removal.phrases.add(site.outer or phrase)
    elif phrase and token in phrase.adjectives:
        drop_adjective(removal, site, token)
    elif phrase and token in phrase.nouns:
        removal.editor.cut(*token.span)
    elif part and token is part.verb:
        remove_verb(removal, part, alone=True)
    elif part and token in part.adjectives:
        drop_adjective(removal, site, token)
    elif part:
        removal.parts.add(part)
        removal.false_verbs.update([part] if token is part.particle else [])
