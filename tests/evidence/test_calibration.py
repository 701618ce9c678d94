import json
import random
from pathlib import Path

import pytest

from dehall import Checker
from dehall.batch import Row
from dehall.cli import main
from dehall.errors import InputError, SetupError
from dehall.evaluation.calibrate import calibrate
from dehall.evaluation.fitting import Choice, fit
from dehall.evidence import Calibration
from dehall.evidence.scale import Term, logit, sigmoid
from dehall.evidence.sources import SOURCES
from dehall.tools import Detection
from tests.support.scenes import CLASSES, LEFT, PHOTO, guided
from tests.support.tools import Scored

STORED = Path(__file__).with_name("calibration_v1.json")
VERSION_1 = {
    "format_version": 1,
    "fitted_for": {"detector": "facebook/detr-resnet-50"},
    "rules": {"object detr.quick": {"bias": -1.5, "detr.quick": 0.25}},
}


class Overconfident:
    """Scores 0.99 in wide photos, which have a dog, and still 0.8 in the others."""

    classes = CLASSES

    def detect(self, photo, labels, *, closer=False):
        return [Detection("dog", 0.99 if photo.width >= 400 else 0.8, LEFT)]


@pytest.fixture
def rows(tmp_path):
    made = []
    for width in range(280, 520, 4):
        PHOTO.pixels.resize((width, 300)).save(path := tmp_path / f"{width}.png")
        made.append(Row(width, path, "Is there a dog?", fields={"expected": "yes" if width >= 400 else "no"}))
    return made


def test_calibrating_mends_an_overconfident_detector(rows, tmp_path):
    tools = {"detector": Overconfident(), "matcher": "off"}
    assert guided(**tools).ask(rows[0].image, "Is there a dog?").answer.startswith("Yes")
    fitted, sizes = calibrate(rows, guided(**tools).toolkit)
    assert sizes["object detector.quick"] == len(rows)
    (path := tmp_path / "weights.json").write_text(fitted.model_dump_json())
    checker = guided(**tools, calibration=path)
    assert checker.ask(rows[0].image, "Is there a dog?").answer.startswith("No")
    assert checker.ask(rows[-1].image, "Is there a dog?").answer.startswith("Yes")


def test_too_few_rows_are_refused(rows):
    with pytest.raises(InputError, match="Too few"):
        calibrate(rows[:20], guided(detector=Overconfident()).toolkit)


def test_the_fit_recovers_known_weights():
    dice = random.Random(0)
    values = [dice.gauss(0, 2) for _ in range(3000)]
    choices = [Choice([Term("s", {"x": x}, {"x": 1})], dice.random() < sigmoid(0.7 * x - 1)) for x in values]
    assert fit(choices, {}) == pytest.approx({"s.bias": -1, "s.x": 0.7}, abs=0.1)


def test_a_source_with_few_examples_keeps_its_weights_and_the_others_are_fitted_around_it():
    rare = [Choice([Term("s", {}, {}), Term("rare", {"x": 1}, {})], 1)] * 10
    common = [Choice([Term("s", {}, {})], number % 2) for number in range(40)]
    assert fit(rare + common, {"rare.x": 9}) == pytest.approx({"s.bias": 0}, abs=0.01)


def test_a_stored_calibration_acts_over_the_shipped_one(tmp_path):
    def chance(**options):
        checker = guided(detector=Scored({"cup": (0.999, LEFT)}, 0.999), matcher="off", **options)
        return checker.ask(PHOTO, "Is there a cup?").scene_graph.objects[0].probability

    stored = {"format_version": 1, "rules": {"object detr.quick": {"bias": 1.0, "detr.quick": 0.25}}}
    (path := tmp_path / "weights.json").write_text(json.dumps(stored | {"offsets": {"detr cup": -0.1}}))
    assert (
        chance(calibration=path) == pytest.approx(sigmoid(0.9 + 0.25 * logit(0.999)), abs=0.001) != chance()
    )
    path.write_text(json.dumps(VERSION_1), encoding="utf-8-sig")
    weights = Checker(calibration=path).toolkit.calibration.weights
    assert weights["object"]["detr.zoom.bias"] == -1.5
    assert weights["count"] == Checker().toolkit.calibration.weights["count"]


def test_every_rule_of_the_first_release_lands_on_a_source_that_is_asked():
    stored = json.loads(STORED.read_bytes())
    sources = {each.name for each in SOURCES} | {"box", "said", "offset"}
    for key, rule in stored["rules"].items():
        [weights] = Calibration.model_validate({"rules": {key: rule}}).weights.values()
        assert any(weights.values()), key
        assert all(sources & set(name.split(".")[:2]) for name in weights), key
    weights = Checker(calibration=STORED).toolkit.calibration.weights
    assert weights["object"]["detr.closer.better"] == 0.348
    assert weights["object"]["detr.offset.cell phone"] == stored["offsets"]["detr cell phone"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 3}, "this version"),
        ({"fitted_for": {"detector": "other"}}, "fitted for the detector"),
    ],
)
def test_a_calibration_that_does_not_apply_is_refused(tmp_path, change, message):
    (path := tmp_path / "weights.json").write_text(json.dumps(VERSION_1 | change))
    with pytest.raises(SetupError, match=message):
        Checker(calibration=path)


def test_the_command_overwrites_no_other_file(tmp_path, capsys):
    (path := tmp_path / "rows.jsonl").write_text('{"id": 1}\n')
    assert main(["calibrate", str(path), "--out", str(path)]) == 1
    assert "will not be overwritten" in capsys.readouterr().err
    assert path.read_text() == '{"id": 1}\n'
