"""Weigh what the tools found into verdicts."""

from dehall.evidence.verifier import Verifier

__all__ = ["Verifier"]
