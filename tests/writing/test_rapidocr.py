"""The real reader, on drawn pictures. Its models come with its wheel."""

import os
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw, ImageFont

from dehall import Settings
from dehall.errors import SetupError
from dehall.images import load_photo
from dehall.tools.rapidocr import shared_reader
from dehall.writing import Page
from tests.support.pages import RECEIPT, drawn
from tests.support.scenes import guided

pytestmark = pytest.mark.models


def written(size, lines, height):
    picture = Image.new("RGB", size, "white")
    for place, text in lines.items():
        ImageDraw.Draw(picture).text(place, text, "black", ImageFont.load_default(height))
    return picture


def read(picture):
    return Page(shared_reader().read(load_photo(picture, trusted=True)))


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, 35, 215])
def test_any_rotation(degrees):
    sign = written((420, 220), {(30, 30): "Harbour Road", (30, 120): "Gate 47 closed"}, 48)
    page = read(sign.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white"))
    assert page.text == "Harbour Road\nGate 47 closed"


def test_a_long_screenshot_is_read_whole_and_once_with_boxes_in_the_original():
    lines = {(40, y): f"Message number {y}" for y in range(100, 9000, 550)}
    page = read(written((500, 9000), lines, 16))
    assert page.text.splitlines() == list(lines.values())
    assert all(abs(cell.line.box[1] - y) < 12 for cell, (_, y) in zip(page.cells, lines, strict=True))


def test_small_print_is_read_from_the_original():
    picture = written((4000, 3000), {(2900, 2500): "Batch 8841 of 2026"}, 22)
    assert guided().ask(picture, "What does it say?").answer == "It says “Batch 8841 of 2026”."


def test_a_sliver_has_no_writing():
    assert [read(Image.new("RGB", size)).cells for size in ((1, 1), (3000, 2))] == [[], []]


def test_a_receipt_from_pixels_to_correction():
    report = guided().check(drawn(RECEIPT), "The total is $10.00. It is dated March 14, 2024.")
    assert report.corrected_text == "The total is $7.95. It is dated March 14, 2024."


def test_it_loads_on_first_need_and_then_fetches_and_reports_nothing(tmp_path):
    program = """
import os, sys
from PIL import Image
from dehall.images import load_photo
from dehall.toolkit import Toolkit

reader = Toolkit.create().reader
assert not {"onnxruntime", "rapidocr", "cv2"} & set(sys.modules)
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
reader.read(load_photo(Image.new("RGB", (64, 64)), trusted=True))
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
assert reader.load().text_det.session.session.get_session_options().intra_op_num_threads == 1
"""
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"), str(tmp_path)) | {
        "OMP_NUM_THREADS": "1"
    }
    plain = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    done = subprocess.run([sys.executable, "-c", program], env=plain | home, capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"", b"")
    # With its telemetry on, ONNX Runtime leaves a device's id and its events here.
    assert not list(tmp_path.rglob("*"))


def test_the_setting(monkeypatch):
    monkeypatch.setenv("DEHALL_READER", "off")
    assert Settings.load().reader == "off"
    with pytest.raises(SetupError, match="rapidocr or off"):
        Settings.load(reader="tesseract")
