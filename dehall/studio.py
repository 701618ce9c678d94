"""What langgraph.json serves. `DEHALL_*` variables set the graphs up; weights load on first use."""

import os

from dehall.chat import build_agent
from dehall.graph import build_check_graph, build_graph
from dehall.integrations.graph_server import graph_server_app
from dehall.toolkit import Toolkit

_toolkit = Toolkit.create(presets=os.environ.get("DEHALL_PRESETS"))
graph = build_graph(_toolkit)
check = build_check_graph(_toolkit)
agent = build_agent(_toolkit, cards=True)
app = graph_server_app(_toolkit)
