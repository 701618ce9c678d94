"""Put the rows, their pictures and the page's own parts into one file."""

import base64
import hashlib
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

from dehall.batch.results import stored_results
from dehall.batch.run import OnProgress
from dehall.errors import InputError
from dehall.files import replacing
from dehall.review.items import read_items
from dehall.review.pictures import area, thumbnail

_SHARED, _OWN = files("dehall.views") / "static", files("dehall.review") / "static"
_SCRIPTS = [
    *(_SHARED / f"{name}.js" for name in ("dom", "findings", "picture", "report")),
    _OWN / "review.js",
]
_STYLES = [_SHARED / "base.css", _SHARED / "report.css", _OWN / "review.css"]
_MODULE_SYNTAX = re.compile(r"^import .*\n|^export ", re.MULTILINE)
_MARK = b'<meta name="generator" content="DeHall">'


@dataclass(frozen=True)
class Review:
    """What a review holds."""

    rows: int
    without_picture: int
    """Rows whose picture is missing, or has changed since it was checked."""


def write_review(
    results: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    images: str | os.PathLike[str] | None = None,
    on_progress: OnProgress | None = None,
) -> Review:
    """Write a batch's results as one HTML file. `images` is the pictures' folder, if they have moved."""
    results, out = Path(results), Path(out)
    _refuse_other_file(out)
    if not (items := read_items(stored_results(results), Path(images) if images else None)):
        raise InputError(f"{results} holds no results.")
    # A picture's first row is its worst, and sets its size.
    worst = {item.image: item for item in items} | {item.image: item for item in reversed(items)}
    numbers, missing = {image: number for number, image in enumerate(worst)}, set()
    rows = [item.shown | {"picture": numbers[item.image]} for item in items]
    opening, closing = _frame()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        with replacing(out) as stream:
            stream.write(opening + _data("rows", {"name": results.name, "rows": rows}))
            areas = [area(len(worst), doubtful=item.doubtful) for item in worst.values()]
            for number, picture in enumerate(pool.map(thumbnail, worst, areas)):
                # Each is an element of its own, which the script reads only when its row comes into view.
                stream.write(_data(f"picture-{number}", picture))
                if "problem" in picture:
                    missing.add(number)
                if on_progress:
                    on_progress(number + 1, len(worst))
            stream.write(closing)
    finally:
        pool.shutdown(cancel_futures=True)
    return Review(len(rows), sum(row["picture"] in missing for row in rows))


def _refuse_other_file(out: Path) -> None:
    if out.is_file() and out.stat().st_size:
        with out.open("rb") as stream:
            if _MARK not in stream.read(500):
                raise InputError(f"{out} exists and is not a review, so it will not be overwritten.")


def _frame() -> tuple[bytes, bytes]:
    """The document before its data, and after. Its policy lets only its own script run, and load nothing."""
    script = _MODULE_SYNTAX.sub("", "\n".join(part.read_text("utf-8") for part in _SCRIPTS))
    style = "\n".join(part.read_text("utf-8") for part in _STYLES)
    whole = Template((_OWN / "review.html").read_text("utf-8")).substitute(
        script=script, style=style, script_hash=_hash(script), style_hash=_hash(style)
    )
    opening, _, closing = whole.encode().partition(b"<!-- data -->")
    return opening, closing


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _data(name: str, value: object) -> bytes:
    """With no '<' in it, nothing in the value can end its element."""
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'.encode()
