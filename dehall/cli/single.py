"""What `ask` and `check` share: photos in, one report out."""

import argparse
import json
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from dehall.cli.options import given_settings
from dehall.errors import InputError
from dehall.files import replacing

if TYPE_CHECKING:
    from dehall.api import Checker, OnStage
    from dehall.cli.screen import Screen
    from dehall.images import Photo
    from dehall.state.report import Findings

R = TypeVar("R", bound="Findings")

_DRAWINGS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def add_photo_arguments(parser: argparse.ArgumentParser, *, several: bool = False) -> None:
    parser.add_argument(
        "images",
        nargs="+" if several else 1,
        metavar="IMAGE",
        help="The photo: a path, an http(s) URL or a data URI.",
    )
    parser.add_argument("--json", action="store_true", help="Print the report as JSON.")
    parser.add_argument(
        "--draw", metavar="OUT.png", help="Also write the photo with its boxes and verdicts to this file."
    )


def report_on_photo(
    arguments: argparse.Namespace,
    work: "Callable[[Checker, list[Photo], OnStage], R]",
    show: "Callable[[Screen, R], None]",
) -> R:
    """Refuse bad input before anything slow is imported, then do the work and print its report."""
    from dehall.images import load_photo

    with warnings.catch_warnings(action="ignore"):  # Pillow warns of broken metadata on its way to an error.
        photos = [load_photo(image, trusted=True) for image in arguments.images]
    drawing = None if arguments.draw is None else _drawing_path(arguments.draw, arguments.images)

    from dehall.api import Checker
    from dehall.cli.drawing import drawing_of
    from dehall.cli.render import show_stage
    from dehall.cli.screen import Screen

    with redirect_stdout(sys.stderr):  # Whatever a library prints stays out of the report.
        report = work(Checker(**given_settings(arguments)), photos, partial(show_stage, Screen(sys.stderr)))
    try:
        if drawing:
            with replacing(drawing) as stream:
                drawing_of(photos, report).save(stream, _DRAWINGS[drawing.suffix.lower()], quality=92)
    finally:
        if arguments.json:
            Screen(sys.stdout).raw(json.dumps(report.model_dump(mode="json"), indent=2))
        else:
            show(Screen(sys.stdout), report)
    return report


def _drawing_path(name: str, images: list[str]) -> Path:
    from dehall.images.sources import local_path

    path = local_path(name)
    if any(_same_file(path, local_path(image)) for image in images):
        problem = "it is the photo itself"
    elif path.is_dir():
        problem = "it is a folder"
    elif path.suffix.lower() not in _DRAWINGS:
        problem = "its name must end in .png, .jpg or .webp"
    elif not path.parent.is_dir():
        problem = "its folder does not exist"
    elif not all(os.access(each, os.W_OK) for each in (path, path.parent) if each.exists()):
        problem = "permission denied"
    else:
        return path
    raise InputError(f"Cannot draw to '{name}': {problem}.")


def _same_file(path: Path, image: Path) -> bool:
    try:
        return path.samefile(image)
    except OSError:  # The output is new, or the image is a URL.
        return False
