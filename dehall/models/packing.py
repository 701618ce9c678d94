"""Pack many token sequences into one, so that what they share is computed once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Tree:
    """A prefix tree of tokens, laid out as one sequence."""

    tokens: list[int]
    depths: list[int]
    """Each node's position in its own sequence."""
    sees: NDArray[np.bool_]
    """The attention mask: a node sees itself and its ancestors."""
    paths: list[list[int]]
    """The nodes of each original sequence."""


def pack(sequences: Sequence[Sequence[int]]) -> Tree:
    nodes: dict[tuple[int, int], int] = {}
    paths = []
    for sequence in sequences:
        path = [-1]
        for token in sequence:
            path.append(nodes.setdefault((path[-1], token), len(nodes)))
        paths.append(path[1:])
    sees = np.eye(len(nodes), dtype=np.bool_)
    for (parent, _), node in nodes.items():
        if parent >= 0:
            sees[node] |= sees[parent]
    return Tree([token for _, token in nodes], (sees.sum(axis=1) - 1).tolist(), sees, paths)
