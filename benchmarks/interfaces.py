"""Time each interface with the real local models, on small and large inputs: python -m benchmarks.interfaces

The commands are timed from a cold start, beside a minimal stock script. The servers are timed warm, beside
the same call in Python. No two runs share a photo.
"""

import base64
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from langgraph_sdk import get_sync_client
from PIL import Image
from skimage import data

from benchmarks.knowledge import write_passages
from benchmarks.load import started
from dehall import Checker, Settings
from tests.studio.conftest import SHIPPED, langgraph_dev

QUESTION, FACT = "What colour is the horse?", "What fuel do motorcycles use?"
SMALL, USUAL, LARGE = (160, 108), (741, 500), (8000, 6000)
_numbers = itertools.count(1)


@cache
def motorcycle():
    return Image.fromarray(data.stereo_motorcycle()[0])


def photo(folder, size):
    number = next(_numbers)
    path = folder / f"{number}.jpg"
    motorcycle().crop((number, 0, *USUAL)).resize(size).save(path, quality=92)
    return path


def long_text(words):
    dice = random.Random(0)
    things = (
        "motorcycle bench shelf box wheel door window floor cat dog car bottle ladder lamp chair rope".split()
    )
    looks = "red black white wooden small large old shiny blue".split()
    links = ("next to", "behind", "to the left of", "on", "above")
    sentences = []
    while sum(len(each.split()) for each in sentences) < words:
        one, other = dice.sample(things, 2)
        sentences.append(
            f"The {dice.choice(looks)} {one} is {dice.choice(links)} the {other}, in the soft light."
        )
    return " ".join(sentences)


def timed(act, *given, **options):
    began = time.perf_counter()
    act(*given, **options)
    return time.perf_counter() - began


def command(*words):
    return timed(subprocess.run, [sys.executable, *map(str, words)], check=True, capture_output=True)


def show(name, seconds, base, of):
    print(f"{name:44} {seconds:6.2f} s  {seconds / base:5.2f}× {of}", flush=True)


def commands(folder, text):
    model, dehall = Settings().model.removeprefix("hf:"), ("-m", "dehall")
    script = Path(__file__).with_name("stock.py")
    command(script, model, photo(folder, USUAL), QUESTION)  # Brings the files into the disk cache.
    print(f"import dehall {command('-c', 'import dehall'):.2f} s, --help {command(*dehall, '--help'):.2f} s")
    for name, size in (("thumbnail", SMALL), ("48 megapixels", LARGE), ("photo", USUAL)):
        stock = command(script, model, photo(folder, size), QUESTION)
        show(
            f"ask, {name}", command(*dehall, "ask", photo(folder, size), QUESTION), stock, "the stock script"
        )
    cases = {"ask, yes or no": ("ask", photo(folder, USUAL), "Is there a dog?")}
    cases["check, 2,000 words"] = "check", photo(folder, USUAL), text
    write_passages(passages := folder / "passages.jsonl", 200_000)
    with passages.open("a") as file:
        print(json.dumps({"title": "Motorcycle", "text": "Most motorcycles use petrol as fuel."}), file=file)
    for start in ("first", "second"):
        cases[f"ask, 200,000 passages, {start} start"] = (
            "ask",
            photo(folder, USUAL),
            FACT,
            "--search",
            passages,
        )
    for name in ("batch", "eval labelled"):
        rows = [
            {"image": str(photo(folder, size)), "question": QUESTION, "false": True}
            for size in (SMALL, LARGE)
        ]
        (path := folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        cases[f"{name}, thumbnail and 48 megapixels"] = *name.split(), path, "--out", f"{path}.out.jsonl"
    for name, words in cases.items():
        show(name, command(*dehall, *words), stock, "the stock script")


def servers(folder, text):
    def uri(size):
        return "data:image/jpeg;base64," + base64.b64encode(photo(folder, size).read_bytes()).decode()

    checker = Checker()
    with started(fakes=False) as (client, _), langgraph_dev(folder, SHIPPED) as url:
        studio = get_sync_client(url=url, api_key=None)
        ways = {
            "Python": lambda image: checker.ask(image, QUESTION),
            "serve": lambda image: client.post(
                "/api/ask", json={"image": image, "question": QUESTION}
            ).json()["answer"],
            "langgraph dev": lambda image: studio.runs.wait(
                None, "dehall", input={"image": image, "question": QUESTION}
            ),
        }
        for ask in ways.values():
            ask(uri(USUAL))
        for name, size in (("thumbnail", SMALL), ("48 megapixels", LARGE)):
            times = {way: min(timed(ask, uri(size)) for _ in range(3)) for way, ask in ways.items()}
            for way, seconds in times.items():
                show(f"{way}, {name}", seconds, times["Python"], "Python")
        direct = timed(checker.check, uri(USUAL), text)
        served = timed(
            lambda body: client.post("/api/check", json=body).json()["verdict"],
            {"image": uri(USUAL), "text": text},
        )
        show("serve, 2,000 words", served, direct, "Python")
    show("Python, 20,000 words", timed(checker.check, uri(USUAL), long_text(20_000)), direct, "2,000 words")


def main():
    with tempfile.TemporaryDirectory() as name:
        os.environ.setdefault("HF_HOME", str(Path.home() / ".cache/huggingface"))
        os.environ["XDG_CACHE_HOME"] = name
        commands(Path(name), long_text(2000))
        servers(Path(name), long_text(2000))


if __name__ == "__main__":
    main()
