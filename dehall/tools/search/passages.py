"""Read the user's own passages: a JSON Lines file, a text file, or a folder of either."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from dehall.errors import SetupError
from dehall.tools.search.text import split_passages

TEXT_SUFFIXES = (".txt", ".md", ".rst")
JSONL_SUFFIXES = (".jsonl", ".ndjson")


class Passage(BaseModel):
    """One line of a JSON Lines file. Other fields are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str | None = None
    text: str
    url: str | None = None


def passage_files(path: Path) -> list[Path]:
    """The file itself, or every file of a known kind under the folder, hidden ones apart."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in TEXT_SUFFIXES + JSONL_SUFFIXES
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
    )


def read_passages(file: Path) -> Iterator[Passage]:
    """A file's passages, with long texts split."""
    for whole in [_read_text(file)] if file.suffix.lower() in TEXT_SUFFIXES else _read_lines(file):
        for text in split_passages(whole.text):
            yield Passage(title=whole.title, text=text, url=whole.url)


def _read_text(file: Path) -> Passage:
    try:
        return Passage(title=file.stem.replace("_", " "), text=file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SetupError(f"{file}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def _read_lines(file: Path) -> Iterator[Passage]:
    with file.open("rb") as lines:
        for number, raw in enumerate(lines, 1):
            if not (line := raw.removeprefix(codecs.BOM_UTF8).strip()):
                continue
            try:
                yield Passage.model_validate_json(line)
            except ValidationError as error:
                raise SetupError(f"{file}, line {number}: {_fault(error)}.") from None


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    if not first["loc"]:
        return 'expected one JSON object in UTF-8, such as {"title": "…", "text": "…"}'
    return f"'{first['loc'][0]}' " + ("is missing" if first["type"] == "missing" else "must be text")
