"""One answer about several pictures, with tools that see what is planted in each."""

import json

import pytest
from langchain_core.messages import AIMessage
from PIL import ImageOps

import dehall
from dehall.chat import respond
from dehall.cli import main
from dehall.errors import InputError, LimitError
from dehall.images import load_photo
from dehall.testing import FakeDetector
from dehall.toolkit import Toolkit
from tests.support.chat import user
from tests.support.chat_server import ChatServer
from tests.support.scenes import CLASSES, LEFT, MIDDLE, PHOTO, RIGHT, guided

WIDE, NARROW = PHOTO, load_photo(ImageOps.mirror(PHOTO.pixels).crop((0, 0, 590, 400)))
SEEN = {600: {"person": [LEFT], "dog": [MIDDLE]}, 590: {"person": [LEFT, MIDDLE, RIGHT]}}


class ByWidth(FakeDetector):
    def detect(self, photo, labels, *, closer=False):
        return FakeDetector(SEEN.get(photo.width, {})).detect(photo, labels)


def checker():
    return guided(detector=ByWidth(classes=CLASSES))


TALLY = "I count one person in photo 1 and three people in photo 2."


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Which photo has more people?", f"Photo 2. {TALLY}"),
        ("Which has fewer people?", f"Photo 1. {TALLY}"),
        ("Does the first photo have more people than the second?", f"No. {TALLY}"),
        ("Are there more people in photo 2 than in photo 1?", f"Yes. {TALLY}"),
        ("How many people are there altogether?", "Four in all."),
        ("Do both have the same number of people?", "No."),
        ("Which photo has more cats?", "Neither. I count no cats in photo 1 and no cats in photo 2."),
        ("Which photo has a dog?", "Photo 1.\n\nPhoto 1: Yes"),
        ("Which photo has no dog?", "Photo 2."),
        ("Which photo has a cat?", "Neither."),
        ("Do both photos show a dog?", "No, not photo 2."),
        ("Is there a dog in either photo?", "Yes, photo 1."),
        ("Is there a person in both photos?", "Yes."),
    ],
)
def test_a_comparison_follows_from_each_verified_scene(question, opening):
    report = checker().ask([WIDE, NARROW], question)
    assert report.answer.startswith(opening) and report.pictures == [1, 2]
    assert report.confidence <= min(each.confidence for each in report.reports)
    assert report.usage.detector_calls == sum(each.usage.detector_calls for each in report.reports) > 0


def test_what_cannot_be_compared_is_said_and_costs_no_look():
    report = checker().ask([WIDE, NARROW], "Which photo was taken first?")
    assert report.answer.startswith("I cannot tell: I can compare") and report.confidence is None
    assert report.usage.detector_calls == 0


def test_a_question_that_compares_nothing_is_answered_for_each_or_for_the_one_named():
    each = checker().ask((WIDE, NARROW), "How many people are there?")
    assert [line[:12] for line in each.answer.split("\n\n")] == ["Photo 1: One", "Photo 2: Thr"]
    assert checker().ask([WIDE, NARROW], "How many people are in photo 2?").pictures == [2]


def test_bad_lists_are_refused_before_any_work():
    for images, error in [([], InputError), ([WIDE] * 17, LimitError), ([WIDE, b"junk"], InputError)]:
        heard = []
        with pytest.raises(error):
            checker().ask(images, "Which has more dogs?", on_stage=heard.append)
        assert not heard


def test_a_chat_compares_across_turns_and_goes_on_about_the_photo_that_was_chosen():
    messages, same = [], checker()
    wide, narrow = ({"type": "image_url", "image_url": each.data_uri} for each in (WIDE, NARROW))
    turns = [("Is there a cat?", wide), ("And here?", narrow), ("Which photo has a dog?",), ("Where is it?",)]
    for parts in turns:
        reply = respond(same, [*messages, user(*parts)])
        messages += [user(*parts), AIMessage(reply.markdown)]
    told = respond(same, [*messages[:6], user("How do you know?")]).text.split("\n\n")
    assert [each[:21] for each in told] == ["Photo 1 of 2: I found", "Photo 2 of 2: I looke"]
    assert respond(same, [*messages[:6], user("Be brief.")]).text == "Photo 1."
    assert messages[5].text.startswith("Photo 1.")
    assert reply.text.startswith("Photo 1 of 2: The dog is in the middle")


@pytest.mark.parametrize("agrees", [True, False])
def test_a_chat_model_sees_them_together_with_what_was_verified(agrees):
    with ChatServer() as server:
        server.script("perceive", *[{"draft": each, "sure": 0.9} for each in ("1.", "3.")])
        server.script("compare", {"answer": "The second.", "agrees": agrees})
        options = server.options | {"detector": "off", "matcher": "off"}
        report = dehall.ask(
            [WIDE, NARROW], "Does the second image have more people than the first?", **options
        )
    together = server.requests[-1]
    assert (together.names, together.images) == (["photo 1", "photo 2"], [WIDE.data_uri, NARROW.data_uri])
    assert together.data["question"] == "Does photo 2 have more people than photo 1?"
    assert together.data["worked_out"].startswith("No. I count three people in photo 1")
    assert report.answer.startswith("The second.") and report.usage.model_calls == len(server.requests) == 3
    assert ("comparison itself is the model's own" in report.answer) != agrees
    assert agrees or report.confidence is None


def test_the_command_takes_several_pictures(tmp_path, monkeypatch, capsys):
    kit = checker().toolkit
    monkeypatch.setattr(Toolkit, "create", lambda **_: kit)
    monkeypatch.chdir(tmp_path)
    WIDE.pixels.save("a.png")
    NARROW.pixels.save("b.png")
    assert (
        main(["ask", "a.png", "b.png", "Does b.png have more people than a.png?", "--json", "--draw=o.png"])
        == 0
    )
    assert json.loads(capsys.readouterr().out)["answer"] == f"Yes. {TALLY}"
    assert load_photo(tmp_path / "o.png").width > WIDE.width + NARROW.width - 1
    assert main(["ask", "a.png", "b.png", "Which has more people?"]) == 0
    assert f"Photo 2. {TALLY}" in capsys.readouterr().out
