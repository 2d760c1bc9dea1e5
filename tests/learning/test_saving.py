import numpy as np
import pytest

from cg_neo4j.learning import saving

MATRIX = np.random.default_rng(0).standard_normal((200, 30), np.float32)
PARTS = {"a": {"matrix": MATRIX, "keys": np.arange(5), "zeros": np.zeros((2, 2), np.float32)}}


def test_what_is_saved_comes_back():
    header, parts = saving.loads(saving.dumps({"version": "1"}, PARTS))
    assert header == {"version": "1"}
    np.testing.assert_equal(parts, PARTS)


def test_rounded_weights_are_small_and_near():
    data = saving.dumps(None, PARTS, steps=15, compressed=True)
    assert len(data) < MATRIX.nbytes / 4
    arrays = saving.loads(data)[1]["a"]
    assert np.abs(arrays["matrix"] - MATRIX).max() <= np.abs(MATRIX).max() / 30
    assert arrays["keys"].tolist() == [0, 1, 2, 3, 4]
    assert not arrays["zeros"].any()


def test_a_missing_or_damaged_file_is_refused_by_name(tmp_path):
    path, good = tmp_path / "weights", saving.dumps(None, PARTS)
    with pytest.raises(saving.WeightsError, match="cannot be read"):
        saving.read(path, saving.loads)
    for bad in (b"", good[:-1], good[:5000] + bytes([good[5000] ^ 1]) + good[5001:]):
        path.write_bytes(bad)
        with pytest.raises(saving.WeightsError, match="damaged") as caught:
            saving.read(path, saving.loads)
        assert caught.value.place == str(path)
