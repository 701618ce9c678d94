"""RapidOCR: PaddleOCR's models on ONNX Runtime. They come in its wheel, so nothing is fetched."""

import math
import os
import threading
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from dehall.cache import Cache
from dehall.errors import SetupError
from dehall.images import Photo
from dehall.models.loading import Lazy
from dehall.state import Box
from dehall.writing.lines import LEGIBLE, Line, around

Quad = NDArray[np.float64]
Read = tuple[str, tuple[float, ...]]

_MODELS = {
    "Det": "PP-OCRv6_det_small.onnx",
    "Cls": "ch_ppocr_mobile_v2.0_cls_mobile.onnx",
    "Rec": "PP-OCRv6_rec_small.onnx",
}
_LEAST_PIXELS, _MOST_PIXELS = 500_000, 2_000_000
"""Lines are looked for at an area between these. Their letters are then read from the original."""
_ZOOM = 2.5
_LINE_HEIGHT = 48
_VOTERS = 12


class RapidOcr:
    def __init__(self) -> None:
        self.load = Lazy(_load)
        self._running = threading.Lock()
        self._readings: Cache[list[Line]] = Cache(256)

    def read(self, photo: Photo, box: Box | None = None) -> list[Line]:
        return self._readings.fetch((photo.digest, box), lambda: self._read(photo, box))

    def _read(self, photo: Photo, box: Box | None) -> list[Line]:
        picture = photo.original(box)
        origin, end = np.reshape(box or (0, 0, photo.width, photo.height), (2, 2))
        scale = (end - origin) / picture.size
        lines: list[Line] = []
        for part, own in _trimmed(picture) or _parts(picture.size):
            with self._running:
                found = self._upright(picture.crop(part), zoomed=box is not None)
            for quad, (text, scores) in found:
                x, y = quad.mean(axis=0) + part[:2]
                if own[0] <= x < own[2] and own[1] <= y < own[3]:
                    placed = (quad + part[:2]) * scale + origin
                    corners = tuple((round(x), round(y)) for x, y in placed.tolist())
                    lines.append(Line(text, _mean(scores), around(corners), corners, scores))
        return lines

    def _upright(self, picture: Image.Image, zoomed: bool) -> list[tuple[Quad, Read]]:
        """Turn the picture so that most of its writing is upright, read it, and turn the outlines back."""
        quads = self._find(picture, zoomed)
        turns = self._turns(picture, quads)
        if turns:
            picture = picture.rotate(90 * turns, expand=True)
            quads = self._find(picture, zoomed)
        found = [self._line(picture, quad) for quad in quads]
        width, height = picture.size
        for _ in range(turns):
            found = [(np.stack([height - quad[:, 1], quad[:, 0]], axis=1), read) for quad, read in found]
            width, height = height, width
        return found

    def _find(self, picture: Image.Image, zoomed: bool) -> list[Quad]:
        area = picture.width * picture.height
        wanted = area * _ZOOM**2 if zoomed else max(area, _LEAST_PIXELS)
        scale = min(math.sqrt(min(wanted, _MOST_PIXELS) / area), 4)
        width, height = (max(32, round(side * scale / 32) * 32) for side in picture.size)
        boxes = self.load()(_bgr(picture.resize((width, height)))).boxes
        return [] if boxes is None else list(boxes * np.array(picture.size) / (width, height))

    def _turns(self, picture: Image.Image, quads: list[Quad]) -> int:
        """The quarter turns anticlockwise that set the longest lines upright."""
        votes: Counter[int] = Counter()
        for quad in sorted(quads, key=lambda quad: -max(_sides(quad)))[:_VOTERS]:
            length, height = _sides(quad)
            turn = int(height > 1.5 * length)
            crop = _cut(picture, np.roll(quad, -turn, axis=0))
            label, _ = self.load().cls_and_rotate([_bgr(crop)])[1].cls_res[0]
            if label == "180":
                # The classifier often errs on photos, so its word is put to the test.
                turn += 2 * (_mean(self._letters(crop.rotate(180))[1]) > _mean(self._letters(crop)[1]))
            votes[turn] += round(max(length, height))
        return max(range(4), key=lambda turn: votes[turn] * (1 if turn else 1.5))

    def _line(self, picture: Image.Image, quad: Quad) -> tuple[Quad, Read]:
        """A line may run against the rest, as the title of a chart's axis does."""
        length, height = _sides(quad)
        tried: list[tuple[Quad, Read]] = []
        for turn in (0, 1, 3) if height > 1.2 * length else (0, 2):
            turned = np.roll(quad, -turn, axis=0)
            tried.append((turned, self._letters(_cut(picture, turned))))
            if turn == 0 and height < 2.5 * length and _mean(tried[0][1][1]) > LEGIBLE:
                break
        best = max(tried, key=lambda each: _mean(each[1][1]))
        return best if _mean(best[1][1]) > LEGIBLE else tried[0]

    def _letters(self, crop: Image.Image) -> Read:
        read = self.load().recognize_txt([_bgr(crop)])
        text, scores = read.txts[0], read.word_results[0].confs
        start = len(text) - len(text.lstrip())
        return text.strip(), tuple(scores[start : start + len(text.strip())])


