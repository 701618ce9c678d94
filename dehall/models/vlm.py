"""A local vision-language model that encodes a picture once and runs every prompt on that prefix."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from PIL import Image

from dehall.cache import Cache
from dehall.images import Photo
from dehall.models.loading import Lazy, load_weights, loading
from dehall.models.memory import tidy
from dehall.models.packing import pack
from dehall.state import Box, Usage

YES_OR_NO = " Answer yes or no."
BRIEFLY = " Give a very brief answer."
_QUESTION = "QUESTION"
_PROBES_AT_ONCE = 32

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


@dataclass(frozen=True)
class _Loaded:
    model: Any
    processor: Any
    head: str
    """The chat template up to the question, with the picture."""
    single: Any
    """Its tokens for a picture of one tile."""
    tail: list[int]
    """Its tokens from the question to the start of the reply."""
    stops: frozenset[int]


class Vlm:
    """Scores and writes replies about a photo or a crop of it."""

    def __init__(self, name: str, device: str) -> None:
        self.name, self._device = name, device
        self.load = Lazy(self._load)
        self._running = threading.RLock()
        self._prefixes: Cache[Prefix] = Cache(24)
        self._tiled: Cache[_Seen] = Cache(8)
        self._scores: Cache[float] = Cache(20_000)
        self._written: Cache[str] = Cache(512)

    def score(self, photo: Photo, box: View, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The log-probability that the reply to each question starts with the given words."""
        known = {pair: self._scores.get((photo.digest, box, pair)) for pair in pairs}
        scores = {pair: value for pair, value in known.items() if value is not None}
        missing = [pair for pair in known if pair not in scores]
        for start in range(0, len(missing), _PROBES_AT_ONCE):
            part = missing[start : start + _PROBES_AT_ONCE]
            for pair, value in zip(part, self._score(photo, box, part), strict=True):
                scores[pair] = value
                self._scores.put((photo.digest, box, pair), value)
        return [scores[pair] for pair in pairs]

    def write(
        self,
        photo: Photo,
        question: str,
        usage: Usage,
        *,
        box: View = None,
        limit: int = 32,
        sentences: int | None = None,
    ) -> str:
        """The greedy reply, up to a number of new tokens or of sentences."""
        key = photo.digest, question, box, limit, sentences
        return self._written.fetch(key, lambda: self._write(photo, question, usage, box, limit, sentences))

    def _write(
        self,
        photo: Photo,
        question: str,
        usage: Usage,
        box: View,
        limit: int,
        sentences: int | None,
    ) -> str:
        import torch

        loaded = self.load()
        tokenizer = loaded.processor.tokenizer
        with self._running, torch.inference_mode():
            reply: list[int] = []
            pending, past = self._prompt(question), self._past(photo, box)
            usage.model_calls += 1
            usage.input_tokens += past.get_seq_length() + len(pending)
            for _ in range(limit):
                token = int(self._forward(pending, past, logits_to_keep=1)[0].argmax())
                if token in loaded.stops:
                    break
                usage.output_tokens += 1
                reply.append(token)
                pending = [token]
                if sentences and _sentences(tokenizer.decode(reply)) >= sentences:
                    break
            return str(tokenizer.decode(reply, skip_special_tokens=True)).strip()

    def tiles(self, photo: Photo) -> range:
        """The photo's tiles, each of which is a view."""
        with self._running:
            return range(len(self._in_tiles(photo).features) - 1)

    def prepare(self, photos: Sequence[Photo]) -> None:
        """Encode several photos in one batch."""
        with self._running:
            new = [photo for photo in photos if self._prefixes.get((photo.digest, None)) is None]
            prefixes = self._encode([photo.pixels for photo in new]) if new else []
            for photo, prefix in zip(new, prefixes, strict=True):
                self._prefixes.put((photo.digest, None), prefix)

    def _score(self, photo: Photo, box: View, pairs: Sequence[tuple[str, str]]) -> list[float]:
        import torch

        model = self.load().model
        with self._running, torch.inference_mode():
            replies = [self._tokens(" " + reply) for _, reply in pairs]
            tree = pack([self._prompt(q) + reply[:-1] for (q, _), reply in zip(pairs, replies, strict=True)])
            # The last tokens of each path are those that predict its reply.
            predictors = [path[-len(reply) :] for path, reply in zip(tree.paths, replies, strict=True)]
            kept = sorted({node for nodes in predictors for node in nodes})
            past = self._past(photo, box)
            offset = past.get_seq_length()
            mask = torch.zeros(len(tree.tokens), offset + len(tree.tokens), dtype=model.dtype)
            mask[:, offset:].masked_fill_(~torch.from_numpy(tree.sees), torch.finfo(model.dtype).min)
            logits = self._forward(
                tree.tokens,
                past,
                attention_mask=mask[None, None].to(model.device),
                position_ids=torch.tensor([tree.depths], device=model.device) + offset,
                logits_to_keep=torch.tensor(kept, device=model.device),
            )
            rows = dict(zip(kept, logits.float().log_softmax(-1).cpu(), strict=True))
        return [
            sum(float(rows[node][token]) for node, token in zip(nodes, reply, strict=True))
            for nodes, reply in zip(predictors, replies, strict=True)
        ]

    def _forward(self, tokens: list[int], past: Any, **options: Any) -> Any:
        import torch

        model = self.load().model
        ids = torch.tensor([tokens], device=model.device)
        return model(input_ids=ids, cache=past, use_cache=True, **options).logits[0]

    def _past(self, photo: Photo, box: View) -> Any:
        """A fresh attention cache that holds the picture."""
        from transformers import DynamicCache

        def encode() -> Prefix:
            if box == "tiles":
                return self._read([self._in_tiles(photo)])[0]
            if isinstance(box, int):
                return self._read([_Seen(self.load().single, self._in_tiles(photo).features[box])])[0]
            return self._encode([photo.crop(box)])[0]

        return DynamicCache(self._prefixes.fetch((photo.digest, box), encode))

    def _encode(self, pictures: list[Image.Image]) -> list[Prefix]:
        return self._read(self._see(pictures, tiles=False))

    def _in_tiles(self, photo: Photo) -> _Seen:
        return self._tiled.fetch(photo.digest, lambda: self._see([photo.pixels], tiles=True)[0])

    def _see(self, pictures: list[Image.Image], tiles: bool) -> list[_Seen]:
        import torch

        loaded = self.load()
        inputs = _inputs(loaded.processor, loaded.head, pictures, tiles).to(loaded.model.device)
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

        model = self.load().model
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

    def _prompt(self, question: str) -> list[int]:
        return self._tokens(question) + self.load().tail

    def _tokens(self, text: str) -> list[int]:
        """Users' text stays text: '<image>' is spelled out, not taken for the special token."""
        tokenizer = self.load().processor.tokenizer
        return list(tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))

    def _load(self) -> _Loaded:
        with loading(self.name) as folder:
            from transformers import AutoModelForImageTextToText, AutoProcessor

            from dehall.models.cpu import speed_up

            processor = AutoProcessor.from_pretrained(folder)
            if not hasattr(getattr(processor, "image_processor", None), "max_image_size"):
                raise ValueError(
                    "only the SmolVLM family runs in process; serve this one with an OpenAI-compatible "
                    "server and name it with --model openai:NAME --base-url URL"
                )
            model = load_weights(AutoModelForImageTextToText, folder, self._device)
            speed_up(model, folder)
        turn = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": _QUESTION}]}
        head, tail = processor.apply_chat_template([turn], add_generation_prompt=True).split(_QUESTION)
        ends = model.generation_config.eos_token_id
        stops = {processor.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        tokens = processor.tokenizer.encode(tail, add_special_tokens=False)
        single = _inputs(processor, head, [Image.new("RGB", (1, 1))], tiles=False).input_ids[0]
        return _Loaded(model, processor, head, single, tokens, frozenset(stops))


def _inputs(processor: Any, head: str, pictures: list[Image.Image], tiles: bool) -> Any:
    """Each picture is resized once, to one tile or two across. The default of four across costs 17 tiles."""
    side = processor.image_processor.max_image_size["longest_edge"] * (2 if tiles else 1)
    return processor(
        text=[head] * len(pictures),
        images=[[each] for each in pictures],
        return_tensors="pt",
        do_image_splitting=tiles,
        size={"longest_edge": side},
    )


def _sentences(text: str) -> int:
    """How many sentences have ended. A point after a digit may be a decimal point, so it does not count."""
    return sum(word.endswith((".", "!", "?")) and not word[-2:-1].isdigit() for word in text.split())


@cache
def shared_vlm(name: str, device: str) -> Vlm:
    """One copy of a model for the whole process."""
    return Vlm(name, device)
