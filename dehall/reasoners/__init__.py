"""The two ways of putting a model to work: prompted, for chat models, and guided, for small local ones."""

from dehall.reasoners.protocol import Answer, Needs, Perception, Reasoner, Reconsiders, Translates, Turn

__all__ = ["Answer", "Needs", "Perception", "Reasoner", "Reconsiders", "Translates", "Turn"]
