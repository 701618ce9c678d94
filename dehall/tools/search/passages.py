"""Read the user's own passages: documents, rows of `title` and `text`, or a folder of either."""

import codecs
import logging
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from dehall.errors import InputError, SetupError
from dehall.files import read_records, read_text, visible_files
from dehall.tools.search.text import split_passages

_TEXT = (".txt", ".text", ".md", ".markdown", ".mdx", ".rst")
_HTML = (".html", ".htm", ".xhtml")
_TABLES = (".csv", ".tsv", ".xlsx", ".json")
_LINES = (".jsonl", ".ndjson")
_BLOCKS = "p div li dt dd tr br h1 h2 h3 h4 h5 h6 blockquote pre section article caption figcaption".split()

logger = logging.getLogger("dehall.search")


class Passage(BaseModel):
    """One line or row of a file. Other fields are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str | None = None
    text: str
    url: str | None = None


def passage_files(path: Path) -> list[Path]:
    """The file itself, or every file of a known kind under the folder. The other kinds are named."""
    if not path.is_dir():
        return [path]
    files = [file for file in visible_files(path) if file.is_file()]
    known = {*_TEXT, *_HTML, *_TABLES, *_LINES}
    if others := sorted({file.suffix.lower() or file.name for file in files} - known):
        logger.warning("In %a, files of these kinds are not searched: %a.", str(path), ", ".join(others))
    return [file for file in files if file.suffix.lower() in known]


def read_passages(file: Path) -> Iterator[Passage]:
    """A file's passages, with long texts split."""
    try:
        for whole in _read(file):
            for text in split_passages(whole.text):
                yield Passage(title=whole.title or None, text=text, url=whole.url or None)
    except InputError as error:
        raise SetupError(f"Cannot search {file}: {error}") from error


def _read(file: Path) -> Iterator[Passage]:
    suffix, title = file.suffix.lower(), file.stem.replace("_", " ")
    if suffix in _TEXT:
        yield Passage(title=title, text=read_text(file).replace("\r\n", "\n"))
    elif suffix in _HTML:
        yield _read_page(file, title)
    elif suffix in _TABLES:
        for record in read_records(file, ["text"]):
            yield _passage(record.fields, record.place)
    else:
        # Line by line, since such a file may be larger than memory.
        with file.open("rb") as lines:
            for number, raw in enumerate(lines, 1):
                if line := raw.removeprefix(codecs.BOM_UTF8).strip():
                    yield _passage(line, f"{file.name}, line {number}")


def _read_page(file: Path, title: str) -> Passage:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(f"<html>{read_text(file)}", "html.parser")  # With no tag, bs4 would warn.
    title = (page.title and page.title.get_text().strip()) or title
    for unseen in page(["title", "nav", "noscript"]):
        unseen.extract()
    for part in page([*_BLOCKS, "td", "th"]):
        gap = "\n\n" if part.name in _BLOCKS else " "
        part.insert(0, gap)
        part.append(gap)
    return Passage(title=title, text=page.get_text())


def _passage(given: bytes | dict[str, object], place: str) -> Passage:
    try:
        return (
            Passage.model_validate_json(given) if isinstance(given, bytes) else Passage.model_validate(given)
        )
    except ValidationError as error:
        raise InputError(f"{place}: {_fault(error)}.") from None


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    if not first["loc"]:
        return 'expected one JSON object in UTF-8, such as {"title": "…", "text": "…"}'
    return f"'{first['loc'][0]}' " + ("is missing" if first["type"] == "missing" else "must be text")
