"""The graphs that langgraph.json serves. `DEHALL_*` variables set them up; weights load on first use."""

from dehall.chat import build_agent
from dehall.graph import build_graph
from dehall.toolkit import Toolkit

_toolkit = Toolkit.create()
graph = build_graph(_toolkit)
agent = build_agent(_toolkit)
