"""The wiring. Each node is a file of the same name."""

from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from dehall.graph.answer import answer
from dehall.graph.correct import correct
from dehall.graph.induce_claims import induce_claims
from dehall.graph.intake import intake, intake_text
from dehall.graph.perceive import perceive, perceive_text
from dehall.graph.stage import as_node
from dehall.graph.validate_question import validate_question
from dehall.graph.verify_claims import verify_claims
from dehall.graph.verify_scene import verify_scene
from dehall.state import CheckReport, Report
from dehall.state.graph_state import AskInput, CheckInput, Context, State
from dehall.toolkit import Toolkit

Graph = CompiledStateGraph[Any, Any, Any, Any]


def build_graph(
    toolkit: Toolkit | None = None, *, checkpointer: Checkpointer = None, **options: Any
) -> Graph:
    """The graph behind `ask`: `image` and `question` in, the report's fields out."""
    kit = toolkit or Toolkit.create(**options)
    graph = StateGraph(State, Context, input_schema=AskInput, output_schema=Report)
    graph.add_node("intake", as_node("intake", intake, kit))
    graph.add_node("perceive", as_node("perceive", perceive, kit))
    graph.add_node("verify_scene", as_node("verify_scene", verify_scene, kit))
    graph.add_node("validate_question", as_node("validate_question", validate_question, kit))
    graph.add_node("induce_claims", as_node("induce_claims", induce_claims, kit))
    graph.add_node("verify_claims", as_node("verify_claims", verify_claims, kit))
    graph.add_node("answer", as_node("answer", answer, kit))

    graph.add_edge(START, "intake")
    graph.add_edge("intake", "perceive")
    graph.add_edge("perceive", "verify_scene")
    graph.add_edge("verify_scene", "validate_question")
    graph.add_conditional_edges("validate_question", _needs_knowledge)
    graph.add_conditional_edges("induce_claims", _has_claims, {True: "verify_claims", False: "answer"})
    graph.add_edge("verify_claims", "answer")
    graph.add_edge("answer", END)
    return graph.compile(checkpointer, name="dehall")


def build_check_graph(
    toolkit: Toolkit | None = None, *, checkpointer: Checkpointer = None, **options: Any
) -> Graph:
    """The graph behind `check`: `image` and `text` in, the check report's fields out."""
    kit = toolkit or Toolkit.create(**options)
    graph = StateGraph(State, Context, input_schema=CheckInput, output_schema=CheckReport)
    graph.add_node("intake", as_node("intake", intake_text, kit))
    graph.add_node("perceive", as_node("perceive", perceive_text, kit))
    graph.add_node("verify_scene", as_node("verify_scene", verify_scene, kit))
    graph.add_node("verify_claims", as_node("verify_claims", verify_claims, kit))
    graph.add_node("correct", as_node("correct", correct, kit))

    graph.add_edge(START, "intake")
    graph.add_edge("intake", "perceive")
    graph.add_edge("perceive", "verify_scene")
    graph.add_conditional_edges("verify_scene", _has_claims, {True: "verify_claims", False: "correct"})
    graph.add_edge("verify_claims", "correct")
    graph.add_edge("correct", END)
    return graph.compile(checkpointer, name="dehall_check")


def _needs_knowledge(state: State) -> Literal["induce_claims", "answer"]:
    return "induce_claims" if state.needs_knowledge else "answer"


def _has_claims(state: State) -> bool:
    return bool(state.claims)
