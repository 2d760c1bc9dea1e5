import pytest

from cg_neo4j.store.behind import WriteBehind


def test_results_keep_their_order():
    with WriteBehind() as writer:
        for number in range(3):
            writer.write(pow, number, 2)
    assert writer.results == [0, 1, 4]


@pytest.mark.parametrize("divisors", [[0], [0, 1, 2]])
def test_a_failed_write_is_raised_and_none_follows_it(divisors):
    written = []
    with pytest.raises(ZeroDivisionError), WriteBehind() as writer:
        for divisor in divisors:
            writer.write(lambda by: written.append(1 / by), divisor)
    assert written == []


def test_the_last_write_finishes_after_an_interrupt():
    written = []
    with pytest.raises(KeyboardInterrupt), WriteBehind() as writer:
        writer.write(written.append, "batch")
        raise KeyboardInterrupt
    assert written == ["batch"]
