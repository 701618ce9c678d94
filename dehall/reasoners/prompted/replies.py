"""The JSON that each stage asks of the model, and how a reply is read."""

import re
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator
from pydantic.json_schema import GenerateJsonSchema, SkipJsonSchema

from dehall import limits
from dehall.reasoners.prompted.lines import spelled_out
from dehall.state import Verdict

CLAIMS_AT_ONCE = 60
"""As many verdicts as fit in one reply."""

Words = Annotated[str, StringConstraints(min_length=1)]
Label = Annotated[str, StringConstraints(min_length=1, max_length=80, to_lower=True)]
Question = Annotated[str, StringConstraints(max_length=2 * limits.QUESTION_CHARACTERS)]
Probability = Annotated[float, Field(ge=0, le=1)]
Claims = Annotated[list[Words], Field(max_length=CLAIMS_AT_ONCE)]

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_PROBLEMS_NAMED = 3
_WRITING_ORDER = {"number": -2, "facts": -1}
"""A schema fixes the order of writing, and a model must look at the parts before it judges the whole."""


class Reply(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value is not None}
        return given

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the JSON object in a reply, whatever surrounds it. Raises `ValueError` with the problem."""
        text = _THINKING.sub("", text)
        start, end = text.find("{"), text.rfind("}")
        if not 0 <= start < end:
            raise ValueError("it held no JSON object" if text.strip() else "it was empty")
        try:
            return cls.model_validate_json(text[start : end + 1])
        except ValidationError as error:
            problems = [
                f"{'.'.join(map(str, each['loc']))}: {each['msg']}".removeprefix(": ")
                for each in error.errors()[:_PROBLEMS_NAMED]
            ]
            raise ValueError("; ".join(problems)) from None


class Fact(Reply):
    id: str = ""
    role: Literal["presumed", "asked", "seen"] | None = None
    quote: str = ""
    negated: bool = False
    belief: Probability
    instead: str = ""


class ObjectFact(Fact):
    label: Label
    other_than: list[str] = []


class AttributeFact(Fact):
    object_id: str
    value: Label


class RelationFact(Fact):
    subject_id: str
    predicate: Label
    object_id: str


class CountFact(Fact):
    object_id: str
    value: Annotated[int, Field(ge=0)]
    bound: Literal["exactly", "at_least", "at_most"] = "exactly"
    among: list[str] = []


class WritingFact(Fact):
    label: str = ""
    text: Words


class OtherFact(Fact):
    text: Words


class Facts(Reply):
    """The model writes `facts`, and the fields that the schema skips are read from those lines."""

    facts: list[str] = []
    objects: SkipJsonSchema[list[ObjectFact]] = []
    attributes: SkipJsonSchema[list[AttributeFact]] = []
    relations: SkipJsonSchema[list[RelationFact]] = []
    counts: SkipJsonSchema[list[CountFact]] = []
    writings: SkipJsonSchema[list[WritingFact]] = []
    others: SkipJsonSchema[list[OtherFact]] = []
    zoom: SkipJsonSchema[list[tuple[float, float, float, float]]] = []
    english: SkipJsonSchema[str] = ""

    @model_validator(mode="before")
    @classmethod
    def _read_the_lines(cls, given: Any) -> Any:
        lines = given.get("facts") if isinstance(given, dict) else None
        if lines and isinstance(lines, list) and all(isinstance(line, str) for line in lines):
            return given | spelled_out(lines)
        return given


class Perceived(Facts):
    question: SkipJsonSchema[Question] = ""
    revised: SkipJsonSchema[Question] = ""
    claims: SkipJsonSchema[Claims] = []
    draft: Words
    sure: Probability = 1.0


class Revised(Reply):
    revised_question: Annotated[Question, StringConstraints(min_length=1)]


class Induced(Reply):
    claims: Claims


class Ruling(Reply):
    claim: int
    source: int = 0
    verdict: Verdict
    confidence: Probability


class Judged(Reply):
    verdicts: list[Ruling]


class Answered(Facts):
    answer: Words
    sure: Probability = 1.0


class Translated(Reply):
    notes: list[str]


class QuotedClaim(Reply):
    text: Words
    quote: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_a_line(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given


class Numbered(Reply):
    number: int


class SentenceFacts(Facts, Numbered):
    claims: SkipJsonSchema[list[QuotedClaim]] = []
    fix: SkipJsonSchema[str | None] = None
    aside: SkipJsonSchema[bool] = False
    belief: Probability | None = None


class Read(Reply):
    sentences: list[SentenceFacts]


class Rewrite(Numbered):
    text: str


class Corrected(Reply):
    sentences: list[Rewrite]


def expect_numbers(given: list[int], wanted: list[int], name: str) -> None:
    """Refuse a reply that skips, repeats or invents an entry."""
    if sorted(given) != sorted(wanted):
        raise ValueError(f"it must have one entry for each {name} of {wanted}, but had {given}")


@cache
def schema_of(shape: type[Reply]) -> dict[str, Any]:
    """The JSON schema that a server is asked to enforce."""
    return shape.model_json_schema(schema_generator=_PortableSchema)


class _PortableSchema(GenerateJsonSchema):
    """What strict modes accept: every field required, and no defaults or bounds. `parse` checks those."""

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def update_with_validations(self, json_schema: Any, core_schema: Any, mapping: Any) -> None:
        pass

    def model_schema(self, schema: Any) -> dict[str, Any]:
        described = super().model_schema(schema)
        fields = sorted(described["properties"].items(), key=lambda field: _WRITING_ORDER.get(field[0], 0))
        described.pop("description", None)
        return described | {"properties": dict(fields), "additionalProperties": False}
