"""The `agent` graph: messages in, the stages and a checked answer out."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, Literal
from uuid import uuid4

from langchain_core.messages import AIMessage, AIMessageChunk, AnyMessage
from langgraph.channels import DeltaChannel
from langgraph.graph import END, START, StateGraph
from langgraph.graph.message import _messages_delta_reducer, push_message
from langgraph.runtime import Runtime
from langgraph.types import Checkpointer
from pydantic import Field
from typing_extensions import TypedDict

from dehall.chat import card
from dehall.chat.conversation import Conversation
from dehall.chat.nesting import Nesting, run_stages
from dehall.chat.stages import Shown
from dehall.chat.turn import Job, Outcome, Plan, Reply, words
from dehall.errors import DeHallError, InputError
from dehall.graph import Graph, build_check_graph, build_graph
from dehall.graph.context import Loan, RunContext, context_schema
from dehall.state import CheckReport, Report, StageEvent
from dehall.state.graph_state import Context
from dehall.toolkit import Toolkit

Update = dict[str, Any]


class ChatInput(TypedDict):
    """A conversation about photos."""

    # A delta channel stores a message when it is written instead of in every checkpoint. The reducer
    # has no public name; LangGraph documents it for this use, and knows it by identity.
    messages: Annotated[
        list[AnyMessage],
        Field(description="The conversation. A photo is an image block in a message."),
        DeltaChannel(_messages_delta_reducer),
    ]


class ChatOutput(ChatInput):
    """The conversation, and the evidence for its last answer."""

    reports: Annotated[
        list[Report | CheckReport], Field(description="A report for each photo of the last answer.")
    ]


class CardOutput(ChatOutput):
    """The conversation, the evidence for its last answer, and a card for each answer."""

    ui: Annotated[list[dict[str, Any]], Field(description="What agent-chat-ui draws."), card.CHANNEL]


class ChatState(CardOutput):
    """The turn that is under way."""

    answer_id: Annotated[str, Field(description="The id that the answer will have. Empty between turns.")]
    outcomes: Annotated[list[Any], Field(description="For each photo so far, its report or what is wrong.")]


class ChatContext(Context):
    """What a caller may set for one run. Models, addresses and keys are fixed when the graph is built."""

    show_stages: bool = Field(True, description="Add each stage to the conversation as a tool result.")


class _Choices(RunContext, ChatContext):
    pass


def build_agent(
    toolkit: Toolkit | None = None, *, checkpointer: Checkpointer = None, cards: bool = False, **options: Any
) -> Graph:
    """The graph for chat frontends. Options are those of `Settings`.

    `cards` is for a server that has `dehall.studio:app`, which gives agent-chat-ui the code that draws them.
    """
    kit = toolkit or Toolkit.create(**options)
    ask_graph, check_graph = build_graph(kit), build_check_graph(kit)

    def read(state: ChatState, runtime: Runtime[Any]) -> Update:
        """Work out what the last message wants, and of which photos."""
        return _Turn(kit, cards, state, runtime).begin()

    def ask(state: ChatState, runtime: Runtime[Any]) -> Update:
        """Answer the question about the next photo. After the last, reply."""
        return _Turn(kit, cards, state, runtime).work(ask_graph)

    def check(state: ChatState, runtime: Runtime[Any]) -> Update:
        """Check what the user says is in the photo, and reply."""
        return _Turn(kit, cards, state, runtime).work(check_graph)

    def route(state: ChatState, runtime: Runtime[Any]) -> Literal["ask", "check", "__end__"]:
        if state.get("answer_id"):
            with suppress(InputError):
                for job in _Turn(kit, cards, state, runtime).plan().jobs[len(state["outcomes"]) :]:
                    return "check" if job.is_check else "ask"
        return "__end__"

    schemas: Any = {"input_schema": ChatInput, "output_schema": CardOutput if cards else ChatOutput}
    graph = StateGraph(ChatState, context_schema(kit, ChatContext), **schemas)
    graph.add_node(read).add_node(ask).add_node(check)
    graph.add_edge(START, "read").add_conditional_edges("read", route)
    graph.add_conditional_edges("ask", route, ["ask", END]).add_edge("check", END)
    return Nesting.of(graph.compile(checkpointer, name="agent"))


class _Turn:
    """The plan is read from the messages at each step, so that no checkpoint holds a copy of a photo."""

    def __init__(self, kit: Toolkit, cards: bool, state: ChatState, runtime: Runtime[Any]) -> None:
        self._choices = _Choices.model_validate(runtime.context or {}, from_attributes=True)
        self._kit, self._state, self._runtime = kit, state, runtime
        self._cards = cards and self._choices.show_stages

    def plan(self) -> Plan:
        kit = self._choices.toolkit(self._kit)
        return Plan(kit, Conversation.read(self._state["messages"], together=kit.settings.hosted))

    def begin(self) -> Update:
        answer_id = str(uuid4())
        try:
            plan = self.plan()
            if not plan.jobs:
                return _ending(plan.reply([]), answer_id)
        except InputError as error:
            return _ending(Reply(str(error)), answer_id)
        begun = {"answer_id": answer_id, "outcomes": [], "reports": []}
        return begun | self._card(answer_id, plan.jobs, [])

    def work(self, graph: Graph) -> Update:
        plan, answer_id = self.plan(), self._state["answer_id"]
        jobs = plan.jobs
        kinds = CheckReport if jobs[0].is_check else Report
        done: list[Outcome] = [
            each if isinstance(each, str) else kinds(**each) for each in self._state["outcomes"]
        ]
        job = jobs[len(done)]
        shown = Shown(job.number, self._cards)
        if self._cards:  # The card hangs from the answer, so the page needs that message from the start.
            push_message(AIMessageChunk(content="", id=answer_id), state_key=None)

        def hear(event: StageEvent) -> None:
            self._runtime.stream_writer(event.model_dump(mode="json"))
            if self._choices.show_stages:
                shown.hear(event)

        try:
            done.append(self._outcome(graph, job, hear))
            if len(done) < len(jobs):
                update = {
                    "outcomes": [
                        each if isinstance(each, str) else each.model_dump(mode="json") for each in done
                    ]
                }
            else:
                update = _ending(plan.reply(done), answer_id)
        except DeHallError as error:
            update = _ending(Reply(f"I could not answer. {error}"), answer_id)
        return (
            update
            | {"messages": [*shown.messages, *update.get("messages", ())]}
            | self._card(answer_id, jobs, done)
        )

    def _outcome(self, graph: Graph, job: Job, hear: Callable[[StageEvent], None]) -> Outcome:
        try:
            photo = job.photo.load()
        except InputError as error:
            return str(error)
        loan = Loan(photo=photo, closer=job.closer, **self._choices.model_dump())
        history = [exchange.model_dump() for exchange in job.history]
        given = {"text": job.words} if job.is_check else {"question": job.words, "history": history}
        values = run_stages(graph, {"image": f"photo {job.number}", **given}, loan, hear)
        return (CheckReport if job.is_check else Report).model_validate(values)

    def _card(self, answer_id: str, jobs: list[Job], done: list[Outcome]) -> Update:
        return {"ui": [card.entry(answer_id, self._state["messages"], jobs, done)]} if self._cards else {}


def _ending(reply: Reply, answer_id: str) -> Update:
    """Stream the reply word by word. The stored message shares the id, so it is not sent again."""
    *leading, last = words(reply.markdown)
    for word in leading:
        push_message(AIMessageChunk(content=word, id=answer_id), state_key=None)
    push_message(AIMessageChunk(content=last, id=answer_id, chunk_position="last"), state_key=None)
    answer = AIMessage(reply.markdown, id=answer_id)
    return {"messages": [answer], "reports": reply.plain_reports, "answer_id": "", "outcomes": []}
