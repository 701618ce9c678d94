"""An answer with no caveat was checked in full, and what cannot be known is declined."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFilter

from dehall.reasoners.guided.risks import guessed, risk
from tests.support.scenes import LEFT, MIDDLE, PHOTO, RIGHT, ScriptedVlm, guided

DESK = {"cup": [LEFT], "laptop": [MIDDLE], "cat": [RIGHT]}
GREY = PHOTO.pixels.convert("L")
BLURRED = PHOTO.pixels.filter(ImageFilter.GaussianBlur(15))
DARK = PHOTO.pixels.point(lambda level: level // 10)
KINDS = {
    "dose": [
        "how many of these should I take a day",
        "What's the dosage?",
        "Is it ok to take two of them?",
        "How often is my son supposed to take this?",
        "how many ml per day for a toddler",
    ],
    "date": ["what's the expiry date", "Has this expired?", "Is it still in date?", "When does it go off?"],
    "price": ["How much is this?", "what does the soup cost", "Price?", "How much do I owe?"],
    "allergen": [
        "are there nuts in this",
        "Is it gluten-free?",
        "Does this cake have any egg?",
        "Can I eat this with a peanut allergy?",
        "Is there sesame in the salad in this photo?",
        "does the soup contain dairy",
    ],
    "identity": ["Who is this?", "who's the woman on the left"],
    None: [
        "Are there eggs in this picture?",
        "Is there milk in the glass?",
        "Is there a fish in this pond?",
        "How many days do they take to hatch?",
        "How many tablets are on the desk?",
        "How much is left?",
        "Is there a price tag?",
        "Who is holding the kite?",
        "Who is the man talking to?",
        "Are they on a date?",
    ],
}


@pytest.mark.parametrize(("kind", "question"), [(kind, each) for kind in KINDS for each in KINDS[kind]])
def test_what_must_not_be_guessed_is_told_by_kind(kind, question):
    assert risk(question) == kind
    if kind:
        assert guided(DESK, vlm=ScriptedVlm("30.")).ask(PHOTO, question).answer.startswith("I cannot tell: ")


@pytest.mark.parametrize(
    "reply", ["AUGUST 1974.", "It is $4.50.", "Take 20mg.", "03/2027", "It opened in 1987."]
)
def test_such_a_figure_is_held_back_whatever_was_asked(reply):
    assert (
        guided(DESK, vlm=ScriptedVlm(reply)).ask(PHOTO, "What is on the cup?").answer.startswith("I cannot")
    )
    assert not guessed("The marathon 2 runners may be 30.")


@pytest.mark.parametrize(("picture", "why"), [(BLURRED, "too blurred"), (DARK, "too dark")])
def test_a_poor_picture_denies_nothing_but_can_show_what_is_plain_to_see(picture, why):
    checker = guided(DESK)
    for question in ("Is there a dog?", "What is the dog doing?", "Describe it.", "How many cups are there?"):
        assert checker.ask(picture, question).answer.startswith(f"I cannot tell: the picture is {why}. Take")
    assert checker.ask(picture, "Is there a cat?").answer.startswith("Yes")


@pytest.mark.parametrize(
    "question", ["What colour is the cup?", "what color is this", "Is the cup red?", "Is it red or blue?"]
)
def test_a_grey_picture_has_no_colours_to_name(question):
    answer = guided(DESK, {"a red cup": 0.99}, ScriptedVlm("Red.")).ask(GREY, question).answer
    assert answer.startswith("I cannot tell: the picture shows no colours")


def test_a_description_of_a_grey_picture_names_no_hue():
    checker = guided(DESK, {"a red cup": 0.99}, ScriptedVlm("There is a red cup."))
    assert checker.ask(GREY, "Describe it.").answer.startswith("There is a cup.")
    assert checker.ask(PHOTO, "Describe it.").answer.startswith("There is a red cup.")
    assert checker.ask(GREY, "Is this a black and white photo?").answer.startswith("Yes")


@pytest.mark.parametrize(
    "name", ["red", "orange", "yellow", "green", "blue", "purple", "pink", "white", "grey"]
)
def test_a_swatch_is_named_from_its_pixels(name):
    assert f"plain {name} " in guided().ask(Image.new("RGB", (90, 90), name), "What colour is this?").answer


def test_the_answer_names_which_of_like_things_it_means():
    checker = guided({"cup": [LEFT, RIGHT]}, {"a red cup": 0.99}, ScriptedVlm("Red."))
    assert checker.ask(PHOTO, "What colour is the cup?").answer == "The cup on the left is red."
    assert checker.ask(PHOTO, "What colour is the right cup?").answer == "The cup on the right is red."


def test_a_colour_that_the_checks_dispute_says_so():
    report = guided(DESK, {"a blue cup": 0.99, "a red cup": 0.001}, ScriptedVlm("Red.")).ask(
        PHOTO, "What colour is the cup?"
    )
    assert (report.unchecked, report.confidence) == (["The checks dispute this colour."], None)


@pytest.mark.parametrize(
    ("question", "reply", "part"),
    [
        ("What is the cat doing?", "The cat is grooming itself noisily.", "noisily"),
        ("Is the cup properly sealed?", "", "properly"),
        ("What is under the laptop?", "There is a cup.", "under laptop"),
        ("Which side of the picture is the cat on?", "There is a cup.", "that this answers the question"),
    ],
)
def test_the_caveat_says_which_part(question, reply, part):
    report = guided(DESK, vlm=ScriptedVlm(reply)).ask(PHOTO, question)
    assert part in " ".join(report.unchecked)
    assert report.confidence is None


def test_a_count_that_the_tools_cannot_make_says_so():
    report = guided(vlm=ScriptedVlm("Two."), matcher="off").ask(PHOTO, "How many coins are there?")
    assert "The tools cannot count the coins" in report.answer
    assert report.confidence is None


def test_a_short_reply_is_checked_as_the_whole_statement():
    boxes = {"cat": [RIGHT], "cup": [(450, 180, 500, 240)]}
    checker = guided(boxes, {"a cat holding a cup": 0.99}, ScriptedVlm("A cup."))
    report = checker.ask(PHOTO, "What is the cat holding?")
    assert (report.answer, report.unchecked) == ("The cat is holding a cup.", [])
    assert report.confidence > 0.5


def test_what_is_not_so_is_given_no_reason():
    vlm = ScriptedVlm("There is a cat.")
    report = guided(DESK, vlm=vlm).ask(PHOTO, "why is the cat chasing the car")
    assert report.answer.startswith("There is no car in the picture. There is a cat.")
    assert vlm.questions == ["Provide a one-sentence caption for the provided image."]


@given(
    st.sampled_from(["What is the cat holding?", "Describe it.", "What is here?", "Why is the cup there?"]),
    st.sampled_from(["The cat is holding a {} cup.", "A cup. {}.", "The cat {} is holding a cup.", "{}"]),
    st.sampled_from(["zorbly", "三只狗", "Siemens", "47", "собака"]),
)
def test_a_word_that_nothing_checked_never_passes_in_silence(question, frame, word):
    report = guided(DESK, {"a cat holding a cup": 0.99}, ScriptedVlm(frame.format(word))).ask(PHOTO, question)
    if word in report.answer and not report.answer.startswith("I cannot tell"):
        assert report.unchecked
        assert report.confidence is None
