"""Score questions that need outside knowledge, from the picture to the sourced answer.

    python benchmarks/commonsense/score.py PICTURES OTHER_PASSAGES.jsonl --out RESULTS.jsonl [--split fit]

The questions and their passages are model-written. Their `image` paths start from the folder PICTURES.
Their passages are hidden among OTHER_PASSAGES. DEHALL_* variables choose the model, as always.
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from dehall import Checker
from dehall.batch import read_results, run_batch
from dehall.evaluation.benchmarks.open_answers import grade
from dehall.evaluation.grading import Reply, yes_or_no

HERE = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("passages", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--split", default="test")
    parser.add_argument("--sample", type=int, help="So many answered questions, with all on common beliefs.")
    options = parser.parse_args()

    rows = [json.loads(line) for line in (HERE / f"{options.split}.jsonl").read_bytes().splitlines()]
    if options.sample:
        beliefs = [row for row in rows if row["kind"] == "belief"]
        others = [row for row in rows if row["kind"] in ("open", "yes_no")]
        rows = beliefs + random.Random(0).sample(others, options.sample - len(beliefs))
    asked = [{**row, "image": str((options.pictures / row["image"]).resolve())} for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        passages, questions = Path(folder, "passages.jsonl"), Path(folder, "questions.jsonl")
        own = (HERE / f"{options.split}-passages.jsonl").read_bytes()
        passages.write_bytes(options.passages.read_bytes().rstrip() + b"\n" + own)
        questions.write_text("".join(json.dumps(row) + "\n" for row in asked), encoding="utf-8")
        options.out.unlink(missing_ok=True)
        run_batch(questions, options.out, Checker(search=passages))

    results, tally = {each["id"]: each for each in read_results(options.out)}, Counter[str]()
    for row in rows:
        result = results[row["id"]]
        reply = Reply(result.get("answer", ""), result.get("unchecked", ["failed"]))
        marks = grade(row["answers"], None, reply).marks
        right, declined = bool(marks["accuracy"][0]), bool(marks["declined"][0])
        if row["answers"] in ([["yes"]], [["no"]]):  # A quoted source may hold either word.
            right = not declined and yes_or_no(reply.text.partition(" ")[0]) == (row["answers"] == [["yes"]])
        sure, answered = not reply.caveats and not declined, row["kind"] != "unanswered"
        tally.update(
            rows=1,
            answered=answered,
            right=answered and right,
            sourced=answered and right and sure,
            beliefs=row["kind"] == "belief",
            corrected=row["kind"] == "belief" and right,
            misled=sure and not right,
            overclaimed=sure and not answered,
        )
    print(f"Of {tally['answered']} questions that a passage answers:")
    print(f"  right {tally['right'] / tally['answered']:.1%}")
    print(f"  right with no caveat {tally['sourced'] / tally['answered']:.1%}")
    print(f"  right on {tally['corrected']} of {tally['beliefs']} that go against a common belief")
    print(
        f"Most model calls: {max(each.get('usage', {}).get('model_calls', 0) for each in results.values())}"
    )
    print(f"Of all {tally['rows']}: wrong with no caveat {tally['misled'] / tally['rows']:.1%}")
    print(f"Of {tally['rows'] - tally['answered']} that none answers: {tally['overclaimed']} with no caveat")


if __name__ == "__main__":
    main()
