"""A decoded photo, which the model, the detector and the crops all share."""

import base64
import io
from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image

from dehall.state import Box

HOSTED_SIDE = 1024


@dataclass(frozen=True)
class Photo:
    """Upright RGB pixels, no larger than the tools need, and the size of the original."""

    digest: str
    pixels: Image.Image = field(repr=False, compare=False)
    width: int
    height: int

    def crop(self, box: Box | None) -> Image.Image:
        """The pixels under a box given in the original's coordinates, or all of them."""
        if box is None:
            return self.pixels
        across, down = self.pixels.width / self.width, self.pixels.height / self.height
        left = min(int(box[0] * across), self.pixels.width - 1)
        top = min(int(box[1] * down), self.pixels.height - 1)
        right, bottom = max(round(box[2] * across), left + 1), max(round(box[3] * down), top + 1)
        return self.pixels.crop((left, top, right, bottom))

    @cached_property
    def data_uri(self) -> str:
        """What a hosted model gets: a resized JPEG with no metadata."""
        small = self.pixels.copy()
        small.info.clear()
        small.thumbnail((HOSTED_SIDE, HOSTED_SIDE))
        buffer = io.BytesIO()
        small.save(buffer, "JPEG", quality=88)
        return "data:image/jpeg;base64," + base64.b64encode(buffer.getvalue()).decode()
