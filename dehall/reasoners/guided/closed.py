"""Yes/no, count and either/or questions, which the verified scene answers by itself where it can."""

import math
import re
from dataclasses import replace

from dehall import language
from dehall.evidence.blank import is_blank
from dehall.evidence.conflicts import mistake, truth
from dehall.evidence.scale import logit, on_the_matchers_word, sigmoid
from dehall.language import Reading
from dehall.language.wording import capitalised
from dehall.models.vlm import BRIEFLY, Vlm
from dehall.reasoners.guided.asking import (
    WAVERING,
    best_option,
    lettered,
    number_first,
    on_its_word,
    own_odds,
    say,
)
from dehall.reasoners.guided.reading import reading_of
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Element, SceneGraph, SceneObject

_CLOSE = 0.65
_SURE = 0.75
_SURE_COUNT = 0.5
_OWN_CHOICE = "The choice among the options is the model's own, and was not checked."
_OWN_WORDS = 0.5
_DENIAL = re.compile(r"(?:none|neither|nothing|nobody|no one|there (?:is|are)(?: no|n['’]t))\b", re.I)


def yes_or_no(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph, *, opening: bool = True) -> Answer:
    asked = [each for each in scene.elements if each.role == "asked"]
    # "Fewer than three cats" does not need a cat.
    capped = {each.object_id for each in scene.counts if each.bound == "at_most" and not each.negated}
    if none := [each for each in asked if each.id in capped and each.verdict == "contradicted"]:
        asked = [
            each.model_copy(update={"negated": True, "probability": each.confidence}) for each in none
        ] + [each for each in asked if isinstance(each, SceneObject) and each not in none]
    # "No cats or dogs" denies both.
    any_of = reading.any_of and not all(each.negated for each in asked)
    weighed = {each.id: each.probability for each in asked if each.probability is not None}
    if not reading.complete:
        # Unread words may narrow what is counted, as in "one person in red".
        exact = {each.id for each in scene.counts if each.bound != "at_least"}
        weighed = {key: chance for key, chance in weighed.items() if key not in exact}
    things = [each for each in asked if isinstance(each, SceneObject)]
    # The doubts of several things multiply. Those of a thing and its details come from the same look.
    all_there = math.prod(weighed.get(each.id, 1) for each in things)
    chance = max(weighed.values(), default=0) if any_of else min([all_there, *weighed.values()])
    # With a part unweighed, the rest can still give a no, or a yes if any one part will do.
    covered = reading.complete and (len(weighed) == len(asked) or (any_of and chance >= 0.5))
    ruled_out = chance < 1 - _CLOSE and not (any_of and any(each.id not in weighed for each in things))
    if not weighed or not (covered or ruled_out):
        reply = "yes" if own_odds(vlm, turn, reading.stem) > 0 else "no"
        text = f"{reply.capitalize()}." if opening else language.statement_of(reading.stem, reply)
        return on_its_word(turn, text, _own_view(reading))

    if (
        covered
        and not any_of
        and abs(logit(chance)) < WAVERING
        and asked[-1].kind != "object"
        and on_the_matchers_word(asked[-1])
    ):
        # The probes reword the question, which can lose a shade of it. It is put again as asked, more finely.
        chance = sigmoid(logit(chance) + _OWN_WORDS * own_odds(vlm, turn, reading.stem, "tiles"))
    yes, confidence = chance >= 0.5, max(chance, 1 - chance)
    ranked = sorted((each for each in asked if each.id in weighed), key=lambda each: weighed[each.id])
    if any_of:
        text = _holds(scene, ranked[-1]) if yes else _none_of(things)
    elif not yes:
        # Parts that are each likely may be unlikely together.
        text = mistake(scene, ranked[0]) if weighed[ranked[0].id] < 0.5 else "Probably not."
    elif len(things) == len(asked):
        text = " ".join(_holds(scene, each) for each in things)
    else:
        # The most telling element is a count, or else the last: "red" in "Is there a red car?".
        text = _holds(scene, next((each for each in asked if each.kind == "count"), asked[-1]))
    if opening:
        text = f"{'Yes' if yes else 'No'}, {text[0].lower()}{text[1:]}"
    if yes and reading.rest:
        return Answer(
            text, unchecked=[f"Unchecked: {language.join_words([f'“{e}”' for e in reading.rest])}."]
        )
    return _weighed(text, confidence)


def _weighed(text: str, confidence: float | None) -> Answer:
    close = confidence is not None and confidence < _SURE
    return Answer(text, confidence, unchecked=["This is a close call."] * close)


