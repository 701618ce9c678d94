import pytest

from dehall.state import Exchange
from dehall.testing import FakeDetector
from tests.support.scenes import LEFT, MIDDLE, PHOTO, RIGHT, ScriptedVlm, guided

DESK = {"cup": [LEFT], "laptop": [MIDDLE], "cat": [RIGHT]}


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("is there a mug or a dog", "Yes"),
        ("Do you see any dogs?", "No, there is no dog"),
        ("is the cup left of the laptop", "Yes, the cup is to the left of the laptop."),
        ("Is the cat to the left of the laptop?", "No, the cat is to the right of the laptop"),
        ("Is the cat on the left or on the right?", "The cat is on the right."),
        ("How many dogs are there?", "Zero."),
        ("count the cats", "One."),
        ("How many cups are to the left of the laptop?", "One."),
        ("How many cats are on the left?", "Zero."),
        ("Are there two cats?", "No, there is only one cat"),
        ("Where is the cup?", "The cup is on the left of the picture"),
        ("Is the car behind the cup?", "No, there is no car"),
        ("What is her name?", "I cannot tell:"),
    ],
)
def test_the_verified_scene_answers_without_the_model_writing(question, opening):
    vlm = ScriptedVlm()
    assert guided(DESK, {"a mug": 0.99}, vlm).ask(PHOTO, question).answer.startswith(opening)
    assert vlm.questions == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Are the cups left of the laptop?", "Yes, the cups are to the left of the laptop."),
        ("Is the laptop left of the cups?", "No, the laptop is to the right of the cups, not to the left."),
        ("Are the cups left or right of the laptop?", "The cups are to the left of the laptop."),
        ("Is one of the cups left of the laptop?", "Yes, the cup is to the left of the laptop."),
        ("What colour are the blue cups?", "The cups are red, not blue."),
    ],
)
def test_a_reply_keeps_the_questions_plural(question, answer):
    cups = {"cup": [(20, 40, 160, 180), (20, 220, 160, 360)], "laptop": [MIDDLE]}
    scores = {"a red cup": 0.99, "a blue cup": 0.001}
    assert guided(cups, scores, ScriptedVlm("Red.")).ask(PHOTO, question).answer == answer


def test_initials_are_in_capitals():
    checker = guided(DESK, {"a tv": 0.001})
    assert checker.ask(PHOTO, "is there a tv").answer == "No, there is no TV in the picture."
    assert checker.ask(PHOTO, "Where is the TV?").conflicts[0].message == "There is no TV in the picture."


def test_an_absent_object_is_replaced_by_what_was_meant():
    report = guided({"motorcycle": [MIDDLE]}, {"a red motorcycle": 0.98}, vlm=ScriptedVlm("Red.")).ask(
        PHOTO, "What colour is the bicycle?"
    )
    assert report.answer == "There is no bicycle in the picture. The motorcycle is red."
    assert report.revised_question == "What colour is the motorcycle?"
    assert [(each.kind, each.said, each.found) for each in report.conflicts] == [
        ("object", "bicycle", "motorcycle")
    ]


def test_with_nothing_that_fits_the_answer_says_what_is_there():
    answer = guided({"cat": [LEFT]}).ask(PHOTO, "What colour is the laptop?").answer
    assert answer == "There is no laptop in the picture. It shows a cat."


@pytest.mark.parametrize(
    ("question", "kind", "revised"),
    [
        ("Where is the blue cup?", "attribute", "Where is the red cup?"),
        ("Where are the three cups?", "count", "Where is the cup?"),
        (
            "Describe the cat to the left of the laptop.",
            "relation",
            "Describe the cat to the right of the laptop.",
        ),
    ],
)
def test_each_kind_of_conflict_is_named_and_revised(question, kind, revised):
    report = guided(DESK, {"a red cup": 0.98}).ask(PHOTO, question)
    assert [conflict.kind for conflict in report.conflicts] == [kind]
    assert report.revised_question == revised
    assert report.answer.startswith(report.conflicts[0].message)


def test_options_are_not_premises():
    report = guided(DESK, vlm=ScriptedVlm(favourite="The cat")).ask(
        PHOTO, "What is asleep?\nA. the dog\nB. the cat"
    )
    assert not report.conflicts
    assert report.answer.startswith("B.")


def test_what_the_model_writes_is_checked_too():
    vlm = ScriptedVlm("A cat sits on the floor. A car is parked there.")
    answer = (
        guided(DESK, {"a floor": 0.99, "a cat sitting on a floor": 0.99}, vlm)
        .ask(PHOTO, "Describe it.")
        .answer
    )
    assert "cat" in answer
    assert "car" not in answer


