"""Tools point, and the model decides. The tools here see one red motorcycle and nothing else."""

import base64
import io
import threading

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from PIL import Image

from dehall import build_graph
from dehall.evidence import Calibration
from dehall.testing import FakeDetector
from tests.support.chat_server import Fault

DOG = "Is there a dog?"


def view(draft, *facts, sure=0.95):
    return {"facts": facts, "draft": draft, "sure": sure}


def sentence(belief, *facts, number=1):
    return {"number": number, "facts": facts, "belief": belief}


def picture(request, name):
    uri = request.images[request.names.index(name)]
    return Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2])))


@pytest.mark.parametrize("belief", [0.6, 0.8, 0.99])
def test_a_view_that_is_held_stays_in_the_answer_with_the_disagreement(server, checker, photo, belief):
    server.script("perceive", view("Yes, there is a dog.", f"asked object|dog|{belief}"))
    report = checker().ask(photo, DOG)
    (dog,) = report.scene_graph.objects
    assert server.stages == ["perceive", "second_look"]
    assert report.answer == "Yes, there is a dog. The tools disagree with the model about “dog”."
    assert dog.by_tools < 0.1 and dog.evidence[0].note == "held its view at a second look"
    assert 0.5 < report.confidence <= 0.7


def test_a_view_that_is_changed_gives_the_answer_with_no_further_call(server, checker, photo):
    server.script("perceive", view("No.", "asked object|motorcycle|.05"))
    server.script("second_look", view("Yes.", "asked object|motorcycle|.9"))
    events = []
    report = checker().ask(photo, "Is there a motorcycle?", on_stage=events.append)
    assert (report.answer, server.stages) == ("Yes.", ["perceive", "second_look"])
    assert (events[3].stage, events[3].summary) == ("second_look", "motorcycle: the model changed its view")
    (entry,) = server.requests[1].data["evidence"]
    assert entry["tools_probability"] > 0.9 and entry["picture"] in server.requests[1].names


def test_a_server_that_takes_one_picture_still_gives_the_first_view(server, checker, photo):
    server.script("perceive", view("No.", "asked object|motorcycle|.05"))
    server.script("second_look", *[Fault(400, "At most 1 image(s) may be provided in one request.")] * 2)
    report = checker().ask(photo, "Is there a motorcycle?")
    assert report.answer.startswith("No. A second look at motorcycle failed")
    assert report.confidence is None and "The tools disagree" in report.answer


def test_a_count_is_shown_its_boxes_and_is_never_rewritten(server, checker, photo):
    server.script("perceive", view("13 cars.", "asked object|car|.99", "seen count|car|13|.6"))
    detector = FakeDetector({"car": [(100, 80, 300, 300), (400, 80, 600, 300)]}, frozenset({"car"}))
    report = checker(detector=detector, matcher="off").ask(photo, "How many cars are there?")
    assert report.answer.startswith("13 cars. The tools disagree")
    (entry,) = server.requests[1].data["evidence"]
    assert entry["numbered_boxes"] == 2
    shown = picture(server.requests[1], entry["picture"])
    assert any(r > 220 and g < 70 and b > 170 for _, (r, g, b) in shown.getcolors(10**7))


def test_the_model_is_shown_the_region_that_it_names_from_the_original(server, checker):
    original = Image.effect_mandelbrot((4000, 3000), (-2, -1, 1, 1), 20).convert("RGB")
    original.paste("red", (3000, 200, 4000, 1200))
    server.script("perceive", view("I cannot tell.", "zoom|80 10 95 35"))
    server.script("second_look", view("I cannot tell: it is painted over."))
    assert checker().ask(original, "Is the rim cracked?").answer == "I cannot tell: it is painted over."
    shown = picture(server.requests[1], *server.requests[1].data["enlarged"])
    assert shown.height > 750 and all(r > 240 and g < 20 for _, (r, g, _) in shown.getcolors())


def test_a_true_sentence_that_the_tools_miss_is_kept(server, checker, photo):
    sentences = [sentence(0.99, "object|motorcycle|.99"), sentence(0.9, "object|fire hydrant|.9", number=2)]
    server.script("read", {"sentences": sentences})
    text = "A motorcycle. A fire hydrant on the corner."
    report = checker().check(photo, text)
    assert (report.verdict, report.corrected_text) == ("supported", text)
    assert [each["number"] for each in server.requests[1].data["sentences"]] == [2]
    assert [each.evidence[0].tool == "model" for each in report.scene_graph.objects] == [False, True]


def test_a_calibration_can_give_the_tools_the_last_word(server, checker, photo, tmp_path):
    weights = {"belief": {"tools.bias": 0, "tools.odds": 1, "model.bias": 0, "model.odds": 0.1}}
    (tmp_path / "weak.json").write_text(Calibration(weights=weights).model_dump_json())
    server.script("perceive", view("Yes, there is a dog.", "asked object|dog|.99"))
    server.script("answer", {"answer": "No, there is no dog."})
    assert checker(calibration=tmp_path / "weak.json").ask(photo, DOG).answer == "No, there is no dog."


@pytest.mark.parametrize("insisted", ["Yes, there is a dog.", "Yes.", "A dog is there."])
def test_words_cannot_affirm_what_is_contradicted_by_listing_nothing(server, checker, photo, insisted):
    server.script("perceive", view("Yes, there is a dog.", "asked object|dog|.99"))
    server.script("answer", *[{"answer": insisted}] * 2)
    graph = build_graph(
        checker(detector=FakeDetector({"dog": [(9, 9, 99, 99)]})).toolkit, checkpointer=InMemorySaver()
    )
    thread = {"configurable": {"thread_id": "1"}}
    graph.invoke({"image": photo.data_uri, "question": DOG}, thread, interrupt_after=["verify_scene"])
    scene = graph.get_state(thread).values["scene_graph"]
    scene["objects"][0]["verdict"] = "contradicted"
    graph.update_state(thread, {"scene_graph": scene})
    report = graph.invoke(None, thread)
    assert report["answer"] == "I cannot tell, because the checks dispute what the model saw: dog."
    assert report["confidence"] is None and "second_look" not in server.stages


def test_the_detector_encodes_the_photo_while_the_first_call_is_in_flight(server, checker, photo):
    started = threading.Event()

    class Eager(FakeDetector):
        def prepare(self, photos):
            started.set()

    server.script("perceive", lambda request: view("Okay." if started.wait(30) else "Late."))
    assert checker(detector=Eager()).ask(photo, "Hm?").answer == "Okay."
