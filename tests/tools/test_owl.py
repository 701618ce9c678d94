"""The real OWL-ViT."""

import pytest
import torch
from transformers import OwlViTForObjectDetection, OwlViTImageProcessorPil

import dehall
from dehall.evidence.geometry import overlap
from dehall.images import load_photo
from dehall.models.loading import model_folder
from dehall.settings import OWL_VIT
from dehall.tools.detectors import shared_detector
from dehall.tools.owl import OwlVit


@pytest.fixture(scope="module")
def owl():
    return shared_detector(OWL_VIT, "auto")


def test_its_best_boxes_are_those_of_stock_transformers(samples):
    photo, labels, own = load_photo(samples["coffee"]), ["saucer", "spoon"], OwlVit(OWL_VIT, "cpu")
    folder = model_folder(OWL_VIT)
    text = own.load()[2]([f"a photo of a {label}" for label in labels], padding=True, return_tensors="pt")
    pixels = OwlViTImageProcessorPil.from_pretrained(folder)(photo.pixels, return_tensors="pt")
    with torch.inference_mode():
        stock = OwlViTForObjectDetection.from_pretrained(folder, dtype=torch.float32)(**text, **pixels)
    for label, odds in zip(labels, stock.logits[0].T, strict=True):
        x, y, width, height = (stock.pred_boxes[0, odds.argmax()] * torch.tensor([600, 400] * 2)).tolist()
        best = own.detect(photo, [label])[0]
        assert overlap(best.box, (x - width / 2, y - height / 2, x + width / 2, y + height / 2)) > 0.9
        assert best.score == pytest.approx(float((odds.max() + 1.6).sigmoid()), abs=0.08)


def test_what_is_there_outscores_what_is_not(owl, samples):
    found = owl.detect(load_photo(samples["coffee"]), ["saucer", "trumpet"])
    best = {label: max(e.score for e in found if e.label == label) for label in ("saucer", "trumpet")}
    assert best["trumpet"] < 0.35 < best["saucer"]


@pytest.mark.parametrize("label", ["very " * 200 + "long", "<|endoftext|>", "", "日本"])
def test_any_label_is_only_text(owl, samples, label):
    assert all(0 <= each.score <= 1 for each in owl.detect(load_photo(samples["coffee"]), [label]))


@pytest.mark.parametrize(("side", "opening"), [("right", "Yes"), ("left", "No")])
def test_the_local_profile_places_a_thing_outside_the_detectors_classes(samples, side, opening):
    report = dehall.ask(samples["motorcycle"], f"Is the headlight to the {side} of the engine?")
    assert report.answer.startswith(opening)
    assert {each.tool for each in report.scene_graph.relations[0].evidence} == {"geometry"}
