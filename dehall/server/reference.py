"""What the OpenAPI document says beyond the routes' own types: examples, failures and streamed events."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from dehall.server.failures import Failure, failure_of
from dehall.server.streaming import event
from dehall.state import StageEvent
from dehall.views import Step, View

Json = dict[str, Any]
Responses = dict[int | str, Json]

_REFERENCE = "#/components/schemas/{model}"
_FAILURES = {
    400: ("The request or its photo cannot be used.", "The question is empty."),
    401: ("The server has a key, and the request lacks it.", "The API key is missing or wrong."),
    403: ("The host, origin or proxy is not allowed.", "This origin is not allowed."),
    408: ("The upload stalled.", "The upload stalled for 30 seconds."),
    410: ("The photo's `id` is no longer kept.", "The server no longer has this photo. Send it again."),
    413: (
        "The body, photo or text is past its limit.",
        "The question has 5,000 characters; the limit is 4,000.",
    ),
    429: ("The line is full. Wait for `Retry-After`.", "The server is busy. Try again shortly."),
    500: ("A fault in DeHall.", "The server failed on this request. Its log says why."),
    502: ("The model gave no usable reply.", "The model's reply was empty."),
    503: ("A setting or key is wrong, or the server is stopping.", "The server is stopping."),
}
_OF_ANY_ROUTE = (401, 403, 500)
_QUESTION, _PHOTO = "What colour is the dog?", "https://example.com/cat.jpg"
_CHAT = [{"type": "text", "text": _QUESTION}, {"type": "image_url", "image_url": {"url": _PHOTO}}]
_INPUT = [{"type": "input_text", "text": _QUESTION}, {"type": "input_image", "image_url": _PHOTO}]
_EXAMPLES = {
    "AskRequest": {"image": _PHOTO, "question": _QUESTION},
    "CheckRequest": {"image": _PHOTO, "text": "A dog looks at the camera."},
    "ChatRequest": {"model": "dehall", "messages": [{"role": "user", "content": _CHAT}]},
    "ResponsesRequest": {"model": "dehall", "input": [{"role": "user", "content": _INPUT}]},
}


def failures(*statuses: int) -> Responses:
    """These statuses, each with its cause and an example."""
    return {
        status: {
            "description": _FAILURES[status][0],
            "content": {
                "application/json": {
                    "schema": _schema(Failure),
                    "example": failure_of(status, _FAILURES[status][1]).model_dump(),
                }
            },
        }
        for status in statuses
    }


def streams(report: type[BaseModel]) -> Responses:
    """The events of a route that can stream this report."""
    events: Json = {"stage": StageEvent, "step": Step, "view": View, "report": report, "error": Failure}
    kinds = [
        {"title": name, "type": "object", "properties": {"event": {"const": name}, "data": _schema(model)}}
        for name, model in events.items()
    ]
    first = StageEvent(stage="intake", summary="451 × 300 pixels", seconds=0.01, image_size=(451, 300))
    example = event(first.model_dump_json(), "stage") + event('{"format_version":1, ...}', "report")
    return {
        200: {
            "description": "The report. With `stream`, `stage` events, then `report` or `error`.",
            "content": {"text/event-stream": {"schema": {"oneOf": kinds}, "example": example}},
        }
    }


def completed(generate: Callable[[], Json]) -> Callable[[], Json]:
    """FastAPI's document with the events' schemas, and the real failures in place of its 422."""

    def document() -> Json:
        whole = generate()
        schemas = whole["components"]["schemas"]
        _, further = models_json_schema(
            [(model, "serialization") for model in (StageEvent, Step, View, Failure)], ref_template=_REFERENCE
        )
        schemas |= further["$defs"] | schemas
        for name, example in _EXAMPLES.items():
            schemas[name]["examples"] = [example]
        for name in ("HTTPValidationError", "ValidationError"):
            schemas.pop(name, None)
        for operations in whole["paths"].values():
            for method, operation in operations.items():
                operation["responses"].pop("422", None)
                statuses = [each for each in _FAILURES if each != 410] if method == "post" else _OF_ANY_ROUTE
                if "security" in operation:
                    operation["responses"] |= {str(code): said for code, said in failures(*statuses).items()}
        return whole

    return document


def _schema(model: type[BaseModel]) -> Json:
    return {"$ref": _REFERENCE.format(model=model.__name__)}
