"""DeHall's own endpoints, which the page uses too."""

import secrets
from collections.abc import Iterator
from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from dehall import limits
from dehall.api import Checker, OnStage
from dehall.cache import Cache
from dehall.images import Photo, load_photo
from dehall.server.reference import failures, streams
from dehall.server.streaming import event, event_stream
from dehall.server.workers import Work, Workers
from dehall.state import CheckReport, Exchange, Report, StageEvent
from dehall.views import View, step_of, view_of

PHOTOS_KEPT = 16
_DECODERS = 2
_ID_PREFIX = "photo:"

_Outcome = tuple[Report | CheckReport, View | None]

_FILE = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


class PhotoRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    image: str = Field(description="A data URI, a public http(s) URL, or an id from /api/photos.")
    stream: bool = Field(
        False, description="Send server-sent events: a `stage` for each stage, then a `report` or an `error`."
    )
    views: bool = Field(
        False, description="In a stream, add what the page shows: a `step` for each stage, and a `view`."
    )


class AskRequest(PhotoRequest):
    """A photo and a question about it."""

    question: str = Field(description="The question, as a person would type it.")
    history: list[Exchange] = Field([], description="Earlier turns that 'it' or 'that one' may refer to.")


class CheckRequest(PhotoRequest):
    """A photo and a text about it."""

    text: str = Field(description="A caption or an answer to check.")


class KeptPhoto(BaseModel):
    """A decoded photo that the server holds in memory for a while."""

    id: str = Field(description="Pass it as `image`. A 410 then means that the photo must be sent again.")
    image_size: tuple[int, int] = Field(description="The upright original's width and height.")
    preview: str = Field(description="The upright photo as a small JPEG data URI.")


class Info(BaseModel):
    """What the server runs."""

    model: str
    hosted: bool = Field(description="Whether photos go on to a hosted model.")
    search: bool = Field(description="Whether claims about the world are looked up.")
    image_bytes: int = Field(description="The size of the largest photo that it takes.")


def json_api(checker: Checker, workers: Workers) -> APIRouter:
    """The routes under /api."""
    router = APIRouter(prefix="/api")
    kept: Cache[Photo] = Cache(PHOTOS_KEPT)
    decoders = Workers(_DECODERS)

    def photo(image: str) -> Photo:
        if not image.startswith(_ID_PREFIX):
            return load_photo(image)
        if found := kept.get(image):
            return found
        raise HTTPException(410, "The server no longer has this photo. Send it again.")

    async def respond(request: PhotoRequest, work: Work[Report | CheckReport]) -> BaseModel | Response:
        def viewed(on_stage: OnStage) -> _Outcome:
            report = work(on_stage)
            return report, view_of(report) if request.views else None

        if not request.stream:
            return await workers.run(work)
        return await event_stream(workers.stream(viewed), partial(_events, views=request.views))

    @router.post("/ask", response_model=Report, responses=streams(Report) | failures(410))
    async def ask(request: AskRequest) -> BaseModel | Response:
        """Answer a question about a photo, with the evidence."""
        question = limits.checked_text(request.question, "question", limits.QUESTION_CHARACTERS)
        return await respond(
            request,
            lambda on_stage: checker.ask(
                photo(request.image), question, history=request.history, on_stage=on_stage
            ),
        )

    @router.post("/check", response_model=CheckReport, responses=streams(CheckReport) | failures(410))
    async def check(request: CheckRequest) -> BaseModel | Response:
        """Check a text about a photo, and correct it."""
        text = limits.checked_text(request.text, "text", limits.TEXT_CHARACTERS)
        return await respond(
            request, lambda on_stage: checker.check(photo(request.image), text, on_stage=on_stage)
        )

    @router.post("/photos", openapi_extra={"requestBody": _FILE})
    async def keep_photo(request: Request) -> KeptPhoto:
        """Send a photo's file as the body, once for many questions."""
        content = await request.body()

        def keep() -> KeptPhoto:
            decoded, photo_id = load_photo(content), _ID_PREFIX + secrets.token_urlsafe()
            kept.put(photo_id, decoded)
            return KeptPhoto(
                id=photo_id, image_size=(decoded.width, decoded.height), preview=decoded.data_uri
            )

        return await decoders.run(lambda _: keep())

    @router.get("/info")
    async def info() -> Info:
        """What the server runs."""
        kit = checker.toolkit
        return Info(
            model=kit.settings.model,
            hosted=kit.settings.hosted,
            search=kit.search is not None,
            image_bytes=limits.IMAGE_BYTES,
        )

    return router


def _events(step: StageEvent | _Outcome, *, views: bool) -> Iterator[str]:
    named: dict[str, BaseModel | None]
    if isinstance(step, StageEvent):
        named = {"stage": step, "step": step_of(step) if views else None}
    else:
        named = {"view": step[1], "report": step[0]}
    return (event(data.model_dump_json(), name) for name, data in named.items() if data)
