"""Read a batch's rows from a file, or from a folder of pictures."""

import logging
import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from unicodedata import normalize

from dehall import limits
from dehall.batch.columns import USUAL, Columns
from dehall.batch.rows import Row, refuse_duplicates
from dehall.errors import InputError
from dehall.files import Record, read_records, read_text, visible_files
from dehall.files.tables import tidy
from dehall.images.sources import is_address

_PICTURES = {f".{kind}" for kind in "jpg jpeg jfif png webp avif heic heif gif tif tiff bmp".split()}

logger = logging.getLogger("dehall.batch")


def read_rows(
    path: str | os.PathLike[str],
    images: Path | None = None,
    *,
    question: str | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
) -> list[Row]:
    """Read a JSONL, JSON, CSV, TSV or Excel file, or a folder. With no ids, the rows are numbered from 1.

    Paths are relative to `images`, by default the folder of the file. A `question` is asked of every image.
    `columns` names the column of any of id, image, question and text.
    """
    path, named = Path(path), columns or {}
    if question is not None:
        limits.checked_text(question, "question", limits.QUESTION_CHARACTERS)
    if path.is_dir():
        if images or named or sheet:
            raise InputError(f"{path} is a folder, so it has no columns or sheets, and holds its own images.")
        return _folder_rows(path, question)
    records = read_records(path, [tidy(named["image"])] if "image" in named else USUAL["image"], sheet)
    layout = Columns.of(records, named, has_question=question is not None)
    rows = [
        _row(record, record[layout.id] if layout.id else number, layout, images or path.parent, question)
        for number, record in enumerate(records, 1)
    ]
    refuse_duplicates(rows)
    return rows


def locate(name: str, folder: Path) -> Path | str:
    """An address as it is, or a path in any system's spelling, relative to the folder."""
    if not name or is_address(name):
        return name
    path = folder / name.replace("\\", "/")
    # macOS writes an accent as a character of its own, and other systems tell the two apart.
    others = (folder / normalize(form, name.replace("\\", "/")) for form in ("NFC", "NFD"))
    return path if name.isascii() else next(filter(os.path.exists, [path, *others]), path)


def _row(record: Record, row_id: Any, layout: Columns, folder: Path, question: str | None) -> Row:
    if type(row_id) not in (str, int) and not (isinstance(row_id, float) and math.isfinite(row_id)):
        raise InputError(f"{record.place}: the id must be a string or a number.")
    image, sources = layout.image_of(record), layout.words_of(record)
    words = {"question": question} if question else {part: record[name] for name, part in sources.items()}
    name = record[image].strip().strip('"') if image else ""
    problem = None
    if not name:
        problem = f"{record.place}: '{layout.image[0]}' must name a file or a URL."
    elif len(words) != 1:
        problem = f"{record.place}: a row needs either a question or a text, and not both."
    shown = f"{name[:40]}..." if name[:5].lower() == "data:" else name
    used = {layout.id, image, "question", "text", *sources}
    return Row(
        id=row_id,
        image=locate(name, folder),
        question=words.get("question"),
        text=words.get("text"),
        place=record.place,
        fields={column: value for column, value in record.fields.items() if column not in used},
        problem=problem,
        image_name=shown,
        columns={
            column: shown if tidy(column) == image else value for column, value in record.columns.items()
        },
    )


def _folder_rows(folder: Path, question: str | None) -> list[Row]:
    """A row for each picture, with its path in the folder as its id."""
    files = visible_files(folder)
    captions = {file.with_suffix(""): file for file in files if file.suffix.lower() == ".txt"}
    pictures = {
        file: captions.get(file) or captions.get(file.with_suffix(""))
        for file in files
        if file.suffix.lower() in _PICTURES
    }
    if not pictures:
        raise InputError(f"There are no pictures in {folder}.")
    if not question:
        if not any(pictures.values()):
            raise InputError(
                f"No picture in {folder} has a caption in a .txt file of the same name. "
                "To ask about each picture instead, give --question."
            )
        if left := sorted(set(captions.values()).difference(pictures.values())):
            logger.warning(
                "Text files with no picture are not checked: %d, such as %a.", len(left), str(left[0])
            )

    rows = []
    for picture, caption in pictures.items():
        name = picture.relative_to(folder).as_posix()
        text = read_text(caption).replace("\r\n", "\n").strip() if caption and not question else ""
        problem = (
            None if question or text else f"{name}: its caption, {picture.stem}.txt, is missing or empty."
        )
        rows.append(Row(name, picture, question, text or None, name, problem=problem, image_name=name))
    return rows
