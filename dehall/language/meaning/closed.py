"""What a yes/no, either/or or counting question asks."""

from dataclasses import dataclass, field

from dehall.language.meaning.antecedents import is_denied
from dehall.language.meaning.asking import Move
from dehall.language.meaning.elements import commits, is_thing, may_be_thing, placed
from dehall.language.meaning.generics import is_habit
from dehall.language.meaning.premises import QuestionBuilder, is_modal
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.tokens import EDGE
from dehall.language.syntax.tree import Clause, Part
from dehall.language.words import words
from dehall.language.words.grammar import DIRECTIONS, NUMBER_VALUES, SHOWING, SIDEWAYS
from dehall.language.words.nouns import ALWAYS_PLURAL, CLOTHES, COLLECTIONS, COLLECTIVES, PARTS, REGIONS
from dehall.state import Element

HARMLESS = words("""
    here please also really actually currently now anywhere somewhere at_all in_total altogether exactly hey
    hi hello ok okay kindly just right_now there directly clearly so well still even physically right
    vertically horizontally spatially perhaps maybe possibly slightly somewhat
""")
"""Adverbs that leave the answer as it is."""
_PLAIN = words("a an any some the this that these those no how_many") | {""}
_UNCOUNTING = words("any kind sort type pair sign signs trace evidence") | {""}
_ONLOOKERS = words("i you we this that it these those")


@dataclass
class Asked:
    """The asked side of a question."""

    target: Phrase | None = None
    complete: bool = False
    any_of: bool = False
    elements: list[Element] = field(default_factory=list)
    """What the question puts to the test, or its options in order."""


def counted_phrase(clause: Clause) -> Phrase | None:
    """The dogs in 'how many dogs', 'count the dogs' and 'dog count?'."""
    if not clause.finite and any(part.verb.word == "counting" and not part.nouns for part in clause.parts):
        return next(iter(clause.subject), None)
    for phrase, part in clause.phrases():
        if phrase.determiner.word == "how many" or (part and part.action == "count"):
            return phrase
    return None


def ask_count(builder: QuestionBuilder, move: Move, phrase: Phrase) -> Asked:
    """'How many red cups are on the table?'"""
    clause = move.clause
    in_pairs = phrase.measure.entry.noun == "pair" and phrase.noun in ALWAYS_PLURAL
    if not may_be_thing(phrase) or (phrase.measure.entry.noun in COLLECTIONS and not in_pairs):
        return _only_premises(builder, move, clause.parts)
    whole = _ask_things(builder, [phrase])
    parts = [part for part in _telling(clause) if phrase not in part.nouns]
    own = [part for part in parts if phrase in part.hosts or (clause.existential and not part.hosts)]
    whole &= _ask_about(builder, move, {part: [phrase] for part in own}, [])[1]
    builder.presume_parts(move, [part for part in parts if part not in own])
    builder.tally(phrase, "asked", span=phrase.determiner.span if phrase.wh else phrase.span)
    whole &= own == parts and not any(part.negated or part.supposed or clause.is_option(part) for part in own)
    whole &= all(each is phrase or _is_onlooker(each) for each in clause.subject)
    whole &= clause.operator.word not in ("would", "will", "should", "did")
    return Asked(phrase, whole and _nothing_skipped(clause))


