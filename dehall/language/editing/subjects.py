"""Put a name into a question about the world, and make a claim of the question and an answer."""

import re

from dehall.language import wording
from dehall.language.editing.declaratives import statement_of
from dehall.language.lexicon import is_name, is_word, look_up
from dehall.language.meaning.content import content_words
from dehall.language.meaning.pointing import find_pointer
from dehall.language.words import words
from dehall.state import Claim

_PACKAGED = words("""
    box bottle can tin jar packet package pack carton bag tube label book medicine medication drug pill tablet
    product brand logo drink soda beer wine cereal snack candy chocolate toothpaste shampoo
""")
_DO = words("do does did")
_PRONOUNS = words("i you we it there")


def as_common(name: str) -> str:
    """'Brown bear' as 'brown bear'. 'Nuvigil' and 'Eiffel Tower' stay."""
    first, _, rest = name.partition(" ")
    return name if is_name(first) or rest != rest.lower() else name.lower()


def in_general(name: str) -> str:
    """'a lion', but 'skiing' and 'Nuvigil'."""
    return name if not name or _is_uncounted(name) else wording.with_article(name)


def is_labelled(claim: Claim) -> bool:
    """Whether the subject's name is likely printed on it: it is packaged, or the name is no common noun."""
    pointer = find_pointer(claim.question)
    said = [
        *re.findall(r"[a-z]+", claim.subject.lower()),
        *([pointer.noun] if pointer and pointer.noun else []),
    ]
    named = claim.subject != claim.subject.lower()
    return named or any(look_up(word).noun in _PACKAGED or not is_word(word) for word in said)


def asked_of(question: str, name: str) -> str:
    """'what does this animal eat' as 'What does a lion eat?'."""
    return _named(question, name).rstrip("?. ") + "?"


def claim_of(question: str, name: str, answer: str) -> Claim:
    """What an answer claims. With no answer the text is the question."""
    asked = asked_of(question, name)
    stated = statement_of(asked, answer) if answer else asked
    if answer == "yes":
        stated = stated if _is_faithful(stated, asked) else _turned(asked)
    elif stated == answer:
        stated = _named(answer, name)
    return Claim(id="k1", text=stated, question=question, subject=name, answer=answer)


def _named(text: str, name: str) -> str:
    if name and (pointer := find_pointer(text)):
        if not _is_uncounted(name) and pointer.noun not in ("sport", "game") and pointer.counted:
            name = wording.plural(name) if pointer.plural else wording.with_article(name)
        name += ("'" if name.endswith("s") else "'s") * pointer.owns
        text = text[: pointer.span[0]] + name + text[pointer.span[1] :]
    return wording.capitalised(text)


def _is_faithful(stated: str, asked: str) -> bool:
    """Whether the grammar kept every word, and found the verb that a 'does' belongs to."""
    operator = asked.partition(" ")[0].lower()
    return _lemmas(asked) <= _lemmas(stated) and not (operator in _DO and operator in stated.split())


def _turned(asked: str) -> str:
    """A yes/no question as a rough statement, or as it is. A judge can read either."""
    operator, _, rest = asked[:-1].partition(" ")
    subject, _, after = rest.partition(" ")
    if operator.lower() in _DO:
        return wording.capitalised(f"{rest}.")
    return (
        wording.capitalised(f"{subject} {operator.lower()} {after}.")
        if subject.lower() in _PRONOUNS
        else asked
    )


def _lemmas(text: str) -> set[str]:
    return {lemma for lemma, _ in content_words(text)}


def _is_uncounted(name: str) -> bool:
    return name[0].isupper() or (" " not in name and wording.is_doing(name) and not look_up(name).seeable)
