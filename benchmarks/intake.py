"""Time `load_photo` beside a plain Pillow decode of the same bytes: python benchmarks/intake.py"""

import io
import statistics
import time
from collections.abc import Callable

from PIL import Image, ImageOps
from skimage import data

from dehall.images import load_photo

FILES = [
    ("741 × 500 JPEG", (741, 500), "JPEG"),
    ("12-megapixel JPEG", (4032, 3024), "JPEG"),
    ("48-megapixel JPEG", (8000, 6000), "JPEG"),
    ("1080 × 12000 PNG", (1080, 12000), "PNG"),
]
RUNS = 7


def seconds(read: Callable[[bytes], object], file: bytes) -> float:
    started = time.perf_counter()
    read(file)
    return time.perf_counter() - started


def plain(file: bytes) -> None:
    """What most programs do: decode, turn upright and shrink."""
    ImageOps.exif_transpose(Image.open(io.BytesIO(file))).convert("RGB").thumbnail((1414, 1414))


def main() -> None:
    motorcycle = Image.fromarray(data.stereo_motorcycle()[0])
    print("| File | First load | Over plain Pillow | Same bytes again |\n|---|---|---|---|")
    for name, size, kind in FILES:
        buffer = io.BytesIO()
        motorcycle.resize(size).save(buffer, kind, quality=92)
        # Bytes after the end of the picture keep each run from finding the last one's in the cache.
        files = [buffer.getvalue() + bytes(run) for run in range(RUNS)]
        runs = [[seconds(read, file) for read in (plain, load_photo, load_photo)] for file in files]
        stock, first, again = map(statistics.median, zip(*runs, strict=True))
        print(f"| {name} | {first * 1000:.0f} ms | {first / stock:.2f}× | {again * 1000:.1f} ms |")


if __name__ == "__main__":
    main()
