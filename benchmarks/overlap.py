"""Time 16 questions at once over one question, with a hosted model that takes 2 s to reply.

The model is a scripted server on loopback, and the detector a fake that costs nothing, as a cached photo
does. Run it from the checkout: python -m benchmarks.overlap
"""

import json
import os
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
from PIL import Image
from skimage import data

from dehall import Checker
from dehall.batch import read_results, run_batch
from dehall.images import load_photo
from dehall.server import create_app
from dehall.server.listening import HttpServer, listen, local_url
from dehall.testing import FakeDetector
from tests.support.chat_server import ChatServer

LATENCY, AT_ONCE, REPEATS, MOST = 2.0, 16, 3, 3.0

Ask = Callable[[list[str]], list[str]]


@contextmanager
def through_batch(checker: Checker, photo: Path) -> Iterator[Ask]:
    def ask(questions: list[str]) -> list[str]:
        rows, out = photo.with_name("rows.json"), photo.with_name("results.jsonl")
        rows.write_text(json.dumps([{"image": photo.name, "question": each} for each in questions]))
        out.unlink(missing_ok=True)
        run_batch(rows, out, checker)
        return [result.get("answer") or result["error"] for result in read_results(out)]

    yield ask


@contextmanager
def through_server(checker: Checker, photo: Path) -> Iterator[Ask]:
    image = {"type": "image_url", "image_url": {"url": load_photo(photo).data_uri}}
    server = HttpServer(create_app(checker))
    with (
        listen("127.0.0.1", 0, has_key=False) as listener,
        httpx.Client(base_url=local_url(listener), timeout=60, trust_env=False) as client,
        ThreadPoolExecutor(AT_ONCE) as pool,
    ):

        def post(question: str) -> str:
            message = {"role": "user", "content": [image, {"type": "text", "text": question}]}
            reply = client.post("/v1/chat/completions", json={"model": "dehall", "messages": [message]})
            return str(reply.raise_for_status().json()["choices"][0]["message"]["content"])

        serving = threading.Thread(target=server.run, args=([listener],))
        serving.start()
        try:
            yield lambda questions: list(pool.map(post, questions))
        finally:
            server.should_exit = True
            serving.join()


def seconds(ask: Ask, count: int) -> float:
    questions = [f"Is there a motorcycle in picture number {number}?" for number in range(count)]
    started = time.perf_counter()
    answers = ask(questions)
    taken = time.perf_counter() - started
    for question, answer in zip(questions, answers, strict=True):
        if question not in answer:
            sys.exit(f"Wrong reply to {question!r}: {answer!r}")
    return taken


def main() -> int:
    os.environ.pop("DEHALL_API_KEY", None)
    ratios = []
    with tempfile.TemporaryDirectory() as folder, ChatServer(latency=LATENCY) as model:
        Image.fromarray(data.stereo_motorcycle()[0]).save(photo := Path(folder) / "photo.jpg")
        detector = FakeDetector({"motorcycle": [(115, 72, 688, 450)]})
        checker = Checker(**model.options, detector=detector, matcher="off", search="off")
        for name, interface in (("batch", through_batch), ("server", through_server)):
            with interface(checker, photo) as ask:
                seconds(ask, 1)
                one, many = (
                    statistics.median(seconds(ask, count) for _ in range(REPEATS)) for count in (1, AT_ONCE)
                )
            ratios.append(many / one)
            print(f"{name}: one {one:.2f} s, {AT_ONCE} at once {many:.2f} s, ratio {many / one:.2f}")
    return 0 if max(ratios) <= MOST else 1


if __name__ == "__main__":
    sys.exit(main())
