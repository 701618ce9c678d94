"""What the words of a phrase or part claim: a visible value, a predicate or a number."""

from typing import Literal

from dehall.language.lexicon import conjugate
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE, Token
from dehall.language.syntax.tree import Clause, Part
from dehall.language.vocabulary import basic_colour
from dehall.language.words import nouns
from dehall.language.words.grammar import (
    ACTING,
    AT_REST,
    BOUNDS,
    EXACT,
    FASTENING,
    NUMBER_VALUES,
    PLACE_NOUNS,
    PREDICATES,
    SIDEWAYS,
    STAYING,
)
from dehall.language.words.objects import FOOD, OBJECTS
from dehall.language.words.properties import LOOSE, MATERIALS, PICKING, VISIBLE
from dehall.state import Role, Span

Bound = Literal["exactly", "at_least", "at_most"]
_DEVICES = ("phone", "laptop", "computer", "tablet")
_DEPTHS = {"front": "nearest", "foreground": "nearest", "back": "farthest", "background": "farthest"}
_PLANTS = {"tree", "palm", "bush", "shrub", "plant", "flower", "rose", "tulip"}
_ORDINALS = {"other": 2, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_COME_IN_PAIRS = ("shoe", "boot", "sock", "glove", "sneaker", "sandal", "slipper", "mitten", "chopstick")


def shows(token: Token, phrase: Phrase, role: Role) -> bool:
    """Whether an adjective before a noun claims something visible."""
    if token.word in PICKING:
        whole = phrase.noun not in nouns.PARTS and phrase.noun not in nouns.PIECES
        return phrase.owner is None and phrase.determiner.word == "the" and whole
    if token.word in LOOSE and role != "asked":
        return False
    if basic_colour(token.word) and phrase.noun in nouns.PEOPLE:
        return token.word not in ("black", "white", "brown", "blond", "blonde")
    return _visible(token.word) and token.word not in ("on", "off")


def _visible(word: str) -> bool:
    return word in VISIBLE or bool(basic_colour(word.removesuffix(" colored").removesuffix("-colored")))


def properties(part: Part, clause: Clause) -> list[tuple[str, Span]]:
    """The values that a part gives its host: 'is red', 'on the left', 'made of wood'."""
    if part.action == "make" and part.preposition in ("of", "from", "out of"):
        words = part.adjectives or [noun.head for noun in part.nouns]
        return [(token.word, token.span) for token in words if token.word in MATERIALS]
    if part.verb.tag == "ED" and not (part.nouns or part.prepositions or part.adjectives):
        return [(part.verb.word, part.verb.span)] if part.verb.word in VISIBLE else []
    if (
        part.preposition in ("on", "off")
        and not part.nouns
        and (part.copular or part.action in ("turn", "switch"))
    ):
        switched = clause.wh is None and not (part.follows and part.follows.noun in nouns.CLOTHES)
        return [(token.word, token.span) for token in part.prepositions if switched]
    if not part.locating and part.action not in ("paint", "color"):
        return []
    if not part.prepositions:
        bare = [noun.head for noun in part.nouns if noun.start == noun.head.start and noun.noun in MATERIALS]
        return [
            (PLACE_NOUNS.get(token.word, token.word), token.span)
            for token in part.adjectives + bare
            if _visible(token.word) or token.word in ("left", "right")
        ]
    if part.preposition in SIDEWAYS and part.nouns and part.nouns[0].picture:
        sides = [(token, "left" if "left" in token.word else "right") for token in part.prepositions]
        return [(PLACE_NOUNS[side], token.span) for token, side in sides]
    return _places(part, clause) if part.preposition in ("on", "at", "in", "to", "towards", "toward") else []


def _places(part: Part, clause: Clause) -> list[tuple[str, Span]]:
    """'At the top', 'in the lower left corner of the image', but not 'at the top of the stairs'."""
    midway = any(
        each.preposition == "of" and each.follows in part.nouns and not each.nouns for each in clause.parts
    )
    if clause.landmarks or midway:  # "In the middle of eating".
        return []
    found = []
    for noun in part.nouns:
        region = noun.noun in nouns.REGIONS and noun.determiner.word in ("the", "") and not noun.owner
        if region and all(whole.picture for whole in clause.after_of(noun)):
            span = (part.prepositions[0].start if noun is part.nouns[0] else noun.start), noun.end
            words = [word for token in noun.adjectives + noun.nouns for word in token.word.split("-")]
            found += [(PLACE_NOUNS[word], span) for word in words if word in PLACE_NOUNS]
            which = part.kind == "preposition" and part.follows in part.hosts
            if which and part.follows and part.follows.determiner.word == "the" and not part.follows.plural:
                found += [(_DEPTHS[word], span) for word in words if word in _DEPTHS]
    return found


def links(part: Part, host: Phrase, role: Role) -> list[tuple[str, Span]]:
    """The predicates by which a part ties its host to its nouns."""
    if not part.nouns or (part.verb.tag == "ED" and part.preposition == "by"):
        return []
    worn = all(_wears(host, noun) for noun in part.nouns)
    if worn and (part.preposition == "in" or (part.action == "have" and not part.prepositions)):
        return [("wearing", (part.prepositions or [part.verb])[0].span)]
    doing = conjugate(part.action, "ing") if part.verb.tag != "ED" or part.verb.entry.usual == "VBD" else ""
    if not part.prepositions:
        holds = part.action == "contain" and host.noun in OBJECTS and host.noun not in FOOD
        return [(doing, part.verb.span)] if doing and (holds or part.action in ACTING) else []
    if part.action == "look" and part.preposition == "at":
        return [("looking at", (part.verb.start, part.prepositions[0].end))]
    if part.verb.tag == "ED" and part.action in FASTENING and part.preposition == "to":
        return [("attached to", (part.verb.start, part.prepositions[0].end))]
    on_surface = role != "asked" and part.preposition.startswith("on") and "side" in part.preposition
    if not part.locating or (on_surface and part.nouns[0].noun in nouns.SURFACES | nouns.SCENERY):
        return []
    if (part.predicate in ("on", "in") and part.nouns[0].measure is not EDGE) or _is_no_place(part, host):
        return []
    if part.predicate in ("on", "in") and host.animate and doing and part.action in STAYING - {"do", "play"}:
        return [(f"{doing} {part.predicate}", (part.verb.start, part.prepositions[0].end))]
    known = PREDICATES | AT_REST if _is_at_rest(part, host) else PREDICATES
    return [(known[token.word], token.span) for token in part.prepositions if token.word in known]


def _wears(host: Phrase, noun: Phrase) -> bool:
    """A cat in a hat has it on, but a cat in a shoe sits there."""
    dressed = host.noun in nouns.PEOPLE or (host.noun in nouns.ANIMALS and noun.noun not in _COME_IN_PAIRS)
    return dressed and noun.noun in nouns.CLOTHES


def _is_no_place(part: Part, host: Phrase) -> bool:
    """A man on the phone is not on top of it, nor is he over the shirt that he wears a jacket over."""
    noun = part.nouns[0].noun
    using = part.preposition == "on" and part.copular and noun.endswith(_DEVICES)
    layered = part.predicate in ("over", "under") and noun in nouns.CLOTHES
    return host.noun in nouns.PEOPLE and (using or layered)


def _is_at_rest(part: Part, host: Phrase) -> bool:
    """As in 'the cat is off the bed', and not in 'jumps off the bed' or 'takes a hat off a dog'."""
    still = (part.copular or part.action == "lean") and part.follows in (None, host)
    return still and all(noun.noun in nouns.THINGS for noun in part.nouns)


def _stand_apart(phrase: Phrase) -> bool:
    """Whether a detector tells such things apart. It draws one box round a bunch of bananas or flowers."""
    bunched = phrase.measure.entry.noun in ("bunch", "cluster", "pack")
    return phrase.animate or (phrase.noun in OBJECTS and phrase.noun not in FOOD | _PLANTS and not bunched)


def ordinal_of(phrase: Phrase) -> tuple[int, Span] | None:
    """How many 'the other cat' or 'the third bus' needs there to be."""
    if phrase.determiner.word != "the" or phrase.plural or phrase.like or phrase.noun not in nouns.THINGS:
        return None
    if phrase.noun in nouns.PIECES:
        return None
    return next(((_ORDINALS[t.word], t.span) for t in phrase.adjectives[:1] if t.word in _ORDINALS), None)


def number_of(phrase: Phrase) -> tuple[int, Bound, Span] | None:
    """How many the phrase says there are. 'One of the dogs' and 'about five' say nothing exact."""
    number, limit = phrase.number, phrase.limit.word
    if number is EDGE:
        if phrase.determiner.word == "both" and phrase.plural:
            return 2, "at_least", phrase.determiner.span
        pairs = phrase.noun in nouns.ALWAYS_PLURAL or phrase.noun in _COME_IN_PAIRS
        if phrase.measure.word in ("pair", "couple") and phrase.plural and not pairs:
            return 2, "at_least" if phrase.measure.word == "couple" else "exactly", phrase.measure.span
        if (
            phrase.measure.entry.noun in nouns.COLLECTIVES
            and phrase.plural
            and not pairs
            and _stand_apart(phrase)
        ):
            return 2, "at_least", phrase.measure.span
        return None
    digits = number.word.isdecimal() and len(number.word) < 4
    value = int(number.word) if digits else NUMBER_VALUES.get(number.word)
    singular = not (phrase.plural or phrase.tallied) and phrase.noun != "broccoli"
    all_of_them = phrase.measure.word in ("", "total", "group", "herd") or phrase.definite
    if not value or not all_of_them or (singular and value > 1 and limit not in BOUNDS):
        return None
    if limit in BOUNDS:
        bound, step = BOUNDS[limit]
        return value + step, "at_least" if bound == "at_least" else "at_most", number.span
    if (limit and limit not in EXACT) or (number.word == "one" and not (limit or phrase.tallied)):
        return None
    return value, "exactly", number.span
