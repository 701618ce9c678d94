"""Gather what the tools say about each element, and weigh it into a verdict."""

from dehall.evidence.calibration import Calibration
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale
from dehall.evidence.verifier import Verifier

__all__ = ["Calibration", "Look", "Scale", "Verifier"]