def ask_closed(builder: QuestionBuilder, move: Move) -> Asked:
    """A question that a yes, a no or one of its own options answers."""
    clause = move.clause
    parts = _telling(clause)
    if "neither" in _words(move):
        return _only_premises(builder, move, [])  # 'Neither a cat nor a dog' has become 'no cat nor dog'.
    if mutual := _ask_mutual(builder, move, parts):
        return mutual
    sought, holder = _sought(clause, parts)
    if sought:
        return _ask_existence(builder, move, sought, holder)
    start = _predicate_start(parts)
    given, asked = parts[:start], parts[start:]
    generic = clause.disjunctive or not all(phrase.definite or phrase.pronoun for phrase in clause.subject)
    if (
        generic
        or not (asked and clause.subject)
        or not _is_about_now(clause)
        or _is_a_matter_of_degree(clause)
    ):
        return _only_premises(builder, move, given)

    of_subject = [asked[0], *(part for part in asked if part.lead or set(part.hosts) & set(clause.subject))]
    hosts = {part: clause.subject if part in of_subject else part.hosts for part in asked}
    elements, whole = _ask_about(builder, move, hosts, clause.subject)
    builder.presume_parts(move, given)
    # Things that are spoken of together lie together, so one of them can stand for all.
    together = all(part.predicate in DIRECTIONS for part in asked) and "all" not in _words(move)
    plain = all(_is_plain(phrase) and (together or _is_one(phrase)) for phrase in clause.subject)
    whole &= plain or _is_any_placed(move, asked)
    return Asked(clause.subject[0], whole and _nothing_skipped(clause), elements=elements)


def _is_about_now(clause: Clause) -> bool:
    """Not 'could it', 'did it' or the habit in 'does the giraffe eat carrots'."""
    return not (is_modal(clause) or clause.operator.word == "did" or is_habit(clause))


def _is_a_matter_of_degree(clause: Clause) -> bool:
    """'Too small', 'big enough' and 'big compared to the cat' do not ask whether it is small or big."""
    degree = any(token.word in ("too", "enough", "almost", "ever") for token in clause.skipped)
    return degree or bool(clause.landmarks)


def _only_premises(builder: QuestionBuilder, move: Move, parts: list[Part]) -> Asked:
    builder.presume_things(move, [])
    builder.presume_parts(move, parts)
    return Asked()


def _ask_existence(builder: QuestionBuilder, move: Move, sought: list[Phrase], holder: Part | None) -> Asked:
    """'Is there a red cup on the table?', 'do you see any dogs', 'is this a cat?'"""
    clause = move.clause
    parts = [part for part in _telling(clause) if part is not holder and not _names_picture(part)]
    intended = [part.follows for part in parts if part.preposition == "for"]
    things = [each for each in sought if is_thing(each) or (may_be_thing(each) and each not in intended)]
    for part in parts:
        if clause.existential and part.predicate and part.start == clause.start:
            part.hosts = things  # "Left of the oven, is there a sink?"
    own = [part for part in parts if set(part.hosts) & set(things)]
    modified = bool(own) or any(phrase.adjectives or phrase.number is not EDGE for phrase in things)
    denied = is_denied(sought[0], clause) or (holder is not None and holder.negated)
    absent = any(part.action == "miss" or "absent" in [t.word for t in part.adjectives] for part in parts)
    if absent or (denied and modified):
        return _only_premises(builder, move, [])
    whole = _ask_things(builder, things) and things == sought and own == parts
    whole &= _ask_about(builder, move, {part: part.hosts for part in own}, [])[1]
    builder.presume_parts(move, [part for part in parts if part not in own])
    for phrase in things:
        whole &= _ask_number(builder, phrase)
        builder.unreal.add(phrase.noun)
        builder.objects[phrase].negated = denied or is_denied(phrase, clause)
    identifies = holder is not None and not holder.showing
    disjunctive = holder.disjunctive if holder else clause.disjunctive
    whole &= (all(map(is_thing, things)) or not identifies) and not (disjunctive and modified)
    whole &= not any(map(clause.is_option, own)) and _nothing_skipped(clause)
    return Asked(sought[0], whole, disjunctive and not identifies, [builder.objects[each] for each in things])


