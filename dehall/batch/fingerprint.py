"""What a result depends on: its row, its image and the settings."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path

from dehall.batch.rows import Row
from dehall.toolkit import Toolkit

_NO_EFFECT = {"concurrency", "timeout", "contact", "base_url_key"}
_MAY_HOLD_A_PASSWORD = {"base_url", "searxng_url"}
_MAY_NAME_FILES = {
    "model",
    "detector",
    "finder",
    "matcher",
    "search",
    "judge",
    "extractor",
    "ranker",
    "prompts",
}
_KEYWORDS = {"off", "vlm", "model", "serper", "searxng", "wikipedia"}


def digest(data: bytes | str) -> str:
    encoded = data if isinstance(data, bytes) else data.encode(errors="surrogatepass")
    return hashlib.sha256(encoded).hexdigest()[:16]


def row_fingerprint(row: Row) -> str:
    return digest(json.dumps([row.question, row.text, row.baseline]))


def settings_fingerprint(toolkit: Toolkit) -> dict[str, str]:
    """Each setting that can change a result. Files count by their contents, not their names."""
    values = toolkit.settings.model_dump(mode="json", exclude=_NO_EFFECT)
    values |= {
        "version": version("dehall"),
        "reasoner": type(toolkit.reasoner).__name__,
        "calibration": digest(toolkit.calibration.model_dump_json()),
        "without": ",".join(sorted(set(values["without"]))),
    }
    return {name: _identity(name, str(value)) for name, value in values.items() if value not in (None, "")}


def _identity(name: str, value: str) -> str:
    if name in _MAY_HOLD_A_PASSWORD:
        return digest(value)
    if name in _MAY_NAME_FILES and value not in _KEYWORDS:
        path = Path(value.removeprefix("hf:")).expanduser()
        if path.exists():
            return f"contents:{_contents(path)}"
    return value


def _contents(path: Path) -> str:
    parts = []
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = file.relative_to(path)
        if file.is_file() and not any(part.startswith(".") for part in name.parts):
            with file.open("rb") as stream:
                parts.append((name.as_posix(), hashlib.file_digest(stream, "sha256").hexdigest()))
    return digest(json.dumps(parts))
