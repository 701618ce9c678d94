"""The wiring. Each node is a file of the same name."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from dehall.graph.answer import answer
from dehall.graph.context import context_schema
from dehall.graph.correct import correct
from dehall.graph.draft import draft
from dehall.graph.edits import asks_anew
from dehall.graph.guarded import Guarded
from dehall.graph.induce_claims import induce_claims
from dehall.graph.intake import intake, intake_text
from dehall.graph.perceive import perceive, perceive_text
from dehall.graph.second_look import is_due, second_look
from dehall.graph.stage import Run, Step, Update, as_node
from dehall.graph.validate_question import validate_question
from dehall.graph.verify_claims import verify_claims
from dehall.graph.verify_draft import verify_draft, verify_rewrite
from dehall.graph.verify_scene import verify_scene
from dehall.settings import Ablation
from dehall.state import CheckReport, Report, Stage
from dehall.state.graph_state import AskInput, CheckInput, Context, State
from dehall.toolkit import Toolkit

Graph = CompiledStateGraph[Any, Any, Any, Any]
Test = Callable[[State], bool]

_ASK: dict[Stage, Step] = {
    "intake": intake,
    "perceive": perceive,
    "verify_scene": verify_scene,
    "second_look": second_look,
    "validate_question": validate_question,
    "induce_claims": induce_claims,
    "verify_claims": verify_claims,
    "draft": draft,
    "verify_draft": verify_draft,
    "answer": answer,
}
_CHECK: dict[Stage, Step] = {
    "intake": intake_text,
    "perceive": perceive_text,
    "verify_scene": verify_scene,
    "second_look": second_look,
    "verify_claims": verify_claims,
    "correct": correct,
    "verify_draft": verify_rewrite,
}
_ONLY_IF: dict[Stage, Test] = {
    "second_look": is_due,
    "induce_claims": lambda state: state.needs_knowledge,
    "verify_claims": lambda state: bool(state.claims),
}
"""Any other node always runs."""
_LEFT_OUT: dict[Ablation, set[Stage]] = {
    "perception": {"perceive", "verify_scene", "second_look", "validate_question", "verify_draft"},
    "scene_verification": {"verify_scene", "second_look", "verify_draft"},
    "question_validation": {"validate_question"},
    "claim_verification": set(),
    "commonsense": {"induce_claims", "verify_claims"},
}


def build_graph(
    toolkit: Toolkit | None = None, *, checkpointer: Checkpointer = None, **options: Any
) -> Graph:
    """The graph behind `ask`: `image` and `question` in, the report's fields out."""
    kit = toolkit or Toolkit.create(**options)
    graph = StateGraph(State, context_schema(kit, Context), input_schema=AskInput, output_schema=Report)
    back: dict[Stage, tuple[Test, Stage]] = {
        "validate_question": (asks_anew, "perceive"),
        "verify_draft": (_goes_round, "draft"),
    }
    _wire(graph, kit, _ASK, _ONLY_IF, back)
    return Guarded.of(graph.compile(checkpointer, name="dehall"))


def build_check_graph(
    toolkit: Toolkit | None = None, *, checkpointer: Checkpointer = None, **options: Any
) -> Graph:
    """The graph behind `check`: `image` and `text` in, the check report's fields out."""
    kit = toolkit or Toolkit.create(**options)
    graph = StateGraph(
        State, context_schema(kit, Context), input_schema=CheckInput, output_schema=CheckReport
    )
    only_if: dict[Stage, Test] = {**_ONLY_IF, "verify_draft": lambda state: state.reply is not None}
    back: dict[Stage, tuple[Test, Stage]] = {"verify_draft": (_goes_round, "correct")}
    _wire(graph, kit, _CHECK, only_if, back)
    return Guarded.of(graph.compile(checkpointer, name="check"))


def _goes_round(state: State) -> bool:
    """`verify_draft` takes a draft away when it is to be written again."""
    return state.reply is None


def _wire(
    graph: StateGraph[Any, Any, Any, Any],
    kit: Toolkit,
    steps: dict[Stage, Step],
    only_if: Mapping[Stage, Test],
    back: Mapping[Stage, tuple[Test, Stage]],
) -> None:
    """Each node leads back if its test says so, and else on to the next one that has work to do."""
    kit, steps = _ablated(kit, steps)
    names = list(steps)
    graph.add_edge(START, names[0])
    for at, name in enumerate(names):
        graph.add_node(name, as_node(name, steps[name], kit, frozenset(names)))
        ways: list[tuple[Test, str]] = [back[name]] if name in back else []
        onward: str = END
        for later in names[at + 1 :]:
            if later not in only_if:
                onward = later
                break
            # A question's claims come through `induce_claims`; a text's come with the text.
            if later != "verify_claims" or name == "induce_claims" or "induce_claims" not in steps:
                ways.append((only_if[later], later))
        if ways:
            targets: list[Hashable] = [*(target for _, target in ways), onward]
            graph.add_conditional_edges(name, _router(ways, onward), {each: str(each) for each in targets})
        else:
            graph.add_edge(name, onward)


def _router(ways: list[tuple[Test, str]], otherwise: str) -> Callable[[State], str]:
    def route(state: State) -> str:
        return next((target for test, target in ways if test(state)), otherwise)

    return route


def _ablated(kit: Toolkit, steps: dict[Stage, Step]) -> tuple[Toolkit, dict[Stage, Step]]:
    without = kit.settings.without
    steps = {name: step for name, step in steps.items() if not any(name in _LEFT_OUT[w] for w in without)}
    if "perception" in without:  # Nothing else can tell whether a question needs knowledge.
        steps["intake"] = _fixing(steps["intake"], needs_knowledge=True)
    elif "commonsense" in without:
        steps |= {
            name: _fixing(steps[name], claims=[]) for name in steps.keys() & {"perceive", "second_look"}
        }
    return replace(kit, search=None) if "claim_verification" in without else kit, steps


def _fixing(step: Step, **values: Any) -> Step:
    @wraps(step)
    def fixed(run: Run) -> Update:
        return step(run) | values

    return fixed
