from hypothesis import given
from hypothesis import strategies as st

from dehall.models.packing import pack


@given(st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=6), min_size=1, max_size=6))
def test_each_token_sees_its_own_sequence_and_nothing_else(sequences):
    tree = pack(sequences)
    assert len(tree.tokens) == len({tuple(each[: n + 1]) for each in sequences for n in range(len(each))})
    for sequence, path in zip(sequences, tree.paths, strict=True):
        assert [tree.tokens[node] for node in path] == sequence
        for depth, node in enumerate(path):
            assert tree.depths[node] == depth
            assert tree.sees[node].nonzero()[0].tolist() == path[: depth + 1]
