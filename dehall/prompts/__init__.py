"""One template per stage. It renders the system message; the user's words travel beside it as JSON."""

import json
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from dehall.errors import SetupError

_SHIPPED = Path(__file__).parent
# How special tokens begin (<image>, <|im_end|>, [INST]), and lone surrogates, which UTF-8 cannot carry.
_UNSAFE = re.compile(r"<(?=\S)|\[(?=/?[a-z]?[A-Z])|[\ud800-\udfff]")


def defuse(text: str) -> str:
    """Escape what a server's tokenizer would take for a special token."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def as_data(value: Any) -> str:
    """JSON that decodes to the value and holds no special token."""
    if isinstance(value, jinja2.Undefined):
        return str(value)
    return defuse(json.dumps(value, ensure_ascii=False))


class Prompts:
    """The shipped templates, and a folder of the user's that replace those of the same name."""

    def __init__(self, folder: Path | None, examples: int) -> None:
        self._folder = folder
        self._examples = examples

    def render(self, stage: str, data: dict[str, Any]) -> str:
        try:
            return self.environment.get_template(f"{stage}.jinja").render(data, examples=self._examples)
        except (jinja2.TemplateError, UnicodeDecodeError, OSError, TypeError) as error:
            raise SetupError(f"Cannot use the prompt {stage}.jinja: {error}.") from None

    @cached_property
    def environment(self) -> jinja2.Environment:
        folders = [_checked(self._folder), _SHIPPED] if self._folder else [_SHIPPED]
        return ImmutableSandboxedEnvironment(
            loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
            undefined=jinja2.StrictUndefined,
            finalize=as_data,
            trim_blocks=True,
            lstrip_blocks=True,
        )


def _checked(folder: Path) -> Path:
    if not folder.is_dir():
        raise SetupError(f"The prompts folder {folder} does not exist.")
    known = sorted(path.name for path in _SHIPPED.glob("*.jinja"))
    given = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
    strangers = [name for name in given if name not in known]
    if strangers or not given:
        problem = f"holds {strangers[0]}, which replaces no prompt" if strangers else "is empty"
        raise SetupError(f"The prompts folder {folder} {problem}. The names are {', '.join(known)}.")
    return folder
