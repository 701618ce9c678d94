"""Fit the classifier that tells questions about the world from questions about the picture.

    python benchmarks/commonsense/fit_wordings.py [ROWS.jsonl ...]

It learns from the model-written wordings.jsonl, fit.jsonl and dev.jsonl beside this file, and takes every
question in the given batch files as one about its picture.
It rewrites dehall/language/meaning/knowing.json.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from dehall.language import read_question
from dehall.language.lexicon import look_up
from dehall.language.meaning import knowing
from dehall.models.loading import load_weights, loading

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
PATTERN_SCALE = 0.2
PENALTY = 0.05
FROM_EACH_FILE = 250


def rows_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def embeddings() -> dict[str, np.ndarray]:
    """Each common English word's embedding, less their mean."""
    with loading(EMBEDDER) as folder:
        model, tokenizer = load_weights(AutoModel, folder, "cpu"), AutoTokenizer.from_pretrained(folder)
    words = sorted(w for w in tokenizer.get_vocab() if w.isascii() and w.isalpha() and look_up(w).known)
    with torch.inference_mode():
        batches = (tokenizer(words[at : at + 512], return_tensors="pt") for at in range(0, len(words), 512))
        vectors = torch.cat([model(**batch).last_hidden_state.float().mean(1) for batch in batches])
    vectors = torch.nn.functional.normalize(vectors, dim=1)
    return dict(zip(words, (vectors - vectors.mean(0)).numpy(), strict=True))


def fit(features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method, over the examples as there are fewer of them than features."""
    kernel, shares = features @ features.T, np.zeros(len(labels))
    balance = np.where(labels, 0.5 / labels.mean(), 0.5 / (1 - labels.mean()))
    for _ in range(12):
        chance = 1 / (1 + np.exp(-(odds := kernel @ shares)))
        spread = chance * (1 - chance) + 1e-6
        shares = np.linalg.solve(
            kernel + np.diag(PENALTY / spread / balance), odds + (labels - chance) / spread
        )
    return np.asarray(features.T @ shares)


def main() -> None:
    examples = {
        row["question"]: row["knowledge"] for row in rows_of(Path(__file__).with_name("wordings.jsonl"))
    }
    for split in ("fit", "dev"):
        examples |= {row["question"]: True for row in rows_of(Path(__file__).with_name(f"{split}.jsonl"))}
    for name in sys.argv[1:]:
        questions = sorted({row["question"] for row in rows_of(Path(name))})
        examples |= dict.fromkeys(
            random.Random(0).sample(questions, min(len(questions), FROM_EACH_FILE)), False
        )
    readings, vectors = [read_question(each) for each in examples], embeddings()
    counts = Counter(pattern for each in readings for pattern in knowing.patterns_of(each))
    columns = {pattern: at for at, pattern in enumerate(sorted(each for each in counts if counts[each] > 1))}

    patterns, meanings = np.zeros((len(readings), len(columns))), np.zeros((len(readings), len(vectors["a"])))
    for row, reading in enumerate(readings):
        patterns[row, [columns[each] for each in knowing.patterns_of(reading) if each in columns]] = (
            PATTERN_SCALE
        )
        said = knowing.words_of(reading.stem)
        meanings[row] = sum(vectors.get(word, 0) for word in said) / len(said) ** 0.5
    features, labels = np.hstack([patterns, meanings]), np.array(list(examples.values()))

    folds = np.arange(len(labels)) % 5
    said_yes = np.zeros(len(labels), dtype=bool)
    for fold in range(5):
        said_yes[folds == fold] = (
            features[folds == fold] @ fit(features[folds != fold], labels[folds != fold]) > 0
        )
    print(
        f"Held out: {said_yes[labels].mean():.1%} of knowledge, {said_yes[~labels].mean():.1%} of the others"
    )

    weights, by_steps = fit(features, labels), defaultdict(list)
    for word, vector in vectors.items():
        by_steps[round(vector @ weights[len(columns) :] / knowing.UNIT)].append(word)
    stored = {
        "patterns": {each: round(weights[at] * PATTERN_SCALE, 2) for each, at in columns.items()},
        "words": {steps: " ".join(by_steps[steps]) for steps in sorted(by_steps)},
    }
    Path(knowing.__file__).with_suffix(".json").write_text(
        json.dumps(stored, indent=0) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
