"""What the test server serves in place of `dehall.studio`."""

from dehall import build_check_graph, build_graph
from dehall.chat import build_agent
from dehall.integrations.graph_server import graph_server_app
from dehall.testing import FakeReasoner
from tests.support.chat import fake_toolkit

_toolkit = fake_toolkit(presets={"terse": {"reasoner": FakeReasoner(reply="Terse.")}})
graph = build_graph(_toolkit)
check = build_check_graph(_toolkit)
agent = build_agent(_toolkit, cards=True)
app = graph_server_app(_toolkit)
