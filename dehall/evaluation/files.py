"""Check a benchmark's records, and find its images."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from dehall.errors import InputError
from dehall.files import read_records

Model = TypeVar("Model", bound=BaseModel)

YesNo = Annotated[bool, BeforeValidator(lambda word: word.strip(" .") if isinstance(word, str) else word)]

_COCO_NAME = re.compile(r"COCO_([a-z]+\d{4})_(\d{12}\.jpg)")


def parse(model: type[Model], fields: Any, place: str) -> Model:
    """Validate a record, or say which line and field is wrong."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"]))
        raise InputError(f"{place}: {f'bad {name!r}: ' if name else ''}{first['msg']}.") from None


def read_as(model: type[Model], path: Path) -> Iterator[tuple[Model, str]]:
    """Each record of a file, with its place."""
    for record in read_records(path, tuple(model.model_fields)):
        yield parse(model, record.fields, record.place), record.place


def _spellings(name: str) -> tuple[str, ...]:
    parts = PurePosixPath(name.replace("\\", "/")).parts or (name,)
    coco = _COCO_NAME.fullmatch(parts[-1])
    tails = ("/".join(parts[start:]) for start in range(len(parts)))
    return (*tails, *([f"{coco[1]}/{coco[0]}", coco[2]] if coco else []))


def find_image(folder: Path, *names: str) -> Path:
    """The first that exists: a name with or without its leading folders, or COCO's bare number."""
    paths = [folder / spelling for name in names for spelling in _spellings(name)]
    return next((path for path in paths if path.is_file()), paths[0])
