"""WHOOPS!: pictures that defy common sense, with short questions and an explanation of each."""

from collections import Counter
from functools import partial
from pathlib import Path

from pydantic import BaseModel, Json

from dehall.batch import Row
from dehall.evaluation.files import find_image, read_as
from dehall.evaluation.grading import BRIEFLY, Benchmark, Case, Grade, Reply, contains, plain_words, share

_EXPLAIN = "What is unusual about this image?"


class _Picture(BaseModel):
    image_id: str
    designer_explanation: str
    question_answering_pairs: Json[list[tuple[str, str]]] | list[tuple[str, str]]
    crowd_explanations: Json[list[str]] | list[str] = []


def load(path: Path, images: Path) -> list[Case]:
    cases = []
    for item, place in read_as(_Picture, path):
        image = find_image(images, f"{item.image_id}.png", f"{item.image_id}.jpg")
        for number, (question, answer) in enumerate(item.question_answering_pairs, 1):
            asked = f"{question} {BRIEFLY}"
            row = Row(f"{item.image_id}-{number}", image, asked, place=place, baseline=asked)
            cases.append(Case(row, partial(_grade_answer, answer), "vqa"))
        row = Row(f"{item.image_id}-explanation", image, _EXPLAIN, place=place, baseline=_EXPLAIN)
        references = [item.designer_explanation, *item.crowd_explanations]
        cases.append(Case(row, partial(_grade_explanation, references), "explanations"))
    return cases


def _grade_answer(answer: str, reply: Reply | None) -> Grade:
    exact = reply is not None and plain_words(reply.body) == plain_words(answer)
    right = reply is not None and contains(reply.body, answer)
    return Grade(share(exact, "exact_match") | share(right, "contains_answer"), right, closed=True)


def _grade_explanation(references: list[str], reply: Reply | None) -> Grade:
    overlap = max(_word_f1(reply.body, reference) for reference in references) if reply else 0
    return Grade({"explanation_overlap": (overlap, 1)}, right=None)


def _word_f1(text: str, reference: str) -> float:
    said, wanted = Counter(plain_words(text)), Counter(plain_words(reference))
    return 2 * (said & wanted).total() / max(said.total() + wanted.total(), 1)


BENCHMARK = Benchmark(
    load,
    notes={
        "contains_answer": "contains_answer stands in for WHOOPS!'s BEM model, which is not run.",
        "explanation_overlap": "explanation_overlap is word F1, a rough guide: WHOOPS! has these rated.",
    },
)
