"""AMBER: yes/no questions on objects, attributes and relations, and descriptions scored by their nouns."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from pydantic import BaseModel, RootModel

from dehall.batch import Row
from dehall.errors import InputError
from dehall.evaluation.files import YesNo, find_image, parse, read_as
from dehall.evaluation.grading import (
    YES_OR_NO,
    Benchmark,
    Case,
    Grade,
    Marks,
    Rates,
    Reply,
    classification,
    share,
    yes_or_no,
)
from dehall.files import parse_json, read_text
from dehall.language.lexicon import look_up

_BEFORE_A_NOUN = ("DT", "JJ", "PRP$", "CD", "IN", "VBG")
_JOINING = (",", "and", "or")


class _Query(BaseModel):
    id: int
    image: str
    query: str


class _Annotation(BaseModel):
    id: int
    type: str
    truth: YesNo | list[str]
    hallu: list[str] = []


@dataclass(frozen=True)
class _Vocabulary:
    """The nouns that count, and those that may stand for each annotated object."""

    names: dict[str, set[str]]
    nouns: set[str]
    safe: set[str]

    def mentions(self, text: str) -> list[str]:
        words = ["", *re.findall(r"[a-z]+(?:-[a-z]+)*|[^\w\s]", text.lower())]
        found: list[str] = []
        listing = False
        for before, word in pairwise(words):
            entry = look_up(word)
            forms = word, entry.noun, entry.noun and entry.noun.removesuffix("s")
            noun = next((form for form in forms if form in self.nouns), None)
            led = (
                before.isalpha()
                and before != "that"
                and entry.noun
                and look_up(before).usual in _BEFORE_A_NOUN
            )
            is_noun = entry.usual.startswith("NN") or bool(led)
            # "With skis and tracks" lists things, where "a bird sits and flies" does not.
            is_noun |= listing and before in _JOINING and entry.plural
            if noun and is_noun:
                found.append(noun)
            if word not in _JOINING:
                listing = is_noun and entry.plural
        return found

    def objects(self, labels: list[str]) -> list[set[str]]:
        return [self.names.get(label.lower(), {label.lower()}) for label in labels]


def load(path: Path, images: Path) -> list[Case]:
    annotations = {item.id: item for item, _ in read_as(_Annotation, _beside(path, "annotations.json"))}
    vocabulary = None
    cases = []
    for item, place in read_as(_Query, path):
        if not (known := annotations.get(item.id)):
            raise InputError(f"{place}: annotations.json has no id {item.id}.")
        row = partial(Row, item.id, find_image(images, item.image), item.query, place=place)
        if isinstance(known.truth, bool):
            grade = partial(_grade_answer, known.truth, _dimensions(known.type))
            cases.append(Case(row(baseline=f"{item.query} {YES_OR_NO}"), grade, "yes-no"))
        else:
            vocabulary = vocabulary or _read_vocabulary(path)
            grade = partial(_grade_description, vocabulary, known.truth, known.hallu)
            cases.append(Case(row(baseline=item.query), grade, "descriptions"))
    return cases


def _beside(queries: Path, name: str) -> Path:
    """AMBER keeps its queries one folder below its other files."""
    for folder in queries.resolve().parents[:2]:
        if (folder / name).is_file():
            return folder / name
    raise InputError(f"AMBER's {name} must be in the folder of {queries}, or in the one above.")


def _read_vocabulary(queries: Path) -> _Vocabulary:
    path = _beside(queries, "relation.json")
    related = parse(RootModel[dict[str, list[str]]], parse_json(read_text(path), path.name), path.name).root
    names = {word.lower(): {each.lower() for each in (word, *others)} for word, others in related.items()}
    safe = set(read_text(_beside(queries, "safe_words.txt")).lower().split())
    return _Vocabulary(names, set().union(*names.values()), safe)


def _dimensions(kind: str) -> list[str]:
    if "attribute" in kind:
        return ["attribute", f"attribute.{kind.rpartition('-')[2]}"]
    return ["existence" if kind.endswith("hallucination") else "relation"]


def _grade_answer(truth: bool, dimensions: list[str], reply: Reply | None) -> Grade:
    said = yes_or_no(reply.text) if reply else None
    marks: Marks = {}
    for group in ("", *dimensions):
        marks |= classification(said, truth, positive=False, group=group)
    return Grade(marks, said == truth, closed=True)


def _grade_description(
    vocabulary: _Vocabulary, truth: list[str], tempting: list[str], reply: Reply | None
) -> Grade:
    nouns = vocabulary.mentions(reply.body) if reply else []
    there, lures = vocabulary.objects(truth), vocabulary.objects(tempting)
    counted = [noun for noun in nouns if noun not in vocabulary.safe]
    invented = [noun for noun in counted if not any(noun in names for names in there)]
    right = reply is not None and not invented
    marks: Marks = {
        "chair": (len(invented), len(nouns)),
        "cover": (_covered(there, counted), len(there)),
        **share(not right, "hal"),
        "cog": (_covered(lures, invented), len(lures)),
    }
    return Grade(marks, right)


def _covered(objects: list[set[str]], nouns: list[str]) -> int:
    """How many objects are named. A noun that fits several counts for the first alone."""
    firsts = {next((at for at, names in enumerate(objects) if noun in names), None) for noun in nouns}
    return len(firsts - {None})


def _derive(rates: Rates) -> Rates:
    both = "chair" in rates and "f1" in rates
    return rates | {"amber_score": (1 - rates["chair"] + rates["f1"]) / 2} if both else rates


BENCHMARK = Benchmark(
    load,
    _derive,
    notes={
        "f1": "No is the positive class. A reply counts by its first yes or no.",
        "chair": "Lower is better for chair, hal and cog. Nouns are matched without AMBER's word vectors.",
    },
)
