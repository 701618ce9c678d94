"""A detector by name. Its config says which kind it is, and that is read on first use."""

from collections.abc import Callable, Sequence
from functools import cache

from dehall.errors import SetupError
from dehall.images import Photo
from dehall.models.loading import Lazy, read_config
from dehall.state import Box
from dehall.tools.detr import Detr
from dehall.tools.grounding_dino import GroundingDino
from dehall.tools.owl import OwlVit
from dehall.tools.protocols import Detection

_Kind = Detr | GroundingDino | OwlVit
_KINDS: dict[str, type[_Kind]] = {"detr": Detr, "grounding-dino": GroundingDino, "owlvit": OwlVit}


class NamedDetector:
    def __init__(self, name: str, device: str) -> None:
        self._chosen = Lazy(lambda: _choose(name, device))

    @property
    def family(self) -> str:
        return self._chosen().family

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
        """Only DETR's pass serves nearly every question, so only it runs ahead."""
        if isinstance(chosen := self._chosen(), Detr):
            chosen.prepare(photos)


def _choose(name: str, device: str) -> _Kind:
    kind = read_config(name).get("model_type")
    if kind not in _KINDS:
        raise SetupError(
            f"The detector '{name}' is a {kind} model; it must be DETR, Grounding DINO or OWL-ViT."
        )
    return _KINDS[kind](name, device)


@cache
def shared_detector(name: str, device: str) -> NamedDetector:
    """One copy of a detector for the whole process."""
    return NamedDetector(name, device)
