"""Find a question's answer in passages: one model ranks them, and another marks the answer's words."""

import math
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

from dehall.models.loading import Lazy, load_weights, loading
from dehall.state import Source
from dehall.tools.protocols import Extract

_PAIR_TOKENS = 384
_ANSWER_TOKENS = 30


class QaExtractor:
    """`name` is a model that can find no answer, as those trained on SQuAD 2.0 can."""

    def __init__(self, name: str, ranker: str, device: str) -> None:
        self._reader = Lazy(lambda: _load("AutoModelForQuestionAnswering", name, device))
        self._ranker = Lazy(lambda: _load("AutoModelForSequenceClassification", ranker, device))
        self._running = threading.Lock()

    def rank(self, question: str, sources: Sequence[Source]) -> list[float]:
        _, output = self._run(self._ranker, question, sources)
        return [_chance(odds) for odds in output.logits[:, 0].float().tolist()]

    def extract(self, question: str, sources: Sequence[Source]) -> list[Extract]:
        import torch

        tokens, output = self._run(self._reader, question, sources)
        found = []
        for row, source in enumerate(sources):
            skipped = len(_titled(source)) - len(source.text)
            places = tokens.encodings[row].offsets
            sides = zip(tokens.sequence_ids(row), places, strict=True)
            inside = torch.tensor([side == 1 and start >= skipped for side, (start, _) in sides])
            odds = (output.start_logits[row, :, None] + output.end_logits[row]).float().cpu()
            allowed = (inside[:, None] & inside).triu().tril(_ANSWER_TOKENS)
            # The first token stands for "no answer".
            odds = (odds - odds[0, 0]).masked_fill(~allowed, -math.inf)
            first, last = divmod(int(odds.argmax()), len(odds))
            span = max(places[first][0] - skipped, 0), max(places[last][1] - skipped, 0)
            found.append(Extract(span, _chance(float(odds.max()) / 2)))
        return found

    def _run(self, load: Lazy[Any], question: str, sources: Sequence[Source]) -> tuple[Any, Any]:
        import torch

        model, tokenizer = load()
        with self._running, torch.inference_mode():
            tokens = tokenizer(
                [question] * len(sources),
                [_titled(source) for source in sources],
                padding=True,
                truncation=True,
                max_length=_PAIR_TOKENS,
                split_special_tokens=True,
                return_tensors="pt",
            )
            return tokens, model(**tokens.to(model.device))


def _titled(source: Source) -> str:
    """The title tells the model what 'it' is."""
    return f"{source.title}: {source.text}" if source.title else source.text


def _chance(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def _load(kind: str, name: str, device: str) -> tuple[Any, Any]:
    with loading(name) as folder:
        import transformers

        model = load_weights(getattr(transformers, kind), folder, device)
        return model, transformers.AutoTokenizer.from_pretrained(folder)


@cache
def shared_extractor(name: str, ranker: str, device: str) -> QaExtractor:
    """The process's one extractor with these models on this device."""
    return QaExtractor(name, ranker, device)
