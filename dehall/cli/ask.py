"""`dehall ask IMAGE... QUESTION`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from dehall import limits
from dehall.cli.single import add_photo_arguments, report_on_photo

if TYPE_CHECKING:
    from dehall.api import Checker, OnStage
    from dehall.cli.screen import Screen
    from dehall.images import Photo
    from dehall.state import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_photo_arguments(parser, several=True)
    parser.add_argument(
        "question", metavar="QUESTION", help="The question, in quotes. It may compare photos, or name one."
    )


def run(arguments: argparse.Namespace) -> int:
    question = limits.checked_text(arguments.question, "question", limits.QUESTION_CHARACTERS)

    def ask(checker: "Checker", photos: "list[Photo]", on_stage: "OnStage") -> "Report":
        if len(photos) == 1:
            return checker.ask(photos[0], question, on_stage=on_stage)
        # A file goes by its path, so that the question can name it.
        named = zip(arguments.images, photos, strict=True)
        images = [Path(name) if len(name) < 256 and Path(name).is_file() else photo for name, photo in named]
        return checker.ask(images, question, on_stage=on_stage)

    report_on_photo(arguments, ask, _show)
    return 0


def _show(screen: "Screen", report: "Report") -> None:
    from dehall.album import AlbumReport
    from dehall.cli.render import show_album, show_answer

    if isinstance(report, AlbumReport):
        show_album(screen, report)
    else:
        show_answer(screen, report)
