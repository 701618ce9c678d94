"""No word that bears on the picture may vanish: it is in an element, a clause or a claim, or it is unread."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dehall.language import read_question, read_text
from dehall.language.lexicon import respell
from dehall.testing import FakeMatcher
from tests.support.scenes import LEFT, PHOTO, RIGHT, guided


def unread(text):
    return [text[slice(*each.span)] for each in read_text(text).unread]


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("A red car.", [("A red car.",)]),
        ("The motorcycle is on fire.", [("The motorcycle is on fire.", "on fire")]),
        ("It is **raining** heavily!", [("It is raining heavily.", "raining heavily")]),
        ("A dog runs. It is hungry.", [("A dog runs.",), ("The dog is hungry.", "hungry")]),
        ("Two cups. The left one is chipped.", [("Two cups.",), ("The left cup is chipped.", "chipped")]),
        ("A lamp glows, adding to the charm.", [("A lamp glows.", "glows")]),
        ("A lamp, adding charm, is on fire.", [("A lamp is on fire.", "on fire")]),
        ("A sleepy man with a Wii controller.", [("A sleepy man with a controller.", "sleepy")]),
        ("I think it is foggy. I hope that helps!", [("It is foggy.", "foggy")]),
        ("The dog is adorable. What a view! Is it yours? Keep it warm.", []),
        ("A dog. It is a garage.", [("A dog.",), ("It is a garage.", "garage")]),
        ("There is no dog.", []),
    ],
)
def test_clauses(text, clauses):
    assert [(each.text, *each.rest) for each in read_text(text).scene.clauses] == clauses


def test_a_clause_names_its_parts_and_their_objects():
    scene = read_text("A cat sleeps on a bed. It is black.").scene
    assert [each.parts for each in scene.clauses] == [["o1", "o2", "r1"], ["o1", "a1"]]


@pytest.mark.parametrize("text", ["It is not raining.", "It is not true that it is raining."])
def test_a_denied_clause_is_probed_in_the_affirmative(text):
    (clause,) = read_text(text).scene.clauses
    assert (clause.text, clause.negated) == ("It is raining.", True)


def test_a_long_sentence_is_cut_into_clauses_that_stand_alone():
    text = (
        "A tall man in a long red coat is standing on a wet street in front of a brick building at night, "
        "holding a large black umbrella and a leather bag, while a dog waits by the door."
    )
    first, second = read_text(text).scene.clauses
    assert first.text.endswith("at night.")
    assert second.text.startswith("The man is holding a large black umbrella")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("There is a motorcycle. 图片里有三只狗。", ["图片里有三只狗。"]),
        ("A dog runs. Der Hund ist rot.", ["Der Hund ist rot."]),
        ("There is a zorp motorcycle.", ["zorp"]),
        ("There are about five cats.", ["There are about five cats"]),
        ("Two friends wave.", ["Two"]),
        ("There are 3+ cats.", ["3+"]),
        ("There is a dog. That is not true.", ["That is not true"]),
        ("A café with naïve décor.", []),
        ("It is not true that there is no dog.", ["It is not true that there is no dog"]),
        ("It is false that a man waves.", ["It is false that a man waves"]),
        ("A cat will jump.", ["A cat will jump"]),
        ("There is hardly any grass.", ["There is hardly any grass"]),
        ("A motorcycle that is not on fire.", ["that is not on fire"]),
        ("A tired man naps beside a squeegee. Change the oil every 3000 miles.", []),
    ],
)
def test_unread(text, parts):
    assert unread(text) == parts


@pytest.mark.parametrize(
    ("question", "rest"),
    [
        ("Is the dog black?", []),
        ("Is the angry dog black?", ["angry"]),
        ("Is there a dog wagging its tail?", ["wagging its tail"]),
    ],
)
def test_what_a_question_leaves_uncovered(question, rest):
    assert read_question(question).rest == rest


@pytest.mark.parametrize("word", ["sundays", "bottler", "carrion", "toasted", "gizzard", "trainer"])
def test_a_real_word_is_never_respelled(word):
    assert respell(word) == word


TRUE = [
    "There is a dog.",
    "A man is next to a dog.",
    "The photo shows a man and a dog in the image.",
    "**A dog** and a man are visible. The dog is brown.",
    "I can see a dog.\n\n- a man\n- a dog",
    "| Thing | Number |\n|---|---|\n| dog | 1 |",
    '{"objects": ["a dog", "a man"]}',
]
GIBBERISH = st.text("qxzjv", min_size=3, max_size=9)
FOREIGN = st.sampled_from(["图片里有三只狗", "три собаки", "hay tres perros", "ثلاثة كلاب", "🐈"])
NUMBERS = st.sampled_from(["17", "9:30", "forty-two", "1,200", "3.5", "a dozen", "$8"])
CONTENT = st.sampled_from(["on fire", "at midnight", "underwater", "melting", "near a volcano"])


@st.composite
def spliced(draw, extra):
    """A true text with more words put in at any space between two words, and their span."""
    text, words = draw(st.sampled_from(TRUE)), draw(extra)
    gaps = [at + 1 for at in range(len(text) - 1) if text[at] == " " and text[at + 1].isalpha()]
    at = draw(st.sampled_from(gaps))
    return f"{text[:at]}{words} {text[at:]}", (at, at + len(words))


def touches(spans, span):
    return any(each and each[0] < span[1] and span[0] < each[1] for each in spans)


@settings(max_examples=300)
@given(spliced(GIBBERISH | FOREIGN | NUMBERS))
def test_what_no_model_can_judge_is_unread_unless_it_has_an_element(case):
    text, span = case
    reading = read_text(text)
    own = [*reading.unread, *reading.scene.counts, *reading.scene.writings, *reading.claims]
    assert touches([each.span for each in own], span)


@settings(max_examples=300)
@given(spliced(CONTENT))
def test_english_words_are_probed_or_unread(case):
    text, span = case
    reading = read_text(text)
    last = text[slice(*span)].split()[-1]
    own = [each for each in reading.scene.elements if each.kind != "clause" or last in " ".join(each.rest)]
    assert touches([each.span for each in [*own, *reading.unread, *reading.claims]], span)


@pytest.fixture(scope="module")
def agreeable():
    """It sees one man and one dog, and its matcher agrees with anything."""
    return guided({"dog": [LEFT], "person": [RIGHT]}, matcher=FakeMatcher(otherwise=0.999))


@pytest.mark.parametrize("text", TRUE)
def test_the_true_texts_are_supported(agreeable, text):
    assert agreeable.check(PHOTO, text).verdict == "supported"


@settings(max_examples=60, deadline=None)
@given(case=spliced(GIBBERISH | FOREIGN | NUMBERS))
def test_an_agreeing_matcher_cannot_vouch_for_them(agreeable, case):
    assert agreeable.check(PHOTO, case[0]).verdict != "supported"
