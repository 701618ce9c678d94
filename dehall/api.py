"""`ask` and `check` as plain functions."""

import asyncio
import gc
import itertools
import os
import weakref
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, overload

from dehall import limits
from dehall.album import Album, AlbumReport, enquire, joined
from dehall.errors import InputError
from dehall.graph import Graph, build_check_graph, build_graph
from dehall.graph.context import Loan
from dehall.images import ImageSource, load_photo
from dehall.images.sources import is_address
from dehall.state import CheckReport, Exchange, Report, StageEvent
from dehall.toolkit import Toolkit

OnStage = Callable[[StageEvent], None]
Images = list[Any] | tuple[ImageSource, ...]
"""Several image sources."""

_FAILURES_PER_COLLECTION = 16
_failures = itertools.count(1)


class Checker:
    """Settings and tools, set up once for many questions. It is safe across threads.

    It trusts its caller: a string may name a local file. Pass a stranger's image through `load_photo` first.
    """

    def __init__(self, toolkit: Toolkit | None = None, **options: Any) -> None:
        self.toolkit = toolkit or Toolkit.create(**options)

    @overload
    def ask(
        self,
        image: ImageSource,
        question: str,
        *,
        history: Sequence[Exchange] = (),
        on_stage: OnStage | None = None,
        closer: bool = False,
    ) -> Report: ...

    @overload
    def ask(
        self,
        image: Images,
        question: str,
        *,
        history: Sequence[Exchange] = (),
        on_stage: OnStage | None = None,
        closer: bool = False,
    ) -> AlbumReport: ...

    def ask(
        self,
        image: ImageSource | Images,
        question: str,
        *,
        history: Sequence[Exchange] = (),
        on_stage: OnStage | None = None,
        closer: bool = False,
    ) -> Report:
        """Answer a question about a photo, or once about a list of photos.

        `on_stage` hears of each stage as it finishes. `closer` takes every look there is, at more cost.
        """
        limits.checked_text(question, "question", limits.QUESTION_CHARACTERS)

        def ask_one(image: ImageSource, question: str) -> Report:
            given = {"question": question, "history": list(history)}
            return Report.model_validate(_run(self._ask_graph, image, given, on_stage, closer))

        if not isinstance(image, list | tuple):
            return ask_one(image, question)
        if not image:
            raise InputError("No image was given.")
        album = Album([[_file_name(each)] for each in image], range(len(image)), range(len(image)))
        enquiry = enquire(question, album, together=self.toolkit.settings.hosted)
        photos = {at + 1: load_photo(image[at], trusted=True) for at in enquiry.needed}
        reports = {number: ask_one(photo, enquiry.each) for number, photo in photos.items()}
        return joined(self.toolkit.reasoner, question, enquiry, photos.__getitem__, reports)

    def check(
        self, image: ImageSource, text: str, *, on_stage: OnStage | None = None, closer: bool = False
    ) -> CheckReport:
        """Check any text about a photo, and correct it."""
        limits.checked_text(text, "text", limits.TEXT_CHARACTERS)
        return CheckReport.model_validate(_run(self._check_graph, image, {"text": text}, on_stage, closer))

    # A run inside someone's checkpointed graph must not write the decoded photo to their store.
    @cached_property
    def _ask_graph(self) -> Graph:
        return build_graph(self.toolkit, checkpointer=False)

    @cached_property
    def _check_graph(self) -> Graph:
        return build_check_graph(self.toolkit, checkpointer=False)


def _file_name(image: object) -> str:
    if isinstance(image, os.PathLike) or (isinstance(image, str) and not is_address(image)):
        return Path(os.fsdecode(image)).name
    return ""


def _run(
    graph: Graph, image: ImageSource, given: dict[str, Any], on_stage: OnStage | None, closer: bool
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    photo = load_photo(image, trusted=True)
    # LangGraph leaves a run's state in reference cycles, which Python collects seldom once torch has filled
    # the heap. The photo is only lent to the state, so that its pixels do not wait for that.
    given = {"image": weakref.ref(photo), **given}
    try:
        for part in graph.stream(
            given, context=Loan(closer=closer), stream_mode=["custom", "updates"], version="v2"
        ):
            if part["type"] == "updates":
                for update in part["data"].values():
                    values |= update or {}
            elif part["type"] == "custom" and on_stage:
                on_stage(StageEvent.model_validate(part["data"]))
    except Exception:
        # Those cycles also keep a run's error, and its traceback does hold the photo.
        if next(_failures) % _FAILURES_PER_COLLECTION == 0:
            gc.collect()
        raise
    return values


@overload
def ask(image: ImageSource, question: str, **options: Any) -> Report: ...
@overload
def ask(image: Images, question: str, **options: Any) -> AlbumReport: ...
def ask(image: ImageSource | Images, question: str, **options: Any) -> Report:
    """Answer a question about a photo, or a list, with the evidence. Options are those of `Settings`."""
    return Checker(**options).ask(image, question)


def check(image: ImageSource, text: str, **options: Any) -> CheckReport:
    """Check a text about a photo, and correct it. Options are those of `Settings`."""
    return Checker(**options).check(image, text)


async def aask(image: ImageSource | Images, question: str, **options: Any) -> Report:
    """`ask`, without blocking the event loop."""
    return await asyncio.to_thread(lambda: ask(image, question, **options))


async def acheck(image: ImageSource, text: str, **options: Any) -> CheckReport:
    """`check`, without blocking the event loop."""
    return await asyncio.to_thread(check, image, text, **options)
