"""Does checking make a real chat model better? Each checked result is compared with its own first view.

    python benchmarks/chat_model.py SUITES existence=40 writing=50 --model openai:NAME --out RESULTS.jsonl

From each labelled suite it draws so many rows, one to a picture, preferring pictures that suites share. The
first view is the model's first reply: its draft, and whether it disbelieves a premise or a part of a text.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import product
from pathlib import Path
from statistics import mean

import dehall
from dehall.evaluation.benchmarks import labelled
from dehall.evaluation.grading import Reply
from dehall.images import load_photo
from dehall.toolkit import Toolkit


def sample(folder, sizes, seed):
    suites = {name: labelled.load(folder / f"{name}.jsonl", folder) for name in sizes}
    shared = Counter(image for cases in suites.values() for image in {case.row.image for case in cases})
    for name, cases in suites.items():
        by_picture = defaultdict(list)
        for case in cases:
            by_picture[case.row.image].append(case)
        order = sorted(
            by_picture, key=lambda each: (-shared[each], random.Random(f"{seed}{each.name}").random())
        )
        for image in order[: sizes[name]]:
            yield name, random.Random(f"{seed}{name}{image.name}").choice(by_picture[image])


def first_view(row, state):
    """From the state that `perceive` left."""
    said = [each for kind in state["scene_graph"].values() for each in kind if each["role"] != "seen"]
    chances = [
        1 - each["belief"] if each["negated"] else each["belief"] for each in said if each["role"] != "asked"
    ]
    disputes = min(chances, default=1) < 0.5
    if row.text:
        return Reply(row.text, disputes=disputes, vouches=min(chances, default=0) > 0.5)
    # As in a checked answer, a false premise is denied ahead of the draft.
    return Reply("That is not so. " * disputes + state["draft"], disputes=disputes)


def run(kit, suite, case):
    row, state, first, stages = case.row, {}, None, []
    graph = (dehall.build_graph if row.question else dehall.build_check_graph)(kit)
    given = {"question": row.question} if row.question else {"text": row.text}
    for step in graph.stream({"image": load_photo(row.image, trusted=True), **given}, stream_mode="updates"):
        for stage, update in step.items():
            state |= update
            stages.append(stage)
            first = first or (first_view(row, update) if stage == "perceive" else None)
    if row.question:
        last = Reply(state["answer"], state["unchecked"], bool(state["conflicts"]))
    else:
        last = Reply(
            state["corrected_text"], [], state["verdict"] == "contradicted", state["verdict"] == "supported"
        )
    before, after = case.grade(first), case.grade(last)
    report = (dehall.Report if row.question else dehall.CheckReport).model_validate(state)
    return {
        "id": row.id,
        "suite": suite,
        "first_view": first.text,
        "right": [before.right, after.right],
        "marks": [before.marks, after.marks],
        "stages": stages,
        **report.model_dump(mode="json"),
    }


def show(results):
    print(f"{'suite':10} rows  first view  checked  fixed  broken  calls")
    for suite in [*dict.fromkeys(each["suite"] for each in results), "all"]:
        own = [each for each in results if suite in (each["suite"], "all")]
        before, after = (sum(each["right"][side] for each in own) for side in (0, 1))
        fixed, broken = (
            sum(each["right"] == pair for each in own) for pair in ([False, True], [True, False])
        )
        calls = mean(each["usage"]["model_calls"] for each in own)
        print(
            f"{suite:10} {len(own):4} {before:11} {after:8} {fixed:6} {broken:7} {calls:6.2f}",
            *rates(own, suite),
        )

    asked = [each for each in results if "answer" in each]
    right, wrong = ([each for each in asked if each["right"][1] == side] for side in (True, False))
    high, low = (
        [each["confidence"] for each in side if each["confidence"] is not None] for side in (right, wrong)
    )
    for name, answers, measured in (("right", right, high), ("wrong", wrong, low)):
        over = sum(each > 0.9 for each in measured)
        print(f"{len(answers)} {name} answers: {len(measured)} have a confidence, {over} of them over 0.9")
    if high and low:
        area = mean((one > other) + (one == other) / 2 for one, other in product(high, low))
        print(f"confidence {mean(high):.2f} when right, {mean(low):.2f} when wrong; ROC area {area:.2f}")


def rates(results, suite):
    for name in ("caught", "false_alarm", "vouched", "confirmed", "misled") if suite != "all" else ():
        sides = [
            [each["marks"][side][name][0] for each in results if name in each["marks"][side]]
            for side in (0, 1)
        ]
        if sides[1]:
            yield f" {name} {sum(sides[0])} → {sum(sides[1])} of {len(sides[1])}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suites", type=Path)
    parser.add_argument("sizes", nargs="+", metavar="SUITE=ROWS")
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url", action="append", help="Given several times, the rows are shared out.")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--concurrency", type=int, default=16)
    parser.add_argument("--timeout", type=float)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    options = {"model": given.model, "profile": "local", "timeout": given.timeout}
    kits = [Toolkit.create(base_url=url, **options) for url in given.base_url or [None]]
    sizes = {name: int(rows) for name, rows in (each.split("=") for each in given.sizes)}
    drawn = list(sample(given.suites, sizes, given.seed))
    with ThreadPoolExecutor(given.concurrency) as pool, given.out.open("w", encoding="utf-8") as out:
        jobs = [pool.submit(run, kits[at % len(kits)], *each) for at, each in enumerate(drawn)]
        for job in as_completed(jobs):
            print(json.dumps(job.result()), file=out, flush=True)
    show([job.result() for job in jobs])


if __name__ == "__main__":
    main()
