"""`dehall check IMAGE TEXT`."""

import argparse
import sys

from dehall import limits
from dehall.cli.gate import FAILED, add_fail_on, failing
from dehall.cli.single import add_photo_arguments, report_on_photo
from dehall.errors import InputError, LimitError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_photo_arguments(parser)
    parser.add_argument("text", metavar="TEXT", help="The text, in quotes, or - to read standard input.")
    add_fail_on(parser)


def run(arguments: argparse.Namespace) -> int:
    from dehall.cli.render import show_check

    given = _standard_input() if arguments.text == "-" else arguments.text
    text = limits.checked_text(given, "text", limits.TEXT_CHARACTERS)
    report = report_on_photo(
        arguments,
        lambda checker, photos, on_stage: checker.check(photos[0], text, on_stage=on_stage),
        show_check,
    )
    return FAILED if failing({report.verdict: 1}, arguments.fail_on) else 0


def _standard_input() -> str:
    most = 4 * limits.TEXT_CHARACTERS  # A character takes up to four bytes.
    data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
    if len(data) > most:
        raise LimitError(f"The text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("The text on standard input is not UTF-8.") from error
