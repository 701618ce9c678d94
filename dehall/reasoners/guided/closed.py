"""Yes/no, count and either/or questions, which the verified scene answers by itself where it can."""

import math

from dehall import language
from dehall.evidence.conflicts import mistake
from dehall.language import Reading
from dehall.models.vlm import BRIEFLY, Vlm
from dehall.reasoners.guided.asking import leans_yes, on_its_word, rank_options, say
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Element, SceneGraph, SceneObject

_CLOSE = 0.65


def yes_or_no(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph, *, opening: bool = True) -> Answer:
    asked = [each for each in scene.elements if each.role == "asked"]
    weighed = {each.id: each.probability for each in asked if each.probability is not None}
    if reading.any_of and weighed:
        deciding = max((each for each in asked if each.id in weighed), key=lambda each: weighed[each.id])
        chance = weighed[deciding.id]
    elif weighed:
        # The last element is the most telling one: "red" in "Is there a red car?".
        chance = math.prod(weighed.values())
        weakest = min((each for each in asked if each.id in weighed), key=lambda each: weighed[each.id])
        deciding = weakest if chance < 0.5 else asked[-1]
    covered = reading.complete and len(weighed) == len(asked)
    if not weighed or (not covered and chance >= 1 - _CLOSE):
        reply = "yes" if leans_yes(vlm, turn, reading.stem) else "no"
        return on_its_word(
            turn, f"{reply.capitalize()}." if opening else language.statement_of(reading.stem, reply)
        )

    yes, confidence = chance >= 0.5, max(chance, 1 - chance)
    if reading.any_of and not yes:
        labels = [each.label for each in asked if isinstance(each, SceneObject)]
        text = f"There is no {language.join_words(labels, 'or')} in the picture."
    else:
        text = _holds(scene, deciding) if yes else mistake(scene, deciding)
    if opening:
        text = f"{'Yes' if yes else 'No'}, {text[0].lower()}{text[1:]}"
    return Answer(text + (" This is a close call." if confidence < _CLOSE else ""), confidence)


def _holds(scene: SceneGraph, element: Element) -> str:
    if element.negated:
        return mistake(scene, element.model_copy(update={"negated": False}))
    text = language.sentence(scene, element)
    return text.removesuffix(".") + " in the picture." if isinstance(element, SceneObject) else text


def how_many(vlm: Vlm, turn: Turn, reading: Reading, scene: SceneGraph) -> Answer:
    count = next((each for each in scene.counts if each.value is None), None)
    if count and reading.complete:
        parts = [each for each in scene.elements if each.id == count.object_id or each.id in count.among]
        for part in parts:
            if part.verdict == "contradicted" and part.role == "asked":
                return Answer(f"Zero. {mistake(scene, part)}", part.confidence)
        if count.found and count.found.isdecimal() and count.probability is not None:
            number = int(count.found)
            stated = count.model_copy(update={"value": number})
            text = f"{language.number_word(number).capitalize()}. {language.sentence(scene, stated)}"
            return Answer(text, count.probability * (parts[0].probability or 1))
    return on_its_word(turn, say(vlm, turn, reading.stem + BRIEFLY))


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
            return Answer(f"Neither. {mistake(scene, best)}", 1 - (best.probability or 0))
        return Answer(_holds(scene, best), best.probability)
    key = rank_options(vlm, turn, reading.stem, reading.options)[0]
    text = reading.options[key].rstrip(".")
    return on_its_word(
        turn, f"{key.upper() + '. ' if reading.form == 'choice' else ''}{text[:1].upper()}{text[1:]}."
    )
