"""`dehall batch`: ask or check every row of a file."""

import argparse
from pathlib import Path

from dehall.cli.bulk import add_cluster, given_cluster, progress_bar, tell
from dehall.cli.options import given_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rows", type=Path, metavar="ROWS", help="A JSONL, CSV or TSV file of id, image, and question or text."
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="RESULTS.jsonl", help="Where results go, and resume from."
    )
    add_cluster(parser)


def run(arguments: argparse.Namespace) -> int:
    from dehall.api import Checker
    from dehall.batch import run_batch

    checker, cluster = Checker(**given_settings(arguments)), given_cluster(arguments)
    with progress_bar() as on_progress:
        summary = run_batch(arguments.rows, arguments.out, checker, cluster=cluster, on_progress=on_progress)
    return tell(summary, arguments.out)
