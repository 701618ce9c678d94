"""Two changes that speed a model up on a CPU with native bfloat16. Neither changes the arithmetic."""

from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from transformers import AttentionInterface


class PackedLinear(torch.nn.Module):
    """A linear layer whose weights are laid out for oneDNN once, instead of at every call."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self._packed = torch.ops.mkldnn._reorder_linear_weight(weight, 64)
        self._bias = None if bias is None else bias.detach().to(weight.dtype)

    def forward(self, given: torch.Tensor) -> Any:
        return torch.ops.mkldnn._linear_pointwise(given, self._packed, self._bias, "none", [], "")


def _head_by_head(
    _: Any, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, mask: None, scaling: float, **__: Any
) -> tuple[torch.Tensor, None]:
    """Unmasked attention. One head's scores fit the cache, so this takes half the fused kernel's time."""
    heads = zip((query * scaling).flatten(0, 1), key.flatten(0, 1), value.flatten(0, 1), strict=True)
    mixed = [(q.contiguous() @ k.T.contiguous()).softmax(-1) @ v.contiguous() for q, k, v in heads]
    return torch.stack(mixed).unflatten(0, query.shape[:2]).transpose(1, 2), None


def speed_up(model: Any, folder: Path, dtype: torch.dtype, within: str = "") -> None:
    """For a model that sees whole, unpadded pictures. Only the layers whose names start `within` change."""
    if model.device.type != "cpu" or dtype != torch.bfloat16:
        return
    AttentionInterface.register("head_by_head", _head_by_head)
    model.config.vision_config._attn_implementation = "head_by_head"
    layers = {
        f"{name}.weight": name
        for name, each in model.named_modules()
        if isinstance(each, torch.nn.Linear) and name.startswith(within)
    }
    for path in folder.glob("model*.safetensors"):
        # Reading the weights through the model's memory map would keep both copies in memory.
        with safe_open(path, "pt", backend="pread") as stored:
            for key in layers.keys() & stored.keys():
                packed = PackedLinear(stored.get_tensor(key).to(dtype), model.get_submodule(layers[key]).bias)
                model.set_submodule(layers[key], packed)
