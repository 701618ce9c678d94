"""Draw a report on its photo: boxes coloured by verdict, and a legend of everything that was checked."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont

from dehall.errors import InputError
from dehall.images.captions import finding, percent
from dehall.images.sources import ImageSource, load_photo
from dehall.state import Box, Element, SceneGraph, SceneObject, Verdict, Writing
from dehall.state.report import Findings
from dehall.state.scene import owners

COLOURS: dict[Verdict, str] = {"supported": "#0f8a4b", "contradicted": "#d92632", "unknown": "#b86e00"}

# Strokes in a unit square: a tick, a cross and a dash, for readers who cannot tell the colours apart.
_MARKS: dict[Verdict, list[list[tuple[float, float]]]] = {
    "supported": [[(0.26, 0.52), (0.43, 0.69), (0.74, 0.32)]],
    "contradicted": [[(0.3, 0.3), (0.7, 0.7)], [(0.3, 0.7), (0.7, 0.3)]],
    "unknown": [[(0.28, 0.5), (0.72, 0.5)]],
}
_GRAVEST_FIRST = ("contradicted", "unknown", "supported")
_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf")
_INK, _FAINT = "#1c2128", "#59636e"
_SMALLEST_SIDE = 640
_LEGEND_ROWS = 24
_TAGS_PER_BOX = 4


def draw_report(image: ImageSource, report: Findings) -> Image.Image:
    """The upright photo at its working size, with the report's boxes on it and a legend below.

    Like `Checker`, it trusts its caller: a string may name a local file.
    """
    photo = load_photo(image, trusted=True)
    if (photo.width, photo.height) != report.image_size:
        raise InputError("The report is about an image of another size.")
    zoom = max(1, _SMALLEST_SIDE / max(photo.pixels.size))
    pixels = photo.pixels.resize((round(photo.pixels.width * zoom), round(photo.pixels.height * zoom)))
    width = max(pixels.width, _SMALLEST_SIDE)
    unit = max(24, min(width, 2 * pixels.height) // 36)
    scene, elements = report.scene_graph, _distinct(report.scene_graph)

    rows = min(max(len(elements), 1), _LEGEND_ROWS + 1)
    canvas = Image.new("RGB", (width, pixels.height + round(unit * (1.25 * rows + 1))), "white")
    canvas.paste(pixels)
    pen = _Pen(canvas, unit)
    across, down = pixels.width / photo.width, pixels.height / photo.height
    boxes = {
        _scaled(box, across, down, pixels.size): about for box, about in _placed(scene, elements).items()
    }
    for box, about in boxes.items():
        pen.outline(box, about[0].verdict)
    for box, about in boxes.items():
        for element in about[:_TAGS_PER_BOX]:
            # Writing has a box for each line, and a tag on each would hide what it says.
            if not isinstance(element, Writing) or box == _scaled(
                element.boxes[0], across, down, pixels.size
            ):
                pen.tag(box, _tag(scene, element), element.verdict, pixels.height)
    _legend(pen, scene, elements, pixels.height + round(unit * 0.625))
    return canvas


def _distinct(scene: SceneGraph) -> list[Element]:
    """The elements, gravest first. A text that names a thing ten times gets one line for it."""
    named = {(scene.describe(element), element.verdict): element for element in scene.elements}
    return sorted(named.values(), key=lambda element: _GRAVEST_FIRST.index(element.verdict))


def _placed(scene: SceneGraph, elements: Sequence[Element]) -> dict[Box, list[Element]]:
    """Each object's boxes, with the object and then what is said of it."""
    placed: dict[Box, list[Element]] = {}
    for element in sorted(elements, key=lambda element: element.kind != "object"):
        if isinstance(element, SceneObject | Writing):
            boxes = element.boxes
        elif not owners(element):
            continue
        else:
            owned = scene.object(owners(element)[0]).boxes
            examined = [box for evidence in element.evidence for box in evidence.boxes if box in owned]
            boxes = (examined or owned)[:1]
        for box in boxes:
            placed.setdefault(box, []).append(element)
    return placed


