"""Ask or check many rows, resumably, in this process or on Ray."""

from dehall.batch.cluster import Cluster
from dehall.batch.reading import read_rows
from dehall.batch.results import read_results
from dehall.batch.rows import Row
from dehall.batch.run import Summary, run_batch

__all__ = ["Cluster", "Row", "Summary", "read_results", "read_rows", "run_batch"]
