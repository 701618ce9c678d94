"""The paper's way: any LangChain chat model with vision, prompted for structured replies."""

from dehall.reasoners.prompted.reasoner import PromptedReasoner

__all__ = ["PromptedReasoner"]
