"""DeHall inside a larger assistant. For a subgraph, add `build_graph()` or `build_agent()` as a node."""

from dehall.integrations.middleware import CheckReplies
from dehall.integrations.subagent import SharePhotos, photo_subagent
from dehall.integrations.tool import check_tool, photo_tool

__all__ = ["CheckReplies", "SharePhotos", "check_tool", "photo_subagent", "photo_tool"]
