"""Run a graph of stages as a subgraph of `agent`, stopping where the caller of `agent` asked."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from langchain_core.messages import convert_to_messages
from langchain_core.runnables import RunnableConfig
from langgraph.config import get_config
from langgraph.constants import TAG_NOSTREAM
from langgraph.pregel.protocol import StreamProtocol

from dehall.api import OnStage
from dehall.chat.stages import start_of
from dehall.graph import Graph
from dehall.graph.context import Loan
from dehall.graph.guarded import EditError, Guarded
from dehall.state import Stage, StageEvent
from dehall.state.graph_state import State

_STOPS = "dehall_stops"
_PARENT_STREAM = "__pregel_stream"


class Nesting(Guarded):
    """LangGraph applies a run's `interrupt_before` and `interrupt_after` only to the outermost graph."""

    def before_run(
        self, given: Any, config: RunnableConfig | None, options: Mapping[str, Any]
    ) -> RunnableConfig | None:
        config = super().before_run(given, config, options)
        stops = {name: options[name] for name in ("interrupt_before", "interrupt_after") if options.get(name)}
        stopping: RunnableConfig = config.copy() if config else {}
        stopping["configurable"] = {**stopping.get("configurable", {}), _STOPS: stops}
        return stopping

    def check_edit(self, values: Mapping[str, Any]) -> None:
        try:
            given = values.get("messages", [])
            convert_to_messages(given if isinstance(given, list) else [given])
        except (ValueError, NotImplementedError, TypeError, KeyError) as error:
            problem = str(error).partition("\n")[0][:200]
            raise EditError(f"That was refused, and nothing has changed. messages: {problem}") from None
        if inner := [name for name in values if name in State.model_fields]:
            raise EditError(
                f"'{inner[0]}' is in the subgraph's state: edit it with the paused task's checkpoint."
            )


def run_stages(graph: Graph, given: dict[str, Any], loan: Loan, hear: OnStage) -> dict[str, Any]:
    """Its final state. `hear` gets each stage's start and end. An interrupt passes up to LangGraph."""
    where = get_config().get("configurable", {})
    config = RunnableConfig(tags=[TAG_NOSTREAM])
    if parent := where.get(_PARENT_STREAM):
        # The events are sent by `hear` instead. agent-chat-ui would take the subgraph's values for the
        # conversation's, and blank the page.
        quieter = StreamProtocol(parent.__call__, parent.modes - {"custom", "values"})
        config["configurable"] = {**where, _PARENT_STREAM: quieter}
    values: dict[str, Any] = {}
    modes: Any = ["tasks", "custom", "values"]
    options = {"context": loan, "output_keys": graph.output_channels, **where.get(_STOPS, {})}
    parts: Iterable[Any] = graph.stream(given, config, stream_mode=modes, version="v2", **options)
    for part in parts:
        if part["type"] == "values":
            values = dict(part["data"])
        elif part["type"] == "custom":
            hear(StageEvent.model_validate(part["data"]))
        elif "input" in part["data"] and part["data"]["name"] in get_args(Stage):
            hear(start_of(part["data"]["name"]))
    return values
