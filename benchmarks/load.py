"""Load a DeHall server from many clients on loopback, and watch its memory.

Every question is about a new photo: a sample photo at a size that no other has. The reply must be a 429, or a
report with that size, that question, and the right yes or no. The exit status is 1 if any reply is not.
"""

import argparse
import base64
import io
import itertools
import json
import multiprocessing
import socket
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import httpx
import numpy as np
import psutil
from PIL import Image
from skimage import data

from dehall import Checker
from dehall.reasoners import Answer, Turn
from dehall.server import create_app
from dehall.server.listening import listen, local_url, serve
from dehall.testing import FakeReasoner

PATIENCE = 600


@cache
def samples() -> dict[str, Image.Image]:
    photos = {"motorcycle": data.stereo_motorcycle()[0], "cat": data.chelsea(), "cup": data.coffee()}
    return {subject: Image.fromarray(pixels) for subject, pixels in photos.items()}


class ColourGuesser(FakeReasoner):
    """Tells the samples apart by their mean colour, so that its answer depends on the pixels that it got."""

    def __init__(self) -> None:
        super().__init__()
        self._means = {subject: np.mean(photo, axis=(0, 1)) for subject, photo in samples().items()}

    def answer(self, turn: Turn) -> Answer:
        mean = np.mean(turn.photo.pixels.reduce(16), axis=(0, 1))
        subject = min(self._means, key=lambda each: float(np.linalg.norm(self._means[each] - mean)))
        return Answer("Yes." if subject in turn.text else "No.")


def run_server(listener: socket.socket, fakes: bool) -> None:
    fake = {"reasoner": ColourGuesser(), "detector": "off", "matcher": "off"} if fakes else {}
    checker = Checker(**fake)
    checker.toolkit.load()
    serve(create_app(checker, api_key=""), listener)


@contextmanager
def started(fakes: bool) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    """A server in a process of its own, ready, and a client of it."""
    with listen("127.0.0.1", 0, has_key=False) as listener:
        url = local_url(listener)
        server = multiprocessing.get_context("spawn").Process(target=run_server, args=(listener, fakes))
        server.start()
    # A connection for each request, as from separate users.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    try:
        with httpx.Client(base_url=url, timeout=PATIENCE, limits=limits, trust_env=False) as client:
            client.get("/health").raise_for_status()
            yield client, psutil.Process(server.pid)
    finally:
        server.terminate()
        server.join()


def case(number: int) -> tuple[dict[str, str], tuple[Any, ...]]:
    """A request, and the size, question and first word that its report must have."""
    subjects = list(samples())
    subject, asked = subjects[number % 3], subjects[number // 3 % 3]
    size, file = [540 + number % 200, 400 + number // 200], io.BytesIO()
    samples()[subject].resize((size[0], size[1])).save(file, "JPEG", quality=90)
    question = f"Is there a {asked} in the picture?"
    image = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
    return {"image": image, "question": question}, (size, question, "Yes" if asked == subject else "No")


@dataclass
class Load:
    """What the clients share."""

    client: httpx.Client
    server: psutil.Process
    deadline: float
    questions: int
    numbers: Iterator[int] = field(default_factory=itertools.count)
    seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    refused: list[int] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)

    def run_client(self) -> None:
        while not self.wrong and (time.monotonic() < self.deadline or len(self.seconds) < self.questions):
            number = next(self.numbers)
            try:
                self._ask(number)
            except httpx.HTTPError as error:
                self.wrong.append(f"photo {number}: {error!r}")

    def _ask(self, number: int) -> None:
        request, expected = case(number)
        response = self.client.post("/api/ask", json=request)
        if response.status_code == 429:
            self.refused.append(number)
            time.sleep(int(response.headers["Retry-After"]))
            return
        report = response.raise_for_status().json()
        got = (report["image_size"], report["question"], report["answer"].split()[0].rstrip(".,"))
        if got != expected:
            self.wrong.append(f"photo {number}: expected {expected}, got {got}")
        self.seconds.append(response.elapsed.total_seconds())
        self.megabytes.append(self.server.memory_info().rss / 2**20)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fakes", action="store_true", help="Use no weights: load the server alone.")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=120, help="Go on for at least this long (120).")
    parser.add_argument("--questions", type=int, default=1000, help="And for this many answers (1000).")
    arguments = parser.parse_args()

    samples()
    with started(arguments.fakes) as (client, server), ThreadPoolExecutor(arguments.clients) as clients:
        began = time.monotonic()
        load = Load(client, server, began + arguments.seconds, arguments.questions)
        for running in [clients.submit(load.run_client) for _ in range(arguments.clients)]:
            running.result()
        elapsed = time.monotonic() - began
    tenths = [part for part in np.array_split(load.megabytes, 10) if part.size]
    result = {
        "models": "fakes" if arguments.fakes else "real",
        "clients": arguments.clients,
        "seconds": round(elapsed, 1),
        "answered": len(load.seconds),
        "refused_with_429": len(load.refused),
        "wrong": load.wrong,
        "median_reply_seconds": round(statistics.median(load.seconds), 2) if load.seconds else None,
        "server_megabytes_by_tenth": [round(float(np.median(part))) for part in tenths],
    }
    print(json.dumps(result))
    return 1 if load.wrong else 0


if __name__ == "__main__":
    raise SystemExit(main())
