"""`dehall calibrate`: fit the evidence weights to labelled rows."""

import argparse
from pathlib import Path

from dehall.cli.bulk import progress_bar
from dehall.cli.options import given_settings
from dehall.cli.terminal import printable
from dehall.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rows",
        type=Path,
        nargs="+",
        metavar="ROWS",
        help="Files of batch rows labelled with expected or false.",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="WEIGHTS.json", help="Where the weights go."
    )
    parser.add_argument(
        "--boxes",
        type=Path,
        metavar="BOXES.json",
        help="True boxes by file name and label; they improve counts.",
    )


def run(arguments: argparse.Namespace) -> int:
    from pydantic import TypeAdapter, ValidationError

    from dehall.batch import read_rows
    from dehall.evaluation.calibrate import Boxes, calibrate
    from dehall.evidence import Calibration
    from dehall.files import replacing
    from dehall.toolkit import Toolkit

    out: Path = arguments.out
    if not out.parent.is_dir():
        raise InputError(f"There is no folder {out.parent}.")
    try:
        if out.exists():
            Calibration.model_validate_json(out.read_bytes())
    except ValidationError:
        raise InputError(f"{out} exists and is not a calibration, so it will not be overwritten.") from None
    try:
        boxes = arguments.boxes and TypeAdapter(Boxes).validate_json(arguments.boxes.read_bytes())
    except ValidationError:
        raise InputError(
            f"{arguments.boxes} must map file names to labels to [x0, y0, x1, y1] boxes."
        ) from None

    rows = [row for path in arguments.rows for row in read_rows(path)]
    with progress_bar() as on_progress:
        fitted, sizes = calibrate(rows, Toolkit.create(**given_settings(arguments)), boxes, on_progress)
    with replacing(out) as stream:
        stream.write(fitted.model_dump_json(indent=1).encode() + b"\n")
    for rule, size in sizes.items():
        print(f"{size:6} examples  {rule}")
    print(printable(f"Use these weights with --calibration {out}"))
    return 0
