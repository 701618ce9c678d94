"""A detector by name. Its config says which kind it is, and that is read on first use."""

from collections.abc import Callable, Sequence
from functools import cache

from dehall.errors import SetupError
from dehall.images import Photo
from dehall.models.loading import Lazy, read_config
from dehall.state import Box
from dehall.tools.detr import Detr
from dehall.tools.grounding_dino import GroundingDino
from dehall.tools.protocols import Detection


class NamedDetector:
    def __init__(self, name: str, device: str) -> None:
        self._chosen = Lazy(lambda: _choose(name, device))

    @property
    def family(self) -> str:
        return "detr" if isinstance(self._chosen(), Detr) else "dino"

    @property
    def classes(self) -> frozenset[str] | None:
        return self._chosen().classes

    def detect(self, photo: Photo, labels: Sequence[str], *, closer: bool = False) -> list[Detection]:
        return self._chosen().detect(photo, labels, closer=closer)

    @property
    def detect_within(self) -> Callable[[Photo, Sequence[str], Box], list[Detection]] | None:
        """Only DETR's pass is cheap enough to repeat on a crop."""
        return chosen.detect_within if isinstance(chosen := self._chosen(), Detr) else None

    def load(self) -> None:
        self._chosen().load()

    def prepare(self, photos: Sequence[Photo]) -> None:
        """Grounding DINO's pass depends on the question, so only DETR can run ahead."""
        if isinstance(chosen := self._chosen(), Detr):
            chosen.prepare(photos)


def _choose(name: str, device: str) -> Detr | GroundingDino:
    kind = read_config(name).get("model_type")
    if kind not in ("detr", "grounding-dino"):
        raise SetupError(f"The detector '{name}' is a {kind} model; it must be DETR or Grounding DINO.")
    return Detr(name, device) if kind == "detr" else GroundingDino(name, device)


@cache
def shared_detector(name: str, device: str) -> NamedDetector:
    """One copy of a detector for the whole process."""
    return NamedDetector(name, device)