def _tag(scene: SceneGraph, element: Element) -> str:
    """An absent object's boxes are those of what was found in its place."""
    if isinstance(element, SceneObject) and element.found and element.verdict == "contradicted":
        return f"{element.found}, not {element.label}"
    if isinstance(element, Writing) and element.found and element.verdict == "contradicted":
        return f"“{element.found}”, not “{element.text}”"
    return scene.describe(element)


def _scaled(box: Box, across: float, down: float, size: tuple[int, int]) -> Box:
    left, right = sorted(min(max(round(x * across), 0), size[0] - 1) for x in box[::2])
    top, bottom = sorted(min(max(round(y * down), 0), size[1] - 1) for y in box[1::2])
    return left, top, right, bottom


def _legend(pen: "_Pen", scene: SceneGraph, elements: Sequence[Element], top: int) -> None:
    margin, step = pen.unit * 2 // 3, round(pen.unit * 1.25)
    rows = {top + row * step: element for row, element in enumerate(elements[:_LEGEND_ROWS])}
    for y, element in rows.items():
        pen.mark(margin, y, element.verdict)
    columns: list[Callable[[Element], tuple[str, str]]] = [
        lambda element: (scene.describe(element), _INK),
        lambda element: (f"{element.verdict} {percent(element.confidence)}", COLOURS[element.verdict]),
        lambda element: (finding(element), _FAINT),
    ]
    x = margin + step
    for column in columns:
        room = min(pen.width * 2 // 5, pen.width - margin - x)
        x = margin + max((pen.write(x, y, *column(element), room) for y, element in rows.items()), default=x)
    if not elements:
        pen.write(margin, top, "Nothing in the photo was checked.", _FAINT, pen.width)
    elif (more := len(elements) - _LEGEND_ROWS) > 0:
        pen.write(margin, top + _LEGEND_ROWS * step, f"and {more:,} more", _FAINT, pen.width)


class _Pen:
    """Draws in rows of one `unit` of height, and keeps tags off each other."""

    def __init__(self, canvas: Image.Image, unit: int) -> None:
        self.unit, self.width = unit, canvas.width
        self._draw = ImageDraw.Draw(canvas)
        self._font = _font(round(unit * 0.62))
        self._stroke = max(2, round(unit / 9))
        self._tags: list[Box] = []

    def outline(self, box: Box, verdict: Verdict) -> None:
        self._draw.rectangle(box, outline="white", width=self._stroke + 1)
        self._draw.rectangle(box, outline=COLOURS[verdict], width=self._stroke)

    def mark(self, x: int, y: int, verdict: Verdict) -> None:
        self._draw.rectangle((x, y, x + self.unit - 1, y + self.unit - 1), COLOURS[verdict])
        for stroke in _MARKS[verdict]:
            points = [(x + across * self.unit, y + down * self.unit) for across, down in stroke]
            self._draw.line(points, "white", self._stroke, joint="curve")

    def write(self, x: int, y: int, text: str, colour: str, room: int) -> int:
        """Write one line, and return where it ends."""
        text = self._shortened(text, room)
        self._draw.text((x, y + self.unit / 2), text, colour, self._font, anchor="lm")
        return x + round(self._font.getlength(text))

    def tag(self, box: Box, text: str, verdict: Verdict, floor: int) -> None:
        """Label a box in the first free row from its top edge down. In a crowd, the legend must do."""
        text = self._shortened(text, self.width // 2)
        width = round(self._font.getlength(text) + self.unit * 1.3)
        left = min(box[0], self.width - width)
        first = box[1] - self.unit if box[1] >= self.unit else box[1]
        for top in range(first, min(box[3], max(floor - self.unit, first)) + 1, self.unit):
            tag = (left, top, left + width - 1, top + self.unit - 1)
            if not any(_overlap(tag, other) for other in self._tags):
                self._tags.append(tag)
                self._draw.rectangle(tag, COLOURS[verdict])
                self.mark(left, top, verdict)
                self.write(left + self.unit, top, text, "white", width)
                return

    def _shortened(self, text: str, room: int) -> str:
        whole = " ".join("".join(letter if letter.isprintable() else " " for letter in text[:200]).split())
        line, kept = whole, len(whole)
        while kept and self._font.getlength(line) > room:
            kept -= 1
            line = whole[:kept] + "..."
        return line


def _overlap(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """A system font if there is one, since Pillow's own has few letters beyond ASCII."""
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
