"""`--fail-on`: let a text's verdict set the exit status."""

import argparse
from collections.abc import Mapping

FAILED = 3

_THAT_OR_WORSE = {"contradicted": ["contradicted"], "unknown": ["contradicted", "unknown"]}


def add_fail_on(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fail-on", choices=_THAT_OR_WORSE, help=f"Exit with status {FAILED} if a text is that, or worse."
    )


def failing(verdicts: Mapping[str, int], fail_on: str | None) -> int:
    """How many texts fail the gate, from how many got each verdict."""
    return sum(verdicts.get(verdict, 0) for verdict in _THAT_OR_WORSE[fail_on]) if fail_on else 0
