"""An answer agrees with itself, with the scene graph and with the claims."""

import pytest
from PIL import Image

from dehall.testing import FakeMatcher
from tests.support.scenes import LEFT, MIDDLE, PHOTO, RIGHT, ScriptedVlm, guided

YARD = {"dog": [LEFT, RIGHT], "motorcycle": [MIDDLE]}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Are there no cats or dogs?", "No, actually, there is a dog."),
        ("Are there fewer than 3 cats?", "Yes, there is no cat in the picture."),
        ("Is it a cat or a laptop?", "Neither. There is no cat or laptop in the picture."),
        ("Is the dog left of the other dog?", "Yes, the dog is to the left of the other dog."),
        ("How many dogs are by the laptop?", "There is no laptop in the picture. Two. There are two dogs."),
        ("How many dogs are there?\nA. 1\nB. 2", "B. Two. There are two dogs."),
        ("Is there a cat?\nA. yes\nB. no", "B. No, there is no cat in the picture."),
    ],
)
def test_the_answer_follows_the_scene(question, answer):
    assert guided(YARD, vlm=ScriptedVlm(favourite="A")).ask(PHOTO, question).answer == answer


def test_a_yes_names_each_thing_that_was_asked_about():
    answer = guided(YARD).ask(PHOTO, "Is there a motorcycle and a dog?").answer
    assert "a motorcycle" in answer
    assert "a dog" in answer


def test_an_unchecked_alternative_is_not_denied_but_need_not_hold_up_a_yes():
    checker = guided(YARD, matcher="off")
    report = checker.ask(PHOTO, "Is there a hat or a cat?")
    assert "no hat" not in report.answer
    assert report.confidence is None
    assert checker.ask(PHOTO, "Is there a hat or a dog?").answer.startswith("Yes, there is a dog")


def test_a_no_from_several_likely_parts_denies_none_of_them():
    report = guided(matcher=FakeMatcher(otherwise=0.5)).ask(PHOTO, "Is there a hat, a lamp and a door?")
    assert all(each.probability >= 0.5 for each in report.scene_graph.objects)
    assert report.answer.startswith("No, probably not.")


def test_confidence_is_that_of_the_least_sure_part():
    checker = guided(YARD, {"a red motorcycle": 0.9})
    direct = checker.ask(PHOTO, "Is the motorcycle red?").confidence
    assert checker.ask(PHOTO, "Is the bicycle red?").confidence == direct < 0.99


def test_a_doubted_premise_leaves_no_confidence():
    report = guided({"person": [LEFT], "cup": [RIGHT]}).ask(PHOTO, "Is the woman left of the cup?")
    assert "not sure that there is a woman" in report.answer
    assert report.confidence is None


def test_the_models_own_count_opens_with_the_number():
    checker = guided(YARD, vlm=ScriptedVlm("There are 2 of them."))
    assert checker.ask(PHOTO, "How many cats and dogs are there?").answer.startswith("2. There are")


@pytest.mark.parametrize("question", ["What colour is the dog?", "Describe it.", "Wo ist der Hund?"])
def test_a_silent_model_still_gives_an_answer(question):
    assert guided(YARD, vlm=ScriptedVlm("")).ask(PHOTO, question).answer.startswith("I cannot tell")


def test_a_blank_picture_shows_nothing_in_any_language():
    report = guided(vlm=ScriptedVlm("Zwei.")).ask(Image.new("L", (64, 64)), "Wie viele Hunde sind da?")
    assert "blank" in report.answer


def test_a_yes_to_a_narrowed_count_states_the_count():
    checker = guided({"dog": [LEFT, MIDDLE], "cup": [RIGHT]}, {"two dogs to the left of the cup": 0.99})
    answer = checker.ask(PHOTO, "Are there two dogs left of the cup?").answer
    assert answer.startswith("Yes, there are two dogs to the left of the cup.")


def test_a_sure_conflict_lends_no_confidence_to_an_unchecked_reply():
    report = guided(YARD, vlm=ScriptedVlm("For racing.")).ask(PHOTO, "What is the bicycle used for?")
    assert report.conflicts
    assert report.unchecked
    assert report.confidence is None
