"""What a yes/no, either/or or counting question asks."""

from dataclasses import dataclass, field

from dehall.language.antecedents import is_denied
from dehall.language.asking import Move
from dehall.language.elements import SceneBuilder, commits, is_thing, may_be_thing
from dehall.language.phrases import Phrase
from dehall.language.premises import presume_parts, presume_things
from dehall.language.syntax import Clause, Part
from dehall.language.tokens import EDGE
from dehall.language.words import words
from dehall.language.words.grammar import NUMBER_VALUES
from dehall.language.words.nouns import CLOTHES, REGIONS
from dehall.state import Element, Relation

_HARMLESS = words("""
    here please also really actually currently now anywhere somewhere at_all in_total altogether exactly hey hi
    hello ok okay kindly just right_now there directly clearly so well still even physically
""")
_PLAIN = words("a an any some the this that these those no how_many both") | {""}


@dataclass
class Asked:
    """The asked side of a closed question."""

    target: Phrase | None = None
    complete: bool = False
    any_of: bool = False
    elements: list[Element] = field(default_factory=list)


def counted_phrase(clause: Clause) -> Phrase | None:
    """The dogs in 'how many dogs', 'count the dogs' and 'what is the number of dogs'."""
    for phrase, part in clause.phrases():
        numbered = (
            part and part.preposition == "of" and part.follows and part.follows.noun in ("number", "count")
        )
        ordered = part and part.action == "count" and phrase.noun != "number"
        if (
            phrase.determiner.word == "how many"
            or numbered
            or ordered
            or (phrase.measure.word == "number" and phrase.start == clause.start)
        ):
            return phrase
    return None


def ask_count(builder: SceneBuilder, move: Move, phrase: Phrase, unreal: set[str]) -> Asked:
    """'How many red cups are on the table?'"""
    clause = move.clause
    if not may_be_thing(phrase) or phrase.measure.entry.noun in ("kind", "type", "slice", "piece", "pair"):
        presume_things(builder, move, [], unreal)
        presume_parts(builder, move, clause.parts)
        return Asked()
    builder.thing(phrase, "asked")
    whole = builder.modifiers(phrase, "asked")
    narrowing = [part for part in clause.parts if not _is_filler(part, clause) and phrase not in part.nouns]
    presume_things(builder, move, [noun for part in narrowing for noun in part.nouns if noun.seeable], unreal)
    for part in narrowing:
        hosts = [phrase] if phrase in part.hosts or (clause.existential and not part.hosts) else []
        if hosts:
            _ask_things(
                builder, [noun for noun in part.nouns if noun not in builder.objects and noun.seeable]
            )
        whole &= builder.part(part, clause, "asked", hosts)[1] and not part.negated
    presume_parts(builder, move, [part for part in narrowing if phrase not in part.hosts])
    builder.tally(phrase, "asked", span=phrase.determiner.span if phrase.wh else phrase.span)
    others = [each for each in clause.subject if each is not phrase]
    onlookers = all(_is_onlooker(each) or each.noun == "number" for each in others)
    real = clause.operator.word not in ("would", "could", "will", "should", "did")
    return Asked(phrase, whole and onlookers and real and _nothing_skipped(clause))


def ask_closed(builder: SceneBuilder, move: Move, unreal: set[str]) -> Asked:
    """A question that a yes, a no or one of its own options answers."""
    clause = move.clause
    if contact := _ask_contact(builder, move, unreal):
        return contact
    parts = [part for part in clause.parts if not _is_filler(part, clause)]
    sought, holder = _sought(clause, parts)
    if sought:
        return _ask_existence(builder, move, sought, holder, unreal)

    start = _predicate_start(clause, parts)
    given, asked = parts[:start], parts[start:]
    supposed = clause.operator.tag == "AUX" and clause.operator.word not in ("do", "does")
    generic = not all(phrase.definite or phrase.pronoun for phrase in clause.subject)
    if supposed or generic or not asked:
        presume_things(builder, move, [], unreal)
        presume_parts(builder, move, given)
        return Asked(clause.subject[0] if clause.subject else None)

    nouns = [noun for part in asked if commits(part) for noun in part.nouns]
    whole = _ask_things(builder, [noun for noun in nouns if noun.seeable and not noun.definite])
    presume_things(builder, move, [p for p in clause.subject + nouns if p.seeable or p.pronoun], unreal)
    presume_parts(builder, move, given)
    elements: list[Element] = []
    for part in asked:
        own = part is asked[0] or bool(part.lead) or any(host in clause.subject for host in part.hosts)
        added, covered = builder.part(part, clause, "asked", clause.subject if own else part.hosts)
        elements += added
        whole &= covered
    for noun in nouns:
        whole &= not (noun.owner or noun.pronoun) and (noun.definite or _ask_number(builder, noun))
    single = all(not each.plural or each.noun == each.head.word for each in clause.subject)
    plain = all(each.determiner.word in _PLAIN and not each.owner for each in clause.subject)
    return Asked(
        clause.subject[0], whole and single and plain and _nothing_skipped(clause), elements=elements
    )


