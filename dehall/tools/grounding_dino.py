"""Grounding DINO: a detector that takes any phrase."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dehall.cache import Cache
from dehall.images import Photo
from dehall.models.loading import Lazy, load_weights, loading
from dehall.state import Box
from dehall.tools.detector_io import CLOSER_SIDE, QUICK_SIDE, pixel_batch, pixel_boxes
from dehall.tools.protocols import Detection

WEAKEST = 0.05
SMALLEST_AREA = 0.001
BOXES_PER_PHRASE = 100

Hits = list[tuple[float, Box]]


@dataclass
class _Prompt:
    """The tokens of one pass, short of the closing one, and where the words of each phrase are in them."""

    tokens: list[int]
    words: dict[str, list[slice]]

    def add(self, phrase: str, words: list[list[int]], period: int) -> None:
        self.words[phrase] = []
        for word in words:
            self.words[phrase].append(slice(len(self.tokens), len(self.tokens) + len(word)))
            self.tokens += word
        self.tokens.append(period)


class GroundingDino:
    """A box scores what its phrase's weakest word does, so 'red car' is not carried by 'car'."""

    family = "dino"
    classes: frozenset[str] | None = None

    def __init__(self, name: str, device: str) -> None:
        self.name, self._device = name, device
        self.load = Lazy(self._load)
        self._running = threading.Lock()
        self._hits: Cache[Hits] = Cache(2048)

    def detect(self, photo: Photo, labels: Sequence[str], *, closer: bool = False) -> list[Detection]:
        side = CLOSER_SIDE if closer else QUICK_SIDE
        phrases = {label: phrase for label in labels if (phrase := _phrase(label))}
        hits = self._known(photo, side, phrases)
        if len(hits) < len(set(phrases.values())):
            with self._running:
                # Another thread may have found some while this one waited.
                hits |= self._known(photo, side, phrases)
                for prompt in self._prompts(set(phrases.values()) - hits.keys()):
                    hits |= self._run(photo, side, prompt)
        return [Detection(label, *hit) for label, phrase in phrases.items() for hit in hits.get(phrase, [])]

    def _known(self, photo: Photo, side: int, phrases: dict[str, str]) -> dict[str, Hits]:
        stored = {phrase: self._hits.get((photo.digest, side, phrase)) for phrase in phrases.values()}
        return {phrase: hits for phrase, hits in stored.items() if hits is not None}

    def _prompts(self, phrases: set[str]) -> list[_Prompt]:
        """Pack the phrases, longest first, into few passes. The model would cut a long text silently."""
        model, tokenizer = self.load()
        room, period = model.config.max_text_len - 1, tokenizer.convert_tokens_to_ids(".")
        words = {phrase: _words(tokenizer, phrase, room - 2) for phrase in sorted(phrases)}
        sizes = {phrase: sum(map(len, each)) + 1 for phrase, each in words.items() if each}
        prompts: list[_Prompt] = []
        for phrase in sorted(sizes, key=lambda phrase: -sizes[phrase]):
            prompt = next((each for each in prompts if len(each.tokens) + sizes[phrase] <= room), None)
            if prompt is None:
                prompts.append(prompt := _Prompt([tokenizer.cls_token_id], {}))
            prompt.add(phrase, words[phrase], period)
        return prompts

    def _run(self, photo: Photo, side: int, prompt: _Prompt) -> dict[str, Hits]:
        import torch

        model, tokenizer = self.load()
        tokens = torch.tensor([[*prompt.tokens, tokenizer.sep_token_id]], device=model.device)
        pixels = pixel_batch([photo.pixels], side).to(model.device)
        half = torch.autocast(model.device.type, torch.float16, enabled=model.device.type != "cpu")
        with torch.inference_mode(), half:
            output = model(pixel_values=pixels, input_ids=tokens)
        scores, shapes = (
            output.logits[0].float().sigmoid().cpu().numpy(),
            output.pred_boxes[0].float().cpu().numpy(),
        )
        boxes = pixel_boxes(shapes, photo)
        large = shapes[:, 2] * shapes[:, 3] >= SMALLEST_AREA
        hits = {}
        for phrase, words in prompt.words.items():
            weakest_word = np.min([scores[:, word].mean(axis=1) for word in words], axis=0)
            hits[phrase] = _best(weakest_word * large, boxes)
            self._hits.put((photo.digest, side, phrase), hits[phrase])
        return hits

    def _load(self) -> tuple[Any, Any]:
        with loading(self.name) as folder:
            import torch
            from transformers import AutoTokenizer, GroundingDinoForObjectDetection

            # Its attention samples the picture at computed coordinates, which half-precision weights would
            # blur. Autocast keeps those exact and still runs the matrix products in half precision.
            model = load_weights(GroundingDinoForObjectDetection, folder, self._device, dtype=torch.float32)
            return model, AutoTokenizer.from_pretrained(folder)


def _phrase(label: str) -> str:
    """A period or question mark would end the phrase, and brackets could spell a special token."""
    return " ".join(re.sub(r"[.?\[\]]", " ", label.lower()).split())


def _words(tokenizer: Any, phrase: str, limit: int) -> list[list[int]]:
    """The tokens of each word, up to `limit` in all."""
    words = []
    for tokens in tokenizer(phrase.split(), add_special_tokens=False)["input_ids"]:
        if word := tokens[:limit]:
            words.append(word)
            limit -= len(word)
    return words


def _best(scores: NDArray[np.float32], boxes: list[Box]) -> Hits:
    ranked = np.argsort(-scores, kind="stable")[:BOXES_PER_PHRASE]
    return [(float(scores[query]), boxes[query]) for query in ranked if scores[query] >= WEAKEST]
