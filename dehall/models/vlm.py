"""A local vision-language model that scores and writes replies."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from dehall.cache import Cache
from dehall.images import Photo
from dehall.models.loading import Lazy
from dehall.models.packing import pack
from dehall.models.smolvlm import load_vlm
from dehall.models.views import View, Views
from dehall.state import Usage

YES_OR_NO = " Answer yes or no."
BRIEFLY = " Give a very brief answer."
_PROBES_AT_ONCE = 32


class Vlm:
    """Scores and writes replies about a photo or a crop of it."""

    def __init__(self, name: str, device: str) -> None:
        self.load = Lazy(partial(load_vlm, name, device))
        self.views = Views(self.load)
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
        with self.views.running, torch.inference_mode():
            reply: list[int] = []
            pending, past = self._prompt(question), self.views.past(photo, box)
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

    def _score(self, photo: Photo, box: View, pairs: Sequence[tuple[str, str]]) -> list[float]:
        import torch

        model = self.load().model
        with self.views.running, torch.inference_mode():
            replies = [self._tokens(" " + reply) for _, reply in pairs]
            tree = pack([self._prompt(q) + reply[:-1] for (q, _), reply in zip(pairs, replies, strict=True)])
            # The last tokens of each path are those that predict its reply.
            predictors = [path[-len(reply) :] for path, reply in zip(tree.paths, replies, strict=True)]
            kept = sorted({node for nodes in predictors for node in nodes})
            past = self.views.past(photo, box)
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

    def _prompt(self, question: str) -> list[int]:
        return self._tokens(question) + self.load().tail

    def _tokens(self, text: str) -> list[int]:
        """Users' text stays text: '<image>' is spelled out, not taken for the special token."""
        tokenizer = self.load().processor.tokenizer
        return list(tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))


def _sentences(text: str) -> int:
    """How many sentences have ended. A point after a digit may be a decimal point, so it does not count."""
    return sum(word.endswith((".", "!", "?")) and not word[-2:-1].isdigit() for word in text.split())


@cache
def shared_vlm(name: str, device: str) -> Vlm:
    """One copy of a model for the whole process."""
    return Vlm(name, device)
