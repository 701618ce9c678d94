import pytest

from dehall.language import read_text
from tests.support.scenes import LEFT, MIDDLE, PHOTO, guided

AROUND_THE_MIDDLE = (210, 40, 420, 380)


def seeing(*labels):
    """A checker that sees a man, a dog and these. He holds any cat and wears any hat."""
    boxes = {"person": [AROUND_THE_MIDDLE], "dog": [LEFT]} | {label: [MIDDLE] for label in labels}
    captions = ["a man", "a man holding a cat", "a man wearing a hat", *(f"a {label}" for label in boxes)]
    captions += ["There are fewer than three cats.", "I see at most two cats."]
    return guided(boxes, dict.fromkeys(captions, 0.99))


@pytest.mark.parametrize(
    ("text", "thing", "without_it", "with_it"),
    [
        ("There are 0 cats.", "cat", "supported", "contradicted"),
        ("There are exactly zero cats.", "cat", "supported", "contradicted"),
        ("There are fewer than three cats.", "cat", "supported", "supported"),
        ("I see at most two cats.", "cat", "supported", "supported"),
        ("There are at most two red cats.", "cat", "supported", "unknown"),
        ("The man is not holding a cat.", "cat", "supported", "contradicted"),
        ("A man without a hat.", "hat", "supported", "contradicted"),
        ("A man without a cat.", "cat", "supported", "unknown"),
        ("There is no cat next to the dog.", "cat", "supported", "unknown"),
        ("The man is not standing near a cat.", "cat", "supported", "supported"),
        ("There is a cat or a dog.", "cat", "supported", "supported"),
        ("There is a cat or a laptop.", "cat", "contradicted", "supported"),
        ("There is either a cat or a narwhal.", "cat", "contradicted", "supported"),
        ("There is neither a cat nor a laptop.", "cat", "supported", "contradicted"),
    ],
)
def test_wording_that_does_not_presume_its_thing(text, thing, without_it, with_it):
    assert seeing().check(PHOTO, text).verdict == without_it
    assert seeing(thing).check(PHOTO, text).verdict == with_it


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ("There are 0 cats.", "There are cats."),
        ("The man is not holding a cat.", "The man is holding a cat."),
        ("There is neither a laptop nor a cat.", "There is no laptop."),
    ],
)
def test_a_false_denial_is_corrected(text, corrected):
    assert seeing("cat").check(PHOTO, text).corrected_text == corrected


def test_denials_that_one_word_cannot_turn_round_are_unread():
    unread = ["Nobody is holding the dog", "The dog is neither red nor blue", "Nothing is on the dog"]
    report = seeing().check(PHOTO, ". ".join(unread))
    assert report.verdict == "unknown"
    assert [report.text[slice(*each.span)] for each in report.unread] == unread
    assert all(each in report.unchecked[0] for each in unread)


@pytest.mark.parametrize(
    "text",
    ["The dog is not very cute.", "It is a dog, without a doubt.", "A man is possibly working or resting."],
)
def test_opinions_and_guesses_are_not_skipped(text):
    assert read_text(text).unread == []


@pytest.mark.parametrize("question", ["Are there zero cats?", "Is there neither a cat nor a laptop?"])
def test_a_denial_is_asked(question):
    assert seeing().ask(PHOTO, question).answer.startswith("Yes")
    assert seeing("cat").ask(PHOTO, question).answer.startswith("No")