def _trimmed(picture: Image.Image) -> list[tuple[Box, Box]]:
    """The little that is not blank, if the rest is. A lone line on an empty page would go unnoticed."""
    grey = picture.convert("L")
    ground = Image.new("L", grey.size, grey.getpixel((0, 0)))
    if not (ink := ImageChops.difference(grey, ground).point(lambda level: 255 * (level > 16)).getbbox()):
        return []
    box = (
        max(0, ink[0] - 40),
        max(0, ink[1] - 40),
        min(grey.width, ink[2] + 40),
        min(grey.height, ink[3] + 40),
    )
    little = (box[2] - box[0]) * (box[3] - box[1]) < min(grey.width * grey.height / 8, _MOST_PIXELS)
    return [(box, box)] if little else []


def _parts(size: tuple[int, int]) -> list[tuple[Box, Box]]:
    """Overlapping parts of a long picture, each with the stretch whose lines are its own."""
    short, long = sorted(size)
    count = math.ceil(long / max(2 * short, _MOST_PIXELS / short)) if long > 2.5 * short else 1
    overlap = max(short // 4, 100)
    parts = []
    for index in range(count):
        start, end = long * index // count, long * (index + 1) // count
        spans = (max(0, start - overlap), min(long, end + overlap)), (start, end)
        part, own = ((0, a, short, b) if size[0] == short else (a, 0, b, short) for a, b in spans)
        parts.append((part, own))
    return parts


def _sides(quad: Quad) -> tuple[float, float]:
    return max(1, math.dist(quad[0], quad[1])), max(1, math.dist(quad[1], quad[2]))


def _cut(picture: Image.Image, quad: Quad) -> Image.Image:
    """The pixels in an outline, level and at the height that the recogniser takes."""
    length, height = _sides(quad)
    corners = quad[[0, 3, 2, 1]].flatten().tolist()
    size = round(length), round(height)
    crop = picture.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
    return crop.resize((min(max(8, round(_LINE_HEIGHT * length / height)), 6000), _LINE_HEIGHT))


def _bgr(picture: Image.Image) -> NDArray[np.uint8]:
    return np.ascontiguousarray(np.asarray(picture)[..., ::-1])


def _mean(scores: tuple[float, ...]) -> float:
    return sum(scores) / len(scores) if scores else 0.0


def _load() -> Any:
    # ONNX Runtime reports to Microsoft unless this is set before it starts.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
        import rapidocr

        onnxruntime.disable_telemetry_events()
        folder, threads = Path(rapidocr.__file__).parent / "models", os.environ.get("OMP_NUM_THREADS", "")
        return rapidocr.RapidOCR(
            params={
                # Given no path, it would download a model that is missing or damaged.
                **{f"{stage}.model_path": str(folder / name) for stage, name in _MODELS.items()},
                "EngineConfig.onnxruntime.intra_op_num_threads": int(threads) if threads.isdecimal() else -1,
                "Global.log_level": "error",
                "Global.use_cls": False,
                "Global.use_rec": False,
                "Global.use_preprocess_img": False,
                "Global.use_vertical_padding": False,
                "Global.return_word_box": True,
                "Det.limit_type": "min",
                "Det.limit_side_len": 32,
                "Rec.rec_img_shape": [3, _LINE_HEIGHT, 96],
            }
        )
    except ImportError as error:
        raise SetupError(f"Cannot load the reader ({error}). Try --reader off.") from error


@cache
def shared_reader() -> RapidOcr:
    """One copy of the reader for the whole process."""
    return RapidOcr()
