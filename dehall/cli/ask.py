"""`dehall ask IMAGE QUESTION`."""

import argparse

from dehall import limits
from dehall.cli.single import add_photo_arguments, report_on_photo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_photo_arguments(parser)
    parser.add_argument("question", metavar="QUESTION", help="The question, in quotes.")


def run(arguments: argparse.Namespace) -> int:
    from dehall.cli.render import show_answer

    question = limits.checked_text(arguments.question, "question", limits.QUESTION_CHARACTERS)
    report_on_photo(
        arguments,
        lambda checker, photo, on_stage: checker.ask(photo, question, on_stage=on_stage),
        show_answer,
    )
    return 0
