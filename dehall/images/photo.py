"""A decoded photo, which the model, the detector and the crops all share."""

import base64
import io
import math
from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image

from dehall.state import Box

WORKING_PIXELS = 1_500_000
HOSTED_PIXELS = 1_000_000
_FITTED_SIDE = 8_000  # The strictest hosted models refuse a longer side.


def fitted(size: tuple[int, int], area: int) -> tuple[int, int]:
    """A size shrunk to an area. A cap on the long side alone would leave a sliver of a long screenshot."""
    width, height = size
    scale = min(1, math.sqrt(area / (width * height)), _FITTED_SIDE / max(size))
    return max(1, round(width * scale)), max(1, round(height * scale))


@dataclass(frozen=True)
class Photo:
    """Upright RGB pixels, no larger than the tools need, and the size of the original.

    Callers share `pixels`: copy them before drawing on them.
    """

    digest: str
    pixels: Image.Image = field(repr=False, compare=False)
    width: int
    height: int

    def crop(self, box: Box | None) -> Image.Image:
        """The pixels under a box given in the original's coordinates, or all of them."""
        if box is None:
            return self.pixels
        across, down = self.pixels.width / self.width, self.pixels.height / self.height
        left = min(max(int(box[0] * across), 0), self.pixels.width - 1)
        top = min(max(int(box[1] * down), 0), self.pixels.height - 1)
        right = min(max(round(box[2] * across), left + 1), self.pixels.width)
        bottom = min(max(round(box[3] * down), top + 1), self.pixels.height)
        return self.pixels.crop((left, top, right, bottom))

    @cached_property
    def data_uri(self) -> str:
        """What a hosted model gets: a resized JPEG with no metadata."""
        small = self.pixels.resize(fitted(self.pixels.size, HOSTED_PIXELS))
        small.info.clear()
        buffer = io.BytesIO()
        small.save(buffer, "JPEG", quality=88)
        return "data:image/jpeg;base64," + base64.b64encode(buffer.getvalue()).decode()
