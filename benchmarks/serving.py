"""What the server adds to a question, with no weights. Run it as `python -m benchmarks.serving`."""

import base64
import io
import itertools
import statistics
import time
from collections.abc import Callable

import httpx
from PIL import Image
from skimage import data

from dehall import Checker
from dehall.server.uploads import BODY_BYTES
from tests.support.web import fake_checker, serving

RUNS = 5
QUESTION = "Is there a motorcycle?"
TEXT = "A motorcycle stands in a garage, next to a bicycle. " * 200

_numbers = itertools.count()


def timed(act: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    act(*arguments)
    return time.perf_counter() - began


def unseen(jpeg: bytes) -> str:
    """The file with new bytes after its end, so that no cache has its pixels."""
    return "data:image/jpeg;base64," + base64.b64encode(jpeg + str(next(_numbers)).encode()).decode()


def compare(client: httpx.Client, checker: Checker, size: tuple[int, int], mode: str, **words: str) -> str:
    file = io.BytesIO()
    Image.fromarray(data.stereo_motorcycle()[0]).resize(size).save(file, "JPEG", quality=95)

    def in_python(image: str) -> None:
        getattr(checker, mode)(image, **words)

    def over_http(image: str) -> None:
        client.post(f"/api/{mode}", json={"image": image, **words}).raise_for_status()

    runs = [[timed(act, unseen(file.getvalue())) for act in (in_python, over_http)] for _ in range(RUNS)]
    direct, served = map(statistics.median, zip(*runs, strict=True))
    return f"{served:.3f} s served, {direct:.3f} s in Python, {served / direct:.2f}×"


def refuse_endless_body(client: httpx.Client) -> None:
    response = client.post("/api/ask", content=itertools.repeat(b" " * 2**20))
    if response.status_code != 413:
        raise SystemExit(f"An endless body got {response.status_code}.")


def main() -> None:
    checker = fake_checker()
    with serving(checker) as client:
        print("Thumbnail:", compare(client, checker, (160, 108), "ask", question=QUESTION))
        print("48 megapixels:", compare(client, checker, (8000, 6000), "ask", question=QUESTION))
        print("2,000 words:", compare(client, checker, (741, 500), "check", text=TEXT))
        print(f"A chunked body past {BODY_BYTES // 2**20} MiB: {timed(refuse_endless_body, client):.2f} s")


if __name__ == "__main__":
    main()
