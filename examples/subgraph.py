"""DeHall as one node of a graph that has its own state and context.

Usage: python examples/subgraph.py PHOTO
"""

import asyncio
import sys
from dataclasses import dataclass
from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

import dehall
from dehall.images import load_photo


class Ticket(TypedDict, total=False):
    image: str  # DeHall reads these two keys,
    question: str
    answer: str  # and writes those of its report that the parent has.
    letter: str


@dataclass
class Desk:
    customer: str


def write_letter(ticket: Ticket, runtime: Runtime[Desk]) -> Ticket:
    return {"letter": f"Dear {runtime.context.customer}: {ticket['answer']}"}


builder = StateGraph(Ticket, Desk)
builder.add_node("look", dehall.build_graph())
builder.add_node("write_letter", write_letter)
builder.add_edge(START, "look")
builder.add_edge("look", "write_letter")
assistant = builder.compile()

image = load_photo(sys.argv[1], trusted=True).data_uri
ticket: Ticket = {"image": image, "question": "What colour is the dog?"}
print(assistant.invoke(ticket, context=Desk("Ada"))["letter"])
print(asyncio.run(assistant.ainvoke(ticket, context=Desk("Ada")))["letter"])
