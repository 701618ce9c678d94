"""Benchmarks, with the unchecked model beside the checked one."""

from dehall.evaluation.result import Evaluation
from dehall.evaluation.run import evaluate

__all__ = ["Evaluation", "evaluate"]
