"""Time the English analysis: its start-up, one question, and how it grows with a text's length.

Run `python benchmarks/language.py`. Times are CPU time, so a busy machine moves them little.
"""

import time
from collections.abc import Callable

from dehall.language import correct_text, read_question, read_text

QUESTIONS = [
    "Is there a dog in the image?",
    "How many red cups are on the table?",
    "What colour is the cup to the left of the laptop?",
    "I love this red bike. what brand is it",
]
TEXTS = {
    "prose": "A man in a red shirt is sitting on a bench, holding an umbrella. Two dogs stand next to him. ",
    "one endless sentence": "a dog and a red cat on a sofa with ",
    "no spaces": "dog-",
}


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def check(text: str) -> None:
    """Read a text, and correct it as if every third element were false."""
    scene = read_text(text).scene
    for element in scene.elements[::3]:
        element.verdict = "contradicted"
    correct_text(text, scene)


def growth(piece: str) -> tuple[float, float]:
    """The time for 20,000 and for 200,000 characters."""
    short, long = (piece * (size // len(piece)) for size in (20_000, 200_000))
    return seconds(lambda: check(short)), seconds(lambda: check(long))


if __name__ == "__main__":
    print(f"first question: {seconds(lambda: read_question(QUESTIONS[0])) * 1000:.0f} ms")
    batch = QUESTIONS * 250
    print(f"each later one: {seconds(lambda: list(map(read_question, batch))) / len(batch) * 1000:.2f} ms")
    for name, piece in TEXTS.items():
        short, long = growth(piece)
        print(f"{name}: {long:.2f} s for 200,000 characters, {long / short:.1f}× the time of 20,000")
