"""Find the words that share out several things: 'one on the left and the other on the right'."""

from itertools import takewhile

from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tree import Clause, Part


def breakdown(clause: Clause, phrase: Phrase) -> list[Part]:
    """What shares out a number: 'two cars, | one on the left and the other on the right'."""
    later = [part for part in clause.parts if part.start > phrase.end]
    for at, part in enumerate(later):
        if part.kind == "complement" and part.lead and is_a_share(part.nouns):
            return list(takewhile(lambda each: each.kind != "finite", later[at:]))
    return []


def is_a_share(group: list[Phrase]) -> bool:
    """Whether the first phrase is such as 'one', 'one red' or 'the other white'."""
    if not group or group[0].head.entry.seeable:
        return False
    said = (group[0].number, *group[0].adjectives, group[0].head)
    return group[0].head.tag == "NUM" or any(token.word in ("one", "other", "another") for token in said)
