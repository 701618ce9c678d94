"""Time the search of a large file of passages: the first start, a second start, and a query.

    python benchmarks/knowledge.py [--passages 200000]

The passages are made-up words with English's frequencies (Zipf's law). Each start is a new process.
"""

import argparse
import json
import multiprocessing
import os
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from dehall.tools.search import PassageSearch

VOCABULARY = 100_000
WORDS_PER_PASSAGE = 40


def write_passages(path: Path, count: int) -> list[str]:
    """Write the file, and return queries taken from it."""
    random = np.random.default_rng(0)
    letters = random.choice(list("abcdefghijklmnopqrstuvwxyz"), (VOCABULARY, 6))
    words = ["".join(row) for row in letters]
    weights = 1 / np.arange(1, VOCABULARY + 1)
    cumulative = np.cumsum(weights / weights.sum())[:-1]
    queries = []
    with path.open("w") as file:
        for number in range(count):
            drawn = [words[rank] for rank in np.searchsorted(cumulative, random.random(WORDS_PER_PASSAGE))]
            print(json.dumps({"title": " ".join(drawn[:2]), "text": " ".join(drawn[2:])}), file=file)
            if number < 200:
                queries.append(" ".join(drawn[:8]))
    return queries


def start(path: Path, queries: list[str]) -> str:
    search, seconds = PassageSearch(path), []
    for query in queries:
        started = time.perf_counter()
        if not search.search(query):
            raise RuntimeError(f"nothing found for {query!r}")
        seconds.append(time.perf_counter() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    later = statistics.median(seconds[1:]) * 1000
    return f"first search {seconds[0]:.3f} s, later ones {later:.1f} ms (median), peak memory {peak:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--passages", type=int, default=200_000)
    count = parser.parse_args().passages
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        path = Path(folder, "passages.jsonl")
        queries = write_passages(path, count)
        print(f"{count:,} passages, {path.stat().st_size / 1e6:.0f} MB")
        for name in ("first start", "second start"):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                print(f"{name}: {process.submit(start, path, queries).result()}")


if __name__ == "__main__":
    main()
