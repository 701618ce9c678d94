"""Time DeHall beside the unchecked model and a literal port of the paper, on photos that nothing has cached.

    python benchmarks/speed.py SUITES_FOLDER [--photos 40] [--seed 0]

The folder holds existence.jsonl, count.jsonl, position.jsonl and premise.jsonl. Each system has its own
process, and they take turns photo by photo, so that all meet the same noise.
"""

import argparse
import json
import random
import resource
import statistics
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from dehall.settings import Settings

KINDS = ("existence", "count", "position", "premise")
BATCH_PHOTOS, BATCH_QUESTIONS = 12, 6
system = None


def start(name):
    global system
    if name == "dehall":
        import dehall

        system = dehall.Checker()
    else:
        import stock

        system = getattr(stock, name)(Settings().model.removeprefix("hf:"))


def seconds(rows):
    started = time.perf_counter()
    for row in rows:
        system.ask(row["image"], row["question"])
    return time.perf_counter() - started


def batch_seconds(rows):
    from dehall.batch import run_batch

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        path.write_text("".join(json.dumps(row | {"id": i}) + "\n" for i, row in enumerate(rows)))
        started = time.perf_counter()
        run_batch(path, Path(folder, "results.jsonl"), system)
        return time.perf_counter() - started


def peak_gigabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def photos_with_questions(folder, dice):
    photos = defaultdict(lambda: defaultdict(list))
    for kind in KINDS:
        for line in (folder / f"{kind}.jsonl").read_text().splitlines():
            row = json.loads(line)
            image = str((folder / row["image"]).resolve())
            photos[image][kind].append({"image": image, "question": row["question"], "kind": kind})
    return dice.sample(list(photos.values()), len(photos))


def draw(photos, kinds, dice):
    """Questions of these kinds about one photo, which is then used up."""
    index = next(i for i, each in enumerate(photos) if all(len(each[k]) >= kinds.count(k) for k in kinds))
    photo = photos.pop(index)
    return [photo[kind].pop(dice.randrange(len(photo[kind]))) for kind in kinds]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", type=Path)
    parser.add_argument("--photos", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    dice = random.Random(arguments.seed)
    photos = photos_with_questions(arguments.suites, dice)
    mixes = [[KINDS[(6 * i + j) % 4] for j in range(BATCH_QUESTIONS)] for i in range(BATCH_PHOTOS)]
    # Most photos have one count question, so a second gives way to another kind.
    mixes = [
        [k if k != "count" or k not in mix[:j] else "premise" for j, k in enumerate(mix)] for mix in mixes
    ]
    batches = [draw(photos, mix, dice) for mix in mixes]
    pairs = [
        draw(photos, [KINDS[i % 4], KINDS[(i + 1 + i // 4 % 3) % 4]], dice) for i in range(arguments.photos)
    ]
    warm_up = draw(photos, ["premise", "existence"], dice)
    warm_up[0]["question"] = "Describe the picture."

    names = ("Unchecked", "LiteralPort", "dehall")
    pools = {name: ProcessPoolExecutor(1, get_context("spawn"), start, (name,)) for name in names}

    def run(name, function, *given):
        return pools[name].submit(function, *given).result()

    for name in names:
        run(name, seconds, warm_up)
    times = defaultdict(list)
    for first, follow_up in pairs:
        for name in names:
            times[name].append(run(name, seconds, [first]))
        times["follow-up"].append(run("dehall", seconds, [follow_up]))
    turns = [(run("Unchecked", seconds, rows), run("dehall", batch_seconds, rows)) for rows in batches]
    loop, batched = map(sum, zip(*turns, strict=True))

    print(f"{'':12} {'median':>8} {'mean':>8} {'p95':>8} {'peak GB':>8}   medians of {', '.join(KINDS)}")
    for name, each in times.items():
        memory = f"{run(name, peak_gigabytes):8.2f}" if name in pools else " " * 8
        kinds = [pair[name == "follow-up"]["kind"] for pair in pairs]
        by_kind = [
            statistics.median(t for t, k in zip(each, kinds, strict=True) if k == kind) for kind in KINDS
        ]
        figures = statistics.median(each), statistics.mean(each), statistics.quantiles(each, n=20)[-1]
        print(f"{name:12}", *(f"{t:8.3f}" for t in figures), memory, " ", *(f"{t:.3f}" for t in by_kind))
    for label, average in (("medians", statistics.median), ("means", statistics.mean)):
        of = {name: average(each) for name, each in times.items()}
        print(
            f"By {label}: first question {of['dehall'] / of['Unchecked']:.2f}× the unchecked time, "
            f"follow-up {of['follow-up'] / of['Unchecked']:.2f}×, "
            f"{of['LiteralPort'] / of['dehall']:.1f}× faster than the literal port"
        )
    print(f"batch: {batched:.1f} s against {loop:.1f} s, {loop / batched:.1f}× faster")


if __name__ == "__main__":
    main()
