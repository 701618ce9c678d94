import json
import math
import random

import pytest
from PIL import Image

from dehall import Checker
from dehall.batch import Row
from dehall.cli import main
from dehall.errors import InputError, SetupError
from dehall.evaluation.calibrate import calibrate
from dehall.evaluation.fitting import Choice, fit
from dehall.tools import Detection
from tests.support.scenes import CLASSES, LEFT, guided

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
        Image.radial_gradient("L").resize((width, 300)).save(path := tmp_path / f"{width}.png")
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
    choices = [Choice([{"x": x}], dice.random() < 1 / (1 + math.exp(1 - 0.7 * x))) for x in values]
    assert fit(choices, {"bias": 0, "x": 1}) == pytest.approx({"bias": -1, "x": 0.7}, abs=0.1)


def test_a_stored_calibration_opens_over_the_shipped_one(tmp_path):
    (path := tmp_path / "weights.json").write_text(json.dumps(VERSION_1), encoding="utf-8-sig")
    rules = Checker(calibration=path).toolkit.calibration.rules
    assert rules["object detr.quick"] == {"bias": -1.5, "detr.quick": 0.25}
    assert "word vlm.whole" in rules


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "this version"),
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
