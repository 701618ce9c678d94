"""`ask` and `check` as plain functions."""

import asyncio
import gc
import itertools
import weakref
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from dehall import limits
from dehall.graph import Graph, build_check_graph, build_graph
from dehall.images import ImageSource, load_photo
from dehall.state import CheckReport, Exchange, Report, StageEvent
from dehall.toolkit import Toolkit

OnStage = Callable[[StageEvent], None]

_FAILURES_PER_COLLECTION = 16
_failures = itertools.count(1)


class Checker:
    """Settings and tools, set up once for many questions. It is safe across threads.

    It trusts its caller: a string may name a local file. Pass a stranger's image through `load_photo` first.
    """

    def __init__(self, toolkit: Toolkit | None = None, **options: Any) -> None:
        self.toolkit = toolkit or Toolkit.create(**options)

    def ask(
        self,
        image: ImageSource,
        question: str,
        *,
        history: Sequence[Exchange] = (),
        on_stage: OnStage | None = None,
    ) -> Report:
        """Answer a question about a photo. `on_stage` hears of each stage as it finishes."""
        limits.checked_text(question, "question", limits.QUESTION_CHARACTERS)
        given = {"question": question, "history": list(history)}
        return Report.model_validate(_run(self._ask_graph, image, given, on_stage))

    def check(self, image: ImageSource, text: str, *, on_stage: OnStage | None = None) -> CheckReport:
        """Check any text about a photo, and correct it."""
        limits.checked_text(text, "text", limits.TEXT_CHARACTERS)
        return CheckReport.model_validate(_run(self._check_graph, image, {"text": text}, on_stage))

    # A run inside someone's checkpointed graph must not write the decoded photo to their store.
    @cached_property
    def _ask_graph(self) -> Graph:
        return build_graph(self.toolkit, checkpointer=False)

    @cached_property
    def _check_graph(self) -> Graph:
        return build_check_graph(self.toolkit, checkpointer=False)


def _run(graph: Graph, image: ImageSource, given: dict[str, Any], on_stage: OnStage | None) -> dict[str, Any]:
    values: dict[str, Any] = {}
    photo = load_photo(image, trusted=True)
    # LangGraph leaves a run's state in reference cycles, which Python collects seldom once torch has filled
    # the heap. The photo is only lent to the state, so that its pixels do not wait for that.
    given = {"image": weakref.ref(photo), **given}
    try:
        for part in graph.stream(given, stream_mode=["custom", "updates"], version="v2"):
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


def ask(image: ImageSource, question: str, **options: Any) -> Report:
    """Answer a question about a photo, with the evidence. Options are those of `Settings`."""
    return Checker(**options).ask(image, question)


def check(image: ImageSource, text: str, **options: Any) -> CheckReport:
    """Check a text about a photo, and correct it. Options are those of `Settings`."""
    return Checker(**options).check(image, text)


async def aask(image: ImageSource, question: str, **options: Any) -> Report:
    """`ask`, without blocking the event loop."""
    return await asyncio.to_thread(ask, image, question, **options)


async def acheck(image: ImageSource, text: str, **options: Any) -> CheckReport:
    """`check`, without blocking the event loop."""
    return await asyncio.to_thread(check, image, text, **options)
