"""What a second look is shown: crops of the original, numbered boxes, and what the reader read and where."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from dehall.evidence.geometry import area, surround, union
from dehall.images import Photo, load_photo
from dehall.images.photo import HOSTED_PIXELS
from dehall.reasoners.prompted.views import Region
from dehall.reasoners.statements import boxes_of, words_of
from dehall.state import Box, Count, Element, Relation, SceneGraph, Writing

_MOST_PICTURES = 4
_MOST_FACTS = 8
_MOST_LINES = 12
_MOST_OF_IT = 0.6
_SIDE = 768
_INK = "#ff00d0"


class Exhibits:
    """The data and the named pictures of one call."""

    def __init__(
        self, photo: Photo, scene: SceneGraph, elements: Sequence[Element], zoom: Sequence[Region]
    ) -> None:
        self._photo, self._scene = photo, scene
        self._names: dict[tuple[Box, tuple[Box, ...]], str] = {}
        self.pictures = {"photo": photo}
        enlarged = [self._picture([self._pixels(region)], 1.15) for region in zoom[:2]]
        evidence = [self._entry(each) for each in elements[:_MOST_FACTS]]
        self.data = {"evidence": evidence, "enlarged": [name for name in enlarged if name]}

    def _entry(self, element: Element) -> dict[str, Any]:
        entry: dict[str, Any] = {
            "fact": words_of(self._scene, element.model_copy(update={"negated": False})),
            "your_probability": element.belief,
            "tools_probability": None if element.by_tools is None else round(element.by_tools, 2),
        }
        boxes = boxes_of(self._scene, element)
        if isinstance(element, Writing):
            lines = element.read[:_MOST_LINES]
            entry["tools_read"] = [{"text": each.text, "at": self._percent(each.box)} for each in lines]
        if isinstance(element, Count | Relation) and boxes:
            entry["numbered_boxes"] = len(boxes)
            entry["picture"] = self._picture(boxes, 1.5, numbered=True)
        elif boxes:
            entry["tools_looked_at"] = self._percent(reduce(union, boxes))
            # A label and its value may lie far apart, and the reader may have paired them wrongly.
            labelled = isinstance(element, Writing) and element.label
            entry["picture"] = self._picture(boxes, 2.0, least=0.5 if labelled else 0.1)
        return {name: value for name, value in entry.items() if value is not None}

    def _picture(
        self, boxes: Sequence[Box], grow: float, *, least: float = 0.1, numbered: bool = False
    ) -> str | None:
        photo = self._photo
        crop = surround(reduce(union, boxes), (photo.width, photo.height), grow, least)
        whole = photo.width * photo.height
        if not numbered and area(crop) > _MOST_OF_IT * whole and whole <= HOSTED_PIXELS:
            return "photo"  # A crop would show nothing more.
        key = crop, tuple(boxes) if numbered else ()
        if key not in self._names and len(self._names) < _MOST_PICTURES:
            self._names[key] = name = f"picture {len(self._names) + 1}"
            self.pictures[name] = load_photo(_drawn(self._photo, *key))
        return self._names.get(key)

    def _pixels(self, region: Region) -> Box:
        share = 1 if max(region) <= 1 else 100
        across, down = (sorted(min(each / share, 1) for each in region[axis::2]) for axis in (0, 1))
        left, right = (round(each * self._photo.width) for each in across)
        top, bottom = (round(each * self._photo.height) for each in down)
        return left, top, right, bottom

    def _percent(self, box: Box) -> str:
        size = self._photo.width, self._photo.height
        return " ".join(str(round(100 * edge / size[at % 2])) for at, edge in enumerate(box))


def _drawn(photo: Photo, crop: Box, boxes: Sequence[Box]) -> Image.Image:
    """The original's pixels under the crop, enlarged if they are few, with the boxes numbered on them."""
    pixels = photo.original(crop)
    zoom = min(max(max(pixels.size), _SIDE), 2 * _SIDE) / max(pixels.size)
    size = max(1, round(pixels.width * zoom)), max(1, round(pixels.height * zoom))
    pixels = pixels.resize(size, Image.Resampling.LANCZOS)
    scale = pixels.width / max(crop[2] - crop[0], 1)
    pen, font = ImageDraw.Draw(pixels), ImageFont.load_default(max(size) // 36)
    for number, box in enumerate(boxes, 1):
        left, top, right, bottom = ((edge - crop[at % 2]) * scale for at, edge in enumerate(box))
        pen.rectangle((left, top, right, bottom), outline=_INK, width=2)
        pen.text((left + 3, top + 1), str(number), _INK, font, stroke_width=2, stroke_fill="white")
    return pixels
