"""DETR: a detector with a closed set of classes."""

import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from dehall.cache import Cache
from dehall.images import Photo
from dehall.models.loading import Lazy, load_weights, loading, placement, read_config
from dehall.models.memory import tidy
from dehall.state import Box
from dehall.tools.detector_io import CLOSER_SIDE, CROP_SIDE, QUICK_SIDE, input_shape, pixel_batch, pixel_boxes
from dehall.tools.protocols import Detection

_WEAKEST = 0.0005
# COCO named 91 classes and labelled 80. A config lists all 91, but the model never saw these.
_NEVER_TRAINED = frozenset(
    {
        "N/A",
        "street sign",
        "hat",
        "shoe",
        "eye glasses",
        "plate",
        "mirror",
        "window",
        "desk",
        "door",
        "blender",
    }
)

Output = tuple[NDArray[np.float32], NDArray[np.float32]]
"""For each query, its class probabilities, and its box as fractions: centre, then size."""


class Detr:
    """One pass finds every class, so later questions about a photo cost nothing."""

    family = "detr"

    def __init__(self, name: str, device: str) -> None:
        self.name, self._device = name, device
        self.load = Lazy(self._load)
        self._running = threading.Lock()
        self._outputs: Cache[Output] = Cache(256)

    @cached_property
    def _indices(self) -> dict[str, int]:
        indices = {label: int(index) for index, label in read_config(self.name)["id2label"].items()}
        untrained = _NEVER_TRAINED if indices.get("toothbrush") == 90 else frozenset()
        return {label.lower(): index for label, index in indices.items() if label not in untrained}

    @cached_property
    def classes(self) -> frozenset[str] | None:
        return frozenset(self._indices)

    def detect(self, photo: Photo, labels: Sequence[str], *, closer: bool = False) -> list[Detection]:
        return self._detect(photo, labels, None, CLOSER_SIDE if closer else QUICK_SIDE)

    def detect_within(self, photo: Photo, labels: Sequence[str], box: Box) -> list[Detection]:
        return self._detect(photo, labels, box, CROP_SIDE)

    def _detect(self, photo: Photo, labels: Sequence[str], crop: Box | None, side: int) -> list[Detection]:
        key = photo.digest, crop, side
        scores, boxes = self._outputs.fetch(key, lambda: self._run([photo.crop(crop)], side)[0])
        pixels = pixel_boxes(boxes, photo, crop)
        known = {label: scores[:, self._indices[label]] for label in labels if label in self._indices}
        # Its best guess is always given, however weak, since that is where to look again.
        return [
            Detection(label, float(own[query]), pixels[query])
            for label, own in known.items()
            for query in np.flatnonzero(own >= min(_WEAKEST, own.max()))
        ]

    def prepare(self, photos: Sequence[Photo]) -> None:
        """Run the quick pass on several photos. Only equal shapes share a batch: padding moves scores."""
        shapes: dict[tuple[int, int], list[Photo]] = {}
        for photo in photos:
            if self._outputs.get((photo.digest, None, QUICK_SIDE)) is None:
                shapes.setdefault(input_shape(photo.pixels, QUICK_SIDE), []).append(photo)
        for alike in shapes.values():
            for photo, output in zip(
                alike, self._run([each.pixels for each in alike], QUICK_SIDE), strict=True
            ):
                self._outputs.put((photo.digest, None, QUICK_SIDE), output)

    def _run(self, pictures: list[Image.Image], side: int) -> list[Output]:
        import torch

        model = self.load()
        batch = pixel_batch(pictures, side)
        with self._running, torch.inference_mode():
            # The heads stay in full precision: a half-precision box is off by several pixels.
            hidden = model.model(batch.to(model.device, model.model.dtype)).last_hidden_state.float()
            scores = model.class_labels_classifier(hidden).softmax(-1).cpu().numpy()
            boxes = model.bbox_predictor(hidden).sigmoid().cpu().numpy()
        if side > CROP_SIDE:
            tidy()
        return list(zip(scores, boxes, strict=True))

    def _load(self) -> Any:
        with loading(self.name) as folder:
            import torch
            from transformers import DetrForObjectDetection

            model = load_weights(
                DetrForObjectDetection, folder, self._device, dtype=torch.float32, **without_timm(folder)
            )
            _fold_norms(model)
        model.model.to(placement(self._device)[1])
        return model.to(memory_format=torch.channels_last)


def _fold_norms(model: Any) -> None:
    """Fold each frozen batch norm into the convolution before it, which spares two passes over its output."""
    import torch
    from torch.nn.utils.fusion import fuse_conv_bn_weights

    for block in list(model.modules()):
        if hasattr(block, "convolution") and hasattr(block, "normalization"):
            conv, norm = block.convolution, block.normalization
            conv.weight, conv.bias = fuse_conv_bn_weights(
                conv.weight, conv.bias, norm.running_mean, norm.running_var, 1e-5, norm.weight, norm.bias
            )
            block.normalization = torch.nn.Identity()
        if isinstance(block, torch.nn.ReLU):
            block.inplace = True


def without_timm(folder: Path) -> dict[str, Any]:
    """Options that load a timm ResNet's weights into transformers' own, which needs no torchvision."""
    from transformers import DetrConfig, ResNetConfig

    config = DetrConfig.from_pretrained(folder)
    depths = {"resnet50": [3, 4, 6, 3], "resnet101": [3, 4, 23, 3]}
    backbone = getattr(config.backbone_config, "backbone", None)
    if backbone not in depths or config.dilation:
        return {}
    config.backbone_config = ResNetConfig.from_dict({"depths": depths[backbone], "out_features": ["stage4"]})
    names = {
        r"model\.conv1\.": "model.embedder.embedder.convolution.",
        r"model\.bn1\.": "model.embedder.embedder.normalization.",
    }
    for stage in range(4):
        old, new = rf"model\.layer{stage + 1}\.(\d+)\.", rf"model.encoder.stages.{stage}.layers.\1."
        names[old + r"downsample\.0\."] = new + "shortcut.convolution."
        names[old + r"downsample\.1\."] = new + "shortcut.normalization."
        for step in range(3):
            names[old + rf"conv{step + 1}\."] = new + f"layer.{step}.convolution."
            names[old + rf"bn{step + 1}\."] = new + f"layer.{step}.normalization."
    return {"config": config, "key_mapping": names}
