"""What the test server serves in place of `dehall.studio`."""

from dehall import build_graph
from dehall.chat import build_agent
from tests.support.chat import fake_toolkit

graph = build_graph(fake_toolkit())
agent = build_agent(fake_toolkit())