def _ask_mutual(builder: QuestionBuilder, move: Move, parts: list[Part]) -> Asked | None:
    """'Is there contact between the dog and the grass?', 'are the cup and the plate touching?'"""
    clause = move.clause
    if len(parts) != 1:
        return None
    part = parts[0]
    mutual = [noun.noun for noun in part.nouns] in ([], ["each other"], ["one another"])
    if [phrase.noun for phrase in clause.subject] == ["contact"] and part.preposition == "between":
        pair, predicate, span = part.nouns, "touching", clause.subject[0].span
    elif mutual and (part.action == "touch" or (part.copular and part.predicate in ("next to", "far from"))):
        pair, predicate, span = clause.subject, part.predicate or "touching", (part.start, part.end)
    else:
        return None
    if len(pair) != 2 or not all(map(may_be_thing, pair)):
        return None
    for phrase in pair:
        builder.thing(phrase, "presumed")
        builder.modifiers(phrase, "presumed")
    relation = builder.relation(pair[0], predicate, pair[1], span, "asked")
    relation.negated = part.negated or is_denied(clause.subject[0], clause)
    return Asked(pair[0], complete=True, elements=[relation])


def _ask_about(
    builder: QuestionBuilder, move: Move, hosts: dict[Part, list[Phrase]], subject: list[Phrase]
) -> tuple[list[Element], bool]:
    """Ask what each part says of its hosts, and presume the clause's definite nouns.

    Also tells whether the elements leave nothing out.
    """
    nouns = [noun for part in hosts for noun in part.nouns if commits(part, noun)]
    landmarks = [noun for part in hosts if hosts[part] and part.predicate for noun in part.nouns]
    landmarks = [noun for noun in landmarks if noun.seeable and noun.noun not in PARTS]
    needed = [noun for part in hosts if _needs_its_nouns(part) for noun in part.nouns if noun in nouns]
    new = [noun for noun in needed if (is_thing(noun) or noun in landmarks) and not noun.definite]
    new = [noun for noun in new if noun not in builder.objects and noun.determiner.word != "no"]
    whole = _ask_things(builder, new)
    focus = [each for each in subject if each.seeable or each.pronoun] + landmarks
    builder.presume_things(move, focus + [each for part in hosts for each in placed(part, hosts[part])])
    elements: list[Element] = []
    for part, its_hosts in hosts.items():
        added, covered = builder.part(part, move.clause, "asked", its_hosts)
        elements += added
        whole &= covered
    for noun in new:
        whole &= _ask_number(builder, noun) and noun.number is EDGE
    return elements, whole and not any(noun.owner for noun in nouns)


def _needs_its_nouns(part: Part) -> bool:
    """Whether a yes needs the part's nouns in the photo, as 'afraid of dogs' and 'not on a sofa' do not."""
    needs = part.predicate is not None or part.preposition in ("", "with") or part.verb.tag == "ING"
    return needs and not part.negated and part.kind != "infinitive"


def _sought(clause: Clause, parts: list[Part]) -> tuple[list[Phrase], Part | None]:
    """The phrases whose very presence is asked, and the part that holds them."""
    parts = [part for part in parts if not _names_picture(part)]
    first = parts[0] if parts else None
    hedged = clause.existential and clause.operator.word == "could" and first is None
    if clause.operator.word in ("would", "could", "should", "will") and not (
        hedged or (first and first.showing)
    ):
        return [], None
    if clause.existential or not clause.finite:
        return clause.subject, None
    if all(map(_is_onlooker, clause.subject)):
        if first is None or not first.nouns:
            return [], None
        pictured = any(phrase.picture for phrase, _ in clause.phrases())
        shows = first.showing and (first.action != "have" or pictured)
        return (
            (first.nouns, first)
            if shows or (first.copular and first.preposition in ("", "of"))
            else ([], None)
        )
    if first is None:
        return clause.subject, None
    particular = any(each.definite or (each.pronoun and not is_thing(each)) for each in clause.subject)
    ongoing = clause.operator.tag == "BE" and (first.verb.tag == "ING" or first.predicate is not None)
    quantified = any(each.determiner.word == "any" or each.pronoun for each in clause.subject)
    return (clause.subject if not particular and (ongoing or quantified) else []), None


