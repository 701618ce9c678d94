"""Each view of a photo, encoded once as the prefix on which every prompt runs."""

import threading
from collections.abc import Callable, Sequence
from typing import Any, Literal

from PIL import Image

from dehall.cache import Cache
from dehall.images import Photo
from dehall.models.memory import tidy
from dehall.models.smolvlm import Loaded, model_inputs
from dehall.state import Box

View = Box | Literal["tiles"] | None
"""A crop; the photo in tiles at twice the resolution, for five times the cost; or the photo."""
Prefix = list[tuple[Any, Any]]
"""The keys and values of each layer after the picture's tokens."""


class Views:
    """`running` lets one pass through the model at a time."""

    def __init__(self, load: Callable[[], Loaded]) -> None:
        self._load = load
        self.running = threading.RLock()
        self._prefixes: Cache[Prefix] = Cache(20)

    def prepare(self, photos: Sequence[Photo]) -> None:
        """Encode several photos in one batch."""
        with self.running:
            new = [photo for photo in photos if self._prefixes.get((photo.digest, None)) is None]
            prefixes = self._encode([photo.pixels for photo in new]) if new else []
            for photo, prefix in zip(new, prefixes, strict=True):
                self._prefixes.put((photo.digest, None), prefix)

    def past(self, photo: Photo, box: View) -> Any:
        """A fresh attention cache that holds the picture."""
        from transformers import DynamicCache

        def encode() -> Prefix:
            if box == "tiles":
                return self._encode([photo.pixels], tiles=True)[0]
            return self._encode([photo.crop(box)])[0]

        return DynamicCache(self._prefixes.fetch((photo.digest, box), encode))

    def _encode(self, pictures: list[Image.Image], tiles: bool = False) -> list[Prefix]:
        import torch

        loaded = self._load()
        inputs = model_inputs(loaded.processor, loaded.head, pictures, tiles).to(loaded.model.device)
        with torch.inference_mode():
            past = loaded.model(**inputs, use_cache=True, logits_to_keep=1).cache
        tidy()
        return [
            [(layer.keys[i : i + 1].clone(), layer.values[i : i + 1].clone()) for layer in past.layers]
            for i in range(len(pictures))
        ]
