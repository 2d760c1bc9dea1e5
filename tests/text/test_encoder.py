from hypothesis import given
from hypothesis import strategies as st

from cg_neo4j.text.encoder import pooling, windows


@given(st.integers(0, 1000))
def test_windows_keep_each_piece_once(count):
    pieces = list(range(count))
    assert [piece for read, kept in windows(count) for piece in pieces[read][kept]] == pieces
    assert all(len(pieces[read]) <= 126 for read, _ in windows(count))


def test_pooling_is_the_mean_of_the_overlapping_pieces():
    assert pooling([(0, 2), (2, 4), (5, 6)], [(0, 4), (5, 6)]).tolist() == [
        [0.5, 0.5, 0],
        [0, 0, 1],
    ]