def _own_view(reading: Reading) -> str:
    """The caveat for a yes or no that the checks did not give. It quotes what they did not cover."""
    quoted = language.join_words([f"“{words}”" for words in reading.rest], "or")
    return f"This is the model's own view: the tools could not check {quoted or 'the question as a whole'}."


def _holds(scene: SceneGraph, element: Element) -> str:
    if element.negated:
        return mistake(scene, element.model_copy(update={"negated": False}))
    text = truth(scene, element)
    return text.removesuffix(".") + " in the picture." if isinstance(element, SceneObject) else text


def _none_of(things: list[SceneObject]) -> str:
    names = [language.spelled(each.label) for each in things]
    return f"There is no {language.join_words(names, 'or')} in the picture."


def how_many(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph) -> Answer:
    count = next((each for each in scene.counts if each.value is None), None)
    if count and reading.complete:
        parts = [each for each in scene.elements if each.id == count.object_id or each.id in count.among]
        for part in parts:
            if part.verdict == "contradicted" and part.role == "asked":
                return _weighed(f"Zero. {mistake(scene, part)}", part.confidence)
        if count.found and count.found.isdecimal() and count.probability is not None:
            number = int(count.found)
            stated = count.model_copy(update={"value": number})
            text = f"{language.number_word(number).capitalize()}. {language.sentence(scene, stated)}"
            chance = count.probability * (parts[0].probability or 1)
            doubt = (
                "The count is uncertain." if parts[0].verdict == "supported" else "There may be none at all."
            )
            sure = chance >= _SURE_COUNT and parts[0].verdict == "supported"
            return Answer(text, chance, unchecked=[] if sure else [doubt])
    text = number_first(say(vlm, turn, reading.stem + BRIEFLY), reading.stem)
    things = language.spelled(language.plural(scene.object(count.object_id).label)) if count else ""
    counted = f"the {things}" if things and reading.complete else "what was asked"
    return on_its_word(turn, text, f"The tools cannot count {counted}, so this is only the model's estimate.")


def one_of(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph) -> Answer:
    """A lettered question, or one that names its options."""
    weighed = {
        each.id: each
        for each in scene.elements
        if each.id in reading.options and each.probability is not None
    }
    if reading.form == "either" and reading.complete and len(weighed) == len(reading.options):
        best = max(weighed.values(), key=lambda each: each.probability or 0)
        if all(each.verdict == "contradicted" for each in weighed.values()):
            things = [each for each in weighed.values() if isinstance(each, SceneObject)]
            text = _none_of(things) if len(things) == len(weighed) else mistake(scene, best)
            return _weighed(f"Neither. {text}", 1 - (best.probability or 0))
        if best.verdict == "supported" and {each.tool for each in best.evidence} == {"geometry"}:
            return _weighed(_holds(scene, best), best.probability)  # It may be both left of and above.
        # Only one of them can be so, however well the others scored.
        odds = [math.exp(logit(each.probability or 0)) for each in weighed.values()]
        if (share := max(odds) / sum(odds)) >= _CLOSE:
            return _weighed(_holds(scene, best), min(share, best.probability or 0))
    if reading.form == "choice" and (settled := _by_scene(vlm, turn, reading, scene)):
        return settled
    key = best_option(vlm, turn, reading.stem, reading.options)
    text = reading.options[key]
    text = lettered(key, text) if reading.form == "choice" else f"{capitalised(text.rstrip('.'))}."
    return on_its_word(turn, text, _OWN_CHOICE)


def despite_conflict(vlm: Vlm, turn: Turn, reading: Reading) -> Answer | None:
    """A letter for a question whose options rest on a false premise: the one that denies it, if any does."""
    for key, option in reading.options.items():
        if _DENIAL.match(option):
            return Answer(lettered(key, option))
    if is_blank(turn.photo):
        return None
    key = best_option(vlm, turn, reading.stem, reading.options)
    guess = lettered(key, reading.options[key])
    return on_its_word(
        turn, f"If the checks are wrong about that, the likeliest option is {guess}", _OWN_CHOICE
    )


def _by_scene(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph) -> Answer | None:
    """The option that the checks give, for a count or yes/no question with letters added."""
    stem = reading_of(turn, reading.stem)
    if not stem.complete or stem.form not in ("count", "yes_no"):
        return None
    # If this comes to nothing, its caveat must not stay.
    reply = (how_many if stem.form == "count" else yes_or_no)(vlm, replace(turn, unchecked=[]), stem, scene)
    opening = reply.text.partition(" ")[0].rstrip(".,").lower()
    for key, option in reading.options.items():
        word = option.rstrip(".").lower()
        if reply.confidence and opening in (word, word.isdecimal() and language.number_word(int(word))):
            return replace(reply, text=f"{key.upper()}. {reply.text}")
    return None
