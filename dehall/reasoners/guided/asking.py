"""What the model itself says, before anything is checked."""

import re
from functools import reduce

from dehall.evidence.geometry import close_up, union
from dehall.language.wording import capitalised
from dehall.language.words.grammar import NUMBERS
from dehall.models.views import View
from dehall.models.vlm import BRIEFLY, YES_OR_NO, Vlm
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import Box, SceneObject

WAVERING = 1.5
"""Log-odds within which a reply is worth a closer look."""
_UNLETTERED = 0.2


def on_its_word(turn: Turn, text: str, caveat: str) -> Answer:
    """An answer that nothing but the model backs. A claim's own note has said so already."""
    if text and not turn.claims:
        turn.unchecked.append(caveat)
    return Answer(text)


def view_of(turn: Turn, thing: SceneObject, *, several: bool) -> Box | None:
    """A crop of the one that is meant, or of them all."""
    if not thing.boxes:
        return None
    box = reduce(union, thing.boxes) if several else thing.boxes[0]
    return close_up(box, (turn.photo.width, turn.photo.height))


def number_first(text: str, question: str) -> str:
    """A reply to 'how many', opening with the number that it gives."""
    words, given = (
        re.findall(r"\d+(?:[.,]\d+)*|[a-z]+(?:-[a-z]+)*", each.lower()) for each in (text, question)
    )
    numbers = [word for word in words if (word[0].isdigit() or word in NUMBERS) and word not in given]
    return f"{numbers[0].capitalize()}. {text}" if len(numbers) == 1 and numbers[0] != words[0] else text


def lettered(key: str, option: str) -> str:
    return f"{key.upper()}. {capitalised(option.rstrip('.'))}."


def own_odds(vlm: Vlm, turn: Turn, question: str, view: View = None) -> float:
    """The model's log-odds of yes to the question in the user's own words. If it wavers, it looks closer."""
    yes, no = vlm.score(turn.photo, view, [(question + YES_OR_NO, "Yes"), (question + YES_OR_NO, "No")])
    return own_odds(vlm, turn, question, "tiles") if view is None and abs(yes - no) < WAVERING else yes - no


def best_option(vlm: Vlm, turn: Turn, question: str, options: dict[str, str], view: View = None) -> str:
    """The key of the likeliest option. If the model wavers, it looks closer.

    A small model favours some letters, so it is asked with the options in four orders, and with none.
    """
    keys = list(options)[:26]
    mixed = keys[1::2] + keys[::2]
    orders = [keys, keys[::-1], mixed, mixed[::-1]]
    asked = [(order, _by_letter(question, order, options), 1 / len(orders)) for order in orders]
    asked.append((keys, [(question + BRIEFLY, f"{capitalised(options[key])}.") for key in keys], _UNLETTERED))
    scores = iter(vlm.score(turn.photo, view, [pair for _, pairs, _ in asked for pair in pairs]))
    totals = dict.fromkeys(keys, 0.0)
    for order, _, weight in asked:
        for key in order:
            totals[key] += weight * next(scores)
    best, *rest = sorted(keys, key=lambda key: -totals[key])
    if view is None and rest and totals[best] - totals[rest[0]] < WAVERING:
        return best_option(vlm, turn, question, options, "tiles")
    return best


def _by_letter(question: str, keys: list[str], options: dict[str, str]) -> list[tuple[str, str]]:
    """The wording that SmolVLM was trained on."""
    letters = [chr(ord("A") + index) for index in range(len(keys))]
    listed = "\n".join(f"{letter}. {options[key]}" for letter, key in zip(letters, keys, strict=True))
    prompt = f"Question: {question}\nChoices:\n{listed}\nAnswer with the letter."
    return [(prompt, f"Answer: {letter}") for letter in letters]


def say(vlm: Vlm, turn: Turn, question: str, *, sentences: int = 1, box: Box | None = None) -> str:
    """The model's reply as whole sentences."""
    text = vlm.write(turn.photo, question, turn.usage, box=box, limit=36 * sentences, sentences=sentences)
    text = " ".join(text.removeprefix("Answer:").split())
    if text and not text.endswith((".", "!", "?", '."')):
        # It ran out of tokens: keep the last whole sentence or, failing that, the last whole clause.
        text = (text.rpartition(". ")[0] or text.rpartition(", ")[0] or text) + "."
    return text