def _ask_existence(
    builder: SceneBuilder, move: Move, sought: list[Phrase], holder: Part | None, unreal: set[str]
) -> Asked:
    """'Is there a red cup on the table?', 'do you see any dogs', 'is this a cat?'"""
    clause = move.clause
    parts = [
        part for part in clause.parts if not _is_filler(part, clause) and not set(sought) & set(part.nouns)
    ]
    things = [phrase for phrase in sought if may_be_thing(phrase)]
    own = [part for part in parts if any(host in things for host in part.hosts)]
    whole = _ask_things(builder, things) and things == sought and len(own) == len(parts)
    whole &= _ask_things(
        builder, [n for part in own if commits(part) for n in part.nouns if n.seeable and not n.definite]
    )
    presume_things(builder, move, [noun for part in own for noun in part.nouns if noun.seeable], unreal)
    for part in own:
        whole &= builder.part(part, clause, "asked", part.hosts)[1] and not any(n.owner for n in part.nouns)
    presume_parts(builder, move, [part for part in parts if part not in own])
    for phrase in things:
        whole &= _ask_number(builder, phrase)
        unreal.add(phrase.noun)
        if is_denied(phrase, clause) or (holder and holder.negated):
            builder.objects[phrase].negated = True
            whole &= not own and not phrase.adjectives
    identifies = holder is not None and not holder.showing
    whole &= not identifies or all(map(is_thing, things))
    disjunctive = holder.disjunctive if holder else clause.disjunctive
    whole &= not (disjunctive and (own or any(phrase.adjectives for phrase in things)))
    elements: list[Element] = [builder.objects[phrase] for phrase in things]
    return Asked(sought[0], whole and _nothing_skipped(clause), disjunctive and not identifies, elements)


def _ask_contact(builder: SceneBuilder, move: Move, unreal: set[str]) -> Asked | None:
    """'Is there contact between the dog and the grass?', 'are the cup and the plate touching?'"""
    clause = move.clause
    parts = [part for part in clause.parts if not part.idle]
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
    relation: Relation = builder.relation(pair[0], predicate, pair[1], span, "asked")
    return Asked(pair[0], not is_denied(clause.subject[0], clause), elements=[relation])


def _sought(clause: Clause, parts: list[Part]) -> tuple[list[Phrase], Part | None]:
    """The phrases whose very presence is asked, and the part that holds them."""
    first = parts[0] if parts else None
    if clause.operator.word in ("would", "could", "should", "will") and not (first and first.showing):
        return [], None
    if clause.existential or not clause.finite:
        return clause.subject, None
    if all(map(_is_onlooker, clause.subject)):
        shown = [part for part in clause.parts if part.nouns and not part.idle]
        shown = shown[1:] if shown and shown[0].nouns[0].picture and shown[1:] else shown
        named = shown and (shown[0].showing or (shown[0].copular and shown[0].preposition in ("", "of")))
        if named and (shown[0].action != "have" or clause.subject[0].picture if clause.subject else False):
            return shown[0].nouns, shown[0]
        return [], None
    indefinite = not any(
        phrase.definite or phrase.pronoun and phrase.noun != "person" for phrase in clause.subject
    )
    ongoing = (
        clause.operator.tag == "BE" and first is not None and (first.verb.tag == "ING" or first.predicate)
    )
    quantified = any(phrase.determiner.word == "any" for phrase in clause.subject)
    return clause.subject if first is None or (indefinite and (ongoing or quantified)) else [], None


def _predicate_start(clause: Clause, parts: list[Part]) -> int:
    """Which part starts what is asked. Those before it only pick out the subject."""
    for at, part in enumerate(parts):
        if part.kind == "finite":
            return at
    for at, part in reversed(list(enumerate(parts))):
        if part.kind == "complement" and not part.lead:
            return at
    for at, part in enumerate(parts):
        picks_out = part.action == "wear" and any(
            each.verb.tag == "ING" and not each.lead for each in parts[at + 1 :]
        )
        if part.kind == "participle" and not picks_out:
            return at
    last = max((at for at, part in enumerate(parts) if not part.lead and part.preposition != "of"), default=0)
    given = all(
        part.kind == "relative"
        or part.preposition in ("with", "of")
        or all(n.noun in CLOTHES or n.noun in REGIONS for n in part.nouns)
        for part in parts[:last]
    )
    return last if given else 0


def _ask_things(builder: SceneBuilder, phrases: list[Phrase]) -> bool:
    whole = True
    for phrase in phrases:
        builder.thing(phrase, "asked")
        whole &= builder.modifiers(phrase, "asked") and phrase.determiner.word in _PLAIN
    return whole


def _ask_number(builder: SceneBuilder, phrase: Phrase) -> bool:
    """Add the number that an asked phrase gives. False if it gives one that a count cannot hold."""
    if phrase not in builder.objects or builder.count(phrase, "asked"):
        return True
    if NUMBER_VALUES.get(phrase.number.word) == 1 and phrase.limit is EDGE:
        builder.tally(phrase, "asked", value=1, span=phrase.number.span)
        return True
    return phrase.number is EDGE and phrase.measure.word in ("", "any", "kind", "sort", "type", "pair")


def _is_onlooker(phrase: Phrase) -> bool:
    return phrase.picture or phrase.noun in ("i", "you", "we", "this", "that", "it", "these", "those")


def _is_filler(part: Part, clause: Clause) -> bool:
    """Whether a part only points at the picture: 'in this image', 'can you see'."""
    if part.preposition == "of" and part.nouns and part.nouns[0].picture:
        return True
    seen = part.showing or part.action in ("appear", "exist", "tell")
    unseen = all(noun.picture or noun.noun in ("me", "number") for noun in part.nouns)
    return part.idle or (
        unseen and part.preposition in ("", "in") and (seen or part.action in ("appear", "exist"))
    )


def _nothing_skipped(clause: Clause) -> bool:
    return all(token.word in _HARMLESS or token.tag in ("MARK", "CONJ") for token in clause.skipped)