def test_another_language_is_answered_and_reported_as_unchecked():
    report = guided(vlm=ScriptedVlm("Rot.")).ask(PHOTO, "Welche Farbe hat das Fahrrad?")
    assert report.answer.startswith("Rot. This answer is unchecked")
    assert report.confidence is None


def test_a_follow_up_refers_to_what_was_just_discussed():
    history = [Exchange(question="Is there a cat?", answer="Yes, there is a cat in the picture.")]
    assert (
        guided(DESK).ask(PHOTO, "where is it", history=history).answer.startswith("The cat is on the right")
    )


def test_a_text_is_corrected_where_it_is_false_and_nowhere_else():
    text = "There is a cup,  a car and a laptop. The cat is to the left of the cup."
    report = guided(DESK).check(PHOTO, text)
    assert report.verdict == "contradicted"
    assert report.corrected_text.endswith("a laptop. The cat is to the right of the cup.")
    parts = [each for each in report.scene_graph.elements if each.kind != "clause"]
    wrong = [text[slice(*each.span)] for each in parts if each.verdict == "contradicted"]
    assert wrong == ["car", "to the left of"]


def test_a_count_narrowed_by_direction_comes_from_the_boxes():
    boxes = {"cup": [LEFT, RIGHT, (20, 320, 160, 390)], "laptop": [MIDDLE]}
    assert guided(boxes).ask(PHOTO, "How many cups are left of the laptop?").answer.startswith("Two.")
    assert guided(boxes).ask(PHOTO, "How many cups are on the right?").answer.startswith("One.")


def test_options_that_score_alike_are_left_to_the_model():
    scores = {"a floor": 0.99, "a bench": 0.99, "a cat on a floor": 0.95, "a cat on a bench": 0.94}
    report = guided(DESK, scores, ScriptedVlm(favourite="bench")).ask(
        PHOTO, "Is the cat on the floor or on the bench?"
    )
    assert "bench" in report.answer
    assert report.confidence is None


def test_a_sentence_that_matches_well_does_not_rescue_a_count_that_the_boxes_refute():
    text = "There are three cups."
    assert guided(DESK, {text: 0.999}).check(PHOTO, text).corrected_text == "There is one cup."


def test_a_foreign_word_that_looks_english_does_not_make_the_question_english():
    assert "could not be analysed" in guided().ask(PHOTO, "¿Cuántas personas hay?").answer
    assert guided(scores={"hay": 0.99}).ask(PHOTO, "Is there hay?").answer.startswith("Yes")


class Nearsighted(ScriptedVlm):
    """Cannot choose between options, except at twice the resolution."""

    def score(self, photo, box, pairs):
        return super().score(photo, box, pairs) if box == "tiles" else [-1.0] * len(pairs)


def test_a_model_that_wavers_between_options_looks_closer():
    checker = guided(vlm=Nearsighted(favourite="Winter"))
    assert checker.ask(PHOTO, "Which season is it?\nA. summer\nB. winter").answer.startswith("B.")


def test_one_thing_is_placed_relative_to_another():
    checker = guided({"cat": [(20, 20, 120, 120)], "dog": [(400, 250, 580, 390)]})
    answer = checker.ask(PHOTO, "Where is the dog relative to the cat?").answer
    assert answer in ("The dog is to the right of the cat.", "The dog is below the cat.")


def test_the_models_own_words_keep_their_spelling():
    checker = guided(DESK, {}, ScriptedVlm("Probably twitch.tv."))
    assert "twitch.tv" in checker.ask(PHOTO, "Why is the laptop on?").answer


@pytest.mark.parametrize(
    "question",
    ["Where is the tv?", "What is next to the cup?", "How many tvs?", "Is the cup left of the tv?"],
)
def test_initials_are_in_capitals_in_answers_from_boxes(question):
    detector = FakeDetector({"tv": [(170, 100, 370, 300)], "cup": [LEFT]}, frozenset({"tv", "cup"}))
    assert "TV" in guided(detector=detector).ask(PHOTO, question).answer


def test_a_lettered_question_about_an_absent_thing_gets_its_letter_only_as_a_condition():
    checker = guided({"cat": [LEFT]}, vlm=ScriptedVlm(favourite="Blue"))
    report = checker.ask(PHOTO, "What colour is the laptop?\nA. red\nB. blue")
    condition = "If the checks are wrong about that, the likeliest option is B. Blue."
    assert report.answer.startswith(f"There is no laptop in the picture. {condition}")
    assert report.confidence is None


@pytest.mark.parametrize("denial", ["There is no laptop", "None of these"])
def test_a_lettered_question_about_an_absent_thing_takes_the_option_that_denies_it(denial):
    report = guided({"cat": [LEFT]}).ask(PHOTO, f"What colour is the laptop?\nA. red\nB. blue\nC. {denial}")
    assert report.answer == f"There is no laptop in the picture. C. {denial}."
