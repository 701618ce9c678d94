"""OWL-ViT: a detector that takes any noun, and encodes a photo once for all of them."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dehall.cache import Cache
from dehall.images import Photo
from dehall.models.loading import Lazy, load_weights, loading, placement
from dehall.state import Box
from dehall.tools.detector_io import pixel_boxes
from dehall.tools.protocols import Detection

_RAISED = 1.6
"""Log-odds that move its usual threshold, 0.1, to the 0.35 that the evidence expects of any detector."""
_BOXES_PER_LABEL = 40


@dataclass(frozen=True)
class _Patches:
    """Each patch of a photo has a box, and a linear classifier of the words' embeddings."""

    weights: NDArray[np.float32]
    biases: NDArray[np.float32]
    boxes: list[Box]


class OwlVit:
    """It sees at one resolution, so a closer look finds nothing new."""

    family = "owl"
    classes: frozenset[str] | None = None

    def __init__(self, name: str, device: str) -> None:
        self.name, self._device = name, device
        self.load = Lazy(self._load)
        self._running = threading.Lock()
        self._photos: Cache[_Patches] = Cache(16)
        self._words: Cache[NDArray[np.float32]] = Cache(2048)

    def detect(self, photo: Photo, labels: Sequence[str], *, closer: bool = False) -> list[Detection]:
        patches = self._photos.fetch(photo.digest, lambda: self._see(photo))
        return [each for label in labels for each in self._best(patches, label)]

    def _best(self, patches: _Patches, label: str) -> list[Detection]:
        odds = patches.weights @ self._words.fetch(label, lambda: self._read(label)) + patches.biases
        scores = 0.5 + np.tanh((odds + _RAISED) / 2) / 2
        ranked = np.argsort(-scores, kind="stable")[:_BOXES_PER_LABEL]
        return [Detection(label, float(scores[patch]), patches.boxes[patch]) for patch in ranked]

    def _see(self, photo: Photo) -> _Patches:
        import torch

        model, pictures, _ = self.load()
        pixels, head = pictures(photo.pixels, return_tensors="pt").pixel_values, model.class_head
        with self._running, torch.inference_mode():
            grid = model.image_embedder(pixels.to(model.device, model.owlvit.vision_model.dtype))[0].float()
            hidden = grid.flatten(1, 2)
            scale = head.elu(head.logit_scale(hidden)) + 1
            weights = torch.nn.functional.normalize(head.dense0(hidden), dim=-1) * scale
            biases, boxes = (head.logit_shift(hidden) * scale).squeeze(-1), model.box_predictor(hidden, grid)
        return _Patches(
            weights[0].cpu().numpy(), biases[0].cpu().numpy(), pixel_boxes(boxes[0].cpu().numpy(), photo)
        )

    def _read(self, label: str) -> NDArray[np.float32]:
        import torch

        model, _, tokenizer = self.load()
        with self._running, torch.inference_mode():
            text = tokenizer(
                f"a photo of a {label}",
                truncation=True,
                max_length=model.config.text_config.max_position_embeddings,
                split_special_tokens=True,
                return_tensors="pt",
            )
            pooled = model.owlvit.text_model(text.input_ids.to(model.device)).pooler_output
            embedding = torch.nn.functional.normalize(model.owlvit.text_projection(pooled))
        return np.asarray(embedding[0].cpu())

    def _load(self) -> tuple[Any, Any, Any]:
        with loading(self.name) as folder:
            import torch
            from transformers import AutoTokenizer, OwlViTForObjectDetection, OwlViTImageProcessorPil

            from dehall.models.cpu import speed_up

            # Only the picture's encoder is dear, and a half-precision box is off by several pixels.
            model = load_weights(OwlViTForObjectDetection, folder, self._device, dtype=torch.float32)
            dtype = placement(self._device)[1]
            speed_up(model, folder, dtype, within="owlvit.vision_model.")
            model.owlvit.vision_model.to(dtype)
            model.layer_norm.to(dtype)
            return (
                model,
                OwlViTImageProcessorPil.from_pretrained(folder),
                AutoTokenizer.from_pretrained(folder),
            )
