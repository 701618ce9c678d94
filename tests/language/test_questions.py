import pytest

from dehall.language import plural, read_question, with_article
from dehall.language.words.nouns import MASS, THINGS
from tests.support.language import cases, summary, verdict_line
from tests.support.scenes import MIDDLE, PHOTO, guided


@pytest.mark.parametrize(("question", "elements", "verdict"), cases("questions"))
def test_reads(question, elements, verdict):
    reading = read_question(question)
    assert (summary(reading), verdict_line(reading)) == (elements, verdict)


@pytest.mark.parametrize(
    ("template", "elements"),
    [
        ("do you see any {many}", "?{one}"),
        ("Is the {one} under the lamp?", "{one}; lamp; ?{one} under lamp"),
        ("Does the {one} look dirty?", "{one}; ?dirty {one}"),
        ("What is the cat next to the {one} doing?", "cat; {one}; cat next to {one}"),
        ("Describe the three green {many}.", "{one}; green {one}; 3 × {one}"),
    ],
)
def test_every_known_thing_is_a_noun_in_every_position(template, elements):
    misread = [
        one
        for one in sorted(THINGS - MASS - {"ski", "jet ski", "toilet paper", "lime"})
        if summary(read_question(template.format(one=one, many=plural(one)))) != elements.format(one=one)
    ]
    assert misread == []


def test_beside_a_farm_animal_only_the_words_for_kin_are_not_presumed():
    unread = [
        one
        for one in sorted(THINGS - MASS - {"ski", "jet ski", "toilet paper", "lime"})
        if summary(read_question(f"What is the goat next to the {one} doing?"))
        != f"goat; {one}; goat next to {one}"
    ]
    assert unread == ["adult", "baby", "father", "mom", "mother", "youngster"]


@pytest.mark.parametrize(("template", "elements", "verdict"), cases("wordings"))
def test_a_wording_reads_alike_for_awkward_nouns(template, elements, verdict):
    for one in (
        "person",
        "orange",
        "mouse",
        "remote",
        "tie",
        "sink",
        "bear",
        "skis",
        "train",
        "hot dog",
        "sheep",
    ):
        reading = read_question(template.format(one=one, many=plural(one), a=with_article(one)))
        assert (summary(reading), verdict_line(reading)) == (elements.format(one=one), verdict)


def test_spans_hold_each_element_s_own_words():
    question = "Answer briefly. Why are the two red stop signs to the left of the bench?"
    spans = [question[slice(*element.span)] for element in read_question(question).scene.elements]
    assert spans == ["stop signs", "bench", "red", "two", "to the left of"]


def test_a_count_is_narrowed_by_what_is_asked():
    scene = read_question("How many red cups are on the wooden table?").scene
    by_id = {element.id: scene.describe(element) for element in scene.elements}
    assert scene.counts[0].value is None
    assert [by_id[each] for each in scene.counts[0].among] == ["red cup", "cup on table"]


@pytest.mark.parametrize(
    "layout",
    [
        "What is he holding?\nA. a cup\nB. the dog\nC. a kite",
        "What is he holding?\n- **A.** a cup\n- **B.** the dog\n- **C.** a kite",
        "What is he holding?\nA a cup\nB the dog\nC a kite",
        "What is he holding? (A) a cup (B) the dog (C) a kite",
        "What is he holding? a) a cup, b) the dog, or c) a kite?",
        "Question: What is he holding?\nOptions:\n[A] a cup\n[B] the dog\n[C] a kite\nAnswer by letter.",
    ],
)
def test_options_are_no_premise_and_no_part_of_the_stem(layout):
    reading = read_question(layout)
    assert reading.options == {"A": "a cup", "B": "the dog", "C": "a kite"}
    assert (reading.form, reading.stem, summary(reading)) == ("choice", "What is he holding?", "")


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("Is the car red or blue?", {"a1": "red", "a2": "blue"}),
        ("Is the lamp above or below the shelf?", {"r1": "above the shelf", "r2": "below the shelf"}),
        ("Is the cat on the left or right side of the image?", {"a1": "on the left", "a2": "on the right"}),
        ("Which is higher, the clock or the vase?", {"r1": "the clock", "r2": "the vase"}),
        ("Is this a cat or a dog?", {"o1": "a cat", "o2": "a dog"}),
        ("Is it day or night?", {"#1": "day", "#2": "night"}),
    ],
)
def test_named_options_go_by_their_elements(question, options):
    assert read_question(question).options == options


@pytest.mark.parametrize(
    ("question", "label"),
    [
        ("What colour is the man's hat?", "hat"),
        ("Next to the lamp, what colour is the sofa?", "sofa"),
        ("Is the man wearing a hat?", "man"),
        ("What's beside the bed?", "bed"),
    ],
)
def test_target(question, label):
    reading = read_question(question)
    assert reading.scene.object(reading.target).label == label


def test_the_reason_why_no_picture_could_tell_is_a_clause():
    assert read_question("What is her name?").unanswerable == "a picture does not show someone's name"
    assert read_question("What is her name?\nA. Ann\nB. Eve").unanswerable is None


def test_the_rest_holds_a_comparison_whole():
    assert read_question("Are there more cups than laptops?").rest == ["more cups than laptops"]


@pytest.mark.parametrize(
    "question", ["Are both cats orange?", "What colour is the second cat?", "What is the other cat doing?"]
)
def test_a_second_cat_is_a_premise(question):
    report = guided({"cat": [MIDDLE]}).ask(PHOTO, question)
    assert [each.message for each in report.conflicts] == ["There is only one cat."]
