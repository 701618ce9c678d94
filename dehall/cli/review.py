"""`dehall review`: a batch's results as one HTML file."""

import argparse
import sys
from pathlib import Path

from dehall.cli.bulk import counted, progress_bar
from dehall.cli.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("results", type=Path, metavar="RESULTS", help="What dehall batch wrote: its .jsonl or its .csv.")
    add("--out", type=Path, required=True, metavar="REVIEW.html", help="Where the review goes.")
    add("--images", type=Path, metavar="FOLDER", help="The pictures' folder, if they have moved.")


def run(arguments: argparse.Namespace) -> int:
    from dehall.review import write_review

    with progress_bar() as on_progress:
        review = write_review(
            arguments.results, arguments.out, images=arguments.images, on_progress=on_progress
        )
    told = f"The review of {counted(review.rows, 'row')} is in {arguments.out}."
    if review.without_picture:
        told += f"\nNo picture for {counted(review.without_picture, 'row')}. If they moved, give --images."
    print(printable(told), file=sys.stderr)
    return 0
