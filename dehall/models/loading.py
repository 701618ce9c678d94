"""Fetch and load a transformers model: once, from disk if it is there, and never with missing weights."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from dehall.errors import SetupError
from dehall.models.memory import tidy

if TYPE_CHECKING:
    import torch

T = TypeVar("T")

# transformers changes global state while it loads, so only one model loads at a time.
_LOADING = threading.RLock()


class Lazy(Generic[T]):
    """A value that is built on first use, once, whichever thread asks."""

    def __init__(self, build: Callable[[], T]) -> None:
        self._build = build
        self._value: T | None = None

    def __call__(self) -> T:
        if self._value is None:
            with _LOADING:
                if self._value is None:
                    self._value = self._build()
                    tidy(now=True)
        return self._value


def model_folder(name: str) -> Path:
    """The folder of a model. A complete copy on disk is used without asking the hub anything."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    if folder.is_absolute() or name.startswith("."):
        raise SetupError(f"Cannot find the model '{name}': there is no such folder.")
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json")
        if isinstance(config, str) and _has_weights(Path(config).parent):
            return Path(config).parent
        return _download(name)
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(f"Cannot fetch the model '{name}': {cause}") from error


def _has_weights(folder: Path) -> bool:
    index = folder / "model.safetensors.index.json"
    if index.exists():
        return all(
            (folder / shard).exists() for shard in json.loads(index.read_bytes())["weight_map"].values()
        )
    return (folder / "model.safetensors").exists() or (folder / "pytorch_model.bin").exists()


def _download(name: str) -> Path:
    """Weights come last, so that a folder that has them is complete."""
    from huggingface_hub import snapshot_download

    for patterns in (
        ["*.json", "*.txt", "*.model", "*.jinja"],
        ["model*.safetensors"],
        ["pytorch_model.bin"],
    ):
        folder = Path(snapshot_download(name, allow_patterns=patterns, ignore_patterns=["*/*"]))
        if _has_weights(folder):
            return folder
    raise FileNotFoundError("it has no weights that transformers can read")


def read_config(name: str) -> dict[str, Any]:
    """A model's config.json."""
    try:
        config: dict[str, Any] = json.loads((model_folder(name) / "config.json").read_bytes())
    except (OSError, ValueError) as error:
        raise SetupError(f"The model '{name}' has no readable config.json.") from error
    return config


def placement(device: str) -> "tuple[torch.device, torch.dtype]":
    """The device to use, and the smallest float type that it is fast at."""
    import torch

    best = torch.accelerator.current_accelerator(check_available=True)
    try:
        chosen = (best or torch.device("cpu")) if device == "auto" else torch.device(device)
    except RuntimeError as error:
        raise SetupError(f"Unknown device '{device}'. Use auto, cpu, cuda, cuda:N or mps.") from error
    if chosen.type == "cpu":
        return chosen, torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
    if best is None or best.type != chosen.type or (chosen.index or 0) >= torch.accelerator.device_count():
        raise SetupError(f"The device '{device}' is not available here.")
    native = chosen.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return chosen, torch.bfloat16 if native else torch.float16


@contextmanager
def loading(name: str) -> Iterator[Path]:
    """Yield a model's folder, with transformers kept quiet and any failure to load it made one line."""
    folder = model_folder(name)
    from transformers.utils import logging

    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield folder
    except SetupError:
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(f"Cannot load the model '{name}': {cause}") from error
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def load_weights(model_class: Any, folder: Path, device: str, **options: Any) -> Any:
    """Load a checkpoint inside `loading`. transformers would fill missing weights at random; this refuses."""
    where, dtype = placement(device)
    model, info = model_class.from_pretrained(folder, output_loading_info=True, **{"dtype": dtype, **options})
    if missing := sorted(info["missing_keys"]):
        raise ValueError(f"it lacks {len(missing)} weights of {type(model).__name__}, such as {missing[0]}")
    return model.to(where).eval()
