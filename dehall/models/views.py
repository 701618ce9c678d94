"""Each view of a photo, encoded once as the prefix on which every prompt runs."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from PIL import Image

from dehall.cache import Cache
from dehall.images import Photo
from dehall.models.memory import tidy
from dehall.models.smolvlm import Loaded, model_inputs
from dehall.state import Box

View = Box | Literal["tiles"] | int | None
"""A crop; the photo in tiles at twice the resolution, for five times the cost; one tile; or the photo."""
Prefix = list[tuple[Any, Any]]
"""The keys and values of each layer after the picture's tokens."""


@dataclass(frozen=True)
class _Seen:
    """A picture after the vision encoder."""

    tokens: Any
    """The template's head, with a place for each of `features`."""
    features: Any
    """By tile. Where there are several, the last is the whole picture."""


class Views:
    """`running` lets one pass through the model at a time."""

    def __init__(self, load: Callable[[], Loaded]) -> None:
        self._load = load
        self.running = threading.RLock()
        self._prefixes: Cache[Prefix] = Cache(20)
        self._tiled: Cache[_Seen] = Cache(8)

    def tiles(self, photo: Photo) -> range:
        """The photo's tiles, each of which is a view."""
        with self.running:
            return range(len(self._in_tiles(photo).features) - 1)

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
                return self._read([self._in_tiles(photo)])[0]
            if isinstance(box, int):
                return self._read([_Seen(self._load().single, self._in_tiles(photo).features[box])])[0]
            return self._encode([photo.crop(box)])[0]

        return DynamicCache(self._prefixes.fetch((photo.digest, box), encode))

    def _encode(self, pictures: list[Image.Image]) -> list[Prefix]:
        return self._read(self._see(pictures, tiles=False))

    def _in_tiles(self, photo: Photo) -> _Seen:
        return self._tiled.fetch(photo.digest, lambda: self._see([photo.pixels], tiles=True)[0])

    def _see(self, pictures: list[Image.Image], tiles: bool) -> list[_Seen]:
        import torch

        loaded = self._load()
        inputs = model_inputs(loaded.processor, loaded.head, pictures, tiles).to(loaded.model.device)
        with torch.inference_mode():
            found = loaded.model.get_image_features(inputs.pixel_values, inputs.pixel_attention_mask)
        tidy()
        per_tile = loaded.processor.image_seq_len
        return [
            _Seen(tokens, features.unflatten(0, (-1, per_tile)))
            for tokens, features in zip(inputs.input_ids, found.pooler_output, strict=True)
        ]

    def _read(self, seen: list[_Seen]) -> list[Prefix]:
        import torch

        model = self._load().model
        with torch.inference_mode():
            tokens = torch.stack([each.tokens for each in seen]).to(model.device)
            embedded = model.get_input_embeddings()(tokens)
            features = torch.stack([each.features for each in seen])
            embedded[tokens == model.config.image_token_id] = features.flatten(0, -2)
            past = model(inputs_embeds=embedded, use_cache=True, logits_to_keep=1).cache
        return [
            [(layer.keys[i : i + 1].clone(), layer.values[i : i + 1].clone()) for layer in past.layers]
            for i in range(len(seen))
        ]
