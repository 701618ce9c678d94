"""Run a `Checker` from inside someone's graph, which hears of its stages and of nothing else."""

from collections.abc import Callable
from contextvars import Context, copy_context
from typing import TypeVar

from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.config import get_config, get_stream_writer
from langgraph.constants import TAG_NOSTREAM

from dehall.api import OnStage
from dehall.state import StageEvent

T = TypeVar("T")


def relay(work: Callable[[OnStage], T], on_stage: OnStage | None = None) -> T:
    """Call `work`, and write each of its stage events once to the custom stream of the running graph.

    As a plain subgraph, its events would need `subgraphs=True`, which also streams its state with the
    decoded photo. So it runs in an empty context, and keeps only the callbacks that traces need.
    """
    outside, write = copy_context(), get_stream_writer()
    config = RunnableConfig(callbacks=get_config().get("callbacks"), tags=[TAG_NOSTREAM])

    def forward(event: StageEvent) -> None:
        outside.run(write, event.model_dump(mode="json"))
        if on_stage:
            outside.run(on_stage, event)

    traced = RunnableLambda[None, T](lambda _: work(forward), name="dehall")
    return Context().run(traced.invoke, None, config)
