"""A compiled graph that refuses a bad input or edit, which, once stored, would fail every later run."""

from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateUpdate
from pydantic import ValidationError

from dehall.errors import InputError
from dehall.state.graph_state import State


class EditError(InputError, ValueError):
    """LangGraph's server answers a `ValueError` with status 400 and its message."""

    @classmethod
    def of(cls, error: ValidationError) -> "EditError":
        first = error.errors()[0]
        place, problem = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        return cls(f"That was refused, and nothing has changed. {place}: {problem}.")


class Guarded(CompiledStateGraph[Any, Any, Any, Any]):
    @classmethod
    def of(cls, graph: CompiledStateGraph[Any, Any, Any, Any]) -> CompiledStateGraph[Any, Any, Any, Any]:
        """`compile` takes no class, and its copies keep theirs."""
        graph.__class__ = cls
        return graph

    def check_edit(self, values: Mapping[str, Any]) -> None:
        State.model_validate({**values, "image": ""})

    def bulk_update_state(
        self, config: RunnableConfig, supersteps: Sequence[Sequence[StateUpdate]]
    ) -> RunnableConfig:
        self._check_updates(config, supersteps)
        return super().bulk_update_state(config, supersteps)

    async def abulk_update_state(
        self, config: RunnableConfig, supersteps: Sequence[Sequence[StateUpdate]]
    ) -> RunnableConfig:
        self._check_updates(config, supersteps)
        return await super().abulk_update_state(config, supersteps)

    def stream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
        return super().stream(input, self.before_run(input, config, options), **options)

    def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
        return super().astream(input, self.before_run(input, config, options), **options)

    def before_run(
        self, given: Any, config: RunnableConfig | None, options: Mapping[str, Any]
    ) -> RunnableConfig | None:
        """The config to run with."""
        if isinstance(given, Mapping):  # A subgraph is handed all of its parent's state.
            given = {
                name: given[name] for name in self.builder.schemas[self.builder.input_schema] if name in given
            }
        self._check(given)
        return config

    def _check_updates(self, config: RunnableConfig, supersteps: Sequence[Sequence[StateUpdate]]) -> None:
        where = config.get("configurable", {})
        # An edit of a subgraph's state comes by way of the parent, which adds the checkpointer as it goes.
        if not where.get("checkpoint_ns") or "__pregel_checkpointer" in where:
            for update in (update for step in supersteps for update in step):
                self._check(update[0])

    def _check(self, values: Any) -> None:
        if isinstance(values, Command):
            values = values.update
        if isinstance(values, list | tuple) and all(isinstance(pair, list | tuple) for pair in values):
            values = dict(values)
        try:
            if isinstance(values, Mapping):
                self.check_edit(values)
        except ValidationError as error:
            raise EditError.of(error) from None
