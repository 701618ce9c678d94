"""BLIP's image-text matching head as a matcher."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from dehall.cache import Cache
from dehall.images import Photo
from dehall.models.loading import Lazy, load_weights, loading
from dehall.state import Box
from dehall.tools.protocols import Probe

if TYPE_CHECKING:
    import torch

CAPTION_TOKENS = 64
CAPTIONS_AT_ONCE = 32


class Blip:
    """Encodes a crop once, then reads every caption against it."""

    def __init__(self, name: str, device: str) -> None:
        self.name, self._device = name, device
        self.load = Lazy(self._load)
        self._running = threading.Lock()
        self._crops: Cache[torch.Tensor] = Cache(32)
        self._scores: Cache[float] = Cache(8192)

    def match(self, photo: Photo, probes: Sequence[Probe], box: Box | None = None) -> list[float]:
        crop = (photo.digest, box)
        captions = dict.fromkeys(probe.caption for probe in probes)
        scores = {each: score for each in captions if (score := self._scores.get((crop, each))) is not None}
        new = [caption for caption in captions if caption not in scores]
        for start in range(0, len(new), CAPTIONS_AT_ONCE):
            batch = new[start : start + CAPTIONS_AT_ONCE]
            with self._running:
                features = self._crops.fetch(crop, lambda: self._encode(photo, box))
                scores.update(zip(batch, self._read(features, batch), strict=True))
        for caption in new:
            self._scores.put((crop, caption), scores[caption])
        return [scores[probe.caption] for probe in probes]

    def _encode(self, photo: Photo, box: Box | None) -> "torch.Tensor":
        import torch

        model, processor, _ = self.load()
        pixels = processor(
            photo.crop(box), input_data_format="channels_last", return_tensors="pt"
        ).pixel_values
        with torch.inference_mode():
            features: torch.Tensor = model.vision_model(
                pixels.to(model.device, model.dtype)
            ).last_hidden_state
        return features

    def _read(self, features: "torch.Tensor", captions: list[str]) -> list[float]:
        import torch

        model, _, tokenizer = self.load()
        text = tokenizer(
            captions,
            padding=True,
            truncation=True,
            max_length=CAPTION_TOKENS,
            split_special_tokens=True,
            return_tensors="pt",
        ).to(model.device)
        with torch.inference_mode():
            # The one crop is broadcast over the captions, so its keys and values are projected once too.
            read = model.text_encoder(text.input_ids, text.attention_mask, encoder_hidden_states=features)
            logits = model.itm_head(read.last_hidden_state[:, 0])
        scores: list[float] = logits.float().softmax(-1)[:, 1].tolist()
        return scores

    def _load(self) -> tuple[Any, Any, Any]:
        with loading(self.name) as folder:
            from transformers import AutoTokenizer, BlipForImageTextRetrieval, BlipImageProcessorPil

            model = load_weights(BlipForImageTextRetrieval, folder, self._device)
            return model, BlipImageProcessorPil.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)


@cache
def shared_blip(name: str, device: str) -> Blip:
    """The process's one matcher of this name on this device."""
    return Blip(name, device)
