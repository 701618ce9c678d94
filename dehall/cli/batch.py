"""`dehall batch`: ask or check every row of a file, or every picture of a folder."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from dehall.cli.bulk import add_cluster, counted, given_cluster, progress_bar, tell
from dehall.cli.gate import FAILED, add_fail_on, failing
from dehall.cli.options import given_settings

if TYPE_CHECKING:
    from dehall.batch import Summary

_PARTS = ("id", "image", "question", "text")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "rows",
        type=Path,
        metavar="ROWS|FOLDER",
        help="A CSV, TSV, Excel or JSON file of images with texts or questions, or a folder of pictures "
        "with .txt captions.",
    )
    add(
        "--out",
        type=Path,
        required=True,
        metavar="OUT.jsonl|OUT.csv",
        help="Where results go, and resume from.",
    )
    add_fail_on(parser)
    add("--question", metavar="QUESTION", help="Ask this about every picture.")
    add("--images", type=Path, metavar="FOLDER", help="The images' folder. Default: that of the rows.")
    add("--sheet", metavar="NAME", help="The Excel sheet, if several have rows.")
    for part in _PARTS:
        add(f"--{part}-column", metavar="NAME", help=f"The column that holds the {part}.")
    add_cluster(parser)


def run(arguments: argparse.Namespace) -> int:
    from dehall.api import Checker
    from dehall.batch import run_batch

    checker, cluster = Checker(**given_settings(arguments)), given_cluster(arguments)
    with progress_bar() as on_progress:
        summary = run_batch(
            arguments.rows,
            arguments.out,
            checker,
            images=arguments.images,
            question=arguments.question,
            columns={part: name for part in _PARTS if (name := getattr(arguments, f"{part}_column"))},
            sheet=arguments.sheet,
            cluster=cluster,
            on_progress=on_progress,
        )
    status = tell(summary, arguments.out)
    _tell_verdicts(summary)
    if failed := failing(summary.verdicts, arguments.fail_on):
        print(f"--fail-on {arguments.fail_on}: {counted(failed, 'text')} did not pass.", file=sys.stderr)
        return FAILED
    if arguments.fail_on and not summary.verdicts:
        print("--fail-on judges texts, and no text was checked.", file=sys.stderr)
    return status


def _tell_verdicts(summary: "Summary") -> None:
    texts = sum(summary.verdicts.values())
    if texts:
        counts = (
            f"{summary.verdicts.get(name, 0)} {name}" for name in ("contradicted", "unknown", "supported")
        )
        print(f"{counted(texts, 'text')}: {', '.join(counts)}.", file=sys.stderr)
    if questions := summary.rows - len(summary.errors) - texts:
        print(f"{counted(questions, 'question')}: {summary.conflicts} with a conflict.", file=sys.stderr)
