"""Judge claims against passages with a natural language inference (NLI) model."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from dehall.cache import Cache
from dehall.models.loading import Lazy, load_weights, loading
from dehall.state import Claim, Source, Usage, Verdict
from dehall.tools.search.topic import covers_counts, on_topic

PASSAGES = 3
SUPPORT = 0.9
CONTRADICTION = 0.5
PAIR_TOKENS = 512
PAIRS_AT_ONCE = 16

Pair = tuple[str, str]
"""A premise and a hypothesis."""


class Scores(NamedTuple):
    entailment: float
    contradiction: float


class Reading(NamedTuple):
    """What one passage says of a claim."""

    source: Source
    verdict: Verdict
    strength: float


class NliJudge:
    """The first passage that settles a claim decides it, but a contradiction must go unopposed."""

    def __init__(self, name: str, device: str) -> None:
        self.name, self._device = name, device
        self.load = Lazy(self._load)
        self._running = threading.Lock()
        self._scores: Cache[Scores] = Cache(4096)

    def judge(self, claims: Sequence[Claim], usage: Usage) -> list[Claim]:
        reading_lists = [(claim, _worth_reading(claim)) for claim in claims]
        scores = self.score([_pair(claim, source) for claim, sources in reading_lists for source in sources])
        return [
            _decide(claim, [_reading(claim, source, scores[_pair(claim, source)]) for source in sources])
            for claim, sources in reading_lists
        ]

    def score(self, pairs: Sequence[Pair]) -> dict[Pair, Scores]:
        """The model's own probabilities for each pair."""
        scores = {pair: stored for pair in pairs if (stored := self._scores.get(pair)) is not None}
        # Pairs of like length share a batch, so little of it is padding.
        new = sorted(set(pairs) - scores.keys(), key=lambda pair: (len(pair[0]) + len(pair[1]), pair))
        for start in range(0, len(new), PAIRS_AT_ONCE):
            batch = new[start : start + PAIRS_AT_ONCE]
            for pair, result in zip(batch, self._run(batch), strict=True):
                scores[pair] = result
                self._scores.put(pair, result)
        return scores

    def _run(self, pairs: list[Pair]) -> list[Scores]:
        import torch

        model, tokenizer, columns = self.load()
        with self._running, torch.inference_mode():
            tokens = tokenizer(
                [premise for premise, _ in pairs],
                [hypothesis for _, hypothesis in pairs],
                padding=True,
                truncation=True,
                max_length=PAIR_TOKENS,
                split_special_tokens=True,
                return_tensors="pt",
            )
            probabilities = model(**tokens.to(model.device)).logits.float().softmax(-1)
        return [Scores(*row) for row in probabilities[:, columns].tolist()]

    def _load(self) -> tuple[Any, Any, list[int]]:
        with loading(self.name) as folder:
            from transformers import AutoModelForSequenceClassification, AutoTokenizer

            model = load_weights(AutoModelForSequenceClassification, folder, self._device)
            columns = {label.lower(): column for column, label in model.config.id2label.items()}
            if not columns.keys() >= set(Scores._fields):
                raise ValueError(
                    f"a judge needs the labels entailment and contradiction, not {list(columns)}"
                )
            return model, AutoTokenizer.from_pretrained(folder), [columns[label] for label in Scores._fields]


@cache
def shared_judge(name: str, device: str) -> NliJudge:
    """The process's one judge of this name on this device."""
    return NliJudge(name, device)


def _worth_reading(claim: Claim) -> list[Source]:
    """The top hit is read even off topic, since it may only use another word: 'refrigerator' for 'fridge'."""
    later = [source for source in claim.evidence[1:] if on_topic(claim.text, source)]
    return [*claim.evidence[:1], *later][:PASSAGES]


def _pair(claim: Claim, source: Source) -> Pair:
    """The title tells the model who 'he' or 'it' is."""
    return f"{source.title}: {source.text}" if source.title else source.text, claim.text


def _reading(claim: Claim, source: Source, scores: Scores) -> Reading:
    # NLI models assume that both texts are about one thing, so they find unrelated texts contradictory.
    against = scores.contradiction if on_topic(claim.text, source) else 0.0
    # They also find "Cats have six legs" entailed by almost any sentence about cats.
    support = scores.entailment if covers_counts(claim.text, source) else 0.0
    verdict: Verdict = "unknown"
    if support >= SUPPORT:
        verdict = "supported"
    elif against >= CONTRADICTION:
        verdict = "contradicted"
    return Reading(source, verdict, round(max(support, against), 4))


def _decide(claim: Claim, readings: list[Reading]) -> Claim:
    readings = sorted(readings, key=lambda reading: reading.verdict == "unknown")
    evidence = [reading.source.model_copy(update={"score": reading.strength}) for reading in readings]
    verdicts = [reading.verdict for reading in readings] or ["unknown"]
    outcome: dict[str, object]
    if verdicts[0] == "unknown":
        doubt = 1 - max((reading.strength for reading in readings), default=0.0)
        outcome = {
            "verdict": "unknown",
            "confidence": round(doubt, 4),
            "note": "the sources do not settle it",
        }
    elif verdicts[0] == "contradicted" and "supported" in verdicts:
        outcome = {"verdict": "unknown", "confidence": None, "note": "the sources disagree"}
    else:
        outcome = {"verdict": verdicts[0], "confidence": readings[0].strength}
    return claim.model_copy(update={**outcome, "evidence": evidence})