def _predicate_start(parts: list[Part]) -> int:
    """Which part starts what is asked. Those before it only pick out the subject."""
    free = [at for at, part in enumerate(parts) if not part.lead and part.preposition != "of"]
    finite = [at for at, part in enumerate(parts) if part.kind == "finite"]
    complements = [at for at in free if parts[at].kind == "complement"]
    participles = [at for at in free if parts[at].kind == "participle"]
    if len(participles) > 1 and parts[participles[0]].action in ("wear", "dress"):
        del participles[0]
    if found := finite[:1] or complements[:1] or participles[:1]:
        return found[0]
    last = free[-1] if free else 0
    sideways = bool(parts) and parts[last].preposition in SIDEWAYS
    return last if sideways or all(map(_picks_out, parts[:last])) else 0


def _picks_out(part: Part) -> bool:
    """Whether a part can only be there to say which one is meant: 'in the red shirt', 'on the left'."""
    marks = all(noun.noun in CLOTHES or noun.noun in REGIONS for noun in part.nouns)
    return marks or part.kind == "relative" or part.preposition in ("with", "of")


def _ask_things(builder: QuestionBuilder, phrases: list[Phrase]) -> bool:
    whole = True
    for phrase in phrases:
        builder.thing(phrase, "asked")
        whole &= builder.modifiers(phrase, "asked") and phrase.determiner.word in _PLAIN
    return whole


def _ask_number(builder: QuestionBuilder, phrase: Phrase) -> bool:
    """Add the number that an asked phrase gives. False if it gives one that a count cannot hold."""
    if builder.count(phrase, "asked"):
        return phrase.measure.entry.noun not in COLLECTIVES or phrase.number is not EDGE  # Two are no herd.
    if NUMBER_VALUES.get(phrase.number.word) == 1 and phrase.limit is EDGE:
        builder.tally(phrase, "asked", value=1, span=phrase.number.span)
        return True
    return phrase.number is EDGE and phrase.measure.word in _UNCOUNTING


def _is_one(phrase: Phrase) -> bool:
    """Whether a subject is one thing, so that any match answers for it."""
    return not phrase.plural or phrase.noun == phrase.head.word


def _is_any_placed(move: Move, asked: list[Part]) -> bool:
    """'Is one of the cups left of the laptop?' asks just what the box that fits best tells."""
    first, *others = move.clause.subject
    if others or first.owner or first.measure.word not in ("one", "any") or len(asked) > 1:
        return False
    by_boxes = asked[0].predicate in DIRECTIONS and not asked[0].negated
    return by_boxes and not {"only", "just", "exactly"} & set(_words(move))


def _is_plain(phrase: Phrase) -> bool:
    plain = phrase.determiner.word in _PLAIN or phrase.determiner.word in ("my", "our")
    return plain and phrase.owner is None and phrase.measure is EDGE


def _words(move: Move) -> list[str]:
    return [token.word for token in move.sentence.between(move.clause.start, move.clause.end)]


def _is_onlooker(phrase: Phrase) -> bool:
    return phrase.picture or phrase.noun in _ONLOOKERS


def _names_picture(part: Part) -> bool:
    return part.copular and not part.prepositions and [noun.picture for noun in part.nouns] == [True]


def _telling(clause: Clause) -> list[Part]:
    """The parts that do more than point at the picture, as 'in this image' and 'can you see' do."""

    pictured = all(phrase.picture for phrase in clause.subject)

    def points(part: Part) -> bool:
        bare = all(noun.picture or noun.noun == "me" for noun in part.nouns) and not part.adjectives
        seen = part.action in ("appear", "exist", "tell", "give") or (
            part.action in SHOWING and (part.action != "have" or pictured)
        )
        fronted = part.start == clause.start and part.kind != "finite" and bool(part.nouns)
        return (
            part.idle
            or (bare and fronted)
            or (bare and (part.preposition == "of" or (seen and part.preposition in ("", "in"))))
        )

    return [part for part in clause.parts if not points(part) or (part.action == "make" and not part.nouns)]


def _nothing_skipped(clause: Clause) -> bool:
    return all(token.word in HARMLESS or token.tag in ("MARK", "CONJ") for token in clause.skipped)
