"""A decoded photo, which the model, the detector and the crops all share."""

import base64
import io
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image

from dehall.cache import Cache
from dehall.state import Box

WORKING_PIXELS = 1_500_000
HOSTED_PIXELS = 1_000_000
ORIGINAL_PIXELS = 52_000_000
_FITTED_SIDE = 8_000  # The strictest hosted models refuse a longer side.

_originals: Cache[Image.Image] = Cache(1)


def fitted(size: tuple[int, int], area: int, side: int = _FITTED_SIDE) -> tuple[int, int]:
    """A size shrunk to an area. A cap on the long side alone would leave a sliver of a long screenshot."""
    width, height = size
    scale = min(1, math.sqrt(area / (width * height)), side / max(size))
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
    pages: int = field(default=1, compare=False)
    """How many pages or frames the file has. The photo is the first."""
    reopen: Callable[[], Image.Image] | None = field(default=None, repr=False, compare=False)
    """Decodes the original again, if `pixels` is a reduced copy."""

    @property
    def unseen(self) -> list[str]:
        """What the file holds beyond this picture, for a report's `unchecked`."""
        further = f"The file has {self.pages:,} pages or frames, and only the first was looked at."
        return [further] if self.pages > 1 else []

    def crop(self, box: Box | None) -> Image.Image:
        """The pixels under a box given in the original's coordinates, or all of them."""
        return self._cut(self.pixels, box)

    def original(self, box: Box | None = None) -> Image.Image:
        """As `crop`, at the original's resolution up to `ORIGINAL_PIXELS`. It is decoded on first need."""
        if self.reopen is None:
            return self.crop(box)
        return self._cut(_originals.fetch(self.digest, self.reopen), box)

    def _cut(self, pixels: Image.Image, box: Box | None) -> Image.Image:
        if box is None:
            return pixels
        across, down = pixels.width / self.width, pixels.height / self.height
        left = min(max(int(box[0] * across), 0), pixels.width - 1)
        top = min(max(int(box[1] * down), 0), pixels.height - 1)
        right = min(max(round(box[2] * across), left + 1), pixels.width)
        bottom = min(max(round(box[3] * down), top + 1), pixels.height)
        return pixels.crop((left, top, right, bottom))

    @cached_property
    def data_uri(self) -> str:
        """What a hosted model gets: a resized JPEG with no metadata."""
        small = self.pixels.resize(fitted(self.pixels.size, HOSTED_PIXELS))
        small.info.clear()
        buffer = io.BytesIO()
        small.save(buffer, "JPEG", quality=88)
        return "data:image/jpeg;base64," + base64.b64encode(buffer.getvalue()).decode()
