"""The options and output that the commands over many rows share."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from dehall.cli.terminal import printable
from dehall.errors import SetupError

if TYPE_CHECKING:
    from dehall.batch import Cluster, Summary
    from dehall.batch.run import OnProgress

_ERRORS_SHOWN = 5


def add_cluster(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ray",
        nargs="?",
        const="local",
        metavar="ADDRESS",
        help="Run on Ray: on this machine, or on the cluster at this address.",
    )
    parser.add_argument(
        "--workers", type=positive, metavar="N", help="Ray workers. Default: one a GPU, or one for 4 CPUs."
    )


def given_cluster(arguments: argparse.Namespace) -> "Cluster | None":
    from dehall.batch import Cluster

    if arguments.workers and not arguments.ray:
        raise SetupError("--workers needs --ray.")
    return Cluster(arguments.ray, arguments.workers) if arguments.ray else None


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("it must be a whole number, 1 or more")
    return int(text)


@contextmanager
def progress_bar() -> "Iterator[OnProgress]":
    """A bar on standard error, if that is a terminal."""
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("rows", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def tell(summary: "Summary", out: Path) -> int:
    """Say how the rows went, and return the exit status."""
    failed = len(summary.errors)
    counts = f"{summary.rows - failed - summary.incomplete} done, {failed} failed"
    if summary.incomplete:
        counts += f", {summary.incomplete} partly unchecked because a tool failed"
    earlier = f" ({summary.reused} from an earlier run)" if summary.reused else ""
    lines = [f"id {key}: {error}" for key, error in islice(summary.errors.items(), _ERRORS_SHOWN)]
    lines.append(f"{counted(summary.rows, 'row')}{earlier}: {counts}. Results are in {out}.")
    if summary.removed:
        lines.append(f"Results that no longer hold for any row were moved to {summary.removed}.")
    if summary.edited:
        lines.append(f"The table had been edited, so it was first copied to {summary.edited}.")
    if summary.outdated:
        lines.append(f"Kept from the first release: {summary.outdated}. Name another output to redo them.")
    if not summary.ok:
        lines.append("The same command tries the unfinished rows again.")
    print(printable("\n".join(lines)), file=sys.stderr)
    return 0 if summary.ok else 1
