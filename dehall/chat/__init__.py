"""Checked answers in a conversation."""

from dehall.chat.agent import build_agent
from dehall.chat.turn import Reply, respond

__all__ = ["Reply", "build_agent", "respond"]
